"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from crucible_eval.cli.output import Format

WarehouseOption = Annotated[
    Path | None,
    typer.Option("--warehouse", metavar="DIR", help="The warehouse. [default: $CRUCIBLE_WAREHOUSE, or ./warehouse]"),
]
FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print the result.")]
StudyOption = Annotated[str | None, typer.Option("--study", metavar="S", help="Only the runs of this study.")]
