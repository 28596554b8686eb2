"""Events as SQL tables: the schema `events` in a DuckDB connection, which is what the dbt sources name."""

import glob
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from functools import cache
from typing import get_args

import duckdb
import msgspec
from duckdb import DuckDBPyConnection

from ingest.log.commits import Commit
from ingest.log.events import EVENT_TYPES
from ingest.log.events.base import Event

_SQL_TYPES = {str: "varchar", int: "bigint", float: "double", bool: "boolean", date: "date", bytes: "blob"}

# Everything that we need is built into DuckDB, and nothing may be downloaded.
OFFLINE: dict[str, str | bool | int | float | list[str]] = {"autoinstall_known_extensions": False}

# Its parameter is a JSON list of texts, which DuckDB takes far faster than a Python list.
AMONG = """in (select unnest(from_json(?, '["varchar"]')))"""


def connect_in_memory() -> DuckDBPyConnection:
    return duckdb.connect(config=OFFLINE)


@cache
def columns_of(table: str) -> dict[str, type]:
    """Each field's name and Python type, without `| None`."""
    fields = msgspec.structs.fields(EVENT_TYPES[table])
    return {field.name: (get_args(field.type) or (field.type,))[0] for field in fields}


def by_table(events: Iterable[Event]) -> dict[str, list[Event]]:
    tables = defaultdict(list)
    for event in events:
        tables[event.table].append(event)
    return tables


def sql_text(value: object) -> str:
    """A string literal, for the statements that take no parameters."""
    return "'" + str(value).replace("'", "''") + "'"


def sql_name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def sql_columns_of(table: str) -> dict[str, str]:
    """Each column of the table in the log, with its SQL type."""
    return {name: _SQL_TYPES[kind] for name, kind in ({"commit_number": int} | columns_of(table)).items()}


def events_query(commits: Sequence[Commit], table: str, columns: Mapping[str, str]) -> str:
    """Selects the table's rows from the commits' files. What old commits lack of `columns` is null."""
    nulls = ", ".join(f"null::{kind} as {sql_name(name)}" for name, kind in columns.items())
    query = f"select {nulls} where false"
    # DuckDB takes a path as a glob, and a folder such as `gate=G9` as a column, unless told otherwise.
    if files := [sql_text(glob.escape(str(path))) for commit in commits if (path := commit.file_of(table))]:
        query += (
            " union all by name select * from"
            f" read_parquet([{', '.join(files)}], hive_partitioning = false, union_by_name = true)"
        )
    return query


def mount_commits(
    connection: DuckDBPyConnection, commits: Sequence[Commit], tables: Collection[str] = EVENT_TYPES.keys()
) -> None:
    """A view for each table over the commits' files. Tables and columns that old commits lack are empty and null."""
    connection.execute("create schema if not exists events")
    for table in tables:
        connection.execute(f"create view events.{table} as {events_query(commits, table, sql_columns_of(table))}")


def load_events(connection: DuckDBPyConnection, events: Iterable[Event], tables: Collection[str]) -> None:
    """The same tables straight from memory, as if the events were the first commit of a log."""
    connection.execute("create schema events")
    rows = by_table(events)
    for table in tables:
        shape = msgspec.json.encode([{name: _SQL_TYPES[kind] for name, kind in columns_of(table).items()}]).decode()
        connection.execute(
            f"create table events.{table} as select 1::bigint as commit_number,"
            f" unnest(from_json_strict(?, {sql_text(shape)}), recursive := true)",
            [msgspec.json.encode(rows[table]).decode()],
        )
