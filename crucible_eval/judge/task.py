"""The judge as an Inspect AI task. Inspect brings the providers, retries, concurrency and the log."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.log import EvalLog
from inspect_ai.model import (
    ChatMessage,
    ChatMessageSystem,
    ChatMessageUser,
    GenerateConfig,
    Model,
    get_model,
    get_model_info,
)
from inspect_ai.scorer import Score, Scorer, Target, scorer
from inspect_ai.solver import Generate, Solver, TaskState, solver

from crucible_eval.judge import parts, prompts
from crucible_eval.judge.prompts import Answer
from crucible_eval.judge.settings import JudgeSettings
from crucible_eval.review.items import Item
from crucible_eval.review.rubric import Rubric
from ingest.durable import Progress
from ingest.errors import CrucibleError
from ingest.readers.judge_log import JUDGE_MARK, SCORER

_ASSUMED_CONTEXT = 8192
# A judge reads less closely in a very long context, even where it fits.
_MAX_PART_TOKENS = 100_000
# So many failed calls in one batch mean that the rest would fail too.
_MAX_ERRORS = 10
_TOO_LONG = "the item is longer than the model's context"


@dataclass(frozen=True)
class Outcome:
    """What became of one batch. `errors` are calls that failed, and `faults` replies that gave no full grade."""

    graded_count: int
    faults: list[str]
    errors: list[str]
    is_finished: bool
    token_count: int


class Judge:
    def __init__(self, settings: JudgeSettings, rubrics: Mapping[str, Rubric], progress: Progress) -> None:
        self._settings, self._rubrics = settings, rubrics
        self._model = _open_model(settings)
        info = None if settings.context_tokens else get_model_info(self._model)
        context = settings.context_tokens or (info.input_tokens or info.context_length if info else None)
        if not context:
            progress(f"The model's context is not known: assuming {_ASSUMED_CONTEXT:,} tokens (--context-tokens)")
        self._context = context or _ASSUMED_CONTEXT
        if min(map(self._room, rubrics.values())) < parts.MIN_PART_BYTES:
            raise CrucibleError(
                f"a context of {self._context:,} tokens leaves no room for an item beside the rubric and a reply of"
                f" {settings.max_tokens:,} tokens; raise --context-tokens or lower --max-tokens"
            )

    def _room(self, rubric: Rubric) -> int:
        """The bytes that are left for an item. The reply's allowance also covers a second asking."""
        tokens = min(self._context - self._settings.max_tokens, _MAX_PART_TOKENS)
        frame = prompts.instructions(rubric) + prompts.question(rubric, "", is_part=True)
        return tokens * parts.BYTES_PER_TOKEN - len(frame.encode())

    def grade(self, batch: Sequence[tuple[Item, str]]) -> Outcome:
        """Send the items with their texts. Each is in the log on disk as soon as it is graded."""
        samples = [Sample(id=item.token, input=text, metadata=self._about(item)) for item, text in batch]
        logs = inspect_ai.eval(
            inspect_ai.Task(name="judge", dataset=samples, solver=_asking(self), scorer=_grades()),
            model=self._model,
            metadata={JUDGE_MARK: self._settings.model},
            log_dir=str(self._settings.out.absolute()),
            log_format="eval",
            log_buffer=1,
            log_realtime=False,
            fail_on_error=_MAX_ERRORS,
            max_samples=self._settings.max_connections,
            display="none",
            ctl_server=False,
        )
        return _outcome(logs[0]) if logs else Outcome(0, [], [], False, 0)

    def _about(self, item: Item) -> dict[str, object]:
        rubric = self._rubrics[item.kind]
        return {"kind": item.kind, "criteria": list(rubric.criteria), "rubric_sha256": rubric.sha256}

    async def answer(self, kind: str, text: str) -> Answer:
        rubric = self._rubrics[kind]
        if kind == "transcript":
            return parts.combine(rubric.criteria[0], await self._in_parts(rubric, text, self._room(rubric), False))
        return await self._ask(rubric, text, False)

    async def _in_parts(self, rubric: Rubric, text: str, size: int, is_part: bool) -> list[Answer]:
        """Stops at the first yes. A part that the model finds too long after all is split again."""
        answers, pieces = [], parts.split(text, size)
        for piece in pieces:
            answer = await self._ask(rubric, piece, is_part or len(pieces) > 1)
            smaller = len(piece.encode()) * 2 // 3
            is_split_again = answer.fault == _TOO_LONG and smaller >= parts.MIN_PART_BYTES
            answers += await self._in_parts(rubric, piece, smaller, True) if is_split_again else [answer]
            if "yes" in answers[-1].grades.values():
                break
        return answers

    async def _ask(self, rubric: Rubric, text: str, is_part: bool) -> Answer:
        """An unusable reply is asked for once more. A refusal is not."""
        answer, reminder = Answer(), ""
        for _ in range(2):
            messages: list[ChatMessage] = [
                ChatMessageSystem(content=prompts.instructions(rubric)),
                ChatMessageUser(content=prompts.question(rubric, text, is_part) + reminder),
            ]
            output = await self._model.generate(messages)
            stop_reason = output.stop_reason if output.choices else "unknown"
            # A local model may take more than its context without complaint, and then sees only some of it.
            if stop_reason == "model_length" or (output.usage and output.usage.input_tokens > self._context):
                return answer if answer.grades else Answer(fault=_TOO_LONG)
            if stop_reason == "content_filter":
                return answer if answer.grades else Answer(fault="the model refused")
            again = prompts.read_answer(rubric, output.completion)
            if again.fault is None:
                return again
            reminder = f"\nAn earlier answer could not be used: {again.fault[:200]}."
            if stop_reason == "max_tokens":
                again.fault += " (it was cut off; raise --max-tokens)"
            answer = again if len(again.grades) >= len(answer.grades) else answer
        return answer


def _open_model(settings: JudgeSettings) -> Model:
    config = GenerateConfig(
        max_tokens=settings.max_tokens,
        max_retries=settings.max_retries,
        max_connections=settings.max_connections,
        temperature=settings.temperature,
    )
    try:
        return get_model(settings.model, config=config, base_url=settings.base_url, **settings.model_args)
    except Exception as error:  # Each provider has errors of its own for a missing key, package or model.
        from rich.text import Text

        message = Text.from_markup(error.message).plain if hasattr(error, "message") else str(error)
        raise CrucibleError(f"the model {settings.model} cannot be used: {message.strip()}") from error


@solver(name="ask_judge")
def _asking(judge: Judge) -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        state.store.set("answer", asdict(await judge.answer(state.metadata["kind"], state.input_text)))
        return state

    return solve


@scorer(metrics=[], name=SCORER)
def _grades() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        answer = Answer(**state.store.get("answer"))
        return Score(
            value={criterion: answer.grades.get(criterion) for criterion in state.metadata["criteria"]},
            explanation=" ".join(filter(None, [answer.reason, answer.fault and f"[Not graded: {answer.fault}]"])),
            metadata={"probability": answer.probability, "fault": answer.fault},
        )

    return score


def _outcome(log: EvalLog) -> Outcome:
    graded_count, faults, errors = 0, [], []
    for sample in inspect_ai.log.read_eval_log_samples(log.location, all_samples_required=False):
        if score := (sample.scores or {}).get(SCORER):
            is_graded = None not in score.as_dict().values()
            graded_count += is_graded
            faults += [] if is_graded else [str((score.metadata or {}).get("fault"))]
        elif sample.error and log.status != "cancelled":
            errors.append(sample.error.message)
    if log.error and not errors:
        errors.append(log.error.message)
    token_count = sum(usage.total_tokens for usage in log.stats.model_usage.values())
    return Outcome(graded_count, faults, errors, log.status == "success", token_count)
