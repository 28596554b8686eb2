from pathlib import Path
from typing import Annotated

import typer

from crucible_eval import serving
from crucible_eval.cli.options import WarehouseOption
from crucible_eval.warehouse import Warehouse


def serve(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="[PATH]...", help="What to watch. [default: runs/ gold/]")
    ] = None,
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="The UI's port. [default: 3000, or a free one]")
    ] = None,
    settle: Annotated[
        float,
        typer.Option(
            metavar="SECONDS",
            min=0,
            envvar="CRUCIBLE_SETTLE_SECONDS",
            help="How long an input must be quiet before it is read.",
        ),
    ] = serving.SETTLE_SECONDS,
    warehouse: WarehouseOption = None,
) -> None:
    """Score inputs as they land, with Dagster and its UI on this machine. Ctrl-C stops it.

    Example: crucible-eval serve runs/ gold/ --port 3000
    """
    raise typer.Exit(serving.serve(Warehouse.at(warehouse), paths or [], port, settle))
