"""`fragments.jsonl`: the cited claims that a run mined.

It is nine tenths of a bundle. So a file in the standard spelling takes a quicker way, on which each distinct value is
read once, by the same functions. Any other file, and any fault, takes the careful way.
"""

from collections.abc import Callable, Collection
from datetime import date
from typing import Any, TypeVar

from ingest.errors import InputError, quoted
from ingest.log.events.runs import Fragment
from ingest.parsing.dates import read_period
from ingest.parsing.keywords import is_contradiction, predicate_key
from ingest.parsing.names import tidy
from ingest.parsing.pairs import Mention, read_mention
from ingest.parsing.plain_lines import plain_objects
from ingest.parsing.record import Record, fold, is_placeholder
from ingest.parsing.source_ids import cited_keys
from ingest.readers import context as reading
from ingest.readers.context import ReadingContext, has_other_names

ValueT = TypeVar("ValueT")
_Claim = tuple[
    str,
    Mention | None,
    str | None,
    Mention | None,
    tuple[str | None, str | None],
    str | None,
    tuple[date | None, date | None],
    bool,
]

_ROLE = "fragments.jsonl"
_REMEMBERED_VALUES = 100_000
_STANDARD_KEYS = {"id", "subject", "predicate", "object", "source_id", "source_corpus", "snapshot_date", "polarity"}
# Another key that starts like this may be one of the fields in another spelling.
_FIELD_STARTS = ("id", "fragment", "subject", "predicate", "relation", "object", "source", "snapshot", "date", "polar")


def read_fragments(context: ReadingContext) -> Collection[str]:
    """Returns the fragments' ids."""
    claims = _plain_claims(context.sources[_ROLE].data)
    if claims is None:
        return _read_carefully(context)
    for line, claim in enumerate(claims, 1):
        _add(context, claim, line, None)
    return {claim[0] for claim in claims}


def _read_carefully(context: ReadingContext) -> Collection[str]:
    seen: dict[str, Record] = {}
    for record in context.lines(_ROLE):
        fragment_id = record.text("id", "fragment_id")
        if fragment_id is None:
            raise record.refuse("the fragment has no `id`")
        if (first := seen.setdefault(fragment_id, record)) is record:
            claim = (
                fragment_id,
                read_mention(record, "subject"),
                _predicate(record),
                read_mention(record, "object"),
                _sources(record),
                record.prose("source_corpus"),
                _dates(record),
                _polarity(record),
            )
            _add(context, claim, record.line, record.pointer)
        elif first == record:
            context.remark(record, "repeat", f"fragment {fragment_id} repeats line {first.line}, and is counted once")
        else:
            raise record.refuse(f"the id {quoted(fragment_id)} already names another fragment, on line {first.line}")
    return seen.keys()


def _predicate(record: Record) -> str | None:
    relation = record.child("predicate", "relation")
    predicate = relation.text("name", "label", "id") if relation else record.text("predicate", "relation")
    return predicate_key(predicate) if predicate else None


def _sources(record: Record) -> tuple[str | None, str | None]:
    sources = "; ".join(it for it in record.texts("source_id", "source_ids") if not is_placeholder(tidy(it)))
    return sources or None, cited_keys(sources)


def _dates(record: Record) -> tuple[date | None, date | None]:
    return read_period(record, "snapshot_date", "date") or (None, None)


def _polarity(record: Record) -> bool:
    return is_contradiction(record.prose("polarity") or "supports")


def _add(context: ReadingContext, claim: _Claim, line: int, pointer: str | None) -> None:
    fragment_id, subject, predicate, target, (source_id, source_keys), corpus, (first, last), is_against = claim
    source = context.sources[_ROLE]
    if (subject and has_other_names(subject.key)) or (target and has_other_names(target.key)):
        context.note_names(Record.around("id", fragment_id, source.file, line, pointer), subject, target)
    context.add(
        Fragment(
            event_id=context.next_event_id(),
            reading_id=context.reading_id,
            reader_version=reading.READER_VERSION,
            file=source.file,
            sha256=source.sha256,
            line=line,
            pointer=pointer,
            fragment_id=fragment_id,
            subject_key=subject.key if subject else None,
            subject_id=subject.id if subject else None,
            predicate_key=predicate,
            object_key=target.key if target else None,
            object_id=target.id if target else None,
            source_id=source_id,
            source_keys=source_keys,
            source_corpus=corpus,
            snapshot_date=first,
            snapshot_last_date=last,
            is_contradiction=is_against,
        )
    )


class _Field(dict[Any, ValueT]):
    """Reads one field of many rows, and remembers what each value gave.

    Raises TypeError unless each is a text, null, or an object of those.
    """

    def __init__(self, key: str, read: Callable[[Record], ValueT]) -> None:
        self._key, self._read = key, read

    def of(self, rows: list[dict[str, Any]]) -> list[ValueT]:
        if len(self) > _REMEMBERED_VALUES:
            self.clear()
        key = self._key
        return [self[tuple(value.items()) if type(value := row.get(key)) is dict else value] for row in rows]

    def __missing__(self, value: Any) -> ValueT:
        items = value if type(value) is tuple else [(self._key, value)]
        if not all(it is None or type(it) is str for _, it in items):
            raise TypeError(self._key)
        child = Record(items)
        child.file, child.line, child.pointer = _ROLE, 0, None
        self[value] = found = self._read(Record.around(self._key, child, _ROLE, 0, None) if items is value else child)
        return found


_SUBJECT = _Field("subject", lambda record: read_mention(record, "subject"))
_PREDICATE = _Field("predicate", _predicate)
_OBJECT = _Field("object", lambda record: read_mention(record, "object"))
_SOURCES = _Field("source_id", _sources)
_CORPUS = _Field("source_corpus", lambda record: record.prose("source_corpus"))
_DATES = _Field("snapshot_date", _dates)
_POLARITY = _Field("polarity", _polarity)


def _plain_claims(data: bytes) -> list[_Claim] | None:
    rows = plain_objects(data)
    if rows is None or any(fold(key).startswith(_FIELD_STARTS) for key in set[str]().union(*rows) - _STANDARD_KEYS):
        return None
    try:
        ids = [str.strip(row["id"]) for row in rows]
        fields = _SUBJECT, _PREDICATE, _OBJECT, _SOURCES, _CORPUS, _DATES, _POLARITY
        claims = list(zip(ids, *(field.of(rows) for field in fields), strict=True))
    except (KeyError, TypeError, InputError):
        return None
    return claims if len({*ids, ""}) > len(ids) else None
