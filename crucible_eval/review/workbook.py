"""One rater's workbook. Each row carries its item and rater, so that sorting it or saving it as CSV loses nothing."""

import io
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

import xlsxwriter

from crucible_eval.review.items import Item
from crucible_eval.review.rubric import Rubric
from ingest.hashing import short_id
from ingest.readers.grades.files import TOKEN_COLUMN
from ingest.readers.grades.values import SCORE_CRITERIA

_SHEETS = {"hypothesis": "Hypotheses", "kill": "Kills"}
_WIDTHS = {
    TOKEN_COLUMN: 18,
    "drug": 20,
    "disease": 20,
    "statement": 45,
    "reasoning": 55,
    "experiment": 45,
    "reason": 60,
}
_ANSWER_WIDTH, _NOTE_WIDTH = 13, 30
_LINE_HEIGHT, _MAX_ROW_HEIGHT = 15, 409
_CELL_LIMIT = 32_767
_CUT = " [cut here: the text is longer than a cell can hold]"
_SCORE = {"validate": "list", "source": [1, 2, 3, 4, 5], "error_message": "Choose a whole number from 1 to 5."}
_YES_NO = {"validate": "list", "source": ["yes", "no"], "error_message": "Choose yes or no."}
_PROBABILITY = {
    "validate": "decimal",
    "criteria": "between",
    "minimum": 0,
    "maximum": 1,
    "error_message": "Give a number from 0 to 1.",
}
_INSTRUCTIONS = """\
Fill in the shaded cells, and leave a cell blank if you cannot tell. Work alone.
Finish the hypotheses before you open the kills, which may name some of the same pairs.
You may sort the rows. Leave the first two columns as they are: they say whose grade belongs to which item.
To save as CSV, save each sheet to a file of its own."""


def workbook_for(rater: str, items: Sequence[Item], rubrics: Mapping[str, Rubric], seed: int) -> bytes:
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        # A fixed date, so that the same review gives the same bytes.
        book.set_properties({"created": datetime(2000, 1, 1)})
        kinds = [kind for kind in _SHEETS if any(item.kind == kind for item in items)]
        for kind in kinds:
            # Each rater has an order of their own, so that tiredness does not fall on the same items.
            rows = sorted((it for it in items if it.kind == kind), key=lambda it: short_id(seed, rater, it.token))
            _add_items(book, rater, rows, rubrics[kind])
        _add_rubric(book, [rubrics[kind] for kind in kinds])
    return buffer.getvalue()


def _add_items(book: Any, rater: str, items: Sequence[Item], rubric: Rubric) -> None:
    sheet = book.add_worksheet(_SHEETS[rubric.kind])
    heading = book.add_format({"bold": True, "bottom": 1})
    # The prefix keeps a text that starts with `=` a text even after someone edits its cell.
    text = book.add_format({"text_wrap": True, "valign": "top", "quote_prefix": True})
    answer = book.add_format({"bg_color": "#FFF8DC", "border": 1, "border_color": "#CCCCCC", "valign": "top"})
    given = [TOKEN_COLUMN, "rater", *items[0].shown]
    scales: dict[str, Mapping[str, object]] = {
        it: _SCORE if it in SCORE_CRITERIA else _YES_NO for it in rubric.criteria
    }
    scales |= {"probability": _PROBABILITY} if rubric.kind == "kill" else {}
    columns = [*given, *scales, "note"]
    for column, name in enumerate(columns):
        sheet.write_string(0, column, name, heading)
        sheet.set_column(column, column, _NOTE_WIDTH if name == "note" else _WIDTHS.get(name, _ANSWER_WIDTH))
        if name in scales:
            sheet.data_validation(1, column, len(items), column, dict(scales[name]))
    for row, item in enumerate(items, 1):
        for column, value in enumerate([item.token, rater, *item.shown.values()]):
            sheet.write_string(row, column, _cell(value), text)
        for column in range(len(given), len(columns)):
            sheet.write_blank(row, column, None, answer)
        sheet.set_row(row, _height(item.shown))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(items), len(columns) - 1)


def _add_rubric(book: Any, rubrics: Sequence[Rubric]) -> None:
    sheet = book.add_worksheet("Rubric")
    text, heading = book.add_format({"text_wrap": True, "quote_prefix": True}), book.add_format({"bold": True})
    sheet.set_column(0, 0, 130)
    row = 0
    for title, body in [("How to fill this in", _INSTRUCTIONS), *((_SHEETS[it.kind], it.text) for it in rubrics)]:
        for line, style in [(title, heading), *((line, text) for line in body.strip().split("\n")), ("", text)]:
            sheet.write_string(row, 0, _cell(line), style)
            row += 1


def _cell(text: str) -> str:
    # Excel counts a character outside the basic plane twice.
    if len(units := text.encode("utf-16-le")) > 2 * _CELL_LIMIT:
        text = units[: 2 * (_CELL_LIMIT - len(_CUT))].decode("utf-16-le", "ignore") + _CUT
    # XlsxWriter takes a text of this shape for its own markup, and would write it unescaped.
    return f"{text[: _CELL_LIMIT - 1]} " if text.startswith("<r>") and text.endswith("</r>") else text


def _height(shown: Mapping[str, str]) -> int:
    lines = (sum(len(line) // _WIDTHS[name] + 1 for line in text.split("\n")) for name, text in shown.items())
    return min(_LINE_HEIGHT * max(lines) + _LINE_HEIGHT // 2, _MAX_ROW_HEIGHT)
