"""Scoring one bundle without a warehouse, by running the warehouse's own SQL in memory."""

import json
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from crucible_eval import exit_codes
from crucible_eval.dbt.compiled import compiled_project, create_models, event_tables_of, scratch_database
from crucible_eval.rows import Row, fetch_rows
from crucible_eval.warehouse import PathLike
from ingest.durable import Progress, no_progress
from ingest.errors import InputError
from ingest.hashing import sha256_of
from ingest.log.tables import load_events
from ingest.standalone import read_standalone

_MARTS = ("run_metrics", "candidate_outcomes", "gate_kills", "gate_violations", "int_run_findings", "gold_history")
# Below this, planning a query well takes longer than running it badly.
_FEW_EVENTS = 10_000
_COPIED_COLUMNS = (
    "groundedness",
    "hypotheses_fully_grounded",
    "novelty_gate_ok",
    "planted_negative_kill_rate",
    "planted_negatives_surfaced",
    "precision",
    "rediscovery_recall",
)


class Score(dict[str, Any]):
    """The content of metrics.json, with what does not go into that file as attributes."""

    status: str
    failed_gates: list[str]
    violations: list[Row]
    findings: list[Row]
    input_hashes: dict[str, str]

    @property
    def exit_code(self) -> int:
        return exit_codes.FAILED if self.failed_gates else exit_codes.FINE

    def to_json(self) -> str:
        return _canonical_json(self)

    def provenance_json(self, output_name: str) -> str:
        """The hashes of what was read and of what `to_json` gives. It holds no time, so it is byte-stable too."""
        from importlib.metadata import version

        return _canonical_json(
            {
                "analysis": "crucible-eval-score",
                "environment": "requirements.lock (pinned)",
                "inputs": self.input_hashes,
                "outputs": {output_name: {"sha256": sha256_of(self.to_json().encode())}},
                "script": "score.py",
                "script_version": version("crucible-eval"),
            }
        )


def score(run: PathLike, gold: PathLike, *, progress: Progress = no_progress) -> Score:
    """Score the bundle in `run` against the gold set in `gold`.

    Raises InputError if either is refused, or if the gold set does not cover the run's disease.
    """
    inputs = read_standalone(Path(run), Path(gold))
    project = compiled_project(progress)
    models = project.models_behind(_MARTS)
    with scratch_database() as connection:
        # One bundle is too little work to share out.
        connection.execute("set threads = 1")
        if len(inputs.events) < _FEW_EVENTS:
            connection.execute("pragma disable_optimizer")
        load_events(connection, inputs.events, event_tables_of(models))
        create_models(connection, models)
        (figures,) = fetch_rows(connection, "select * from run_metrics")
        if figures["status"] == "no_gold":
            (gold_set,) = fetch_rows(connection, "select diseases from gold_history")
            raise InputError(
                f"the run is about {figures['disease']}, but the gold set in {gold} covers"
                f" {gold_set['diseases'] or 'no disease'}. If they are the same, add `disease_synonyms` to gold",
                folder=str(run),
            )
        result = Score(_metrics(connection, figures))
        result.status, result.input_hashes = figures["status"], inputs.scored_hashes
        result.failed_gates = sorted(test.gate for test in project.hard_gates if fetch_rows(connection, test.sql))
        result.violations = fetch_rows(connection, "select * from gate_violations")
        result.findings = fetch_rows(connection, "select * from intermediate.int_run_findings")
    return result


def _metrics(connection: DuckDBPyConnection, figures: Row) -> dict[str, Any]:
    def labels(condition: str) -> list[str]:
        rows = fetch_rows(connection, f"select short_label from candidate_outcomes where {condition}")
        return sorted(row["short_label"] for row in rows)

    return {name: figures[name] for name in _COPIED_COLUMNS} | {
        "counts": {
            "candidates_considered": figures["candidates_considered"],
            "fragments": figures["fragment_count"],
            "killed": figures["killed_count"],
            "surfaced": figures["surfaced_count"],
        },
        "novelty_violations": labels("not is_novel"),
        "per_gate_kills": dict(connection.execute("select gate, kill_count from gate_kills").fetchall()),
        "rediscovered": labels("label = 'positive' and outcome = 'surfaced'"),
        "run": figures["run_name"],
        "time_slice_cutoff": figures["cutoff"] and figures["cutoff"].isoformat(),
    }


def _canonical_json(value: object) -> str:
    return json.dumps(value, indent=2, sort_keys=True) + "\n"
