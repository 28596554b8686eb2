from dataclasses import asdict
from typing import Annotated

import typer

from crucible_eval.cli.options import FormatOption, WarehouseOption
from crucible_eval.cli.output import Format, print_rows, say
from crucible_eval.releases import verifying
from crucible_eval.warehouse import Warehouse


def verify(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="A release to replay.")] = None,
    restore: Annotated[
        bool, typer.Option("--restore", help="Write missing or changed files of release folders again from the log.")
    ] = False,
    warehouse: WarehouseOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Check every hash of the log and its chain. With a name, also replay that release through its own SQL.

    Example: crucible-eval verify paper-v1
    """
    checks = verifying.verify(Warehouse.at(warehouse), name, restore, say)
    # Failures first, since a table shows only so many rows.
    checks.sort(key=lambda check: check.outcome != verifying.FAILED)
    print_rows([asdict(check) for check in checks], ["check", "outcome", "message"], form)
    raise typer.Exit(verifying.exit_code_of(checks))
