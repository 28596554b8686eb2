"""Building the models on Spark, and copying its tables into a DuckDB file, which is what every command reads."""

import glob
import os
import shutil
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from crucible_eval.dbt.compiled import dbt_manifest
from crucible_eval.dbt.results import Node
from crucible_eval.dbt.runner import BUILD_MODELS, OUTPUT_FOLDER, TEST_HARD_GATES, run_dbt
from crucible_eval.spark.settings import SparkJob, SparkSettings
from ingest.durable import DRAFT_PREFIX, Progress
from ingest.errors import CrucibleError
from ingest.log.commits import Commit, require_sound
from ingest.log.events import EVENT_TYPES
from ingest.log.events.history import OriginalPart
from ingest.log.tables import sql_columns_of, sql_name, sql_text


def require_spark() -> None:
    if not (find_spec("pyspark") and find_spec("dbt.adapters.spark")):
        raise CrucibleError('--engine spark needs dbt-spark. In a clone of crucible-eval, run: pip install ".[spark]"')
    if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
        raise CrucibleError("Spark needs Java 17 or later, and there is no `java` on the PATH")


def run_on_spark(
    draft: Path, log: Path, commits: Sequence[Commit], settings: SparkSettings, progress: Progress
) -> tuple[list[Node], Path]:
    """How each model and test fared, and the folder from which this machine can read the tables."""
    require_sound(commits, [OriginalPart.table])
    local, name = draft / OUTPUT_FOLDER / "tables", draft.name.removeprefix(DRAFT_PREFIX)
    is_uri = "://" in (settings.output or "")
    if settings.output and not is_uri:
        local = Path(settings.output).expanduser().absolute() / name
    location = f"{str(settings.output).rstrip('/')}/{name}" if is_uri else f"file:{local}"
    if any(character in location for character in "*?[]{}\\"):
        raise CrucibleError(f"Spark takes {location} for a pattern; give a --spark-output without any of * ? [ ] {{ }}")
    tables = sorted(EVENT_TYPES.keys() - {OriginalPart.table})
    job = SparkJob(
        settings,
        location,
        log=str(log.resolve()),
        columns={table: sql_columns_of(table) for table in tables},
        commits={table: [it.path.name for it in commits if it.file_of(table)] for table in tables},
        copy_folder=str(local) if is_uri else None,
    )
    progress(f"Starting Spark on {settings.master}" + (f", writing to {location}" if settings.output else ""))
    return run_dbt(draft, [BUILD_MODELS, TEST_HARD_GATES], progress, spark=job), local


def load_tables(connection: DuckDBPyConnection, folder: Path, nodes: Sequence[Node]) -> None:
    described: Any = dbt_manifest()["nodes"]
    for node in (node for node in nodes if node.materialized == "table"):
        # Spark numbers the parts of a table in its order.
        parts = sorted((folder / f"{node.schema}.db" / node.name).glob("*.parquet"))
        files, table = ", ".join(sql_text(glob.escape(str(it))) for it in parts), f"{node.schema}.{node.name}"
        connection.execute(f"create schema if not exists {node.schema}")
        connection.execute(f"create table {table} as from read_parquet([{files}], hive_partitioning = false)")
        model = described[node.unique_id]
        connection.execute(f"comment on table {table} is {sql_text(model['description'])}")
        for name, column in model["columns"].items():
            connection.execute(f"comment on column {table}.{sql_name(name)} is {sql_text(column['description'])}")
