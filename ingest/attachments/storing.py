"""Keeping the bytes of files that are large, or that grow."""

import hashlib

from ingest.limits import MIB
from ingest.log.events.attachments import AttachmentVersion
from ingest.log.originals import parts_of
from ingest.readers.context import Source
from ingest.recorder import Recorder

_STEP_BYTES = 32 * MIB


def has_grown_from(earlier: AttachmentVersion, source: Source) -> bool:
    start = memoryview(source.data)[: earlier.byte_count]
    return 0 < earlier.byte_count < len(source.data) and hashlib.sha256(start).hexdigest() == earlier.sha256


def keep_bytes(recorder: Recorder, source: Source, grown_from: AttachmentVersion | None) -> None:
    """Store what follows the bytes of `grown_from`.

    A large file goes in steps, each an original in its own right that the next one extends. So no commit has to hold
    the whole file, and a kill between two of them leaves nothing half stored.
    """
    if recorder.catalog.has_original(source.sha256):
        return
    base, start = (grown_from.sha256, grown_from.byte_count) if grown_from else (None, 0)
    digest = hashlib.sha256(memoryview(source.data)[:start])
    for offset in range(start, len(source.data) or 1, _STEP_BYTES):
        step = source.data[offset : offset + _STEP_BYTES]
        digest.update(step)
        if recorder.catalog.claim_original(sha256 := digest.hexdigest()):
            recorder.writer.add(parts_of(sha256, step, base))
            recorder.count_pending(len(step))
        base = sha256
        recorder.commit_if_full()
