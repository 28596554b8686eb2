"""The rows of the marts that the page shows, and how many it leaves out."""

from dataclasses import dataclass

from crucible_eval.lineage.sources import Source
from crucible_eval.rows import Row, fetch_rows
from ingest.log.tables import sql_name

MAX_STUDIES = 12
_MAX_ABLATIONS = 6
_MAX_ROWS = 60
_MAX_TREND_RUNS = 400
_IN_SCOPE = "(study is null or study = coalesce($1, study))"
_WORST_FIRST = "list_position(['do_not_ship', 'not_enough_evidence', 'ship'], verdict)"
_REJECTED_FIRST = "status != 'rejected', status != 'no_gold', is_comparator, run_name, run_id, gold_set"
_STUDIES = f"""
    select study, count(distinct run_id) as run_count, bool_or(cells.is_synthetic) as is_synthetic
    from cell_metrics as cells left join cell_runs using (study, cell_id)
    where {_IN_SCOPE} group by study order by run_count desc, study"""
_TREND = f"""
    select * from (
        select row_number() over (order by from_commit, runs.run_name, run_id, gold_set) as arrival, runs.*, recorded_at
        from run_metrics as runs inner join run_history as history using (run_id)
        where runs.study = ? and history.until_commit is null and not is_comparator
        order by arrival desc limit {_MAX_TREND_RUNS}
    ) order by arrival"""


@dataclass(frozen=True)
class Listing:
    rows: list[Row]
    left_out_count: int


@dataclass(frozen=True)
class Ablation:
    verdict: Row
    conditions: list[Row]
    arms: list[Row]
    gates: list[Row]
    funnel: list[Row]
    notes: Listing


@dataclass(frozen=True)
class Study:
    about: Row
    decision: Row | None
    ablations: list[Ablation]
    notes: Listing
    cells: Listing
    rubric_scores: Listing
    agreement: Listing
    kill_audit: Listing
    rankings: Listing
    runs: Listing
    trend: list[Row]


class Facts:
    """Every query has a total order, so that the same log gives the same page."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._grains = {mart.name: ", ".join(map(sql_name, mart.grain)) for mart in source.marts}
        studies = fetch_rows(source.connection, _STUDIES, source.study)
        self.left_out_studies = [row["study"] for row in studies[MAX_STUDIES:]]
        self._row_limit = max(_MAX_ROWS // max(len(studies[:MAX_STUDIES]) // 2, 1), 10)
        self.studies = [self._study(row) for row in studies[:MAX_STUDIES]]
        self.violations = self._listing("gate_violations", _IN_SCOPE, source.study, "run_name, gate, file, line")
        self.rejected_runs = self._history("status = 'rejected'")
        self.unchecked_runs = self._history("status = 'no_gold'")
        self.withdrawn_runs = self._history("status = 'withdrawn'")
        self.hidden_rejections = self._history(
            "(status = 'superseded' and was_rejected)"
            " or (status in ('accepted', 'comparator') and rejecting_earlier_gold is not null)"
        )
        self.withdrawn_files = self._listing("file_history", "status = ?", "withdrawn", "name")
        self.gold_sets = self._listing("gold_history", "status != ?", "superseded", "gold_set")
        self.refused_inputs = self._listing("refused_inputs", "is_open = ?", True, "name")
        topics = f"select topic, count(*) as count, min(message) as example from findings where {_IN_SCOPE}"
        self.findings = fetch_rows(source.connection, f"{topics} group by topic order by topic", source.study)

    def _history(self, condition: str) -> Listing:
        return self._listing("run_history", f"({condition}) and {_IN_SCOPE}", self._source.study, "run_name")

    def _listing(self, mart: str, condition: str, value: object, order: str, limit: int | None = None) -> Listing:
        query = (
            f"select *, count(*) over () as row_total from main.{mart} where {condition}"
            f" order by {order}, {self._grains[mart]} limit {limit or self._row_limit}"
        )
        rows = fetch_rows(self._source.connection, query, value)
        return Listing(rows, rows[0]["row_total"] - len(rows) if rows else 0)

    def _study(self, about: Row) -> Study:
        def listing(mart: str, order: str, condition: str = "true", limit: int | None = None) -> Listing:
            return self._listing(mart, f"study = ? and {condition}", about["study"], order, limit)

        verdicts = listing("ship_verdicts", f"{_WORST_FIRST}, version, model, cutoff, gold_set", limit=_MAX_ABLATIONS)
        return Study(
            about=about,
            decision=next(iter(listing("ship_decisions", "study").rows), None),
            ablations=[self._ablation(row) for row in verdicts.rows],
            notes=listing("ship_notes", "topic", "ablation_id is null"),
            cells=listing("cell_metrics", "version, model, cutoff, gold_set, disease, config"),
            rubric_scores=listing("rubric_scores", "ablation_id, rater_kind, criterion, config"),
            agreement=listing("rater_agreement", "criterion, rater_a, rater_b"),
            kill_audit=listing("kill_audit", "ablation_id, config, rater_kind, gate"),
            rankings=listing("ranking_metrics", "run_name"),
            runs=listing("run_metrics", _REJECTED_FIRST),
            trend=fetch_rows(self._source.connection, _TREND, about["study"]),
        )

    def _ablation(self, verdict: Row) -> Ablation:
        def rows(mart: str, order: str) -> list[Row]:
            return self._listing(mart, "ablation_id = ?", verdict["ablation_id"], order, _MAX_ROWS).rows

        return Ablation(
            verdict=verdict,
            conditions=rows("ship_conditions", "measure, starts_with(comparator, 'no-'), comparator"),
            arms=rows("ablation_arms", "arm_number"),
            gates=rows("gate_costs", "gate"),
            funnel=rows("gate_funnel", "label, stage_number"),
            notes=self._listing("ship_notes", "ablation_id = ?", verdict["ablation_id"], "topic"),
        )
