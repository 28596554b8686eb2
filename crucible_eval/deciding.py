"""Reading a study's ship decision from the marts, and putting a new recall margin on the record."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from crucible_eval import exit_codes
from crucible_eval.building import ensure_built
from crucible_eval.lookup import require_study
from crucible_eval.rows import Row, fetch_rows
from crucible_eval.warehouse import Warehouse
from ingest.durable import Progress, no_progress
from ingest.errors import CrucibleError
from ingest.log.events.decisions import RecallMargin
from ingest.log.writer import now, writing

_EXIT_CODES = {
    "ship": exit_codes.FINE,
    "do_not_ship": exit_codes.FAILED,
    "not_enough_evidence": exit_codes.NOT_ENOUGH_EVIDENCE,
}


@dataclass(frozen=True)
class Decision:
    """One study's rows of the decision marts, all from one build."""

    summary: Row
    ablations: list[Row]
    conditions: list[Row]
    arms: list[Row]
    gates: list[Row]
    notes: list[Row]
    runs: list[Row]
    # Of the whole warehouse: what could not be read has no study.
    refused_inputs: list[Row]

    @property
    def exit_code(self) -> int:
        return _EXIT_CODES[self.summary["verdict"]]


def decide(warehouse: Warehouse, study: str, margin: float | None = None, progress: Progress = no_progress) -> Decision:
    """A margin that differs from the study's own is appended to the log, and holds from then on."""
    if margin is not None and not 0 <= margin < 1:
        raise CrucibleError(f"the margin must be at least 0 and below 1, such as 0.05 for five points; got {margin:g}")
    decision = _current_decision(warehouse, study, progress)
    if margin is None or margin == decision.summary["recall_margin"]:
        return decision
    record_margin(warehouse, study, margin, progress)
    progress(f"Recorded the recall margin {margin:g} for this study; it holds until it is set again.")
    return _current_decision(warehouse, study, progress)


def record_margin(warehouse: Warehouse, study: str, margin: float, progress: Progress = no_progress) -> None:
    with writing(warehouse.log, progress) as writer:
        writer.add(
            [RecallMargin(event_id=writer.next_event_id(), study=study, recall_margin=margin, recorded_at=now())]
        )
        writer.commit()


def read_decision(connection: DuckDBPyConnection, study: str) -> Decision:
    require_study(connection, study)

    def rows(mart: str, columns: str = "*") -> list[Row]:
        return fetch_rows(connection, f"select {columns} from {mart} where study = ?", study)

    (summary,) = rows("ship_decisions")
    return Decision(
        summary=summary,
        ablations=rows("ship_verdicts"),
        conditions=rows("ship_conditions"),
        arms=rows("ablation_arms"),
        gates=rows("gate_costs"),
        notes=rows("ship_notes"),
        runs=rows("run_metrics", "run_id, run_name, config, gold_set, status"),
        refused_inputs=fetch_rows(connection, "select * from refused_inputs where is_open"),
    )


def _current_decision(warehouse: Warehouse, study: str, progress: Progress) -> Decision:
    ensure_built(warehouse, progress)
    with warehouse.reading() as connection:
        decision = read_decision(connection, study)
        (build,) = fetch_rows(connection, "select log_position, log_sha256 from intermediate.build_info")
    decision.summary.update(build)
    return decision
