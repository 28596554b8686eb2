"""The sensor: when to start a refresh. It keeps no cursor, so a lost tick or a failed run makes it miss nothing."""

import time
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

import dagster as dg

from crucible_eval.text import printable
from ingest.hashing import short_id
from orchestration.watching import Watch, path_of

_TICK_SECONDS = 5
# What has landed waits this many settle times at most for the rest of its batch.
_BATCH_PATIENCE = 4
_RETRY_SECONDS = (15, 30, 60, 120, 300)
# A deployment that does not monitor its runs lists one as started for ever once its machine is lost.
_ABANDONED_SECONDS = 3600
_RECENT_RUN_COUNT = 10


def tags_of(watch: Watch) -> dict[str, str]:
    """Tells this warehouse's runs from the others in a deployment."""
    return {"crucible/warehouse": short_id(ascii(watch.warehouse.root))}


def landing_sensor(watch: Watch, job: Any) -> dg.SensorDefinition:
    @dg.sensor(job=job, minimum_interval_seconds=_TICK_SECONDS, default_status=dg.DefaultSensorStatus.RUNNING)
    def inputs_landed(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        """Starts a refresh when runs, gold, transcripts or grades have landed and are no longer being written."""
        runs = context.instance.get_run_records(dg.RunsFilter(tags=tags_of(watch)), limit=_RECENT_RUN_COUNT)
        return _decide(watch, runs)

    return inputs_landed


def _decide(watch: Watch, latest_runs: Sequence[dg.RunRecord]) -> dg.RunRequest | dg.SkipReason:
    if any(not run.dagster_run.is_finished and _age(run) < _ABANDONED_SECONDS for run in latest_runs):
        return dg.SkipReason("A refresh is under way. What lands meanwhile goes into the next.")
    if failures := list(takewhile(lambda run: not run.dagster_run.is_success, latest_runs)):
        wait = _RETRY_SECONDS[: len(failures)][-1] - _age(failures[0])
        if wait > 0:
            return dg.SkipReason(f"The last refresh did not finish. Trying again in {wait:.0f} s.")
        return _request(f"retry {len(failures)}")
    survey = watch.survey()
    if survey.unsettled and max(survey.landed.values(), default=0) < watch.settle_seconds * _BATCH_PATIENCE:
        example = printable(str(path_of(min(survey.unsettled))))
        waiting = f"Waiting for {len(survey.unsettled):,} input(s) still being written, such as {example}"
        # A transcript that grows all day must not keep a withdrawal or new SQL from the figures.
        if survey.landed or not watch.is_behind():
            return dg.SkipReason(waiting)
    if survey.landed or survey.removed:
        return _request(f"{len(survey.landed)} landed, {len(survey.removed)} removed")
    if watch.is_behind():
        return _request("the log, the SQL or the database changed")
    return dg.SkipReason(f"Nothing is new among {len(survey.stamps):,} input(s).")


def _request(cause: str) -> dg.RunRequest:
    return dg.RunRequest(tags={"crucible/cause": cause})


def _age(run: dg.RunRecord) -> float:
    return time.time() - run.update_timestamp.timestamp()
