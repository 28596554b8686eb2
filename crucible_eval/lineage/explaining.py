"""A number with its numerator, denominator, runs, input rows and models. The value is always the mart's own."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from crucible_eval.lineage.evidence import Evidence, Part, evidence_of, interval_base, runs_of, select_evidence
from crucible_eval.lineage.figures import Figure, find_figure
from crucible_eval.lineage.sources import Source
from crucible_eval.lineage.subjects import RUN, find_subject, level_of
from crucible_eval.releases.plan import steps_behind
from crucible_eval.rows import Row, fetch_rows
from ingest.errors import CrucibleError, quoted
from ingest.log.tables import sql_name
from ingest.parsing.keywords import GATES

_PER_GATE_KILLS = "per_gate_kills"
_ROUNDING = 5.01e-7
_COUNT_TYPES = ("bigint", "int", "integer", "smallint")

Fraction = tuple[float | None, float | None]


@dataclass(frozen=True)
class Explanation:
    """A count has no `denominator`. A figure that is no sum of its rows has no `numerator` either; see its `row`."""

    metric: str
    mart: str
    subject: Row
    release: str | None
    value: object
    numerator: float | None
    denominator: float | None
    row: Row
    runs: list[Row]
    evidence: list[Row]
    models: list[str]


def explain(source: Source, name: str, metric: str, where: Mapping[str, str] | None = None) -> Explanation:
    subject = find_subject(source, name)
    column, _, gate = metric.partition(".")
    if column.lower() == _PER_GATE_KILLS:
        return _per_gate_kills(source, find_figure(source, subject, "killed_count", where or {}), gate)
    return explain_figure(source, find_figure(source, subject, metric, where or {}))


def explain_figure(source: Source, figure: Figure) -> Explanation:
    runs = runs_of(source, figure)
    evidence = evidence_of(source, figure, runs)
    return _explanation(source, figure, evidence, _fraction(figure, evidence), runs)


def _per_gate_kills(source: Source, figure: Figure, given: str) -> Explanation:
    """As metrics.json has it: one value for all gates, in which a gate that killed nothing counts 0."""
    runs = runs_of(source, figure)
    evidence, counts = select_evidence(source, figure, runs, [Part(_PER_GATE_KILLS)]), Counter[str]()
    run_ids = {run["run_id"] for run in runs}
    query = "select * from gate_kills where gold_set is not distinct from ? order by gate"
    for row in fetch_rows(source.connection, query, figure.row["gold_set"]):
        if row["run_id"] in run_ids:
            counts[row["gate"]] += row["kill_count"]
    gate = next((name for name in (*GATES, *counts) if name.casefold() == given.casefold()), None)
    if given and not gate:
        raise CrucibleError(f"there is no gate {quoted(given)}; the gates are {', '.join(sorted({*GATES, *counts}))}")
    evidence = replace(evidence, rows=[row for row in evidence.rows if gate in (None, row["detail"])])
    kills = next(mart for mart in source.marts if mart.name == "gate_kills")
    found = _explanation(source, figure, evidence, (_sum(evidence.rows, "numerator"), None), runs)
    return replace(
        found,
        metric=f"{_PER_GATE_KILLS}.{gate}" if gate else _PER_GATE_KILLS,
        mart=kills.name,
        value=counts[gate] if gate else dict(counts),
        row=dict(counts),
        runs=[run | {"value": run["numerator"]} for run in found.runs],
        models=[step.name for step in steps_behind(source.models, [kills.name, *evidence.marts])],
    )


def _explanation(
    source: Source, figure: Figure, evidence: Evidence, fraction: Fraction, runs: list[Row]
) -> Explanation:
    is_sum = fraction[0] is not None and not evidence.is_context
    return Explanation(
        metric=figure.name,
        mart=figure.mart.name,
        subject=figure.owner,
        release=source.release,
        value=figure.row[figure.column],
        numerator=fraction[0],
        denominator=fraction[1],
        row={name: figure.row[name] for name in figure.mart.columns},
        runs=[] if level_of(figure.mart) == RUN else _shares(source, figure, evidence, runs, is_sum),
        evidence=evidence.rows,
        models=[step.name for step in steps_behind(source.models, [figure.mart.name, *evidence.marts])],
    )


def _fraction(figure: Figure, evidence: Evidence) -> Fraction:
    """The sums are shown only if they give the value, so that no fraction ever stands beside another number."""
    base = interval_base(figure)
    if base in figure.mart.ratios:
        return _plain(figure.row[f"{base} numerator"]), _plain(figure.row[f"{base} denominator"])
    if evidence.is_context:
        return None, None
    value, top, bottom = figure.row[base], _sum(evidence.rows, "numerator"), _sum(evidence.rows, "denominator")
    if figure.mart.columns[base] in _COUNT_TYPES:
        return (top if top == value else None), None
    is_ratio = bottom == 0 if value is None else bottom != 0 and abs(top / bottom - float(value)) < _ROUNDING
    return (top, bottom) if is_ratio else (None, None)


def _sum(rows: Sequence[Row], column: str) -> float:
    return _plain(math.fsum(row[column] or 0 for row in rows)) or 0


def _plain(value: float | None) -> float | None:
    return None if value is None else int(value) if value == int(value) else float(value)


def _shares(source: Source, figure: Figure, evidence: Evidence, runs: list[Row], is_sum: bool) -> list[Row]:
    """Each run with what it adds to the sums, and with its own value of the figure or of what the figure rests on."""
    rows_by_run = defaultdict(list)
    for row in evidence.rows:
        rows_by_run[row["run_id"] or row["run_name"]].append(row)
    logs = {row["run_name"]: row for row in evidence.rows if row["run_id"] is None}
    columns = {name: name for name in figure.mart.rests_on} or {"value": figure.column}
    values = {label: found for label, name in columns.items() if (found := _run_values(source, figure, name))}
    is_count = figure.mart.columns[interval_base(figure)] in _COUNT_TYPES
    shares = []
    for run in [*runs, *logs.values()]:
        key = run["run_id"] or run["run_name"]
        share = {name: run.get(name) for name in ("run_name", "run_id", "config", "status")}
        share |= {label: found.get(key) for label, found in values.items()}
        if is_sum:
            share["numerator"] = _sum(rows_by_run[key], "numerator")
            share["denominator"] = None if is_count else _sum(rows_by_run[key], "denominator")
        shares.append(share)
    return shares


def _run_values(source: Source, figure: Figure, column: str) -> dict[str, object]:
    """By run id, from a mart that has the column once for each run under the figure's gold set."""
    for mart in sorted(source.marts, key=lambda mart: mart.name != "run_metrics"):
        if column in mart.numbers and mart.grain == ["run_id", "gold_set"] and "gold_set" in figure.row:
            query = (
                f"select run_id, {sql_name(column)} from {sql_name(mart.name)} where gold_set is not distinct from ?"
            )
            return dict(source.connection.execute(query, [figure.row["gold_set"]]).fetchall())
    return {}
