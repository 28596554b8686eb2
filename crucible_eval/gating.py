"""Running the hard-gate dbt tests on some of the runs."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from crucible_eval import exit_codes
from crucible_eval.building import ensure_built
from crucible_eval.dbt.results import Node
from crucible_eval.dbt.runner import DATABASE_FILE, TEST_HARD_GATES, run_dbt
from crucible_eval.lookup import find_run, require_study
from crucible_eval.rows import Row, fetch_rows
from crucible_eval.warehouse import Warehouse
from ingest.durable import Progress, no_progress
from ingest.errors import CrucibleError
from ingest.log.tables import OFFLINE, sql_text

_IN_SCOPE = "study = coalesce($1, study) and run_id = coalesce($2, run_id)"


@dataclass(frozen=True)
class GateReport:
    tests: list[Node]
    runs: list[Row]
    violations: list[Row]
    overwritten_rejections: list[Row]

    @property
    def unchecked_runs(self) -> list[Row]:
        return [run for run in self.runs if run["status"] == "no_gold"]

    @property
    def exit_code(self) -> int:
        if not all(test.is_ok for test in self.tests):
            return exit_codes.FAILED
        return exit_codes.COULD_NOT_RUN if self.unchecked_runs else exit_codes.FINE


def gate(
    warehouse: Warehouse, study: str | None = None, run: str | None = None, progress: Progress = no_progress
) -> GateReport:
    ensure_built(warehouse, progress)
    with warehouse.reading() as connection:
        return gate_build(connection, study, run, progress)


def gate_build(
    connection: DuckDBPyConnection, study: str | None, run: str | None = None, progress: Progress = no_progress
) -> GateReport:
    """dbt runs on a scratch database that holds only the scope's violations, so the scope never enters its SQL."""
    if study is not None:
        require_study(connection, study)
    found = None if run is None else find_run(connection, run, study)
    scope = study, found and found["run_id"]
    runs = fetch_rows(
        connection, f"select * from run_history where status not in ('superseded', 'withdrawn') and {_IN_SCOPE}", *scope
    )
    if not runs:
        raise CrucibleError("the warehouse holds no current run, so there is nothing to gate")
    progress(f"Running the hard-gate tests on {len(runs):,} run(s)")
    with tempfile.TemporaryDirectory() as folder:
        rows = Path(folder) / "violations.parquet"
        connection.execute(f"copy (select * from gate_violations where {_IN_SCOPE}) to {sql_text(rows)}", scope)
        with duckdb.connect(Path(folder) / DATABASE_FILE, config=OFFLINE) as scratch:
            scratch.read_parquet(str(rows), hive_partitioning=False).create("gate_violations")
        tests = run_dbt(Path(folder), [TEST_HARD_GATES], progress)
    errors = [f"{test.name}: {test.message}" for test in tests if test.status not in ("pass", "fail")]
    if errors or not tests:
        raise CrucibleError(f"the hard-gate tests could not run: {'; '.join(errors) or 'the dbt project has none'}")
    return GateReport(
        tests=sorted(tests, key=lambda test: test.name),
        runs=runs,
        violations=fetch_rows(connection, f"select * from gate_violations where {_IN_SCOPE}", *scope),
        overwritten_rejections=fetch_rows(
            connection,
            "select * from run_history where status = 'superseded' and was_rejected"
            " and study = coalesce($1, study) and folder = coalesce($2, folder)",
            study,
            found and found["folder"],
        ),
    )
