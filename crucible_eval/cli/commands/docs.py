from pathlib import Path
from typing import Annotated

import typer

from crucible_eval.cli.options import WarehouseOption
from crucible_eval.cli.output import say, write_out
from crucible_eval.dbt.documenting import docs_site, mart_reference
from crucible_eval.warehouse import Warehouse


def docs(
    out: Annotated[Path, typer.Option(metavar="F", help="The HTML file to write.")] = Path("dbt-docs.html"),
    markdown: Annotated[bool, typer.Option("--markdown", help="Print a reference of the marts instead.")] = False,
    warehouse: WarehouseOption = None,
) -> None:
    """Write dbt's documentation site, with every model, column and the graph between them, as one HTML file.

    Example: crucible-eval docs --out dbt-docs.html
    """
    if markdown:
        write_out(mart_reference())
        return
    site = docs_site(Warehouse.at(warehouse), say)
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(site)
    say(f"Wrote {out}. Open it in a browser.")
