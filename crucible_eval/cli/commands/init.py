from pathlib import Path
from typing import Annotated

import typer

from crucible_eval.bundled import write_example
from crucible_eval.cli.output import say


def init(folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write runs/ and gold/.")]) -> None:
    """Write the synthetic example.

    Example: crucible-eval init demo
    """
    files = write_example(folder)
    say(f"Wrote the synthetic example ({len(files)} files) to {folder}. Run `crucible-eval refresh` there.")
