"""The Dagster instance that `serve` keeps in the warehouse folder, and what it says about runs in the terminal."""

from collections.abc import Iterator
from pathlib import Path

import dagster as dg

from ingest import durable

_SETTINGS = """\
# Written by `crucible-eval serve` when it is missing. Your changes are kept.
telemetry:
  enabled: false
nux:
  enabled: false
run_queue:
  max_concurrent_runs: 1
  dequeue_interval_seconds: 1
retention:
  sensor:
    purge_after_days:
      skipped: 1
      failure: 30
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager
"""
_UNFINISHED = [status for status in dg.DagsterRunStatus if status.name not in ("SUCCESS", "FAILURE", "CANCELED")]


def open_instance(home: Path) -> dg.DagsterInstance:
    if not (home / "dagster.yaml").exists():
        durable.replace_file(home / "dagster.yaml", _SETTINGS.encode())
    return dg.DagsterInstance.from_config(str(home))


def cancel_unfinished_runs(instance: dg.DagsterInstance) -> None:
    """While no daemon is running, these have no process, and would hold the queue's one place for ever."""
    for run in instance.get_runs(dg.RunsFilter(statuses=_UNFINISHED)):
        instance.report_run_canceled(run, message="`serve` stopped before this run had finished.")


class RunNews:
    """Tells of each run once, when it has finished."""

    def __init__(self, instance: dg.DagsterInstance) -> None:
        self._instance = instance
        self._told = {run.run_id for run in self._finished()}

    def _finished(self) -> list[dg.DagsterRun]:
        return [run for run in self._instance.get_runs(limit=10) if run.is_finished]

    def latest(self) -> Iterator[str]:
        finished = self._finished()
        for run in reversed(finished):
            if run.run_id not in self._told:
                yield from self._describe(run)
        self._told = {run.run_id for run in finished}

    def _describe(self, run: dg.DagsterRun) -> Iterator[str]:
        cause = run.tags.get("crucible/cause") or run.tags.get("dagster/schedule_name") or "started by hand"
        yield f"Refresh {run.run_id[:8]} ({cause}): {'done' if run.is_success else run.status.name.lower()}"
        kinds = {dg.DagsterEventType.ASSET_CHECK_EVALUATION, dg.DagsterEventType.STEP_FAILURE}
        for entry in self._instance.all_logs(run.run_id, of_type=kinds):
            event = entry.get_dagster_event()
            if event.is_step_failure:
                error = event.step_failure_data.error
                yield from (f"  {line}" for line in str(error and (error.cause or error).message).strip().splitlines())
            elif not (check := event.asset_check_evaluation_data).passed:
                named = next(iter(check.metadata.keys() & {"runs", "inputs", "problems", "message"}), None)
                yield f"  {check.check_name} failed: {check.metadata[named].value if named else ''}"
