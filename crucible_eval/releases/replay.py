"""Running a plan's SQL on the log's events, in memory and cut off from every file."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import msgspec
from duckdb import DuckDBPyConnection

from crucible_eval.dbt.compiled import scratch_database
from crucible_eval.releases.plan import Plan
from ingest.log.commits import Commit, require_sound
from ingest.log.tables import events_query, sql_name

_ROWS_PER_FETCH = 10_000


class Fingerprint(msgspec.Struct, frozen=True):
    row_count: int
    sha256: str


@contextmanager
def replayed(commits: Sequence[Commit], plan: Plan, only: list[str] | None = None) -> Iterator[DuckDBPyConnection]:
    """A database with the plan's models, or with `only` these and what they read."""
    require_sound(commits, skipped_tables=["originals"])
    models = plan.models if only is None else plan.models_behind(only)
    read = {name for model in models for name in model.reads}
    with scratch_database() as connection:
        connection.execute("create schema events")
        for table, columns in plan.event_tables.items():
            if only is None or f"events.{table}" in read:
                connection.execute(f"create table events.{sql_name(table)} as {events_query(commits, table, columns)}")
        # One thread adds floating-point numbers in the same order on every machine.
        connection.execute("set threads = 1; set enable_external_access = false; set lock_configuration = true")
        for model in models:
            schema, kind = sql_name(model.schema), "view" if model.is_view else "table"
            connection.execute(f"create schema if not exists {schema}")
            connection.execute(f"create {kind} {schema}.{sql_name(model.name)} as {model.sql}")
        yield connection


def fingerprint(connection: DuckDBPyConnection, query: str) -> Fingerprint:
    """A hash of the values in the query's rows, which no change to how CSV is written can move."""
    result, digest, count = connection.execute(query), hashlib.sha256(), 0
    encode = json.JSONEncoder(default=str).encode
    while rows := result.fetchmany(_ROWS_PER_FETCH):
        digest.update("".join(f"{encode(row)}\n" for row in rows).encode())
        count += len(rows)
    return Fingerprint(count, digest.hexdigest())
