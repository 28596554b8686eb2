from dataclasses import asdict
from typing import Annotated

import typer

from crucible_eval.cli.options import FormatOption, WarehouseOption
from crucible_eval.cli.output import Format, print_rows, say, write_out
from crucible_eval.releases import diffing
from crucible_eval.warehouse import Warehouse

_EVENT_COLUMNS = ["commit", "kind", "how", "subject", "detail"]
_NUMBER_COLUMNS = ["how", "mart", "subject", "metric", "before", "after"]


def diff(
    first: Annotated[str, typer.Argument(metavar="A", help="A release, or `now`.")],
    second: Annotated[str, typer.Argument(metavar="B", help="A release, or `now`.")] = "now",
    warehouse: WarehouseOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List the numbers that moved from A to B, and what happened between them.

    Example: crucible-eval diff paper-v1 now
    """
    difference = diffing.diff(Warehouse.at(warehouse), first, second, say)
    events = [asdict(event) for event in difference.events]
    numbers = [asdict(change) | {"kind": "number"} for change in difference.numbers]
    if form is not Format.TABLE:
        print_rows(events + numbers, ["kind", *_NUMBER_COLUMNS, "commit", "detail"], form)
        return
    write_out("What happened between them\n" if events else "Nothing happened between them.\n")
    if events:
        print_rows(events, _EVENT_COLUMNS, form)
    write_out("\nNumbers\n" if numbers else "\nNo number moved.\n")
    if numbers:
        print_rows(sorted(numbers, key=lambda row: row["how"] != "moved"), _NUMBER_COLUMNS, form)
