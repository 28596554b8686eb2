"""What a ranking holds. Its names stand apart from its rows, which may run to millions."""

from ingest.log.events.base import ReadEvent


class Ranking(ReadEvent, frozen=True, kw_only=True):
    """Marks a run as another system's ranked list. A null `top_k` means all of it."""

    table = "rankings"
    top_k: int | None


class RankedName(ReadEvent, frozen=True, kw_only=True):
    """One way in which a ranking writes a drug or disease, at its first line."""

    table = "ranked_names"
    name_number: int
    kind: str
    name: str
    name_key: str
    given_id: str | None
    label: str


class RankedRow(ReadEvent, frozen=True, kw_only=True):
    """One row of a ranking. Higher merit is better: it is the score, or the rank with its sign changed."""

    table = "ranked_rows"
    drug_number: int
    disease_number: int
    merit: float
