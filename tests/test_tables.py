import gzip
import io
from datetime import date

import pytest
import xlsxwriter

from ingest.errors import InputError
from ingest.parsing.numbers import read_numbers
from ingest.parsing.tables import parse_sheets, read_table

CLEAN = [{"drug": "aspirin", "disease": "gout, acute"}, {"drug": "café-ine", "disease": "apnea"}]


def rows(data):
    data = data.encode() if isinstance(data, str) else data
    read_table(data, "t.csv", lambda cells: "drug" in cells)
    return list(parse_sheets(data, "t.csv", lambda cells: "drug" in cells))


def workbook(*sheets):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"default_date_format": "dd/mm/yyyy"}) as book:
        for content in sheets:
            sheet = book.add_worksheet()
            for number, cells in enumerate(content):
                sheet.write_row(number, 0, cells)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        'drug,disease\naspirin,"gout, acute"\ncafé-ine,apnea',
        "drug;disease\r\naspirin;gout, acute\r\n;\r\n\r\ncafé-ine;apnea\r\n",
        "sep=;\ndrug;disease;;\naspirin;gout, acute;;\ncafé-ine;apnea\n",
        'Our "best picks, 2020\n\ndrug\tdisease\naspirin\tgout, acute\ndrug\tdisease\ncafé-ine\tapnea\n',
        '# made by a script\n#drug , disease\n aspirin , "gout, acute" \n# a remark, too\ncafé-ine,apnea\n',
        "drug\tdisease\naspirin\tgout, acute\ncafé-ine\tapnea\n".encode("utf-16"),
        "drug|disease\naspirin|gout, acute\ncafé-ine|apnea\n".encode("cp1252"),
        gzip.compress("drug\tdisease\naspirin\tgout, acute\ncafé-ine\tapnea\n".encode()),
        workbook([["notes"]], [["Title"], [], ["", "drug", "disease"], *(["", *row.values()] for row in CLEAN)]),
    ],
    ids=range(9),
)
def test_a_table_reads_as_the_clean_one_however_it_was_saved(data):
    assert rows(data) == CLEAN


def test_rows_know_their_line_past_cells_of_several_lines():
    assert [row.line for row in rows('title\ndrug,note\na,"one\ntwo"\n\nb,x\n')] == [3, 6]


def test_workbook_cells_keep_their_digits_and_dates():
    (row,) = rows(workbook([["drug", "score", "year", "day"], ["a", 1.25e-12, 2020, date(2020, 2, 1)]]))
    assert row == {"drug": "a", "score": "1.25e-12", "year": "2020", "day": "2020-02-01"}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "t.csv:1: found no header row.*empty"),
        ("name,disease\n", "t.csv:1: found no header row.*name,disease"),
        ("drug,disease\na,gout, acute\n", "t.csv:2: the row has 3 cells"),
        ('drug,disease\na,"gout\nb,apnea\n', "t.csv:2: .*quote"),
        ('drug,disease\na,"gout\nb,"apnea"\n', "t.csv:2: .*quote"),
        ("drug,drug\na,b\n", "t.csv:2: two columns"),
        (gzip.compress(b"drug\na\n")[:-6], "cut short"),
        (workbook([["drug"]])[:-40], "not a readable workbook"),
        (workbook([["drug"]], [["drug"]]), "Sheet1.*Sheet2"),
    ],
    ids=range(9),
)
def test_a_bad_table_is_refused_with_its_line_and_cause(data, message):
    with pytest.raises(InputError, match=message):
        rows(data)


def numbers(text, separator=";", **options):
    texts = text.split("|")
    return read_numbers(texts, range(2, len(texts) + 2), "t.csv", "score", separator=separator, **options)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.5|1.234|2", [0.5, 1.234, 2]),
        ("1,234|0,5|2", [1.234, 0.5, 2]),
        ("1.234|1.234,5", [1234, 1234.5]),
        ("1,234|1,234.5", [1234, 1234.5]),
        ("1 234,5|−2,5E-1|50%", [1234.5, -0.25, 0.5]),
        ("1,234|2,500", [1.234, 2.5]),
    ],
)
def test_a_column_says_what_its_commas_mean(text, expected):
    assert numbers(text) == expected


@pytest.mark.parametrize("text", ["999|1,000", "999|1.000"])
def test_grouped_ranks_are_thousands_but_grouped_scores_are_ambiguous(text):
    assert numbers(text, are_whole=True) == numbers(text, ",", are_whole=True) == [999, 1000]
    with pytest.raises(InputError, match=r"t.csv:3: .*decimal or thousands"):
        numbers(text)


@pytest.mark.parametrize("text", ["1|high", "1|nan", "1|", "0,5|0.5", "1|1e999"])
def test_what_is_no_number_is_refused(text):
    with pytest.raises(InputError, match=r"t.csv:3"):
        numbers(text, ",")
