"""Reading many bundles on every core.

The workers are plain child processes. `multiprocessing` would fork DuckDB's threads or import the caller's script
again, and its workers outlive a parent that is killed; these end when their pipe does.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple

from ingest.errors import InputError
from ingest.log.blocks import Block, blocks_of
from ingest.log.events.base import Event
from ingest.log.events.history import Reading
from ingest.processes import KEEP_HEAP, core_count, import_path
from ingest.readers.cell import CellFlags
from ingest.readers.context import Source
from ingest.readers.run_bundle import RunReading, read_run

# The process that feeds the workers and writes the log cannot keep more than these busy.
_MAX_WORKERS = 6


class Job(NamedTuple):
    content_id: str
    sources: Mapping[str, Source]
    flags: CellFlags


class _Answer(NamedTuple):
    """Each block holds the events of all the readings, one reading after another."""

    readings: dict[str, tuple[str, Reading]]
    blocks: list[Block]


class Readers:
    def __init__(self) -> None:
        self.count = min(core_count(), _MAX_WORKERS)
        self._threads = ThreadPoolExecutor(self.count)
        self._idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()
        self._workers: list[subprocess.Popen[bytes]] = []

    def submit(self, jobs: Sequence[Job]) -> Future[dict[str, RunReading]]:
        """Readings by content id. What is missing from them, the caller reads itself, and so learns what is wrong."""
        return self._threads.submit(self._ask, jobs)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            with suppress(OSError), worker:
                worker.kill()

    def _ask(self, jobs: Sequence[Job]) -> dict[str, RunReading]:
        try:
            worker = self._worker()
            assert worker.stdin and worker.stdout
            pickle.dump(jobs, worker.stdin)
            worker.stdin.flush()
            answer: _Answer = pickle.load(worker.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            return {}
        self._idle.put(worker)
        parts = [(it.table, it.frame.partition_by("reading_id", as_dict=True)) for it in answer.blocks]
        return {
            content_id: RunReading(
                run_id, [reading], [Block(table, frames[key]) for table, frames in parts if key in frames]
            )
            for content_id, (run_id, reading) in answer.readings.items()
            for key in [(reading.reading_id,)]
        }

    def _worker(self) -> subprocess.Popen[bytes]:
        with suppress(Empty):
            return self._idle.get_nowait()
        worker = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import work; work()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | KEEP_HEAP | {"PYTHONPATH": import_path(), "POLARS_MAX_THREADS": "1"},
        )
        self._workers.append(worker)
        return worker


def work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Reading makes many objects and hardly any cycle, so only what a batch leaves behind is searched for them.
    gc.disable()
    with suppress(EOFError):
        while True:
            gc.collect(0)
            pickle.dump(_read(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()


def _read(jobs: Sequence[Job]) -> _Answer:
    readings, events, blocks = {}, list[Event](), []
    for job in {job.content_id: job for job in jobs}.values():
        with suppress(InputError):
            found = read_run(*job)
            head, *rest = found.events
            assert isinstance(head, Reading)
            readings[job.content_id] = found.run_id, head
            events += rest
            blocks += found.blocks
    return _Answer(readings, [*blocks, *blocks_of(events)])
