"""The entry point for Dagster: load this module, or call `build_definitions` from one of your own."""

from collections.abc import Sequence
from pathlib import Path

import dagster as dg

from crucible_eval import refreshing
from crucible_eval.dbt.compiled import dbt_manifest
from crucible_eval.warehouse import PathLike, Warehouse
from orchestration.events import LOG, LOG_CHECK, event_assets, log_check
from orchestration.models import model_assets
from orchestration.watching import Watch


def build_definitions(paths: Sequence[PathLike], warehouse: PathLike | None = None) -> dg.Definitions:
    watch = Watch(Warehouse.at(warehouse), [Path(path).absolute() for path in paths])
    assets = [event_assets(watch), model_assets(watch.warehouse, dbt_manifest())]
    everything = dg.AssetSelection.assets(*assets)
    # Each job is two or three steps in a row, and a process for each would only add Dagster's start-up to it.
    refresh = dg.define_asset_job(
        "refresh",
        everything,
        description="Ingest what is new, build the database, and apply the hard gates.",
        executor_def=dg.in_process_executor,
    )
    audit = dg.define_asset_job(
        "refresh_and_check_log",
        everything | dg.AssetSelection.checks(LOG_CHECK),
        description="Refresh, and check every hash in the log.",
        executor_def=dg.in_process_executor,
    )
    return dg.Definitions(assets=[LOG, *assets], asset_checks=[log_check(watch)], jobs=[refresh, audit])


@dg.definitions
def definitions() -> dg.Definitions:
    return build_definitions(refreshing.default_paths())
