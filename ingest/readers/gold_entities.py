"""Which of a gold set's own names stand for one drug, or one disease."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ingest.log.events.gold import GoldTerm
from ingest.parsing.pairs import Mention
from ingest.parsing.record import Record
from ingest.readers.context import ReadingContext


class Listing(NamedTuple):
    """One entry's drug or disease."""

    record: Record
    mention: Mention
    synonyms: Sequence[Mention]


def add_entities(context: ReadingContext, kind: str, listings: Sequence[Listing]) -> dict[str, str]:
    """Record the terms of each entity, and return the entity of each name's key.

    Names are one entity where gold itself says so: by giving them one id, or one as the other's synonym.
    """
    entities = _entities(listings)
    spellings: dict[str, str] = {}
    for _, mention, _ in listings:
        spellings[mention.key] = min(mention.name, spellings.get(mention.key, mention.name))
    recorded = set()
    for record, mention, synonyms in listings:
        entity = entities[mention.key]
        name = spellings[entity]
        context.note_names(record, mention, *synonyms)
        terms = [(mention.key, "name"), *((synonym.key, "synonym") for synonym in synonyms)]
        terms += [(it.id, "id") for it in (mention, *synonyms) if it.id]
        for term, term_type in terms:
            if (term, term_type, entity) in recorded:
                continue
            recorded.add((term, term_type, entity))
            context.add(
                GoldTerm(
                    **context.origin(record),
                    kind=kind,
                    term=term,
                    term_type=term_type,
                    entity=entity,
                    entity_name=name,
                    entity_label=name.lower(),
                )
            )
            if term_type == "name" and term != entity:
                message = f"gold ties {mention.name} to {name} by an id or a synonym, so they count as one {kind}"
                context.remark(record, "gold_names_merged", message)
    return entities


def _entities(listings: Sequence[Listing]) -> dict[str, str]:
    """Each key to the smallest key that is connected to it, so that the order of entries does not matter."""
    keys = {listing.mention.key for listing in listings}
    neighbours = defaultdict(set)
    for _, mention, synonyms in listings:
        for other in (mention.id and f"id {mention.id}", *(it.key for it in synonyms if it.key in keys)):
            if other:
                neighbours[mention.key].add(other)
                neighbours[other].add(mention.key)
    entities: dict[str, str] = {}
    for smallest in sorted(keys):
        waiting = [smallest]
        while waiting:
            if (node := waiting.pop()) not in entities:
                entities[node] = smallest
                waiting.extend(neighbours[node])
    return entities
