"""Looking at folders ahead of the one that is being recorded, so that the new ones are read side by side."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing
from typing import NamedTuple

from ingest.discovery import Folder
from ingest.errors import InputError
from ingest.limits import MIB
from ingest.parallel import Job, Readers
from ingest.readers.context import Source
from ingest.readers.run_bundle import RunReading

_BATCH_BYTES = 6 * MIB
_BATCH_FOLDERS = 100


class Look(NamedTuple):
    """A folder's bytes as they were when it was looked at. `sources` is None if they had not changed."""

    folder: Folder
    location: str
    files_id: str = ""
    sources: dict[str, Source] | None = None
    error: InputError | None = None


def read_ahead(
    looks: Iterable[Look], job_for: Callable[[Look], Job | None]
) -> Generator[tuple[Look, dict[str, RunReading]], None, None]:
    """The looks in their order, each with readings that may spare it the work. Less than a batch starts no worker."""
    waiting: deque[tuple[list[Look], Future[dict[str, RunReading]] | None]] = deque()

    def release(down_to: int) -> Iterator[tuple[Look, dict[str, RunReading]]]:
        while len(waiting) > down_to:
            batch, future = waiting.popleft()
            readings = future.result() if future else {}
            yield from ((look, readings) for look in batch)

    with closing(Readers()) as readers:
        batch, jobs, byte_count = list[Look](), list[Job](), 0
        for look in looks:
            size = sum(len(source.data) for source in (look.sources or {}).values())
            if size > _BATCH_BYTES:
                # A worker would hold a second copy of it.
                waiting.append(([*batch, look], None))
                batch, jobs, byte_count = [], [], 0
                yield from release(0)
                continue
            batch.append(look)
            jobs += filter(None, [job_for(look)])
            byte_count += size
            if byte_count >= _BATCH_BYTES or len(jobs) >= _BATCH_FOLDERS:
                waiting.append((batch, readers.submit(jobs) if jobs and readers.count > 1 else None))
                batch, jobs, byte_count = [], [], 0
                yield from release(2 * readers.count)
        waiting.append((batch, None))
        yield from release(0)
