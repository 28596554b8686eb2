from pathlib import Path
from typing import Annotated

import typer

from crucible_eval import gating
from crucible_eval.cli.options import FormatOption, StudyOption, WarehouseOption
from crucible_eval.cli.output import Format, print_rows, say
from crucible_eval.cli.violations import mention_overwritten, mention_unchecked, print_violation_table
from crucible_eval.junit import junit_xml
from crucible_eval.warehouse import Warehouse

_COLUMNS = "run_id run_name study gold_set gate drug disease message folder file sha256 line pointer"


def gate(
    study: StudyOption = None,
    run: Annotated[str | None, typer.Option(metavar="R", help="Only this run: a name or an id prefix.")] = None,
    junit: Annotated[Path | None, typer.Option(metavar="F", help="Also write JUnit XML to this file.")] = None,
    warehouse: WarehouseOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Run the hard-gate dbt tests, and print the rows that break them.

    Example: crucible-eval gate --study pilot --junit gates.xml
    """
    report = gating.gate(Warehouse.at(warehouse), study, run, say)
    if junit:
        junit.parent.mkdir(parents=True, exist_ok=True)
        junit.write_bytes(junit_xml(report))
    for test in report.tests:
        say(f"pass  {test.name}" if test.is_ok else f"FAIL  {test.name}: {test.failure_count:,} row(s)")
    if form is not Format.TABLE:
        print_rows(report.violations, _COLUMNS.split(), form)
    elif report.violations:
        print_violation_table(report.violations)
    mention_overwritten(report.overwritten_rejections)
    mention_unchecked(report.runs)
    raise typer.Exit(report.exit_code)
