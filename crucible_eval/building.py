"""Building the database from the log with dbt, and swapping it in whole."""

import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import duckdb
import msgspec

from crucible_eval.dbt.project import project_sha256
from crucible_eval.dbt.results import Node
from crucible_eval.dbt.runner import BUILD_MODELS, DATABASE_FILE, OUTPUT_FOLDER, TEST_HARD_GATES, run_dbt
from crucible_eval.warehouse import Warehouse
from ingest import durable
from ingest.errors import CrucibleError, LogError
from ingest.hashing import sha256_of_file
from ingest.log.commits import Commit, read_commits
from ingest.log.tables import OFFLINE, mount_commits

_RECORD_FILE = "build.json"
_DRAFT_PREFIX = "draft-"


class Build(msgspec.Struct, frozen=True):
    """What a database was built from, and how each model and test fared."""

    log_position: int
    log_sha256: str | None
    project_sha256: str
    database_sha256: str
    database_stamp: tuple[int, int]
    nodes: list[Node]

    @property
    def failed_gates(self) -> list[Node]:
        return [node for node in self.nodes if node.is_hard_gate and not node.is_ok]


def current_build(warehouse: Warehouse) -> Build | None:
    """The live build, if it is what today's log and SQL would give and nobody has written to it."""
    commits, database = read_commits(warehouse.log), warehouse.database.resolve()
    try:
        record = msgspec.json.decode(database.with_name(_RECORD_FILE).read_bytes(), type=Build)
        is_intact = _stamp(database) == record.database_stamp or sha256_of_file(database) == record.database_sha256
    except (OSError, ValueError):
        return None
    is_current = record.log_sha256 == _head(commits) and record.project_sha256 == project_sha256()
    return record if is_current and is_intact and not Path(f"{database}.wal").exists() else None


def ensure_built(warehouse: Warehouse, progress: durable.Progress = durable.no_progress) -> tuple[Build, bool]:
    """The current build, and whether dbt had to run for it."""
    warehouse.require_log()
    if (build := current_build(warehouse)) and not any(warehouse.builds.glob(f"{_DRAFT_PREFIX}*")):
        return build, False
    with durable.exclusive(warehouse.root / "build.lock", progress):
        build = current_build(warehouse)
        _clear_old_builds(warehouse, keep_previous=build is not None)
        return (build, False) if build else (_build(warehouse, progress), True)


def prepare_database(folder: Path, commits: Sequence[Commit]) -> None:
    """A new database that holds only the event tables, for dbt to build on."""
    for commit in commits:
        for problem in commit.damage(skip_table="originals"):
            raise LogError(f"{problem}. The log is damaged; restore it from a backup.")
    with _open_draft(folder) as connection:
        mount_commits(connection, commits)


def _build(warehouse: Warehouse, progress: durable.Progress) -> Build:
    commits, definitions = read_commits(warehouse.log), project_sha256()
    progress(f"Building the database from {len(commits):,} commit(s) with dbt")
    warehouse.builds.mkdir(exist_ok=True)
    draft = Path(tempfile.mkdtemp(prefix=_DRAFT_PREFIX, dir=warehouse.builds))
    try:
        # mkdtemp is private to its owner, but analysts must be able to read what the warehouse's owner allows.
        shutil.copymode(warehouse.builds, draft)
        prepare_database(draft, commits)
        nodes = run_dbt(draft, [BUILD_MODELS, TEST_HARD_GATES], progress)
        _require_integrity(nodes)
        _finish_database(draft, len(commits), _head(commits), definitions)
        database = draft / DATABASE_FILE
        nodes = [msgspec.structs.replace(node, sql="") for node in nodes]
        build = Build(len(commits), _head(commits), definitions, sha256_of_file(database), _stamp(database), nodes)
        durable.write_synced(draft / _RECORD_FILE, msgspec.json.encode(build))
        # Each build has a path of its own: DuckDB would hand a process its old data for a path that it has open.
        final = warehouse.builds / f"{len(commits):08d}-{draft.name.removeprefix(_DRAFT_PREFIX)}"
        durable.sync(draft)
        durable.move_synced(draft, final)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    _swap_in(warehouse, final)
    return build


def _open_draft(folder: Path) -> duckdb.DuckDBPyConnection:
    # Analysts on DuckDB 1.4 and later can open the file.
    return duckdb.connect(folder / DATABASE_FILE, config=OFFLINE | {"storage_compatibility_version": "v1.4.0"})


def _require_integrity(nodes: Sequence[Node]) -> None:
    broken = [node for node in nodes if node.status == "error" or (node.status == "fail" and not node.is_hard_gate)]
    if broken:
        details = "".join(f"\n  {node.name}: {node.message}" for node in broken)
        raise CrucibleError(f"the new database is not sound, so the previous one stays in place:{details}")


def _finish_database(folder: Path, log_position: int, log_sha256: str | None, definitions: str) -> None:
    shutil.rmtree(folder / OUTPUT_FOLDER)
    with _open_draft(folder) as connection:
        # These views name the log's files, and would break when the warehouse is moved.
        connection.execute("drop schema if exists staging cascade; drop schema events cascade")
        connection.execute(
            "create table intermediate.build_info as"
            " select ?::bigint as log_position, ?::varchar as log_sha256, ?::varchar as project_sha256",
            [log_position, log_sha256, definitions],
        )
        connection.execute("checkpoint")
    durable.sync(folder / DATABASE_FILE)


def _swap_in(warehouse: Warehouse, build: Path) -> None:
    link = warehouse.builds / f"{_DRAFT_PREFIX}link"
    try:
        link.symlink_to((build / DATABASE_FILE).relative_to(warehouse.root))
    except OSError:
        # A disk without links. The record goes beside the copy, which is where `current_build` looks for it.
        shutil.copy2(build / DATABASE_FILE, link)
        durable.sync(link)
        durable.replace_file(warehouse.root / _RECORD_FILE, (build / _RECORD_FILE).read_bytes())
    Path(f"{warehouse.database}.wal").unlink(missing_ok=True)
    durable.move_synced(link, warehouse.database)


def _clear_old_builds(warehouse: Warehouse, keep_previous: bool) -> None:
    """The build that a new one replaces stays until the next, for a reader who has just followed the link to it."""
    live = warehouse.database.resolve().parent
    for path in warehouse.builds.glob(f"{_DRAFT_PREFIX}*" if keep_previous else "*"):
        if path.is_symlink() or path.is_file():
            with suppress(OSError):
                path.unlink()
        elif path.resolve() != live:
            shutil.rmtree(path, ignore_errors=True)


def _head(commits: Sequence[Commit]) -> str | None:
    return commits[-1].sha256 if commits else None


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns
