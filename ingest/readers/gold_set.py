"""A gold set's folder to events: all of them, or a refusal."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ingest.errors import InputError, quoted
from ingest.log.events.base import Event
from ingest.log.events.gold import GoldEntry, GoldSet, SwansonAnchor
from ingest.parsing.dates import read_period
from ingest.parsing.keywords import gate_name
from ingest.parsing.pairs import Mention, mention_of, read_mention
from ingest.parsing.record import Record, is_placeholder
from ingest.readers.context import ReadingContext, Source
from ingest.readers.gold_entities import Listing, add_entities

PAIR_FILES = {
    "known-repurposings.json": "positive",
    "planted-negatives.json": "negative",
    "already-known.json": "already_known",
}
ANCHOR_FILE = "swanson-anchors.json"
GOLD_FILES = (*PAIR_FILES, ANCHOR_FILE, "set.json")


class GoldReading(NamedTuple):
    declared_name: str | None
    events: list[Event]


class _Entry(NamedTuple):
    listed_as: str
    drug: Listing
    disease: Listing


def read_gold(content_id: str, sources: Mapping[str, Source]) -> GoldReading:
    if not sources.keys() & {"known-repurposings.json", "planted-negatives.json", ANCHOR_FILE}:
        raise InputError("not a gold set: it needs known-repurposings.json or planted-negatives.json")
    context = ReadingContext("gold", content_id, sources)
    settings = context.optional_document("set.json")
    first_file = sources.get("set.json", sources[min(sources)]).file
    context.add(GoldSet(**context.origin_at(first_file), is_synthetic=bool(settings.flag("synthetic"))))
    _add_entries(context, [entry for role in PAIR_FILES if role in sources for entry in _entries(context, role)])
    if ANCHOR_FILE in sources:
        _add_anchors(context)
    return GoldReading(settings.text("name"), context.events)


def _document(context: ReadingContext, role: str) -> Record:
    document = context.document(role, list_key="entries")
    if document.key_for("entries") is None:
        raise document.refuse(f"expected a list under the key `entries`; the keys are {quoted(list(document))}")
    return document


def _entries(context: ReadingContext, role: str) -> Iterator[_Entry]:
    document = _document(context, role)
    default = read_mention(document, "disease")
    for record in document.records("entries", bare_key="drug"):
        drug, disease = read_mention(record, "drug", "subject"), read_mention(record, "disease", "object") or default
        if drug is None:
            raise record.refuse("the entry has no `drug`")
        if disease is None:
            raise record.refuse("the entry has no `disease`, and the file gives no default")
        synonyms = _synonyms(record, "disease")
        if default and disease.key == default.key:
            disease = disease._replace(id=disease.id or default.id)
            synonyms += _synonyms(document, "disease")
        yield _Entry(
            PAIR_FILES[role], Listing(record, drug, _synonyms(record, "drug")), Listing(record, disease, synonyms)
        )


def _synonyms(record: Record, kind: str) -> list[Mention]:
    child = record.child(kind)
    texts = record.texts(f"{kind}_synonyms") + (child.texts("synonyms") if child else [])
    return [synonym for text in texts for part in re.split("[|;]", text) if (synonym := mention_of(record, part))]


def _add_entries(context: ReadingContext, entries: list[_Entry]) -> None:
    drugs = add_entities(context, "drug", [entry.drug for entry in entries])
    diseases = add_entities(context, "disease", [entry.disease for entry in entries])
    positives: dict[tuple[str, str], Record] = {}
    for listed_as, (record, drug, _), (_, disease, _) in entries:
        pair = drugs[drug.key], diseases[disease.key]
        if listed_as == "positive":
            positives.setdefault(pair, record)
        elif listed_as == "negative" and (positive := positives.get(pair)):
            raise record.refuse(
                f"{drug.name} -> {disease.name} is a planted negative here"
                f" and a known repurposing at {positive.file}:{positive.line}; remove one of them"
            )
        established = read_period(record, "established_after") if listed_as == "positive" else None
        gate = record.text("expected_gate")
        context.add(
            GoldEntry(
                **context.origin(record),
                listed_as=listed_as,
                drug_entity=pair[0],
                disease_entity=pair[1],
                established_date=established.first if established else None,
                established_last_date=established.last if established else None,
                expected_gate=gate_name(gate) if gate and not is_placeholder(gate) else None,
            )
        )


def _add_anchors(context: ReadingContext) -> None:
    for record in _document(context, ANCHOR_FILE).records("entries"):
        a, c = read_mention(record, "a"), read_mention(record, "c")
        if a is None or c is None:
            raise record.refuse("the anchor needs both `a` and `c`")
        b, discovered = " / ".join(record.texts("b")) or None, record.text("discovered")
        context.add(SwansonAnchor(**context.origin(record), a=a.name, b=b, c=c.name, discovered=discovered))
