"""`fragments.jsonl`: the cited claims that a run mined."""

from collections.abc import Collection

from ingest.errors import quoted
from ingest.log.events.runs import Fragment
from ingest.parsing.dates import read_period
from ingest.parsing.keywords import is_contradiction, predicate_key
from ingest.parsing.names import tidy
from ingest.parsing.pairs import read_mention
from ingest.parsing.record import Record, is_placeholder
from ingest.parsing.source_ids import cited_keys
from ingest.readers.context import ReadingContext


def read_fragments(context: ReadingContext) -> Collection[str]:
    """Returns the fragments' ids."""
    seen: dict[str, Record] = {}
    for record in context.lines("fragments.jsonl"):
        fragment_id = record.text("id", "fragment_id")
        if fragment_id is None:
            raise record.refuse("the fragment has no `id`")
        if (first := seen.setdefault(fragment_id, record)) is record:
            context.add(_fragment(context, record, fragment_id))
        elif first == record:
            context.remark(record, "repeat", f"fragment {fragment_id} repeats line {first.line}, and is counted once")
        else:
            raise record.refuse(f"the id {quoted(fragment_id)} already names another fragment, on line {first.line}")
    return seen.keys()


def _fragment(context: ReadingContext, record: Record, fragment_id: str) -> Fragment:
    subject = read_mention(record, "subject")
    target = read_mention(record, "object")
    context.note_names(record, subject, target)
    relation = record.child("predicate", "relation")
    predicate = relation.text("name", "label", "id") if relation else record.text("predicate", "relation")
    snapshot = read_period(record, "snapshot_date", "date")
    sources = [source for source in record.texts("source_id", "source_ids") if not is_placeholder(tidy(source))]
    return Fragment(
        **context.origin(record),
        fragment_id=fragment_id,
        subject_key=subject.key if subject else None,
        subject_id=subject.id if subject else None,
        predicate_key=predicate_key(predicate) if predicate else None,
        object_key=target.key if target else None,
        object_id=target.id if target else None,
        source_id="; ".join(sources) or None,
        source_keys=cited_keys("; ".join(sources)),
        source_corpus=record.prose("source_corpus"),
        snapshot_date=snapshot.first if snapshot else None,
        snapshot_last_date=snapshot.last if snapshot else None,
        is_contradiction=is_contradiction(record.prose("polarity") or "supports"),
    )
