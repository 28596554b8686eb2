"""Appending commits: all of a commit appears at once, or none of it does."""

import io
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from ingest import durable
from ingest.hashing import sha256_of
from ingest.log.blocks import Block, blocks_of
from ingest.log.commits import (
    FORMAT_VERSION,
    MANIFEST,
    Commit,
    Manifest,
    StoredFile,
    commit_path,
    read_commits,
    seal_path,
)
from ingest.log.events.base import Event


class LogWriter:
    """Collects events and commits them together. Get one from `writing`, which holds the lock."""

    def __init__(self, log: Path) -> None:
        self.log = log
        self.commits = read_commits(log)
        self._pending: list[Event] = []
        self._blocks: list[Block] = []
        self._id_count = 0

    def next_event_id(self) -> str:
        """An id for an event that no reading gives one."""
        self._id_count += 1
        return f"{len(self.commits) + 1:08d}-{self._id_count}"

    def add(self, events: Iterable[Event], blocks: Iterable[Block] = ()) -> None:
        self._pending.extend(events)
        self._blocks.extend(blocks)

    def commit(self) -> int:
        """Append what was added, if anything was, and return the number of events."""
        events, blocks, self._pending, self._blocks, self._id_count = self._pending, self._blocks, [], [], 0
        if not (events or blocks):
            return 0
        tables = defaultdict(list)
        for block in (*blocks, *blocks_of(events)):
            tables[block.table].append(block)
        number = len(self.commits) + 1
        draft, path = self.log / f"{durable.DRAFT_PREFIX}{number:08d}", commit_path(self.log, number)
        draft.mkdir()
        try:
            files = {}
            for table, parts in sorted(tables.items()):
                data = _parquet(parts, number)
                durable.write_synced(draft / f"{table}.parquet", data)
                files[f"{table}.parquet"] = StoredFile(sha256_of(data), sum(len(it.frame) for it in parts))
            manifest = Manifest(FORMAT_VERSION, number, self.commits[-1].sha256 if self.commits else None, files)
            data = msgspec.json.format(msgspec.json.encode(manifest)) + b"\n"
            durable.write_synced(draft / MANIFEST, data)
            durable.sync(draft)
            durable.move_synced(draft, path)
        finally:
            durable.remove(draft)
        self.commits.append(Commit(path, manifest, sha256_of(data)))
        _seal(self.commits[-1])
        return sum(file.row_count for file in files.values())


@contextmanager
def writing(log: Path, progress: durable.Progress = durable.no_progress) -> Iterator[LogWriter]:
    """Become the log's one writer, and finish or clear away what a killed writer left."""
    with durable.explaining_full_disk(log):
        durable.make_folder(log)
        with durable.exclusive(log.with_name("log.lock"), progress):
            durable.clear_drafts(log)
            durable.clear_drafts(log.with_name("cache"))
            writer = LogWriter(log)
            if writer.commits and not seal_path(writer.commits[-1].path).exists():
                _seal(writer.commits[-1])
            yield writer


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _seal(commit: Commit) -> None:
    durable.replace_file(seal_path(commit.path), f"{commit.sha256}\n".encode())


def _parquet(blocks: list[Block], commit_number: int) -> bytes:
    import polars as pl

    frame = pl.concat([block.frame for block in blocks], rechunk=len(blocks) > 1)
    frame = frame.select(pl.lit(commit_number, pl.Int64).alias("commit_number"), pl.all())
    buffer = io.BytesIO()
    frame.write_parquet(buffer, compression="zstd", compression_level=3, statistics=blocks[0].table != "originals")
    return buffer.getvalue()
