"""The envelope that all events share."""

from typing import ClassVar

from msgspec import Struct


class Event(Struct, frozen=True, kw_only=True, gc=False):
    table: ClassVar[str]
    event_id: str


class ReadEvent(Event, frozen=True, kw_only=True):
    """Something that a reading found, with where it stood."""

    reading_id: str
    reader_version: int
    file: str
    sha256: str
    line: int | None
    pointer: str | None
