"""What was settled about how to decide."""

from ingest.log.events.base import Event


class RecallMargin(Event, frozen=True, kw_only=True):
    """How much recall a study's full configuration may lose against a baseline. The latest counts."""

    table = "recall_margins"
    study: str
    recall_margin: float
    recorded_at: str
