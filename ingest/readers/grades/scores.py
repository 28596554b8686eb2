"""A score that a program gave, as a grade."""

from datetime import UTC, datetime

from ingest.log.events.common import Remark
from ingest.log.events.grades import Grade
from ingest.parsing.text import storable
from ingest.readers.context import Origin, ReadingContext
from ingest.readers.grades.values import OffScaleError, Value, criterion_name, read_probability, read_value

_LETTERS = {"C": "yes", "I": "no", "N": "no"}


def add_score(
    context: ReadingContext,
    origin: Origin,
    *,
    rater: str,
    criterion: str,
    value: object,
    item: str | None = None,
    token: str | None = None,
    kind: str = "transcript",
    rater_kind: str = "model",
    probability: object = None,
    note: str | None = None,
    rubric_sha256: str | None = None,
    graded_at: str | None = None,
) -> None:
    """Nobody can mend a log by hand, so a value off its scale is remarked on and left ungraded."""
    criterion = criterion_name(storable(criterion), kind)
    if isinstance(value, str):
        value = _LETTERS.get(value, storable(value))
    try:
        read, chance = read_value(criterion, value), read_probability(probability)
    except OffScaleError as error:
        read, chance = Value(), None
        where = context.origin_at(origin["file"], origin["line"], origin["pointer"])
        context.add(Remark(**where, topic="grade_off_scale", message=f"{error}; it counts as ungraded"))
    context.add(
        Grade(
            **origin,
            kind=kind,
            token=token,
            run=None,
            item=item,
            drug_key=None,
            disease_key=None,
            rater=storable(rater),
            rater_kind=rater_kind,
            criterion=criterion,
            value=read.text,
            score=read.score,
            is_yes=read.is_yes,
            probability=chance,
            note=note and storable(note),
            rubric_sha256=rubric_sha256,
            graded_at=_in_utc(graded_at),
        )
    )


def _in_utc(moment: str | None) -> str | None:
    """Spelled so that sorting the text sorts the times."""
    try:
        parsed = datetime.fromisoformat(moment or "")
        return parsed.replace(tzinfo=parsed.tzinfo or UTC).astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
    except (ValueError, OverflowError):
        return None
