"""The main job: ingest what is new, build, and say how the inputs under the paths fare."""

import json
import os
from collections.abc import Container, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from crucible_eval import exit_codes
from crucible_eval.build_records import require_no_lost_commit
from crucible_eval.building import ensure_built
from crucible_eval.bundled import EXAMPLE_FOLDERS
from crucible_eval.releases.folders import restore_missing_folders
from crucible_eval.rows import Row, as_frame, fetch_rows
from crucible_eval.spark.building import require_spark
from crucible_eval.spark.settings import SparkSettings
from crucible_eval.warehouse import PathLike, Warehouse
from ingest.discovery import why_no_folder
from ingest.durable import Progress, no_progress
from ingest.errors import CrucibleError, InputError
from ingest.intake import ingest_paths
from ingest.log.tables import AMONG
from ingest.readers.cell import CellFlags
from ingest.recorder import IntakeReport, Taken

if TYPE_CHECKING:
    import polars as pl

_AMONG_RUNS = f"run_id {AMONG}"


@dataclass(frozen=True)
class RefreshReport:
    """Describes the inputs now under the paths, whether or not this refresh was the first to see them."""

    inputs: list[Taken]
    errors: list[InputError]
    events_added: int
    was_built: bool
    run_rows: list[Row]
    violation_rows: list[Row]
    finding_count: int
    overwritten_rejections: list[Row]

    @property
    def runs(self) -> "pl.DataFrame":
        """Their rows of `run_metrics`."""
        return as_frame(self.run_rows)

    @property
    def violations(self) -> "pl.DataFrame":
        """Their rows of `gate_violations`."""
        return as_frame(self.violation_rows)

    @property
    def exit_code(self) -> int:
        if self.errors:
            return exit_codes.COULD_NOT_RUN
        return exit_codes.FAILED if self.violation_rows else exit_codes.FINE


def default_paths() -> list[Path]:
    return [Path(name) for name in EXAMPLE_FOLDERS if Path(name).is_dir()]


def ingest(
    warehouse: Warehouse,
    paths: Sequence[Path],
    flags: CellFlags | None = None,
    replace_gold: bool = False,
    progress: Progress = no_progress,
    skip: Container[str] = (),
) -> tuple[IntakeReport, list[InputError]]:
    """Append what is new under the paths. Also returns an error for each path or input that could not be taken."""
    errors = [InputError(cause, folder=str(path)) for path in paths if (cause := why_no_folder(path))]
    usable = [path for path in paths if path.is_dir()]
    if not usable and not warehouse.log.is_dir():
        raise (
            errors[0]
            if errors
            else CrucibleError(
                "there is no runs/ or gold/ folder here. Give the paths to read, or try `crucible-eval init .`"
            )
        )
    require_no_lost_commit(warehouse)
    report = ingest_paths(warehouse.log, usable, flags, replace_gold, progress, skip)
    return report, errors + [taken.error for taken in report.inputs if taken.error]


def refresh(
    paths: PathLike | Sequence[PathLike] | None = None,
    *,
    warehouse: PathLike | None = None,
    study: str | None = None,
    config: str | None = None,
    replace_gold: bool = False,
    spark: SparkSettings | None = None,
    progress: Progress = no_progress,
) -> RefreshReport:
    """Ingest the runs and gold sets under `paths` (default: `runs/` and `gold/`), and bring the database up to date.

    A refused input or a rejected run raises nothing: it is in the report, and in its `exit_code`.
    With `spark`, dbt runs there and not on DuckDB.
    """
    if spark:
        require_spark()
    target = Warehouse.at(warehouse)
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    flags = CellFlags((study or "").strip() or None, (config or "").strip() or None)
    folders = [Path(path) for path in given] if given else default_paths()
    intake, errors = ingest(target, folders, flags, replace_gold, progress)
    if folders and not intake.inputs and not errors:
        progress(f"Found no run or gold set under {', '.join(map(str, folders))}")
    _, was_built = ensure_built(target, progress, spark)
    restore_release_folders(target, progress)
    run_ids = json.dumps([taken.run_id for taken in intake.inputs if taken.run_id])
    with target.reading() as connection:
        (findings,) = fetch_rows(connection, f"select count(*) as n from findings where {_AMONG_RUNS}", run_ids)
        return RefreshReport(
            inputs=intake.inputs,
            errors=errors,
            events_added=intake.event_count,
            was_built=was_built,
            run_rows=fetch_rows(connection, f"select * from run_metrics where {_AMONG_RUNS}", run_ids),
            violation_rows=fetch_rows(connection, f"select * from gate_violations where {_AMONG_RUNS}", run_ids),
            finding_count=findings["n"],
            overwritten_rejections=fetch_rows(
                connection, "select * from run_history where status = 'superseded' and was_rejected"
            ),
        )


def restore_release_folders(warehouse: Warehouse, progress: Progress) -> None:
    for folder in restore_missing_folders(warehouse):
        progress(f"Wrote the missing release folder {folder} from the log")
