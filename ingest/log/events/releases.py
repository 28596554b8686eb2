"""What `publish` appends. A commit holds at most one release."""

from ingest.log.events.base import Event


class Release(Event, frozen=True, kw_only=True):
    """Numbers were published. `sha256` is that of release.json, which `originals` holds with every file it lists."""

    table = "releases"
    name: str
    folder: str
    study: str | None
    log_position: int
    is_failing: bool
    sha256: str
    recorded_at: str


class ReleaseValue(Event, frozen=True, kw_only=True):
    """One number of the release that is in the same commit."""

    table = "release_values"
    mart: str
    row_key: str
    subject: str
    study: str | None
    run_id: str | None
    run_name: str | None
    gold_set: str | None
    metric: str
    value: float | None
    text_value: str | None
