"""How `refresh` and `gate` show what broke a hard gate."""

from collections import Counter
from collections.abc import Sequence

from crucible_eval.cli.output import Format, print_rows, say, write_out
from crucible_eval.lookup import listed
from crucible_eval.rows import Row, pair_of, place_of

_ROWS_PER_RUN_AND_GATE = 10


def print_violation_table(violations: Sequence[Row]) -> None:
    """A few rows for each run and gate, so that one run with thousands does not crowd out the others."""
    distinct = {(row["run_id"], row["gate"], row["event_id"]): row for row in violations}
    counts, rows = Counter[tuple[str, str]](), []
    for (run_id, gate, _), row in distinct.items():
        counts[run_id, gate] += 1
        if counts[run_id, gate] <= _ROWS_PER_RUN_AND_GATE:
            place, pair = place_of(row), pair_of(row)
            rows.append(
                {"rejected run": row["run_name"], "gate": gate, "pair": pair, "where": place, "why": row["message"]}
            )
    print_rows(rows, ["rejected run", "gate", "pair", "where", "why"], Format.TABLE)
    if len(distinct) > len(rows):
        write_out(f"… and {len(distinct) - len(rows):,} more violations of these gates, in gate_violations\n")


def mention_overwritten(rejections: Sequence[Row]) -> None:
    if rejections:
        names = listed(
            [f"{row['run_name']} (version {row['version_number']}, id {row['run_id']})" for row in rejections]
        )
        say(f"Rejected, then overwritten or relabelled, and still listed in run_history: {names}")


def mention_unchecked(runs: Sequence[Row]) -> None:
    if names := sorted({run["run_name"] for run in runs if run["status"] == "no_gold"}):
        say(f"warning: no gold set covers these runs, so planted negatives were not checked: {listed(names)}")
