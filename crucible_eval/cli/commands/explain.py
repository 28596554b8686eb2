from typing import Annotated

import typer

from crucible_eval.cli.explanations import print_explanation
from crucible_eval.cli.options import FormatOption, WarehouseOption, split_setting
from crucible_eval.cli.output import TABLE_ROW_LIMIT, Format, print_rows, say
from crucible_eval.lineage import explaining
from crucible_eval.lineage.figures import figures_of
from crucible_eval.lineage.quoting import add_quotes
from crucible_eval.lineage.sources import live_source, release_source
from crucible_eval.lineage.subjects import find_subject
from crucible_eval.warehouse import Warehouse


def explain(
    name: Annotated[
        str, typer.Argument(metavar="RUN", help="A run's name or id; a cell, as STUDY/CONFIG or its id; or a study.")
    ],
    metric: Annotated[
        str | None, typer.Argument(metavar="[METRIC]", help="[MART.]COLUMN[.KEY...]. Without it, list the numbers.")
    ] = None,
    release: Annotated[str | None, typer.Option(metavar="NAME", help="Answer as of this release.")] = None,
    gold: Annotated[str | None, typer.Option(metavar="SET", help="The gold set, where there are several.")] = None,
    where: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN=VALUE", help="Choose among several rows. May be repeated.")
    ] = None,
    warehouse: WarehouseOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Show a number with its numerator and denominator, the input lines behind it, and the dbt models on the way.

    Example: crucible-eval explain example-study/full-r1 rediscovery_recall
    """
    conditions = {column.lower(): value for column, value in (split_setting("--where", it) for it in where or ())}
    conditions |= {} if gold is None else {"gold_set": gold}
    target = Warehouse.at(warehouse)
    with live_source(target, say) if release is None else release_source(target, release, say) as source:
        if metric is None:
            rows = [
                figure.owner | {"mart": figure.mart.name, "metric": figure.name, "value": figure.row[figure.column]}
                for figure in figures_of(source, find_subject(source, name), conditions)
            ]
            owners = dict.fromkeys(
                column for row in rows for column in row if column not in ("mart", "metric", "value")
            )
            telling = [column for column in owners if len({row[column] for row in rows if column in row}) > 1]
            print_rows(rows, ["mart", "metric", "value", *telling], form)
            return
        found = explaining.explain(source, name, metric, conditions)
        add_quotes(source.commits, found.evidence[:TABLE_ROW_LIMIT] if form is Format.TABLE else found.evidence)
    print_explanation(found, form)
