from pathlib import Path
from typing import Annotated

import typer

from crucible_eval import scoring
from crucible_eval.cli.output import Format, print_rows, say, write_out
from crucible_eval.rows import describe_violation, place_of
from ingest.errors import CrucibleError

_LISTED_PROBLEMS = 20


def score(
    run: Annotated[Path, typer.Option(metavar="DIR", help="The run bundle.")],
    gold: Annotated[Path, typer.Option(metavar="DIR", help="The gold set.")],
    out: Annotated[Path | None, typer.Option(metavar="F", help="Also write the JSON to this file.")] = None,
    provenance: Annotated[
        bool, typer.Option("--provenance", help="Also write score.provenance.json beside the --out file.")
    ] = False,
    exit_zero: Annotated[bool, typer.Option("--exit-zero", help="Exit 0 even if a hard gate fails.")] = False,
    form: Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print it.")] = Format.JSON,
) -> None:
    """Score one bundle, without a warehouse, and print its metrics.json.

    Example: crucible-eval score --run runs/alz-drug-repurposing --gold gold --out metrics.json
    """
    result = scoring.score(run, gold, progress=say)
    if out:
        _write_files(result, out, provenance)
    elif provenance:
        say("warning: --provenance writes nothing without --out")
    if form is Format.JSON:
        write_out(result.to_json())
    else:
        print_rows([{"metric": name, "value": result[name]} for name in sorted(result)], ["metric", "value"], form)
    _say_some("finding", [f"{place_of(row)}: {row['topic']}: {row['message']}" for row in result.findings])
    _say_some("rejected", [describe_violation(row) for row in result.violations])
    raise typer.Exit(0 if exit_zero else result.exit_code)


def _write_files(result: scoring.Score, out: Path, with_provenance: bool) -> None:
    provenance_file = out.with_name("score.provenance.json")
    if with_provenance and out == provenance_file:
        raise CrucibleError(f"--provenance writes {out} itself; give --out another name")
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(result.to_json().encode())
    if with_provenance:
        provenance_file.write_bytes(result.provenance_json(out.name).encode())


def _say_some(kind: str, messages: list[str]) -> None:
    for message in messages[:_LISTED_PROBLEMS]:
        say(f"{kind}: {message}")
    if len(messages) > _LISTED_PROBLEMS:
        say(f"{kind}: and {len(messages) - _LISTED_PROBLEMS:,} more; `refresh` puts them all in the database")
