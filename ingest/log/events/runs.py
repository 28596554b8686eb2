"""What a run bundle holds."""

from datetime import date

from ingest.log.events.base import ReadEvent


class Run(ReadEvent, frozen=True, kw_only=True):
    """A bundle's cell."""

    table = "runs"
    study: str
    config: str
    replicate: str | None
    version: str | None
    model: str | None
    disease: str | None
    disease_key: str | None
    disease_id: str | None
    cutoff: date | None
    is_declared_comparator: bool
    is_synthetic: bool


class GoldChoice(ReadEvent, frozen=True, kw_only=True):
    """A gold set that `cell.json` names."""

    table = "gold_choices"
    gold_set: str


class Candidate(ReadEvent, frozen=True, kw_only=True):
    drug: str
    drug_key: str
    drug_id: str | None
    drug_label: str
    disease: str
    disease_key: str
    disease_id: str | None
    disease_label: str


class Hypothesis(Candidate, frozen=True, kw_only=True):
    """A surfaced candidate. `chain_key` is equal for chains that cite the same fragments in the same order."""

    table = "hypotheses"
    hypothesis_id: str | None
    statement: str | None
    experimental_test: str | None
    elo: float | None
    chain_key: str
    reports_direct_claim: bool | None
    reports_survival: bool | None


class ChainLink(ReadEvent, frozen=True, kw_only=True):
    """One fragment that a chain step cites; a step that cites none has one row with a null `fragment_id`."""

    table = "chain_links"
    hypothesis_event_id: str
    step_number: int
    claim: str | None
    fragment_id: str | None


class Kill(Candidate, frozen=True, kw_only=True):
    table = "kills"
    gate: str
    reason: str | None
    evidence: str | None


class KillLink(ReadEvent, frozen=True, kw_only=True):
    """One fragment that a kill cites."""

    table = "kill_links"
    kill_event_id: str
    fragment_id: str


class Fragment(ReadEvent, frozen=True, kw_only=True):
    """A cited claim. A snapshot date that names only a month or year spans two different days."""

    table = "fragments"
    fragment_id: str
    subject_key: str | None
    subject_id: str | None
    predicate_key: str | None
    object_key: str | None
    object_id: str | None
    source_id: str | None
    source_corpus: str | None
    snapshot_date: date | None
    snapshot_last_date: date | None
    is_contradiction: bool
    source_keys: str | None = None


class SourceSnapshot(ReadEvent, frozen=True, kw_only=True):
    """A source that `provenance.json` lists."""

    table = "source_snapshots"
    corpus: str | None
    snapshot_date: date | None
    snapshot_last_date: date | None


class GateOrder(ReadEvent, frozen=True, kw_only=True):
    """The gates that `provenance.json` says were run, sorted and joined by `;`."""

    table = "gate_orders"
    gates: str


class HashClaim(ReadEvent, frozen=True, kw_only=True):
    """A hash or etag that the bundle states, beside the one that its bytes have."""

    table = "hash_claims"
    subject: str
    stated_hash: str
    actual_hash: str | None
