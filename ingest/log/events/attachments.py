"""Versions of the files that land one at a time: transcripts, spilled results and grade files."""

from ingest.log.events.base import Event


class AttachmentVersion(Event, frozen=True, kw_only=True):
    """A file was seen with new content or in a new place, was read again, or was gone from its run's folder.

    When a file has only gained lines, the new reading holds just those lines and keeps the `series_id`. What counts is
    every reading in the series of a file's latest version.
    """

    table = "attachment_versions"
    attachment_id: str
    version_number: int
    role: str
    name: str
    folder: str
    file: str
    run_folder_id: str | None
    sha256: str
    byte_count: int
    is_removed: bool
    series_id: str
    reading_id: str
    reader_version: int
    format: str | None
    read_line_count: int | None
    other_record_count: int
    unparsable_line_count: int
    first_unparsable_line: int | None
    recorded_at: str

    @property
    def location(self) -> str:
        return f"{self.folder}/{self.file}"
