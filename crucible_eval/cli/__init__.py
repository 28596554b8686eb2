"""The command line. Results go to stdout; progress and messages go to stderr."""

import gc
import importlib
import os
import pkgutil
import sys
import traceback
from typing import Annotated

import duckdb
import typer

from crucible_eval import exit_codes
from crucible_eval.cli import commands
from crucible_eval.cli.output import say
from ingest.errors import CrucibleError


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"crucible-eval {version('crucible-eval')}")
        raise typer.Exit


def _overview(
    version: Annotated[
        bool, typer.Option("--version", is_eager=True, callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Score runs of a hypothesis generator: do its gates raise precision without destroying recall?

    Exit codes: 0 fine; 1 a hard gate failed, do not ship, or verify found a difference; 2 input was refused, or the
    command could not run; 3 not enough evidence.
    """


def _app(arguments: list[str]) -> typer.Typer:
    """Only the command that was asked for is imported, so that none pays for the libraries of another."""
    app = typer.Typer(
        callback=_overview,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in [name for name in names if name in arguments[:1]] or names:
        app.command()(getattr(importlib.import_module(f"{commands.__name__}.{name}"), name))
    return app


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        # Modules live to the end, so the garbage collector need not look at them, while they load or later.
        gc.disable()
        app = _app(arguments)
        gc.freeze()
        gc.set_threshold(50_000)
        gc.enable()
        app(arguments, prog_name="crucible-eval")
    except Exception as error:
        # Python's own status for an uncaught error is 1, which here would mean that a hard gate failed.
        if os.environ.get("CRUCIBLE_DEBUG"):
            traceback.print_exc()
        for line in f"error: {_describe(error)}".split("\n"):
            say(line)
        sys.exit(exit_codes.COULD_NOT_RUN)


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, CrucibleError | duckdb.Error):
        return str(error)
    return f"{type(error).__name__}: {error}\nThis is a fault in crucible-eval. CRUCIBLE_DEBUG=1 shows where."
