from pathlib import Path
from typing import Annotated

import typer

from crucible_eval.cli.options import StudyOption, WarehouseOption
from crucible_eval.cli.output import say
from crucible_eval.dbt.project import project_sha256
from crucible_eval.lineage.sources import live_source
from crucible_eval.lookup import require_cells
from crucible_eval.warehouse import Warehouse
from ingest.errors import CrucibleError


def report(
    out: Annotated[Path, typer.Option(metavar="F", help="The HTML file to write.")],
    study: StudyOption = None,
    warehouse: WarehouseOption = None,
) -> None:
    """Write one HTML page that opens offline: the verdict, the plots, and the evidence behind each number.

    Example: crucible-eval report --study example-study --out report.html
    """
    # The plotting library takes a second to import, which `--help` should not pay.
    from crucible_eval.report.page import report_page

    if out.is_dir():
        raise CrucibleError(f"{out} is a folder; --out takes a file, such as {out / 'report.html'}")
    with live_source(Warehouse.at(warehouse), say, study) as source:
        if study is not None:
            require_cells(source.connection, study)
        page = report_page(source, project_sha256())
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(page)
    say(f"Wrote {out} ({len(page) / 1e6:.1f} MB).")
