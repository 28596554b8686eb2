from typing import Annotated

import typer

from crucible_eval import withdrawing
from crucible_eval.building import ensure_built
from crucible_eval.cli.options import WarehouseOption
from crucible_eval.cli.output import say
from crucible_eval.warehouse import Warehouse


def withdraw(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="A run, gold set, grade file or transcript: its name, path or id.")
    ],
    reason: Annotated[str | None, typer.Option(metavar="TEXT", help="Why. Required, except with --undo.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Put it back into the figures.")] = False,
    kind: Annotated[
        withdrawing.Kind | None, typer.Option(case_sensitive=False, help="What NAME is, where it fits several.")
    ] = None,
    warehouse: WarehouseOption = None,
) -> None:
    """Take a run, gold set or file out of the figures, on the record. Nothing is deleted.

    Example: crucible-eval withdraw pilot/full-3 --reason "the retriever was down"
    """
    target = Warehouse.at(warehouse)
    ensure_built(target, say)
    with target.reading() as connection:
        say(withdrawing.withdraw(target, connection, name, reason, undo, kind, say))
    ensure_built(target, say)
