"""CSV, TSV and XLSX, gzipped or not, as people save them: told apart by content, and read from the header down."""

import csv
import gzip
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ingest.errors import InputError, quoted
from ingest.limits import MAX_LINE_CHARACTERS, MAX_UNPACKED_BYTES, MIB
from ingest.parsing.record import Record
from ingest.parsing.text import decode

TABLE_SUFFIXES = (".csv", ".tsv", ".csv.gz", ".tsv.gz", ".xlsx")
HeaderTest = Callable[[Sequence[str]], bool]
Rows = Iterator[tuple[int, list[str]]]

# A table of one column has no separator. Tab comes first, so that commas in its names are left alone.
_SEPARATORS = "\t,;|"
_HEADER_SEARCH_LINES = 1000
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


class NoHeaderError(InputError):
    """No row passed the caller's test for a header."""


@dataclass
class Table:
    """`rows` gives each row's line and its cells, as many as the header has, and can be read once."""

    file: str
    header: list[str]
    header_line: int
    separator: str | None
    rows: Rows

    def record(self, line: int, fields: Iterable[tuple[str, str]] = ()) -> Record:
        record = Record(fields)
        record.file, record.line, record.pointer = self.file, line, None
        return record


def parse_sheets(
    data: bytes, file: str, is_header: HeaderTest, expected: str = "the expected columns"
) -> Iterator[Record]:
    """Each row of every sheet that holds such a table, without its empty cells. A record's pointer names its sheet."""
    for sheet, table in _read_tables(data, file, is_header, expected).items():
        for record in _records(table):
            record.pointer = sheet and f"/{sheet.replace('~', '~0')}"
            yield record


def _records(table: Table) -> Iterator[Record]:
    for line, cells in table.rows:
        record = table.record(line)
        for name, cell in zip(table.header, cells, strict=True):
            if name and cell and record.setdefault(name, cell) != cell:
                raise record.refuse(f"two columns are named {quoted(name)}, and they differ; rename one")
        yield record


def read_table(data: bytes, file: str, is_header: HeaderTest, expected: str = "the expected columns") -> Table:
    """`is_header` is asked about each row's cells until it says yes; `expected` says in words what it looks for."""
    found = _read_tables(data, file, is_header, expected)
    if len(found) > 1:
        raise InputError(f"the sheets {quoted(list(found))} all hold such a table; keep one in the file", file)
    return next(iter(found.values()))


def _read_tables(data: bytes, file: str, is_header: HeaderTest, expected: str) -> dict[str | None, Table]:
    """By the name of their sheet, which is None in a text file."""
    found: dict[str | None, Table]
    if data.startswith(b"\x1f\x8b"):
        data = _gunzip(data, file)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        sheets = _sheets(data, file)
        found = {name: table for name, rows in sheets.items() if (table := _from_header(iter(rows), file, is_header))}
        first_rows = [cells for rows in sheets.values() for _, cells in rows[:5]]
    else:
        text = decode(data, file)
        tables = [table for separator in _SEPARATORS if (table := _delimited(text, file, separator, is_header))]
        found = {None: min(tables, key=lambda table: (table.header_line, -len(table.header)))} if tables else {}
        first_rows = [[line[0].strip()] for line in islice(_LINE.finditer(text), 20)]
    if not found:
        first = next((", ".join(cells) for cells in first_rows if any(cells)), None)
        seen = f"it starts with {quoted(first)}" if first else "the file is empty"
        raise NoHeaderError(f"found no header row with {expected}; {seen}", file, 1)
    return found


def numbered_lines(data: bytes, file: str) -> dict[int, str]:
    """A file's lines by the numbers that events carry. Of a workbook, the row numbers that only one sheet fills."""
    if data.startswith(b"\x1f\x8b"):
        data = _gunzip(data, file)
    if not data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return dict(enumerate(decode(data, file).split("\n"), 1))
    rows = [(line, "\t".join(cells)) for sheet in _sheets(data, file).values() for line, cells in sheet if any(cells)]
    counts = Counter(line for line, _ in rows)
    return {line: text for line, text in rows if counts[line] == 1}


def _gunzip(data: bytes, file: str) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            unpacked = stream.read(MAX_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError("the gzip data is damaged or cut short; is the file still being written?", file) from None
    _require_small(len(unpacked), file)
    return unpacked


def _require_small(unpacked_size: int, file: str) -> None:
    if unpacked_size > MAX_UNPACKED_BYTES:
        raise InputError(f"unpacks to more than the limit of {MAX_UNPACKED_BYTES // MIB} MiB", file)


def _sheets(data: bytes, file: str) -> dict[str, list[tuple[int, list[str]]]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                _require_small(sum(member.file_size for member in archive.infolist()), file)
        workbook, sheets = CalamineWorkbook.from_filelike(io.BytesIO(data)), {}
        for entry in workbook.sheets_metadata:
            if entry.visible == SheetVisibleEnum.Visible:
                rows = workbook.get_sheet_by_name(entry.name).to_python(skip_empty_area=False)
                sheets[entry.name] = [(line, [_cell_text(cell) for cell in row]) for line, row in enumerate(rows, 1)]
    except (CalamineError, zipfile.BadZipFile, OSError, ValueError) as error:
        raise InputError(f"not a readable workbook ({error}); is the file cut short, or encrypted?", file) from None
    return sheets


def _cell_text(value: object) -> str:
    """A workbook keeps 2020 as 2020.0. Other numbers keep every digit, so that no two scores become a tie."""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value).strip()


def _delimited(text: str, file: str, separator: str, is_header: HeaderTest) -> Table | None:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
    # Each line is tried alone, because a stray quote in a title would swallow the header below it.
    for number, line in enumerate(islice(_LINE.finditer(text), _HEADER_SEARCH_LINES), 1):
        try:
            cells = next(csv.reader([line[0]], delimiter=separator, skipinitialspace=True), [])
        except csv.Error:
            continue
        if is_header([_column_name(cell) for cell in cells]):
            return _from_header(_split(text, line.start(), number, file, separator), file, is_header, separator)
    return None


def _split(text: str, start: int, first_line: int, file: str, separator: str) -> Rows:
    # Spaces after a closing quote are harmless. Anything else there means that quotes do not pair up as meant,
    # and that rows may have been swallowed into one cell.
    padding = re.compile(rf'(?<=[^"{separator}\s]") +(?=[{separator}\n]|$)')
    lines = (padding.sub("", line[0]) if '" ' in line[0] else line[0] for line in _LINE.finditer(text, start))
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), first_line
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = first_line + reader.line_num
    except csv.Error as error:
        raise InputError(f"the row cannot be read ({error}); is a quote left open?", file, line) from None


def _column_name(cell: str) -> str:
    return " ".join(cell.lstrip("#\ufeff").split())


def _from_header(rows: Rows, file: str, is_header: HeaderTest, separator: str | None = None) -> Table | None:
    for line, cells in islice(rows, _HEADER_SEARCH_LINES):
        if is_header(header := [_column_name(cell) for cell in cells]):
            return Table(file, header, line, separator, _body(rows, cells, file))
    return None


def _body(rows: Rows, header: list[str], file: str) -> Rows:
    width = len(header)
    for line, cells in rows:
        is_comment = cells and cells[0].startswith(("# ", "\x1a", "```"))
        if not any(cells) or is_comment or cells == header:
            continue
        if len(cells) != width:
            if any(cells[width:]):
                cause = f"the row has {len(cells)} cells and the header {width}; put quotes around text with separators"
                raise InputError(cause, file, line)
            cells = (cells + [""] * width)[:width]
        yield line, cells
