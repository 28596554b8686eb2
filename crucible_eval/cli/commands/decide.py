from typing import Annotated

import typer

from crucible_eval import deciding
from crucible_eval.cli.decision import print_decision
from crucible_eval.cli.options import FormatOption, StudyArgument, WarehouseOption
from crucible_eval.cli.output import Format, print_json, print_rows, say
from crucible_eval.lookup import listed
from crucible_eval.warehouse import Warehouse

_MARGIN_HELP = "How much recall full may lose against a baseline. Recorded, and kept for the study. [default: 0.10]"


def decide(
    study: StudyArgument,
    margin: Annotated[float | None, typer.Option("--margin", "--recall-margin", metavar="M", help=_MARGIN_HELP)] = None,
    warehouse: WarehouseOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Say whether the gates raise precision without destroying recall.

    Exits 0 for ship, 1 for do not ship, and 3 for not enough evidence.

    Example: crucible-eval decide example-study --margin 0.05
    """
    decision = deciding.decide(Warehouse.at(warehouse), study, margin, say)
    if form is Format.JSON:
        print_json(decision.summary | {name: rows for name, rows in vars(decision).items() if name != "summary"})
    elif form is Format.CSV:
        _print_conditions(decision)
    else:
        print_decision(decision)
    if decision.refused_inputs:
        folders = listed([row["folder"] for row in decision.refused_inputs])
        say(f"warning: these inputs were refused, so the verdict leaves them out if they are this study's: {folders}")
    raise typer.Exit(decision.exit_code)


def _print_conditions(decision: deciding.Decision) -> None:
    verdicts = {row["ablation_id"]: row["verdict"] for row in decision.ablations}
    rows = [
        row | {"ablation_verdict": verdicts[row["ablation_id"]], "verdict": decision.summary["verdict"]}
        for row in decision.conditions
    ]
    print_rows(rows, list(rows[0]), Format.CSV)
    for note in decision.notes:
        say(f"note: {note['message']}")
