"""Building the database from the log with dbt, and swapping it in whole."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

import duckdb

from crucible_eval.build_records import Build, current_build, head_of, record_build, require_no_lost_commit
from crucible_eval.dbt.project import project_sha256
from crucible_eval.dbt.results import Node
from crucible_eval.dbt.runner import BUILD_MODELS, DATABASE_FILE, OUTPUT_FOLDER, TEST_HARD_GATES, run_dbt
from crucible_eval.memory import MEMORY_LIMIT, memory_limits
from crucible_eval.spark.building import load_tables, run_on_spark
from crucible_eval.spark.settings import SparkSettings
from crucible_eval.warehouse import Warehouse
from ingest import durable
from ingest.errors import CrucibleError
from ingest.log.commits import Commit, read_commits, require_sound
from ingest.log.events import EVENT_TYPES
from ingest.log.events.history import OriginalPart
from ingest.log.packs import packed
from ingest.log.tables import OFFLINE, mount_commits


class UnsoundBuildError(CrucibleError):
    """A model or an integrity test failed."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        details = "".join(f"\n  {node.name}: {node.message}" for node in nodes)
        self.is_out_of_memory = "Out of Memory" in details
        if self.is_out_of_memory:
            details += f"\nDuckDB ran out of memory. {MEMORY_LIMIT} sets how much it may take."
        super().__init__(f"the new database is not sound, so the previous one stays in place:{details}")
        self.nodes = nodes


def ensure_built(
    warehouse: Warehouse, progress: durable.Progress = durable.no_progress, spark: SparkSettings | None = None
) -> tuple[Build, bool]:
    """The current build, and whether dbt had to run for it."""
    warehouse.require_log()
    if (build := current_build(warehouse, spark)) and not any(warehouse.builds.glob(f"{durable.DRAFT_PREFIX}*")):
        return build, False
    with durable.explaining_full_disk(warehouse.root), durable.exclusive(warehouse.root / "build.lock", progress):
        durable.clear_drafts(warehouse.builds)
        if build := current_build(warehouse, spark):
            return build, False
        require_no_lost_commit(warehouse)
        _clear_old_builds(warehouse)
        *tighter, last = memory_limits()
        for limit in tighter:
            try:
                return _build(warehouse, limit, spark, progress), True
            except UnsoundBuildError as error:
                if not error.is_out_of_memory:
                    raise
                progress(f"{limit} of memory were not enough; trying again with more")
        return _build(warehouse, last, spark, progress), True


def prepare_database(folder: Path, commits: Sequence[Commit]) -> None:
    """A new database that holds only the event tables, for dbt to build on."""
    tables = EVENT_TYPES.keys() - {OriginalPart.table}
    parts = packed(commits, tables)
    require_sound(parts, [OriginalPart.table])
    with _open_draft(folder) as connection:
        mount_commits(connection, parts, sorted(tables))


def _build(warehouse: Warehouse, memory_limit: str, spark: SparkSettings | None, progress: durable.Progress) -> Build:
    commits, definitions = read_commits(warehouse.log), project_sha256()
    progress(f"Building the database from {len(commits):,} commit(s) with dbt")
    # Each build has a path of its own: DuckDB would hand a process its old data for a path that it has open.
    final = warehouse.builds / f"{len(commits):08d}-{os.urandom(4).hex()}"
    draft = final.with_name(f"{durable.DRAFT_PREFIX}{final.name}")
    durable.make_folder(draft)
    try:
        if spark:
            nodes, tables = run_on_spark(draft, warehouse.log, commits, spark, progress)
            _require_integrity(nodes)
            with _open_draft(draft) as connection:
                load_tables(connection, tables, nodes)
        else:
            prepare_database(draft, commits)
            nodes = run_dbt(draft, [BUILD_MODELS, TEST_HARD_GATES], progress, memory_limit)
            _require_integrity(nodes)
        _finish_database(draft, len(commits), head_of(commits), definitions)
        build = record_build(draft, commits, definitions, nodes, spark)
        durable.sync(draft)
        durable.move_synced(draft, final)
    finally:
        durable.remove(draft)
    _swap_in(warehouse, final)
    return build


def _open_draft(folder: Path) -> duckdb.DuckDBPyConnection:
    # Analysts on DuckDB 1.4 and later can open the file.
    return duckdb.connect(folder / DATABASE_FILE, config=OFFLINE | {"storage_compatibility_version": "v1.4.0"})


def _require_integrity(nodes: Sequence[Node]) -> None:
    broken = [node for node in nodes if node.status == "error" or (node.status == "fail" and not node.is_hard_gate)]
    if broken:
        raise UnsoundBuildError(broken)


def _finish_database(folder: Path, log_position: int, log_sha256: str | None, definitions: str) -> None:
    shutil.rmtree(folder / OUTPUT_FOLDER)
    with _open_draft(folder) as connection:
        # These views name the log's files, and would break when the warehouse is moved.
        connection.execute("drop schema if exists staging cascade; drop schema if exists events cascade")
        connection.execute(
            "create table intermediate.build_info as"
            " select ?::bigint as log_position, ?::varchar as log_sha256, ?::varchar as project_sha256",
            [log_position, log_sha256, definitions],
        )
        connection.execute("checkpoint")
    durable.sync(folder / DATABASE_FILE)


def _swap_in(warehouse: Warehouse, build: Path) -> None:
    link = warehouse.builds / f"{durable.DRAFT_PREFIX}link"
    try:
        try:
            link.symlink_to((build / DATABASE_FILE).relative_to(warehouse.root))
        except OSError:
            # A disk without links.
            shutil.copy2(build / DATABASE_FILE, link)
            durable.sync(link)
        # DuckDB would replay an analyst's changes to the old file onto the new one.
        Path(f"{warehouse.database}.wal").unlink(missing_ok=True)
        durable.move_synced(link, warehouse.database)
    finally:
        durable.remove(link)
    if warehouse.database.is_symlink():
        warehouse.pointer.unlink(missing_ok=True)
    else:
        durable.replace_file(warehouse.pointer, build.name.encode())


def _clear_old_builds(warehouse: Warehouse) -> None:
    """The build that a new one replaces stays until the next, for a reader who has just followed the link to it."""
    kept = warehouse.live_database.parent, warehouse.pointer.resolve()
    for path in warehouse.builds.glob("*"):
        if path.resolve() not in kept:
            durable.remove(path)
