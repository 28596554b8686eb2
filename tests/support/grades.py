"""Grade tables, and review sheets filled in as a rater would."""

import csv

import openpyxl

from tests.support.transcripts import put


def write_grades(path, rows):
    columns = list(dict.fromkeys(name for row in rows for name in row))
    with put(path, "").open("w", newline="", encoding="utf-8") as stream:
        writer = csv.DictWriter(stream, columns)
        writer.writeheader()
        writer.writerows(rows)
    return path


def grade(item, criterion, value, rater="ann", **fields):
    return {"item": item, "rater": rater, "rater_kind": "human", "criterion": criterion, "value": value} | fields


def sheet_rows(path, sheet):
    header, *rows = openpyxl.load_workbook(path)[sheet].values
    return [dict(zip(header, row, strict=True)) for row in rows]


def fill_in(path, target, answer):
    """`answer` takes a sheet's name and a row, and gives the cells to fill."""
    book = openpyxl.load_workbook(path)
    for sheet in (it for it in book if it.title != "Rubric"):
        header = [cell.value for cell in sheet[1]]
        for number, row in enumerate(sheet_rows(path, sheet.title), 2):
            for name, value in answer(sheet.title, row).items():
                sheet.cell(number, header.index(name) + 1, value)
    book.save(put(target, ""))
    return target
