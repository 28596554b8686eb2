"""Grade tables, JSON Lines and filled review sheets.

A row holds one grade, in `criterion` and `value`, or else one for each column that is named after a criterion.
"""

import re
from collections.abc import Iterator, Sequence

from ingest.errors import InputError, quoted
from ingest.log.events.grades import Grade
from ingest.parsing.json_records import parse_lines
from ingest.parsing.names import name_key, tidy
from ingest.parsing.pairs import read_pair
from ingest.parsing.record import Record, fold, kind_of
from ingest.parsing.tables import NoHeaderError, parse_sheets
from ingest.parsing.text import decode
from ingest.readers.context import ReadingContext, Source
from ingest.readers.grades.tokens import kind_of_token
from ingest.readers.grades.values import (
    OffScaleError,
    as_number,
    criterion_name,
    read_probability,
    read_value,
    require_usual_scale,
    standard_criterion,
    without_hint,
)

TOKEN_COLUMN = "review_item"
_ITEM = ("item", "item_id", "hypothesis_id", "candidate", "pair", "transcript")
# These name the item only where nothing else does, since they may hold a row's number or a whole statement.
_LOOSE_ITEM = ("id", "hypothesis", "kill")
_SHOWN = ("statement", "reasoning", "experiment", "reason")
_RATER = ("rater", "grader", "reviewer", "annotator", "judge")
_RATER_KIND = ("rater_kind", "rater_type")
_CRITERION = ("criterion", "criteria")
_VALUE = ("value", "grade", "score", "rating", "label")
_RUN = ("run", "run_name", "run_id")
_NOTE = ("note", "notes", "comment", "comments")
_OTHER = ("kind", "probability", "rubric_sha256", "drug", "disease", TOKEN_COLUMN, *_LOOSE_ITEM, *_SHOWN)
_READ = {fold(name) for name in (*_ITEM, *_RATER, *_RATER_KIND, *_RUN, *_NOTE, *_OTHER)}
_KINDS = {
    **dict.fromkeys(("hypothesis", "hypotheses"), "hypothesis"),
    **dict.fromkeys(("kill", "kills"), "kill"),
    **dict.fromkeys(("transcript", "transcripts"), "transcript"),
}
_KIND_OF_CRITERION = {"ve": "transcript", "kill_correct": "kill"}
_RATER_KINDS = {
    **dict.fromkeys(("human", "person", "expert"), "human"),
    **dict.fromkeys(("model", "llm", "ai"), "model"),
}
_MODEL_NAME = re.compile(
    r"(?i)(?<![a-z])(?:claude|sonnet|opus|haiku|gpt|chatgpt|o[1-9]|gemini|gemma|llama|mi[sx]tral|qwen|deepseek|grok"
    r"|kimi|glm|llm|judge|model)(?![a-z])|[a-z]-[a-z]?\d+[.-]\d|\db(?![a-z])|/"
)
_EXPECTED = "`rater`, `criterion` and `value`, or `rater` and a criterion such as `plausibility`"
_LISTED_FAULTS = 10


def is_review_sheet(source: Source) -> bool:
    """Whether a table of any name is a sheet that `review` wrote. A damaged one is, if its header can be read."""
    seen = []

    def is_header(cells: Sequence[str]) -> bool:
        seen.append(fold(TOKEN_COLUMN) in map(fold, cells))
        return seen[-1]

    try:
        next(parse_sheets(source.data, source.file, is_header), None)
    except InputError:
        return any(seen)
    return True


def add_grade_file(context: ReadingContext, source: Source) -> None:
    """A file with a bad row is refused whole, so that no figure quietly rests on a part of it."""
    faults: list[InputError] = []
    unread: dict[str, Record] = {}
    for record in _records(source):
        try:
            _drop_hints(record)
            for criterion, value in _answers(record, unread):
                context.add(_grade(context, record, criterion, value))
        except OffScaleError as error:
            faults.append(record.refuse(str(error)))
        except InputError as error:
            faults.append(error)
    if faults:
        lines = ", ".join(str(fault.line) for fault in faults[1 : _LISTED_FAULTS + 1])
        more = f". {len(faults) - 1:,} more row(s) have faults, such as: {lines}" if lines else ""
        raise InputError(faults[0].cause + more, source.file, faults[0].line)
    if unread and not any(isinstance(event, Grade) for event in context.events):
        raise next(iter(unread.values())).refuse(
            f"found no grade; expected {_EXPECTED}, but it has {quoted(list(unread))}"
        )
    for column, record in unread.items():
        message = f"the column {quoted(column)} is not read; give a criterion of your own in `criterion` and `value`"
        context.remark(record, "unread_grade_column", message)


def _records(source: Source) -> Iterator[Record]:
    if source.file.lower().endswith((".jsonl", ".ndjson", ".json")):
        records = parse_lines(decode(source.data, source.file), source.file)
        return (row for it in records for row in (it.records("grades") if it.key_for("grades") else [it]))
    try:
        return iter(list(parse_sheets(source.data, source.file, _is_header, _EXPECTED)))
    except NoHeaderError:
        if is_review_sheet(source):
            raise InputError("the review sheet has lost the columns for its grades", source.file, 1) from None
        raise


def _is_header(cells: Sequence[str]) -> bool:
    names = {fold(without_hint(cell)) for cell in cells}
    is_long = names.intersection(_CRITERION) and names.intersection(_VALUE)
    is_wide = any(map(standard_criterion, cells)) and names.intersection(map(fold, (TOKEN_COLUMN, *_ITEM, *_RATER)))
    # A sheet whose criteria are all misspelt is read too, so that its columns are reported.
    is_keyed = names.intersection(_RATER) and names.intersection(map(fold, (TOKEN_COLUMN, *_ITEM)))
    return bool(is_long or is_wide or is_keyed)


def _drop_hints(record: Record) -> None:
    for key in list(record):
        require_usual_scale(key)
        if (bare := without_hint(key)) not in record:
            record[bare] = record.pop(key)
        elif standard_criterion(key) and record[bare] != record[key]:
            raise record.refuse(f"two columns give {quoted(bare)}, and they differ; keep one")


def _answers(record: Record, unread: dict[str, Record]) -> Iterator[tuple[str, object]]:
    if criterion := record.text(*_CRITERION):
        if record.pointer is None and record.file.endswith("jsonl") and not set(map(fold, record)) & set(_VALUE):
            raise record.refuse("the grade has no `value`; write null for an item that was left ungraded")
        require_usual_scale(criterion)
        yield criterion, record.find(*_VALUE)
    elif record.find(*_VALUE) is not None:
        raise record.refuse("the grade has a value but no `criterion`")
    answers = [(key, value) for key, value in record.items() if standard_criterion(key)]
    yield from answers
    if not criterion:
        for key in record:
            if not standard_criterion(key) and fold(key) not in _READ and not fold(key).startswith("unnamed"):
                unread.setdefault(key, record)
        if not answers and record.find(TOKEN_COLUMN) and record.find("probability") is not None:
            yield "kill_correct", None


def _grade(context: ReadingContext, record: Record, written_criterion: str, written: object) -> Grade:
    token, item = _token_or_item(record)
    stated_kind = (
        kind_of_token(token) if token else _choice(record, ("kind",), _KINDS, "hypothesis, kill or transcript")
    )
    criterion = criterion_name(written_criterion, stated_kind)
    kind = stated_kind or _KIND_OF_CRITERION.get(criterion, "hypothesis")
    if kind != _KIND_OF_CRITERION.get(criterion, kind) or (criterion == "fp" and kind == "kill"):
        raise record.refuse(f"`{criterion}` is no criterion for a {kind}")
    if isinstance(written, dict | list):
        raise record.refuse(f"`value` should be one number or word, found {kind_of(written)}")
    value = read_value(criterion, record.as_text(written, "value") if isinstance(written, str) else written)
    if value.score is None and value.is_yes is None and as_number(value.text or "") is not None:
        raise record.refuse(f"a number should be a whole one from 1 to 5, or 0 for no; found {quoted(written)}")
    rater = tidy(record.text(*_RATER) or "")
    if not rater:
        raise record.refuse("the grade has no `rater`")
    drug_key, disease_key = (None, None) if token or kind == "transcript" else _pair_keys(record, item)
    return Grade(
        **context.origin(record),
        kind=kind,
        token=token,
        run=(record.text(*_RUN) or "").replace("\\", "/").rstrip("/") or None,
        item=item,
        drug_key=drug_key,
        disease_key=disease_key,
        rater=rater,
        rater_kind=_rater_kind(record, rater),
        criterion=criterion,
        value=value.text,
        score=value.score,
        is_yes=value.is_yes,
        probability=read_probability(record.find("probability")),
        note=record.prose(*_NOTE),
        rubric_sha256=record.text("rubric_sha256"),
        graded_at=None,
    )


def _token_or_item(record: Record) -> tuple[str | None, str | None]:
    token, item = record.text(TOKEN_COLUMN), record.text(*_ITEM)
    if kind_of_token(candidate := tidy(token or item or "").upper()):
        return candidate, None
    if token:
        raise record.refuse(f"{quoted(token)} is no item of a review sheet; was the cell edited?")
    # A review sheet that has lost its first column also has a drug, but is about no one run.
    is_about_a_run = record.key_for("kind", *_CRITERION, *_RUN) or not record.key_for(*_SHOWN)
    if item is None and (drug := record.text("drug")) and is_about_a_run:
        return None, " -> ".join(filter(None, (drug, record.text("disease"))))
    return None, item or record.text(*_LOOSE_ITEM)


def _pair_keys(record: Record, item: str | None) -> tuple[str | None, str | None]:
    """An item without an arrow may be a hypothesis id or a drug. SQL tries both."""
    if item is None:
        raise record.refuse("the grade has no `item`; give a hypothesis id or 'drug -> disease'")
    try:
        drug, disease = read_pair(Record.around("candidate", item, record.file, record.line, record.pointer))
    except InputError:
        return name_key(item), None
    return drug.key, disease.key if disease else None


def _rater_kind(record: Record, rater: str) -> str:
    stated = _choice(record, _RATER_KIND, _RATER_KINDS, "human or model")
    if stated is None and record.find(TOKEN_COLUMN) is None and (_MODEL_NAME.search(rater) or record.find("judge")):
        raise record.refuse(f"is {quoted(rater)} a person or a model? Add `rater_kind`, with human or model")
    return stated or "human"


def _choice(record: Record, names: Sequence[str], choices: dict[str, str], expected: str) -> str | None:
    text = record.text(*names)
    if text and fold(text) not in choices:
        raise record.refuse(f"`{names[0]}` should be {expected}; found {quoted(text)}")
    return choices[fold(text)] if text else None
