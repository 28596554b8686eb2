from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from crucible_eval import exit_codes
from crucible_eval.cli.options import (
    ConfigsOption,
    ControlsOption,
    FormatOption,
    RubricsOption,
    SeedOption,
    StudyArgument,
    WarehouseOption,
    split_commas,
    split_setting,
)
from crucible_eval.cli.output import Format, print_rows, say
from crucible_eval.judge import judging
from crucible_eval.judge.settings import DEFAULT_OUT, JudgeSettings
from crucible_eval.review.rubric import load_rubrics
from crucible_eval.review.selection import DEFAULT_AUDIT, Sampling
from crucible_eval.warehouse import Warehouse

_LISTED_CAUSES = 5
_AUDIT_HELP = f"Draw a new sample of N kills. [default: those drawn before, or else {DEFAULT_AUDIT}]"


class Kind(StrEnum):
    HYPOTHESIS = "hypothesis"
    KILL = "kill"
    TRANSCRIPT = "transcript"


def judge(
    study: StudyArgument,
    model: Annotated[str, typer.Option(metavar="M", help="As Inspect AI names it: PROVIDER/MODEL.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the judge's log goes.")] = DEFAULT_OUT,
    only: Annotated[list[Kind] | None, typer.Option(help="Only this kind of item. May be repeated.")] = None,
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, help="Send at most N items now.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Count the items, and send nothing.")] = False,
    audit: Annotated[int | None, typer.Option(metavar="N", min=0, help=_AUDIT_HELP)] = None,
    controls: ControlsOption = 0,
    seed: SeedOption = 0,
    configs: ConfigsOption = None,
    rubrics: RubricsOption = None,
    max_tokens: Annotated[int, typer.Option(metavar="N", min=1, help="For each reply.")] = JudgeSettings.max_tokens,
    context_tokens: Annotated[int | None, typer.Option(metavar="N", min=1, help="The model's context.")] = None,
    max_connections: Annotated[int, typer.Option(metavar="N", min=1, help="Calls at once.")] = (
        JudgeSettings.max_connections
    ),
    max_retries: Annotated[int, typer.Option(metavar="N", min=0, help="For each call.")] = JudgeSettings.max_retries,
    temperature: Annotated[float | None, typer.Option(metavar="T", help="[default: the provider's]")] = None,
    base_url: Annotated[str | None, typer.Option(metavar="URL", help="The provider's address.")] = None,
    model_arg: Annotated[
        list[str] | None, typer.Option("--model-arg", "-M", metavar="KEY=VALUE", help="Passed to the provider.")
    ] = None,
    warehouse: WarehouseOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Have a model grade the blinded hypotheses and kills, and the transcripts. Run it again to resume.

    Example: crucible-eval judge example-study --model hf/HuggingFaceTB/SmolLM2-135M-Instruct --limit 10
    """
    arguments = dict(map(_model_argument, model_arg or ()))
    settings = JudgeSettings(
        model, out, max_tokens, context_tokens, max_connections, max_retries, temperature, base_url, arguments
    )
    sampling = Sampling(DEFAULT_AUDIT if audit is None else audit, controls, seed, split_commas(configs))
    is_new_audit = audit is not None or bool(controls or seed)
    request = judging.Request(study, only or list(Kind), sampling, is_new_audit, limit, dry_run)
    result = judging.judge(Warehouse.at(warehouse), request, settings, load_rubrics(rubrics), say)
    row = {
        "items": result.item_count,
        "graded_before": result.already_graded_count,
        "to_send": result.to_send_count,
        "graded_now": result.graded_count,
        "unusable_replies": len(result.faults),
        "failed_calls": len(result.errors),
        "tokens": result.token_count,
    }
    print_rows([row], list(row), form)
    for kind, causes in (("ungraded", result.faults), ("failed", result.errors)):
        for cause, count in Counter(causes).most_common(_LISTED_CAUSES):
            say(f"{kind} ({count:,}): {cause[:300]}")
    if result.errors or not result.is_finished:
        say("The judge did not finish. What it graded is kept: run the same command again to send the rest.")
        raise typer.Exit(exit_codes.COULD_NOT_RUN)


def _model_argument(text: str) -> tuple[str, Any]:
    key, value = split_setting("--model-arg", text)
    try:
        return key, msgspec.json.decode(value)
    except msgspec.DecodeError:
        return key, value
