"""What happened to inputs. Later events outrank earlier ones, by commit number."""

from ingest.log.events.base import Event


class FolderVersion(Event, frozen=True, kw_only=True):
    """A run or gold folder was seen with new content, or in a new place."""

    table = "folder_versions"
    kind: str
    folder_id: str
    folder: str
    name: str
    version_number: int
    content_id: str
    files_id: str
    run_id: str | None
    study_flag: str | None
    config_flag: str | None
    recorded_at: str


class Refusal(Event, frozen=True, kw_only=True):
    """An input could not be read. `files` is a JSON object of the names and hashes of the bytes that were kept."""

    table = "refusals"
    kind: str
    folder: str
    name: str
    file: str | None
    line: int | None
    cause: str
    files: str
    reader_version: int
    recorded_at: str


class RefusalEnd(Event, frozen=True, kw_only=True):
    """A refused input was `mended`, or `removed` from the disk."""

    table = "refusal_ends"
    kind: str
    folder: str
    outcome: str


class Withdrawal(Event, frozen=True, kw_only=True):
    """Takes something out of the figures, or puts it back. `target` is a run id, a version id or a gold set's name."""

    table = "withdrawals"
    kind: str
    target: str
    name: str
    reason: str | None
    is_undo: bool
    recorded_at: str


class Reading(Event, frozen=True, kw_only=True):
    """One version of the readers read one content. The latest reading of a content counts."""

    table = "readings"
    reading_id: str
    content_id: str
    kind: str
    reader_version: int


class OriginalPart(Event, frozen=True, kw_only=True):
    """A slice of an input file's bytes, stored once for each hash. They follow those of `base_sha256`, if given."""

    table = "originals"
    sha256: str
    part_number: int
    data: bytes
    base_sha256: str | None = None
