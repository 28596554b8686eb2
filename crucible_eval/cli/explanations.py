"""How `explain` shows a number."""

import json
import textwrap

from crucible_eval.cli.output import Format, print_json, print_rows, write_out
from crucible_eval.lineage.explaining import Explanation
from crucible_eval.rows import Row, pair_of, place_of
from crucible_eval.text import printable

_LEADING_COLUMNS = "role numerator denominator drug disease match_rule detail folder file sha256 line pointer text"
_SHOWN_CHARACTERS = 80
_LISTED_RUNS = 60


def print_explanation(found: Explanation, form: Format) -> None:
    columns = list(dict.fromkeys([*_LEADING_COLUMNS.split(), *(name for row in found.evidence for name in row)]))
    if form is Format.JSON:
        print_json(vars(found) | {"evidence": [{name: row.get(name) for name in columns} for row in found.evidence]})
    elif form is Format.CSV:
        print_rows(found.evidence, columns, form)
    else:
        _print_tables(found)


def _print_tables(found: Explanation) -> None:
    _line(f"{found.metric} = {_headline(found)}")
    about = ", ".join(f"{name} {value}" for name, value in found.subject.items())
    _line(f"in {found.mart}, for {about}" + (f", as of the release {found.release}" if found.release else ""))
    if found.numerator is None:
        write_out("\nIt is no plain sum of the rows below. Its own row holds:\n")
        others = [(name, value) for name, value in found.row.items() if name not in found.subject and value is not None]
        _wrapped(", ".join(f"{name}={value}" for name, value in others))
    if found.runs:
        write_out("\n")
        print_rows(found.runs, _filled(found.runs), Format.TABLE, _LISTED_RUNS)
    write_out("\n")
    if found.evidence:
        rows = [_shown(row, found) for row in found.evidence]
        print_rows(rows, _filled(rows), Format.TABLE)
        _print_hashes(found.evidence)
    else:
        _line("No input row adds to it.")
    write_out("\ndbt models, in the order in which they run:\n")
    _wrapped(", ".join(found.models))


def _headline(found: Explanation) -> str:
    value = found.value if isinstance(found.value, str) else json.dumps(found.value, default=str, ensure_ascii=False)
    if found.numerator is None or found.denominator is None:
        return value
    fraction = f"{round(found.numerator, 6)} / {round(found.denominator, 6)}"
    is_limit = found.metric.partition(".")[0].endswith(("_low", "_high"))
    return f"{value}  ({'an end of the 95% interval of ' if is_limit else ''}{fraction})"


def _shown(row: Row, found: Explanation) -> Row:
    text = " ".join((row.get("text") or "").split())
    has_terms = found.numerator is not None or bool(found.runs)
    return {
        "metric": row["metric"] if found.numerator is None else None,
        "role": row["role"],
        "numerator": round(row["numerator"] or 0, 6) if has_terms else None,
        "denominator": round(row["denominator"] or 0, 6) if found.denominator is not None else None,
        "run": row["run_name"] if found.runs else None,
        "pair": pair_of(row) or row.get("item"),
        "rater": row.get("rater"),
        "match": row["match_rule"],
        "detail": row["detail"],
        "where": " ".join(part for part in (place_of(row), row["pointer"]) if part),
        "text": (text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]}…") or None,
    }


def _print_hashes(evidence: list[Row]) -> None:
    files = dict.fromkeys((place_of(row | {"line": None}), row["sha256"]) for row in evidence if row["sha256"])
    write_out("\n")
    print_rows([{"file": file, "sha256": sha256} for file, sha256 in files], ["file", "sha256"], Format.TABLE, 60)


def _filled(rows: list[Row]) -> list[str]:
    return [name for name in rows[0] if any(row[name] is not None for row in rows)]


def _line(text: str) -> None:
    write_out(f"{printable(text)}\n")


def _wrapped(text: str) -> None:
    write_out(textwrap.fill(printable(text), 116, initial_indent="  ", subsequent_indent="  ") + "\n")
