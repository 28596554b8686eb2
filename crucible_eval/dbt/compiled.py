"""The SQL that dbt compiled, run without dbt: the same definitions, without its seconds of start-up."""

import tempfile
from collections.abc import Iterable
from contextlib import suppress
from graphlib import TopologicalSorter
from pathlib import Path

import msgspec
from duckdb import DuckDBPyConnection

from crucible_eval.dbt.project import cache_folder
from crucible_eval.dbt.results import Node
from crucible_eval.dbt.runner import DATABASE_FILE, OUTPUT_FOLDER, keep_in_cache, run_dbt
from ingest.durable import Progress, no_progress
from ingest.log.tables import connect_in_memory

_COMPILED_FILE = "compiled.json"
_MANIFEST_FILE = "manifest.json"


class CompiledProject:
    def __init__(self, nodes: Iterable[Node]) -> None:
        by_id = {node.unique_id: node for node in sorted(nodes, key=lambda node: node.unique_id)}
        order = TopologicalSorter({node.unique_id: node.parents for node in by_id.values()}).static_order()
        self.nodes = [by_id[unique_id] for unique_id in order if unique_id in by_id]

    @property
    def hard_gates(self) -> list[Node]:
        return [node for node in self.nodes if node.is_hard_gate]

    def models_behind(self, names: Iterable[str]) -> list[Node]:
        """The named models and all that they read, each after its parents."""
        wanted = set(names)
        needed: set[str] = set()
        for node in reversed(self.nodes):
            if node.resource_type == "model" and (node.name in wanted or node.unique_id in needed):
                needed.update([node.unique_id, *node.parents])
        return [node for node in self.nodes if node.unique_id in needed]


def event_tables_of(models: Iterable[Node]) -> set[str]:
    return {parent.rpartition(".")[2] for node in models for parent in node.parents if parent.startswith("source.")}


def scratch_database() -> DuckDBPyConnection:
    """An empty database in memory, under the name that compiled SQL uses."""
    connection, name = connect_in_memory(), Path(DATABASE_FILE).stem
    connection.execute(f"attach ':memory:' as {name}; use {name}")
    return connection


def create_models(connection: DuckDBPyConnection, models: Iterable[Node]) -> None:
    models = list(models)
    for schema in {node.schema for node in models}:
        connection.execute(f'create schema if not exists "{schema}"')
    for node in models:
        kind = "view" if node.materialized == "view" else "table"
        connection.execute(f'create {kind} "{node.schema}"."{node.name}" as {node.sql}')


def compiled_project(progress: Progress = no_progress) -> CompiledProject:
    return CompiledProject(msgspec.json.decode(_artifact(_COMPILED_FILE, progress), type=list[Node]))


def dbt_manifest() -> dict[str, object]:
    return msgspec.json.decode(_artifact(_MANIFEST_FILE, no_progress), type=dict[str, object])


def _artifact(name: str, progress: Progress) -> bytes:
    cache = cache_folder()
    with suppress(OSError, ValueError):
        data = (cache / name).read_bytes()
        msgspec.json.decode(data, type=msgspec.Raw)
        return data
    progress("Compiling the SQL, once for each version of it")
    with tempfile.TemporaryDirectory() as folder:
        nodes = run_dbt(Path(folder), [["compile", "--exclude", "resource_type:unit_test"]], no_progress)
        artifacts = {
            _COMPILED_FILE: msgspec.json.encode([node for node in nodes if node.resource_type in ("model", "test")]),
            _MANIFEST_FILE: (Path(folder) / OUTPUT_FOLDER / _MANIFEST_FILE).read_bytes(),
        }
    for file, data in artifacts.items():
        keep_in_cache(cache / file, data)
    return artifacts[name]
