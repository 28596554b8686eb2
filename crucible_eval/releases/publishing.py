"""Publishing: the gates, then one commit that holds the whole release, then its folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from crucible_eval.dbt.compiled import CompiledProject, compiled_project
from crucible_eval.dbt.marts import RELEASES_MART
from crucible_eval.lookup import require_study
from crucible_eval.releases.contents import Draft, release_files
from crucible_eval.releases.folders import folder_name, releases_folder, restore_missing_folders
from crucible_eval.releases.plan import Plan, plan_of
from crucible_eval.releases.replay import replayed
from crucible_eval.releases.stored import NOW, RECORD_FILE, Record, StoredRelease, clean_name, stored_releases
from crucible_eval.rows import Row, fetch_rows
from crucible_eval.warehouse import Warehouse
from ingest.durable import Progress, no_progress
from ingest.errors import CrucibleError, quoted
from ingest.hashing import sha256_of
from ingest.log.commits import require_sound
from ingest.log.events.releases import Release, ReleaseValue
from ingest.log.originals import parts_of
from ingest.log.tables import connect_in_memory, mount_commits
from ingest.log.writer import LogWriter, now, writing

_NAME_CHARACTERS = 200
FAILURE_COLUMNS = ("run_name", "run_id", "version_id", "version_number", "reason", "message")


@dataclass(frozen=True)
class Publication:
    """`record` and `folder` are None if the release was refused."""

    failures: list[Row]
    violations: list[Row]
    record: Record | None = None
    folder: Path | None = None


def publish(
    warehouse: Warehouse,
    name: str,
    study: str | None = None,
    with_failures: bool = False,
    progress: Progress = no_progress,
) -> Publication:
    """The numbers come from a replay of the very SQL that the release records, and not from the live database."""
    name = _checked_name(name)
    warehouse.require_log()
    project = compiled_project(progress)
    plan = plan_of(project, study)
    with writing(warehouse.log, progress) as writer:
        require_sound(writer.commits)
        restore_missing_folders(warehouse)
        folder = _claim_folder(warehouse, name, stored_releases(writer.commits))
        progress(f"Replaying {len(writer.commits):,} commit(s), and running the tests")
        with replayed(writer.commits, plan) as connection:
            _require_integrity(connection, project)
            _require_runs(connection, study)
            hard_gates = _run_hard_gates(connection, plan)
            failures = _failures(connection, plan, hard_gates)
            violations = fetch_rows(connection, plan.queries["gate_violations"])
            if failures and not with_failures:
                return Publication(failures, violations)
            record = _append(
                writer, Draft(name, study, list(writer.commits), plan, connection, hard_gates, failures), folder
            )
    try:
        restore_missing_folders(warehouse)
    except OSError as error:
        raise CrucibleError(
            f"the release {quoted(name)} is in the log, but its folder could not be written ({error.strerror})."
            " `crucible-eval verify --restore` writes it"
        ) from error
    return Publication(failures, violations, record, folder)


def _checked_name(given: str) -> str:
    name = clean_name(given)
    if not name or len(name) > _NAME_CHARACTERS or not name.isprintable():
        raise CrucibleError(f"a release's name needs 1 to {_NAME_CHARACTERS} visible characters; got {quoted(given)}")
    if name.lower() == NOW:
        raise CrucibleError(f"`diff` takes {NOW!r} for the present state, so a release needs another name")
    return name


def _claim_folder(warehouse: Warehouse, name: str, earlier: Sequence[StoredRelease]) -> Path:
    if any(release.name == name for release in earlier):
        raise CrucibleError(f"a release named {quoted(name)} exists, and a name is used once. Choose another.")
    folder = releases_folder(warehouse) / folder_name(name, earlier)
    if folder.exists():
        raise CrucibleError(f"{folder} exists, but is no release of this log. Move it away, or choose another name.")
    return folder


def _require_integrity(connection: DuckDBPyConnection, project: CompiledProject) -> None:
    for node in project.nodes:
        is_built = not any(parent.endswith(f".{RELEASES_MART}") for parent in node.parents)
        is_integrity_test = node.resource_type == "test" and not node.is_hard_gate
        if is_integrity_test and is_built and (rows := fetch_rows(connection, node.sql)):
            raise CrucibleError(f"the numbers are not sound, so nothing was published: {node.name} found {rows[0]}")


def _require_runs(connection: DuckDBPyConnection, study: str | None) -> None:
    if not fetch_rows(connection, "select 1 from run_metrics limit 1"):
        raise CrucibleError("the warehouse holds no current run, so there is nothing to publish")
    if study is not None:
        require_study(connection, study)


def _run_hard_gates(connection: DuckDBPyConnection, plan: Plan) -> dict[str, str]:
    """`pass` or `fail` for each dbt test, which for the while sees only the violations in the release's scope."""
    if not plan.hard_gates:
        raise CrucibleError("the hard-gate tests could not run: the dbt project has none")
    connection.begin()
    try:
        connection.execute(f"create or replace table main.gate_violations as {plan.queries['gate_violations']}")
        failed = {test.name for test in plan.hard_gates if fetch_rows(connection, test.sql)}
    except duckdb.Error as error:
        raise CrucibleError(f"the hard-gate tests could not run: {error}") from error
    finally:
        connection.rollback()
    return {name: "fail" if name in failed else "pass" for name in sorted(test.name for test in plan.hard_gates)}


def _failures(connection: DuckDBPyConnection, plan: Plan, hard_gates: dict[str, str]) -> list[Row]:
    """Each blocked version once, though it may block several studies, and then each test that fails."""
    blockers = fetch_rows(connection, f"select {', '.join(FAILURE_COLUMNS)} from ({plan.queries['release_blockers']})")
    tests = [
        dict.fromkeys(FAILURE_COLUMNS) | {"reason": "dbt_test", "message": f"{name} fails"}
        for name, outcome in hard_gates.items()
        if outcome == "fail"
    ]
    return [*{(row["version_id"], row["reason"]): row for row in blockers}.values(), *tests]


def _append(writer: LogWriter, draft: Draft, folder: Path) -> Record:
    numbers = fetch_rows(draft.connection, draft.plan.numbers_query)
    record, files = release_files(draft, len(numbers))
    release = Release(
        event_id=writer.next_event_id(),
        name=draft.name,
        folder=folder.name,
        study=draft.study,
        log_position=len(draft.commits),
        is_failing=bool(draft.failures),
        sha256=sha256_of(files[RECORD_FILE]),
        recorded_at=now(),
    )
    writer.add([release, *(ReleaseValue(event_id=writer.next_event_id(), **number) for number in numbers)])
    with connect_in_memory() as connection:
        mount_commits(connection, writer.commits, ["originals"])
        held = {sha256 for (sha256,) in connection.execute("select distinct sha256 from events.originals").fetchall()}
    for sha256, data in sorted({sha256_of(data): data for data in files.values()}.items()):
        if sha256 not in held:
            writer.add(parts_of(sha256, data))
    writer.commit()
    return record
