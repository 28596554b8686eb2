import re
from pathlib import Path
from typing import Annotated

import typer

from crucible_eval.cli.options import FormatOption
from crucible_eval.cli.output import Format, print_rows, say
from crucible_eval.synthetic.design import Design, GateSkill
from crucible_eval.synthetic.files import write_study
from ingest.errors import CrucibleError, quoted
from ingest.parsing.keywords import GATES


def generate(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write runs/ and gold/.")],
    study: Annotated[str, typer.Option(metavar="S", help="Names the study and its gold set.")] = Design.study,
    seed: Annotated[int, typer.Option(help="The same seed gives the same bytes.")] = Design.seed,
    diseases: Annotated[int, typer.Option(min=1, help="How many diseases.")] = Design.disease_count,
    replicates: Annotated[int, typer.Option(min=1, help="Runs per arm and disease.")] = Design.replicate_count,
    positives: Annotated[int, typer.Option(min=1, help="Gold positives per disease.")] = Design.positive_count,
    negatives_per_gate: Annotated[
        int, typer.Option(min=0, help="Planted negatives per gate and disease.")
    ] = Design.negatives_per_gate,
    catch_rate: Annotated[
        float, typer.Option(min=0, max=1, help="The chance that a gate kills a negative planted for it.")
    ] = GateSkill.catch_rate,
    stray_kill_rate: Annotated[
        float, typer.Option(min=0, max=1, help="The chance that a gate kills any other candidate.")
    ] = GateSkill.stray_kill_rate,
    form: FormatOption = Format.TABLE,
) -> None:
    """Write a synthetic seven-arm study, and print its true rates.

    Example: crucible-eval generate trial --positives 40 --stray-kill-rate 0.02
    """
    if not re.fullmatch(r"\w[\w.-]*", study):
        raise CrucibleError(f"{quoted(study)} has to name a folder: use letters, digits, dots, - and _")
    design = Design(
        study=study,
        seed=seed,
        disease_count=diseases,
        replicate_count=replicates,
        positive_count=positives,
        negatives_per_gate=negatives_per_gate,
        gates=dict.fromkeys(GATES, GateSkill(catch_rate, stray_kill_rate)),
    )
    count = write_study(design, folder)
    rows = [
        {"config": arm, "true_recall": design.true_recall(arm), "true_precision": design.true_precision(arm)}
        for arm in design.arms
    ]
    rounded = [{name: round(it, 6) if isinstance(it, float) else it for name, it in row.items()} for row in rows]
    print_rows(rounded, list(rows[0]), form)
    say(f"Wrote {count:,} synthetic runs to {folder}. There, run `crucible-eval refresh`, then `decide {study}`.")
