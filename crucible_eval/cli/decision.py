"""How `decide` shows a decision to a reader."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from crucible_eval.cli.output import Format, print_rows, write_out
from crucible_eval.deciding import Decision
from crucible_eval.rows import Row, describe_ablation
from crucible_eval.text import printable

_NOTES_PER_TOPIC = 20
_ARM_HEADINGS = {
    "config": "arm",
    "status": "status",
    "run_count": "runs",
    "positives_surfaced": "positives",
    "negatives_surfaced": "negatives",
    "unlabelled_surfaced": "unlabelled",
}
_GATE_HEADINGS = {
    "gate": "gate",
    "status": "status",
    "negatives_killed": "negatives killed",
    "positives_killed": "positives killed",
    "unlabelled_killed": "unlabelled killed",
}


def print_decision(decision: Decision) -> None:
    """The verdict comes last, where a terminal leaves it in view."""
    for ablation in decision.ablations:
        _print_ablation(decision, ablation)
    summary = decision.summary
    _print_list("On the whole study", _messages(_of(decision.notes, None)))
    if len(decision.ablations) > 1:
        rows = [
            {"ablation": describe_ablation(row), "protocol gate": _passed(row), "verdict": _words(row["verdict"])}
            for row in decision.ablations
        ]
        _print_table("Each ablation; the worst decides", rows)
        reason = "the worst of its ablations"
    else:
        reason = decision.ablations[0]["reason"]
    synthetic = " (synthetic)" if any(note["topic"] == "synthetic" for note in decision.notes) else ""
    _line(f"Study {summary['study']}{synthetic}, recall margin {summary['recall_margin']:g}")
    _line(f"Protocol gate, on point estimates: {_passed(summary)}")
    _line(f"Verdict: {_words(summary['verdict']).upper()} ({reason})")


def _print_ablation(decision: Decision, ablation: Row) -> None:
    conditions, arms, gates, notes = (
        _of(rows, ablation["ablation_id"])
        for rows in (decision.conditions, decision.arms, decision.gates, decision.notes)
    )
    _line(f"== {describe_ablation(ablation)} ==")
    _line("")
    _print_table("Arms, and what they surfaced per run", [_arm(row) for row in arms])
    _print_table("Conditions: full minus the comparator", [_condition(row) for row in conditions])
    _print_table("What each gate earns and costs, per full run", [_renamed(row, _GATE_HEADINGS) for row in gates])
    _print_table(
        "Bounds from the kill log for leave-outs that were not run; these are no measurements",
        [_bounds(row) for row in gates if row["is_leave_out_missing"]],
    )
    remedies = defaultdict(list)
    for row in conditions:
        if row["status"] == "open":
            remedies[row["what_would_settle_it"]].append(f"{row['measure']} against {row['comparator']}")
    _print_list("What would settle it", [f"{', '.join(names)}: {remedy}" for remedy, names in remedies.items()])
    _print_list("Notes", _messages(notes))
    if len(decision.ablations) > 1:
        _line(f"This ablation: {_words(ablation['verdict'])} ({ablation['reason']})")
        _line("")


def _arm(row: Row) -> Row:
    return _renamed(row, _ARM_HEADINGS) | {
        "recall (95%)": _estimate(row, "rediscovery_recall"),
        "precision (95%)": _estimate(row, "precision"),
        "with unlabelled": _span(row["precision_if_unlabelled_false"], row["precision_if_unlabelled_true"]),
    }


def _condition(row: Row) -> Row:
    return {
        "measure": row["measure"],
        "against": row["comparator"],
        "difference": None if row["estimate"] is None else f"{row['estimate']:+.3f}",
        "95% interval": _span(row["low"], row["high"], "+.3f"),
        "must exceed": f"{row['threshold']:g}",
        "protocol gate": "met" if row["passes_protocol_gate"] else "not met",
        "statistically": f"open: {_words(row['open_because'])}" if row["open_because"] else row["status"],
    }


def _bounds(row: Row) -> Row:
    return {
        "arm": f"no-{row['gate']}",
        "candidates freed": _span(row["freed_at_least"], row["freed_at_most"], "g"),
        "precision": _span(row["leave_out_precision_at_least"], row["leave_out_precision_at_most"]),
        "recall": _span(row["leave_out_recall_at_least"], row["leave_out_recall_at_most"]),
    }


def _messages(notes: Sequence[Row]) -> list[str]:
    topics = defaultdict(list)
    for note in notes:
        topics[note["topic"]].append(note["message"])
    messages = []
    for alike in topics.values():
        messages += alike[:_NOTES_PER_TOPIC]
        if len(alike) > _NOTES_PER_TOPIC:
            messages.append(f"… and {len(alike) - _NOTES_PER_TOPIC:,} more like these; --format json lists them all")
    return messages


def _of(rows: Iterable[Row], ablation_id: str | None) -> list[Row]:
    return [row for row in rows if row["ablation_id"] == ablation_id]


def _renamed(row: Row, headings: dict[str, str]) -> Row:
    return {heading: row[name] for name, heading in headings.items()}


def _estimate(row: Row, name: str) -> str | None:
    return None if row[name] is None else f"{row[name]:.3f} ({_span(row[f'{name}_low'], row[f'{name}_high'])})"


def _span(low: float | None, high: float | None, form: str = ".3f") -> str | None:
    ends = ["undefined" if end is None else format(end, form) for end in (low, high)]
    return None if low is None and high is None else " to ".join(ends)


def _passed(row: Row) -> str:
    return "passed" if row["protocol_gate_passed"] else "not passed"


def _words(name: str) -> str:
    return name.replace("_", " ")


def _print_table(title: str, rows: Sequence[Row]) -> None:
    if rows:
        _line(title)
        print_rows(rows, list(rows[0]), Format.TABLE)
        _line("")


def _print_list(title: str, items: Sequence[str]) -> None:
    if items:
        for line in (title, *(f"- {item}" for item in items), ""):
            _line(line)


def _line(text: str) -> None:
    write_out(f"{printable(text)}\n")
