from pathlib import Path
from typing import Annotated

import typer

from crucible_eval.cli.options import (
    ConfigsOption,
    ControlsOption,
    FormatOption,
    RubricsOption,
    SeedOption,
    StudyArgument,
    WarehouseOption,
    split_commas,
)
from crucible_eval.cli.output import Format, print_rows, say
from crucible_eval.review.selection import DEFAULT_AUDIT, Sampling
from crucible_eval.review.studies import opening_study
from crucible_eval.review.writing import DEFAULT_RATER, write_review
from crucible_eval.warehouse import Warehouse


def review(
    study: StudyArgument,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write the workbooks.")],
    more_raters: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="")] = None,
    raters: Annotated[
        list[str] | None,
        typer.Option("--raters", "--rater", metavar="NAMES", help=f"Who grades, as ann,bo. [default: {DEFAULT_RATER}]"),
    ] = None,
    audit: Annotated[int, typer.Option(metavar="N", min=0, help="How many kills to sample.")] = DEFAULT_AUDIT,
    controls: ControlsOption = 0,
    seed: SeedOption = 0,
    configs: ConfigsOption = None,
    rubrics: RubricsOption = None,
    warehouse: WarehouseOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Write a blinded workbook for each rater. Filled in and saved under runs/, they are taken by refresh.

    Example: crucible-eval review example-study --out sheets --raters ann,bo --audit 12
    """
    # `--raters ann bo` leaves `bo` as an argument.
    if more_raters and not raters:
        raise typer.BadParameter(f"unexpected argument {more_raters[0]!r}; name raters with --raters")
    names = split_commas([*(raters or ()), *(more_raters or ())]) or [DEFAULT_RATER]
    target, sampling = Warehouse.at(warehouse), Sampling(audit, controls, seed, split_commas(configs))
    with opening_study(target, study, say) as database:
        paths, items = write_review(database, target.log, study, out, names, sampling, rubrics, say)
    kill_count = sum(item.kind == "kill" for item in items)
    rows = [
        {"rater": rater, "file": path, "hypotheses": len(items) - kill_count, "kills": kill_count}
        for rater, path in paths.items()
    ]
    print_rows(rows, list(rows[0]), form)
    say("The key is in the log. Save the filled workbooks anywhere under runs/, and run `crucible-eval refresh`.")
