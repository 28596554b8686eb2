from typing import Annotated

import typer

from crucible_eval import exit_codes
from crucible_eval.building import ensure_built
from crucible_eval.cli.options import FormatOption, StudyOption, WarehouseOption
from crucible_eval.cli.output import Format, print_rows, say, write_out
from crucible_eval.cli.violations import print_violation_table
from crucible_eval.releases import publishing
from crucible_eval.releases.stored import Record
from crucible_eval.warehouse import Warehouse
from ingest.errors import CrucibleError

_SUMMARY = ["name", "status", "study", "log_position", "run_count", "number_count"]


def publish(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The release's name, which can be used once.")],
    study: StudyOption = None,
    with_failures: Annotated[
        bool, typer.Option("--with-failures", help="Publish despite failures, plainly marked as failing.")
    ] = False,
    warehouse: WarehouseOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Run the hard gates and, if they pass, freeze the numbers with their evidence and their SQL.

    Example: crucible-eval publish paper-v1 --study pilot
    """
    target = Warehouse.at(warehouse)
    publication = publishing.publish(target, name, study, with_failures, say)
    if not publication.record:
        _print_refusal(publication, form)
        raise typer.Exit(exit_codes.FAILED)
    summary = {column: getattr(publication.record, column) for column in _SUMMARY} | {"folder": publication.folder}
    print_rows([summary], list(summary), form)
    _mention_caveats(publication.record)
    try:
        ensure_built(target, say)
    except (CrucibleError, OSError) as error:
        say(f"warning: the release is recorded, but the `releases` mart lacks it until the next refresh: {error}")


def _print_refusal(publication: publishing.Publication, form: Format) -> None:
    columns = ["run_name", "version_id", "reason", "message"] if form is Format.TABLE else publishing.FAILURE_COLUMNS
    print_rows(publication.failures, columns, form)
    if form is Format.TABLE and publication.violations:
        write_out("\n")
        print_violation_table(publication.violations)
    say("Nothing was published. To record an honest negative result, add --with-failures.")
    if blocked := [row["version_id"] for row in publication.failures if row["version_id"]]:
        say(f"To leave a run out, on the record: crucible-eval withdraw {blocked[0]} --reason TEXT")


def _mention_caveats(record: Record) -> None:
    if record.failures:
        say(f"The release is marked as FAILING; FAILING.txt lists its {len(record.failures):,} failure(s).")
    if record.synthetic_run_count:
        say(f"{record.synthetic_run_count:,} run(s) are synthetic, and say nothing about a real system.")
    for rows, what in (
        (record.withdrawn, "withdrawal(s)"),
        (record.refused, "refused input(s)"),
        (record.rejected_by_earlier_gold, "run(s) that an earlier gold version rejected"),
    ):
        if rows:
            say(f"release.json lists {len(rows):,} {what}.")
