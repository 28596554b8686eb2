"""Packs: copies of many small commits as one, in the warehouse's cache.

Runs that land one at a time leave thousands of small files, which are slow to query. A pack is named after the commits
that it copies and is checked against its own hashes, so losing or damaging one only costs time. `publish` and `verify`
read the log itself.
"""

import io
import os
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from ingest import durable
from ingest.hashing import sha256_of
from ingest.log.commits import FORMAT_VERSION, MANIFEST, Commit, Manifest, StoredFile, require_sound
from ingest.log.events.history import OriginalPart

PACK_COMMITS = 100
_SMALL_COMMIT_ROWS = 20_000


def packed(commits: Sequence[Commit], tables: Collection[str]) -> list[Commit]:
    """Packs and commits that together hold the same rows of these tables. No pack holds the originals."""
    parts: list[Commit] = []
    for start in range(0, len(commits), PACK_COMMITS):
        window = commits[start : start + PACK_COMMITS]
        small = [commit for commit in window if _is_small(commit)]
        pack = _pack(small, tables) if len(window) == PACK_COMMITS and len(small) > 1 else None
        parts += [pack, *(commit for commit in window if not _is_small(commit))] if pack else window
    return parts


def _is_small(commit: Commit) -> bool:
    return sum(file.row_count for file in commit.manifest.files.values()) <= _SMALL_COMMIT_ROWS


def _pack(commits: Sequence[Commit], tables: Collection[str]) -> Commit | None:
    """None where the cache cannot be written."""
    last = commits[-1]
    path = last.path.parent.with_name("cache") / "packs" / f"{commits[0].number:08d}-{last.sha256}"
    with suppress(OSError, ValueError):
        pack = Commit(path, msgspec.json.decode((path / MANIFEST).read_bytes(), type=Manifest), last.sha256)
        others = {name.removesuffix(".parquet") for name in pack.manifest.files}.difference(tables)
        if _row_counts([pack]) == _row_counts(commits) and not any(pack.damage(others)):
            return pack
    require_sound(commits, [OriginalPart.table])
    with suppress(OSError):
        return Commit(path, _write(commits, path), last.sha256)
    return None


def _row_counts(commits: Sequence[Commit]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for commit in commits:
        for name, file in commit.manifest.files.items():
            counts[name] = counts.get(name, 0) + file.row_count
    counts.pop(f"{OriginalPart.table}.parquet", None)
    return counts


def _write(commits: Sequence[Commit], path: Path) -> Manifest:
    import polars as pl

    draft, files = path.parent.with_name(f"{durable.DRAFT_PREFIX}{os.urandom(6).hex()}"), {}
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        draft.mkdir()
        for name, row_count in _row_counts(commits).items():
            holders = [commit.path / name for commit in commits if name in commit.manifest.files]
            frames, buffer = [pl.scan_parquet(it.read_bytes()) for it in holders], io.BytesIO()
            pl.concat(frames, how="diagonal").collect().rechunk().write_parquet(buffer, compression="lz4")
            (draft / name).write_bytes(buffer.getvalue())
            files[name] = StoredFile(sha256_of(buffer.getvalue()), row_count)
        manifest = Manifest(FORMAT_VERSION, commits[-1].number, None, files)
        (draft / MANIFEST).write_bytes(msgspec.json.encode(manifest))
        durable.remove(path)
        draft.rename(path)
    finally:
        durable.remove(draft)
    return manifest
