"""Selecting the rows behind a figure from the evidence marts."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace

from crucible_eval.dbt.marts import Mart
from crucible_eval.lineage.figures import Figure
from crucible_eval.lineage.sources import Source
from crucible_eval.lineage.subjects import RUN, STUDY, level_of
from crucible_eval.rows import Row, fetch_rows
from ingest.log.tables import AMONG, sql_name

INPUT_FILES = "input_files"
_VIOLATIONS = "gate_violations"
_VIOLATION_ROWS = """(
    select distinct * exclude (gate, message, gold_set), null::varchar as gold_set, 'gate_violations' as metric,
        gate as role, 0 as numerator, 0 as denominator, null::varchar as match_rule, message as detail
    from main.gate_violations order by all)"""
# The other evidence marts are stored in order.
_ORDERS = {"metric_evidence": " order by run_name, run_id, gold_set, drug, disease, role, line, event_id"}


@dataclass(frozen=True)
class Part:
    """Some of a metric's rows, and which of their two columns adds to the figure's numerator and denominator."""

    evidence_metric: str
    evidence_role: str | None = None
    numerator_from: str | None = "numerator"
    denominator_from: str | None = "denominator"


@dataclass(frozen=True)
class Evidence:
    """`marts` are those that gave rows. `is_context` says that the rows are no terms of a sum."""

    rows: list[Row]
    marts: set[str]
    is_context: bool = False


def runs_of(source: Source, figure: Figure) -> list[Row]:
    """The current runs that the figure counts. A comparison counts the full arm and its comparator."""
    row, members = figure.row, source.members
    column = next(name for name in ("run_id", "cell_id", "ablation_id", "study") if name in row)
    members = [
        it for it in members if it[column] == row[column] and it["gold_set"] == row.get("gold_set", it["gold_set"])
    ]
    if level_of(figure.mart) == STUDY:
        if "comparator" in row:
            members = [it for it in members if it["config"] in ("full", row["comparator"])]
        elif "config" in row or "gate" in row:
            members = [it for it in members if it["config"] == row.get("config", "full")]
    return list({member["run_id"]: member for member in members}.values())


def evidence_of(source: Source, figure: Figure, runs: list[Row]) -> Evidence:
    """The figure's own rows, else rows borrowed from other numbers, else those that its mart rests on."""
    base = interval_base(figure)
    names = [f"{figure.mart.name}.{base}"] + ([] if level_of(figure.mart) == STUDY else [base])
    for name in names:
        if (found := select_evidence(source, figure, runs, [Part(name)])).rows:
            return found
    if level_of(figure.mart) != STUDY and (parts := _borrowed_parts(source, base)):
        found = select_evidence(source, figure, runs, parts)
        return replace(found, is_context=not any(part.numerator_from for part in parts))
    if figure.mart.rests_on:
        parts = [Part(metric) for metric in figure.mart.rests_on]
        return replace(select_evidence(source, figure, runs, parts, by_name=False), is_context=True)
    if not figure.row[figure.column] and base in figure.mart.numbers:
        return Evidence([], set())
    return replace(select_evidence(source, figure, runs, [Part(INPUT_FILES)], by_name=False), is_context=True)


def interval_base(figure: Figure) -> str:
    """The ends of an interval rest on the rows of their rate."""
    base, _, end = figure.column.rpartition("_")
    return base if end in ("low", "high") and base in figure.mart.columns else figure.column


def _borrowed_parts(source: Source, metric: str) -> list[Part]:
    query = "select * exclude (metric) from intermediate.int_metric_parts where metric = ? order by all"
    return [Part(**row) for row in fetch_rows(source.connection, query, metric)]


def select_evidence(
    source: Source, figure: Figure, runs: list[Row], parts: list[Part], by_name: bool = True
) -> Evidence:
    """With `by_name`, a key for which an evidence mart has no column is the end of the metric's name."""
    rows, marts = [], set()
    for part in parts:
        for mart in source.marts:
            is_wanted = mart.name == _VIOLATIONS if part.evidence_metric == _VIOLATIONS else mart.is_evidence
            if is_wanted and (found := list(_select(source, mart, figure, runs, part, by_name))):
                rows += found
                marts.add(mart.name)
    return Evidence(rows, marts)


def _select(source: Source, mart: Mart, figure: Figure, runs: list[Row], part: Part, by_name: bool) -> Iterator[Row]:
    conditions, name = [_of_owner(mart, figure, runs)], part.evidence_metric
    # A figure without a gold set shows the rows of each. A violation under any gold set rejects a run.
    if "gold_set" in figure.row:
        conditions.append(("(gold_set is null or gold_set = ?)", [figure.row["gold_set"]]))
    for key, value in figure.keys.items():
        pair = key.removesuffix("_a").removesuffix("_b")
        if key == "gate" and key not in mart.columns and name != INPUT_FILES:
            conditions.append(("detail = ?", [value]))
        elif key in mart.columns and key != "config":
            conditions.append((f"cast({sql_name(key)} as varchar) = ?", [value]))
        elif pair != key and pair in mart.columns:
            conditions.append((f"{sql_name(pair)} in (?, ?)", [figure.row[f"{pair}_{side}"] for side in "ab"]))
        elif by_name:
            name += f".{value}"
    conditions.append(("metric = ? and role = coalesce(?, role)", [name, part.evidence_role]))
    relation = _VIOLATION_ROWS if mart.name == _VIOLATIONS else f"main.{sql_name(mart.name)}"
    query = f"select * from {relation} where {' and '.join(sql for sql, _ in conditions)}"
    query += _ORDERS.get(mart.name, "")
    for row in fetch_rows(source.connection, query, *(value for _, values in conditions for value in values)):
        terms = {"numerator": part.numerator_from, "denominator": part.denominator_from}
        yield row | {side: 1 if column == "row" else row[column] if column else 0 for side, column in terms.items()}


def _of_owner(mart: Mart, figure: Figure, runs: list[Row]) -> tuple[str, list[object]]:
    """Rows without a run are those of free-standing logs, which a figure reaches by name, cell or study."""
    row, level = figure.row, level_of(figure.mart)
    if level == RUN and row.get("run_id") is None:
        if "owner_id" in row and "owner_id" in mart.columns:
            return "owner_id = ?", [row["owner_id"]]
        return "run_id is null and run_name = ?", [row["run_name"]]
    if level != RUN and "cell_id" in row and "cell_id" in mart.columns:
        return "cell_id = ?", [row["cell_id"]]
    of_runs: list[object] = [json.dumps([run["run_id"] for run in runs])]
    if level == STUDY and "ablation_id" not in row:
        return f"(run_id {AMONG} or (run_id is null and study = ?))", [*of_runs, row["study"]]
    return ("run_id = ?", [runs[0]["run_id"]]) if len(runs) == 1 else (f"run_id {AMONG}", of_runs)
