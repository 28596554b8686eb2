"""A gold set's folder to events: all of them, or a refusal."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from ingest.errors import InputError, quoted
from ingest.log.events.base import Event
from ingest.log.events.gold import BridgeTerm, GoldEntry, GoldSet, SwansonAnchor
from ingest.log.events.vocabularies import BrandNameOptOut
from ingest.parsing.dates import parse_period, read_period
from ingest.parsing.keywords import gate_name
from ingest.parsing.names import name_key
from ingest.parsing.pairs import read_mention
from ingest.parsing.record import Record, fold, is_placeholder
from ingest.readers.context import ReadingContext, Source
from ingest.readers.gold_entities import Listing, add_entities
from ingest.readers.gold_files import ANCHOR_FIELDS, PAIR_FIELDS, read_gold_file, read_synonyms
from ingest.readers.vocabulary import add_vocabulary

PAIR_FILES = {"known-repurposings": "positive", "planted-negatives": "negative", "already-known": "already_known"}
ANCHOR_FILE = "swanson-anchors"
GOLD_FILES = (*PAIR_FILES, ANCHOR_FILE, "set.json")
_SETTINGS = "name synthetic disease disease_id disease_synonyms columns brand_names note description"


class GoldReading(NamedTuple):
    declared_name: str | None
    events: list[Event]


class _Entry(NamedTuple):
    listed_as: str
    drug: Listing
    disease: Listing


def read_gold(content_id: str, sources: Mapping[str, Source]) -> GoldReading:
    if not sources.keys() & {"known-repurposings", "planted-negatives", ANCHOR_FILE}:
        raise InputError(
            "not a gold set: it needs known-repurposings or planted-negatives, as .json, .csv, .tsv or .xlsx"
        )
    context = ReadingContext("gold", content_id, sources)
    settings = context.optional_document("set.json")
    _add_settings(context, settings)
    entries = [entry for role in PAIR_FILES if role in sources for entry in _pairs(context, role, settings)]
    entries += _anchors(context, settings) if ANCHOR_FILE in sources else []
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
        if listed_as == "anchor":
            _add_anchor(context, record, *pair)
        else:
            _add_pair(context, record, listed_as, *pair)
    add_vocabulary(context, drugs.keys() | diseases.keys())
    return GoldReading(settings.text("name"), context.events)


def _add_settings(context: ReadingContext, settings: Record) -> None:
    file = context.sources.get("set.json", context.sources[min(context.sources)]).file
    context.add(GoldSet(**context.origin_at(file), is_synthetic=bool(settings.flag("synthetic"))))
    for key in settings:
        if fold(key) not in map(fold, _SETTINGS.split()):
            context.remark(settings, "unknown_field", f"set.json has the field {quoted(key)}, which has no effect")
    if exceptions := settings.child("brand_names"):
        if exceptions.key_for("except") is None:
            raise exceptions.refuse('`brand_names` should be true, false, or {"except": ["a name", ...]}')
        for term in sorted(set(map(name_key, exceptions.texts("except")))):
            context.add(BrandNameOptOut(**context.origin(exceptions), term=term))
    elif settings.flag("brand_names") is False:
        context.add(BrandNameOptOut(**context.origin(settings), term=None))


def _pairs(context: ReadingContext, role: str, settings: Record) -> Iterator[_Entry]:
    head, records = read_gold_file(context, role, PAIR_FIELDS, settings)
    default = read_mention(head, "disease")
    for record in records:
        drug, disease = read_mention(record, "drug", "subject"), read_mention(record, "disease", "object") or default
        if drug is None:
            raise record.refuse("the entry has no `drug`")
        if disease is None:
            raise record.refuse("the entry has no `disease`, and neither the file nor set.json gives a default")
        synonyms = read_synonyms(record, "disease")
        if default and disease.key == default.key:
            disease = disease._replace(id=disease.id or default.id)
            synonyms += read_synonyms(head, "disease")
        drug_listing = Listing(record, drug, read_synonyms(record, "drug"))
        yield _Entry(PAIR_FILES[role], drug_listing, Listing(record, disease, synonyms))


def _anchors(context: ReadingContext, settings: Record) -> Iterator[_Entry]:
    for record in read_gold_file(context, ANCHOR_FILE, ANCHOR_FIELDS, settings).entries:
        a, c = read_mention(record, "a"), read_mention(record, "c")
        if a is None or c is None:
            raise record.refuse("the anchor needs both `a` and `c`")
        yield _Entry(
            "anchor", Listing(record, a, read_synonyms(record, "a")), Listing(record, c, read_synonyms(record, "c"))
        )


def _add_pair(context: ReadingContext, record: Record, listed_as: str, drug: str, disease: str) -> None:
    established = read_period(record, "established_after") if listed_as == "positive" else None
    gate = record.text("expected_gate")
    context.add(
        GoldEntry(
            **context.origin(record),
            listed_as=listed_as,
            drug_entity=drug,
            disease_entity=disease,
            established_date=established.first if established else None,
            established_last_date=established.last if established else None,
            expected_gate=gate_name(gate) if gate and not is_placeholder(gate) else None,
        )
    )


def _add_anchor(context: ReadingContext, record: Record, drug: str, disease: str) -> None:
    origin, b, discovered = context.origin(record), " / ".join(record.texts("b")), record.text("discovered")
    context.add(
        SwansonAnchor(
            **origin,
            drug_entity=drug,
            disease_entity=disease,
            b=b or None,
            discovered=discovered,
            discovered_date=_discovery_date(discovered or ""),
        )
    )
    for term in sorted(set(map(name_key, re.split("[/|;]", b))) - {""}):
        context.add(BridgeTerm(**context.origin(record), anchor_event_id=origin["event_id"], term=term))


def _discovery_date(text: str) -> date | None:
    """A date, or the earliest year in a citation such as "Swanson 1986"."""
    with suppress(ValueError):
        return parse_period(text).first
    years = re.findall(r"(?<!\d)(?:1[89]|20)\d\d(?!\d)", text)
    return date(int(min(years)), 1, 1) if years else None
