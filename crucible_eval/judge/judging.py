"""`judge`: find what a model has yet to grade, send it, and take its log in like any other."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec

from duckdb import DuckDBPyConnection

from crucible_eval.building import ensure_built
from crucible_eval.judge.settings import JudgeSettings
from crucible_eval.judge.transcripts import StudyTranscripts
from crucible_eval.review.items import Item, drawn_kills, record_keys
from crucible_eval.review.rubric import Rubric
from crucible_eval.review.selection import Sampling, Selection
from crucible_eval.review.studies import opening_study
from crucible_eval.warehouse import Warehouse
from ingest.durable import Progress, no_progress
from ingest.errors import CrucibleError
from ingest.intake import ingest_paths
from ingest.limits import MIB

_BATCH_CHARACTERS = 32 * MIB
_PLURALS = {"hypothesis": "hypotheses", "kill": "kills", "transcript": "transcripts"}
_GRADED = """
    select token, rubric_sha256, count(distinct criterion) from intermediate.int_grade_owners
    where token is not null and rater = ? and value is not null group by all
"""


@dataclass(frozen=True)
class Request:
    """Without `is_new_audit`, the judge gets the kills that people were given, so that the two can be compared."""

    study: str
    kinds: Collection[str]
    sampling: Sampling
    is_new_audit: bool = False
    limit: int | None = None
    is_dry_run: bool = False


@dataclass
class Judgement:
    """`errors` are calls that failed, and `faults` replies that gave no full grade. Neither becomes a low score."""

    item_count: int
    already_graded_count: int
    to_send_count: int
    graded_count: int = 0
    token_count: int = 0
    is_finished: bool = True
    faults: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def judge(
    warehouse: Warehouse,
    request: Request,
    settings: JudgeSettings,
    rubrics: Mapping[str, Rubric],
    progress: Progress = no_progress,
) -> Judgement:
    if not request.is_dry_run and find_spec("inspect_ai") is None:
        raise CrucibleError('judge needs Inspect AI. In a clone of crucible-eval, run: pip install ".[judge]"')
    warehouse.require_log()
    # An interrupted judge has left grades there that were paid for.
    _take_in_logs(warehouse, settings, progress)
    with opening_study(warehouse, request.study, progress) as database:
        transcripts = StudyTranscripts(database, warehouse.log, request.study)
        items = _items(database, warehouse, request, transcripts, progress)
        ungraded = _ungraded(database, items, settings.model, rubrics)
    pending = ungraded[: request.limit]
    result = Judgement(len(items), len(items) - len(ungraded), len(pending))
    kinds = ", ".join(f"{_PLURALS[kind]}: {count:,}" for kind, count in Counter(it.kind for it in pending).items())
    progress(
        f"{len(pending):,} item(s) to send to {settings.model}{f' ({kinds})' if kinds else ''}."
        f" {result.already_graded_count:,} of {len(items):,} have its grades already."
    )
    if pending and not request.is_dry_run:
        from crucible_eval.judge.task import Judge

        model = Judge(settings, rubrics, progress)
        record_keys(warehouse.log, request.study, request.sampling.seed, items, progress)
        for batch in _batches(pending, transcripts):
            outcome = model.grade(batch)
            result.graded_count += outcome.graded_count
            result.token_count += outcome.token_count
            result.faults += outcome.faults
            result.errors += outcome.errors
            result.is_finished = outcome.is_finished
            if not outcome.is_finished:
                break
        _take_in_logs(warehouse, settings, progress)
    elif not request.is_dry_run:
        # A run that landed since may repeat a text that is graded already.
        record_keys(warehouse.log, request.study, request.sampling.seed, items, progress)
    if result.is_finished:
        ensure_built(warehouse, progress)
    return result


def _take_in_logs(warehouse: Warehouse, settings: JudgeSettings, progress: Progress) -> None:
    if settings.out.is_dir():
        for taken in ingest_paths(warehouse.log, [settings.out], progress=progress).inputs:
            if taken.error:
                progress(f"refused: {taken.error}")


def _items(
    database: DuckDBPyConnection, warehouse: Warehouse, request: Request, transcripts: StudyTranscripts, say: Progress
) -> list[Item]:
    selection, items = Selection(database, warehouse.log, request.study, request.sampling, say), []
    if "hypothesis" in request.kinds:
        items += selection.hypotheses()
    if "kill" in request.kinds:
        items += selection.kills(None if request.is_new_audit else drawn_kills(warehouse.log, request.study))
    if "transcript" in request.kinds:
        items += transcripts.items()
    # A token is a hash, so a `limit` takes a fair sample of the arms.
    return sorted(items, key=lambda item: item.token.partition("-")[2])


def _ungraded(
    database: DuckDBPyConnection, items: Sequence[Item], model: str, rubrics: Mapping[str, Rubric]
) -> list[Item]:
    graded = set(database.execute(_GRADED, [model]).fetchall())
    return [it for it in items if (it.token, rubrics[it.kind].sha256, len(rubrics[it.kind].criteria)) not in graded]


def _batches(items: Sequence[Item], transcripts: StudyTranscripts) -> Iterator[list[tuple[Item, str]]]:
    batch, size = [], 0
    for item in items:
        shown = "\n".join(f"{name}: {text}" for name, text in item.shown.items())
        batch.append((item, transcripts.text(item.places[0]) if item.kind == "transcript" else shown))
        if (size := size + len(batch[-1][1])) >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
