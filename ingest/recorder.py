"""What every kind of input does on its way into the log: keep its bytes, append its events, or be refused."""

import hashlib
import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from ingest.catalog import Catalog
from ingest.errors import InputError
from ingest.limits import MIB
from ingest.log.blocks import Block
from ingest.log.events.base import Event
from ingest.log.events.history import Refusal, RefusalEnd
from ingest.log.originals import parts_of
from ingest.log.writer import LogWriter, now
from ingest.readers import context
from ingest.readers.context import Source

# Queries slow down with the number of files, and memory grows with the size of a commit.
COMMIT_BYTES = 48 * MIB
_STEP_BYTES = 32 * MIB


@dataclass(frozen=True)
class Taken:
    """What became of one input: `new`, `changed`, `moved`, `unchanged` or `refused`."""

    kind: str
    name: str
    folder: str
    outcome: str
    run_id: str | None = None
    error: InputError | None = None


@dataclass
class IntakeReport:
    inputs: list[Taken] = field(default_factory=list)
    event_count: int = 0


class Recorder:
    def __init__(self, writer: LogWriter, catalog: Catalog) -> None:
        self.writer, self.catalog = writer, catalog
        self.report = IntakeReport()
        self._pending_bytes = 0

    def keep(self, sources: Iterable[Source]) -> None:
        for source in sources:
            if len(source.data) > _STEP_BYTES:
                self.keep_in_steps(source)
                continue
            self.count_pending(len(source.data))
            if self.catalog.claim_original(source.sha256):
                self.writer.add(parts_of(source.sha256, source.data))

    def keep_in_steps(self, source: Source, base: str | None = None, start: int = 0) -> None:
        """Store what follows the first `start` bytes, which are the original `base`.

        Each step is an original in its own right that the next one extends. So no commit has to hold the whole of a
        large file, and a kill between two of them leaves nothing half stored.
        """
        if self.catalog.has_original(source.sha256):
            return
        digest = hashlib.sha256(memoryview(source.data)[:start])
        for offset in range(start, len(source.data) or 1, _STEP_BYTES):
            step = source.data[offset : offset + _STEP_BYTES]
            digest.update(step)
            if self.catalog.claim_original(sha256 := digest.hexdigest()):
                self.writer.add(parts_of(sha256, step, base))
                self.count_pending(len(step))
            base = sha256
            self.commit_if_full()

    def count_pending(self, byte_count: int) -> None:
        self._pending_bytes += byte_count

    def append(self, events: Collection[Event], blocks: Iterable[Block] = ()) -> None:
        self.writer.add(events, blocks)
        self.catalog.apply(events)

    def done_with(self, taken: Taken) -> None:
        """Commits fall only between inputs, so that each is in the log whole or not at all."""
        self.report.inputs.append(taken)
        self.commit_if_full()

    def commit_if_full(self) -> None:
        if self._pending_bytes >= COMMIT_BYTES:
            self.commit()

    def commit(self) -> None:
        self.report.event_count += self.writer.commit()
        self._pending_bytes = 0

    def refuse(self, kind: str, name: str, location: str, error: InputError, sources: Collection[Source]) -> None:
        files = json.dumps({source.file: source.sha256 for source in sources}, sort_keys=True)
        last = self.catalog.open_refusals.get((kind, location))
        if last and (last.files, last.file, last.line, last.cause) == (files, error.file, error.line, error.cause):
            return
        self.keep(sources)
        refusal = Refusal(
            event_id=self.writer.next_event_id(),
            kind=kind,
            folder=location,
            name=name,
            file=error.file,
            line=error.line,
            cause=error.cause,
            files=files,
            reader_version=context.READER_VERSION,
            recorded_at=now(),
        )
        self.append([refusal])

    def end_refusal(self, kind: str, location: str, outcome: str) -> None:
        if (kind, location) in self.catalog.open_refusals:
            event_id = self.writer.next_event_id()
            self.append([RefusalEnd(event_id=event_id, kind=kind, folder=location, outcome=outcome)])

    def end_refusals_of_removed_folders(self) -> None:
        seen = {(taken.kind, taken.folder) for taken in self.report.inputs}
        for kind, location in sorted(self.catalog.open_refusals.keys() - seen):
            if not self.catalog.is_on_disk(location):
                self.end_refusal(kind, location, "removed")
