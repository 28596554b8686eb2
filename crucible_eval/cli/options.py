"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from crucible_eval.cli.output import Format
from ingest.errors import CrucibleError, quoted

WarehouseOption = Annotated[
    Path | None,
    typer.Option("--warehouse", metavar="DIR", help="The warehouse. [default: $CRUCIBLE_WAREHOUSE, or ./warehouse]"),
]
FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print the result.")]
StudyOption = Annotated[str | None, typer.Option("--study", metavar="S", help="Only the runs of this study.")]
StudyArgument = Annotated[
    str, typer.Argument(metavar="STUDY", help="The study, as cell.json or refresh --study names it.")
]
SeedOption = Annotated[int, typer.Option(metavar="S", help="Decides which kills are drawn.")]
ControlsOption = Annotated[
    int, typer.Option(metavar="N", min=0, help="Mix in N kills of gold positives, to see whether raters catch them.")
]
ConfigsOption = Annotated[list[str] | None, typer.Option("--config", metavar="C", help="Only these arms, as full,raw.")]
RubricsOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Your own hypothesis.txt, kill.txt or transcript.txt.")
]


def split_commas(values: list[str] | None) -> list[str]:
    return [name for value in values or () for part in value.split(",") if (name := part.strip())]


def split_setting(option: str, text: str) -> tuple[str, str]:
    key, sign, value = text.partition("=")
    if not sign:
        raise CrucibleError(f"{option} takes KEY=VALUE; got {quoted(text)}")
    return key.strip(), value.strip()
