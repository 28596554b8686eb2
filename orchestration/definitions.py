"""The entry point for Dagster: load this module, or call `build_definitions` from one of your own."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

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
    # Each job is two or three steps in a row, and a process for each would only add Dagster's start-up to it.
    refresh = dg.define_asset_job(
        "refresh",
        everything,
        description="Ingest what is new, build the database, and apply the hard gates.",
        tags=tags_of(watch),
        executor_def=dg.in_process_executor,
    )
    audit = dg.define_asset_job(
        "refresh_and_check_log",
        everything | dg.AssetSelection.checks(LOG_CHECK),
        description="Refresh, and check every hash in the log.",
        tags=tags_of(watch),
        executor_def=dg.in_process_executor,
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
    )


@dg.definitions
def definitions() -> dg.Definitions:
    """Set by CRUCIBLE_PATHS, CRUCIBLE_WAREHOUSE and CRUCIBLE_SETTLE_SECONDS."""
    given = os.environ.get("CRUCIBLE_PATHS", "")
    paths = json.loads(given) if given.startswith('["') else [path for path in given.split(os.pathsep) if path]
    settle_seconds = float(os.environ.get("CRUCIBLE_SETTLE_SECONDS") or SETTLE_SECONDS)
    return build_definitions(paths or EXAMPLE_FOLDERS, settle_seconds=settle_seconds)
