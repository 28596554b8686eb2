"""What a gold set holds."""

from datetime import date

from ingest.log.events.base import ReadEvent


class GoldSet(ReadEvent, frozen=True, kw_only=True):
    table = "gold_sets"
    is_synthetic: bool


class GoldEntry(ReadEvent, frozen=True, kw_only=True):
    """A `positive`, `negative` or `already_known` pair. All names of one entity share its entity key."""

    table = "gold_entries"
    listed_as: str
    drug_entity: str
    disease_entity: str
    established_date: date | None
    established_last_date: date | None
    expected_gate: str | None


class GoldTerm(ReadEvent, frozen=True, kw_only=True):
    """A `name`, `synonym` or `id` by which gold knows a drug or disease."""

    table = "gold_terms"
    kind: str
    term: str
    term_type: str
    entity: str
    entity_name: str
    entity_label: str


class SwansonAnchor(ReadEvent, frozen=True, kw_only=True):
    """A classic A -> C discovery. `discovered_date` is the first day of the year or month that `discovered` names."""

    table = "swanson_anchors"
    drug_entity: str
    disease_entity: str
    b: str | None
    discovered: str | None
    discovered_date: date | None


class BridgeTerm(ReadEvent, frozen=True, kw_only=True):
    """One of an anchor's B terms."""

    table = "bridge_terms"
    anchor_event_id: str
    term: str
