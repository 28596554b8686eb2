"""The entry point for Dagster: load this module, or call `build_definitions` from one of your own."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import dagster as dg

from crucible_eval.bundled import EXAMPLE_FOLDERS
from crucible_eval.dbt.compiled import dbt_manifest
from crucible_eval.serving import SETTLE_SECONDS
from crucible_eval.warehouse import PathLike, Warehouse
from orchestration.events import LOG, LOG_CHECK, event_assets, log_check
from orchestration.models import model_assets
from orchestration.sensing import landing_sensor, tags_of
from orchestration.watching import Watch


def build_definitions(
    paths: Sequence[PathLike], warehouse: PathLike | None = None, settle_seconds: float = SETTLE_SECONDS
) -> dg.Definitions:
    """Keeps `warehouse` up to date with `paths`. An input is read once it has been quiet for `settle_seconds`."""
    watch = Watch(Warehouse.at(warehouse), [Path(path).expanduser().absolute() for path in paths], settle_seconds)
    assets = [event_assets(watch), model_assets(watch.warehouse, dbt_manifest())]
    everything = dg.AssetSelection.assets(*assets)
    refresh = _job("refresh", everything, watch, "Ingest what is new, build the database, and apply the hard gates.")
    audit = _job(
        "refresh_and_check_log",
        everything | dg.AssetSelection.checks(LOG_CHECK),
        watch,
        "Refresh, and check the log and the release folders as `verify` does.",
    )
    daily = dg.ScheduleDefinition(
        name="daily_refresh_and_log_check",
        job=audit,
        cron_schedule="0 3 * * *",
        execution_timezone="UTC",
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )
    return dg.Definitions(
        assets=[LOG, *assets],
        asset_checks=[log_check(watch)],
        jobs=[refresh, audit],
        sensors=[landing_sensor(watch, refresh)],
        schedules=[daily],
        # At its usual level the console gets several lines for each asset and check. The UI still has them all.
        loggers={"console": dg.colored_console_logger.configured({"log_level": "INFO"})},
    )


def _job(name: str, selection: dg.AssetSelection, watch: Watch, description: str) -> Any:
    return dg.define_asset_job(
        name,
        selection,
        description=description,
        tags=tags_of(watch),
        # Two or three steps in a row: a process for each would only add Dagster's start-up to them.
        executor_def=dg.in_process_executor,
    )


@dg.definitions
def definitions() -> dg.Definitions:
    """Set by CRUCIBLE_PATHS, CRUCIBLE_WAREHOUSE and CRUCIBLE_SETTLE_SECONDS."""
    given = os.environ.get("CRUCIBLE_PATHS", "")
    paths = json.loads(given) if given.startswith('["') else [path for path in given.split(os.pathsep) if path]
    settle_seconds = float(os.environ.get("CRUCIBLE_SETTLE_SECONDS") or SETTLE_SECONDS)
    return build_definitions(paths or EXAMPLE_FOLDERS, settle_seconds=settle_seconds)
