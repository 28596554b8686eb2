"""What raters said, and the key that ties blinded items to their runs."""

from ingest.log.events.base import Event, ReadEvent


class Grade(ReadEvent, frozen=True, kw_only=True):
    """One rater's answer on one criterion for one item. A null `value` is an attempt that gave no grade.

    The item is named by `token` if it was blinded, and otherwise by `item` within `run` or the file's own run.
    `score` and `is_yes` are what the value would mean on each scale; "1" can be either, and SQL settles which.
    """

    table = "grades"
    kind: str
    token: str | None
    run: str | None
    item: str | None
    drug_key: str | None
    disease_key: str | None
    rater: str
    rater_kind: str
    criterion: str
    value: str | None
    score: int | None
    is_yes: bool | None
    probability: float | None
    note: str | None
    rubric_sha256: str | None
    graded_at: str | None


class ReviewKey(Event, frozen=True, kw_only=True):
    """A blinded item stands for this pair or transcript of a run. One token can stand for the same text in many."""

    table = "review_keys"
    token: str
    kind: str
    study: str
    run_id: str | None
    drug_key: str | None
    disease_key: str | None
    transcript_id: str | None
    is_control: bool
    seed: int
    recorded_at: str
