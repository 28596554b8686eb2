"""What each database was built from, which tells whether it is still what the log and the SQL would give."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import msgspec

from crucible_eval.dbt.project import project_sha256
from crucible_eval.dbt.results import Node
from crucible_eval.dbt.runner import DATABASE_FILE
from crucible_eval.spark.settings import SparkSettings
from crucible_eval.warehouse import Warehouse
from ingest import durable
from ingest.errors import LogError
from ingest.hashing import sha256_of_file, short_id
from ingest.log.commits import Commit, commit_path, read_commits

_RECORD_FILE = "build.json"


class Build(msgspec.Struct, frozen=True):
    """What a database was built from, and how each model and test fared."""

    log_position: int
    log_sha256: str | None
    project_sha256: str
    database_sha256: str
    database_stamp: tuple[int, int]
    nodes: list[Node]
    spark_id: str | None = None

    @property
    def failed_gates(self) -> list[Node]:
        return [node for node in self.nodes if node.is_hard_gate and not node.is_ok]


def record_build(
    folder: Path, commits: Sequence[Commit], definitions: str, nodes: Sequence[Node], spark: SparkSettings | None
) -> Build:
    """Write the record beside the finished database in `folder`."""
    database, spark_id = folder / DATABASE_FILE, _id_of(spark) if spark else None
    brief = [msgspec.structs.replace(node, sql="") for node in nodes]
    build = Build(
        len(commits), head_of(commits), definitions, sha256_of_file(database), _stamp(database), brief, spark_id
    )
    durable.write_synced(folder / _RECORD_FILE, msgspec.json.encode(build))
    return build


def live_build(warehouse: Warehouse) -> Build | None:
    """The record of the database that readers get, however far the log or the SQL has moved on since."""
    return _record_beside(warehouse.live_database)


def current_build(warehouse: Warehouse, spark: SparkSettings | None = None) -> Build | None:
    """The live build, if it is what today's log and SQL would give and nobody has written to it.

    The engines give the same numbers, so only a caller who asks for Spark minds which one built it.
    """
    commits, database = read_commits(warehouse.log), warehouse.live_database
    record = _record_beside(database)
    if record is None or record.log_sha256 != head_of(commits) or record.project_sha256 != project_sha256():
        return None
    if spark and record.spark_id != _id_of(spark):
        return None
    return record if all(_is_intact(path, record) for path in {database, warehouse.database.resolve()}) else None


def require_no_lost_commit(warehouse: Warehouse) -> None:
    """A log that lost its end is still a sound chain. The database can tell, until a new build replaces it."""
    build = live_build(warehouse)
    if build and head_of(read_commits(warehouse.log)[: build.log_position]) != build.log_sha256:
        raise LogError(
            f"{commit_path(warehouse.log, build.log_position)}: the database was built from this commit, which is now"
            " missing or another one. Restore the log from a backup, or, to go on with the log as it is,"
            f" delete {warehouse.builds}"
        )


def _record_beside(database: Path) -> Build | None:
    try:
        return msgspec.json.decode(database.with_name(_RECORD_FILE).read_bytes(), type=Build)
    except (OSError, ValueError):
        return None


def _is_intact(database: Path, record: Build) -> bool:
    try:
        if Path(f"{database}.wal").exists():
            return False
        stamp = _stamp(database)
        return stamp == record.database_stamp or _sha256_as_of(database, stamp) == record.database_sha256
    except OSError:
        return False


@lru_cache(maxsize=8)
def _sha256_as_of(database: Path, stamp: tuple[int, int]) -> str:
    """A copied warehouse has new file times, and the sensor asks about it every few seconds."""
    return sha256_of_file(database)


def _id_of(spark: SparkSettings) -> str:
    """A hash, because a location may hold a password."""
    return short_id(spark.master, spark.output)


def head_of(commits: Sequence[Commit]) -> str | None:
    return commits[-1].sha256 if commits else None


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns
