"""Keeping the bytes of a file that grows: only what is new."""

import hashlib

from ingest.log.events.attachments import AttachmentVersion
from ingest.readers.context import Source
from ingest.recorder import Recorder


def has_grown_from(earlier: AttachmentVersion, source: Source) -> bool:
    start = memoryview(source.data)[: earlier.byte_count]
    return 0 < earlier.byte_count < len(source.data) and hashlib.sha256(start).hexdigest() == earlier.sha256


def keep_bytes(recorder: Recorder, source: Source, grown_from: AttachmentVersion | None) -> None:
    base, start = (grown_from.sha256, grown_from.byte_count) if grown_from else (None, 0)
    recorder.keep_in_steps(source, base, start)
