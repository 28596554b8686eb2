"""Printing rows as a table, JSON or CSV, and messages beside them."""

import csv
import io
import json
import math
import shutil
import sys
from collections.abc import Sequence
from decimal import Decimal
from enum import StrEnum

from crucible_eval.rows import Row
from crucible_eval.text import inert, printable

# A table is for reading; JSON and CSV carry every row.
TABLE_ROW_LIMIT = 500
_UNLIMITED_WIDTH = 100_000
_WIDTH_IN_A_PIPE = 200
# A longer text still reads well when it is folded to this width.
_FOLDED_WIDTH = 40


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def write_out(text: str) -> None:
    """UTF-8 and `\\n` on every platform, so that redirected output is the same bytes everywhere."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode(errors="backslashreplace"))
    sys.stdout.buffer.flush()


def print_json(value: object) -> None:
    write_out(json.dumps(_plain(value), indent=2) + "\n")


def print_rows(rows: Sequence[Row], columns: Sequence[str], form: Format, limit: int = TABLE_ROW_LIMIT) -> None:
    if form is Format.JSON:
        print_json([{name: row.get(name) for name in columns} for row in rows])
    elif form is Format.CSV:
        _print_csv(rows, columns)
    else:
        _print_table(rows[:limit], columns)
        _mention_rest(len(rows) - limit)


def _plain(value: object) -> object:
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else str(value)
    if isinstance(value, bytes):
        return value.hex()
    return value if value is None or isinstance(value, str | int) else str(value)


def _cell(value: object) -> str:
    plain = _plain(value)
    if isinstance(plain, list) and all(isinstance(item, str) for item in plain):
        return "; ".join(plain)
    return plain if isinstance(plain, str) else json.dumps(plain, ensure_ascii=False)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _print_csv(rows: Sequence[Row], columns: Sequence[str]) -> None:
    def field(value: object) -> str:
        if value is None:
            return ""
        text = _cell(value)
        return text if _is_number(value) else inert("\n".join(map(printable, text.split("\n"))))

    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n").writerows(
        [map(field, columns), *([field(row.get(name)) for name in columns] for row in rows)]
    )
    write_out(buffer.getvalue())


def print_legibly(rows: Sequence[Row], columns: Sequence[str]) -> None:
    """A table if it fits the terminal, and else each row as a block with a line for each column."""
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else _WIDTH_IN_A_PIPE
    shown = rows[:TABLE_ROW_LIMIT]
    widths = [max(len(name), *(len(_shown(row[name])) for row in shown), 0) + 2 for name in columns]
    if sum(min(it, _FOLDED_WIDTH) for it in widths) <= width:
        print_rows(rows, columns, Format.TABLE)
        return
    margin = max(len(printable(name)) for name in columns)
    for number, row in enumerate(shown, 1):
        write_out(f"── row {number} ──\n")
        write_out("".join(f"{printable(name):<{margin}}  {_shown(row[name])}\n" for name in columns))
    if not rows:
        write_out(f"No rows. The columns are: {printable(', '.join(columns))}\n")
    _mention_rest(len(rows) - len(shown))


def _mention_rest(count: int) -> None:
    if count > 0:
        write_out(f"… and {count:,} more rows; --format csv or json prints them all\n")


def _shown(value: object) -> str:
    return "-" if value is None else printable(_cell(value))


def _print_table(rows: Sequence[Row], columns: Sequence[str]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name in columns:
        is_numeric = any(_is_number(row.get(name)) for row in rows)
        # Folding, because a number or a line that is cut short would be read as another.
        table.add_column(Text(printable(name)), justify="right" if is_numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(_shown(row.get(name))) for name in columns))
    console = Console(width=None if sys.stdout.isatty() else _UNLIMITED_WIDTH)
    with console.capture() as captured:
        console.print(table)
    write_out("".join(f"{line.rstrip()}\n" for line in captured.get().removesuffix("\n").split("\n")))
