"""Reading a folder's bytes once, and the ids that name what was read."""

import os
import stat
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from ingest import durable
from ingest.discovery import Folder
from ingest.errors import InputError
from ingest.hashing import short_id
from ingest.limits import MAX_FILE_BYTES, MIB
from ingest.parsing.text import storable
from ingest.readers.cell import CellFlags
from ingest.readers.context import Source

# File times are coarse on some disks, so a file this fresh could change again without its times showing it.
_SETTLED_NANOSECONDS = 2_000_000_000


def read_sources(folder: Folder) -> dict[str, Source]:
    if folder.error:
        raise folder.error
    sources: dict[str, Source] = {}
    for role, name in folder.files:
        if role in sources:
            raise InputError(f"{sources[role].file} is here too, and only one can be the {role}; remove one", name)
        sources[storable(role)] = Source.of(storable(name), read_file(folder.path / name, storable(name)))
    return sources


def read_file(path: Path, name: str, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError("not a regular file", name)
        if status.st_size > limit:
            raise InputError(f"the file is larger than the limit of {limit // MIB:,} MiB", name)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"the file cannot be read: {error.strerror}", name) from None


def files_id_of(sources: Mapping[str, Source]) -> str:
    return short_id({role: source.sha256 for role, source in sources.items()})


def content_id_of(kind: str, files_id: str, flags: CellFlags) -> str:
    """Names all that a reading depends on, but for the readers' version."""
    return short_id(kind, files_id, flags)


def stamp_of(folder: Folder) -> tuple[str, int] | None:
    """A value that changes whenever a file does, and the time of the last change; None if a file cannot be seen.

    The change time and inode are in it because a copy can keep its source's size and modification time.
    """
    try:
        statuses = [(name, os.stat(f"{folder.path}/{name}")) for _, name in folder.files]  # noqa: PTH116 - hot loop
    except OSError:
        return None
    marks = [(name, it.st_size, it.st_mtime_ns, it.st_ctime_ns, it.st_ino) for name, it in statuses]
    return short_id(folder.kind, marks), max((it.st_ctime_ns for _, it in statuses), default=0)


def settled(stamp: tuple[str, int] | None) -> str | None:
    """A stamp's value, unless its files are too fresh to trust it."""
    return stamp[0] if stamp and time.time_ns() - stamp[1] > _SETTLED_NANOSECONDS else None


class StampCache:
    """Spares hashing the folders that have not been touched. Losing it only costs time."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._entries: dict[str, tuple[str, str]] = {}
        with suppress(OSError, ValueError):
            self._entries = msgspec.json.decode(path.read_bytes(), type=dict[str, tuple[str, str]])
        self._saved = dict(self._entries)

    def look(self, folder: Folder, key: str) -> tuple[str, dict[str, Source] | None]:
        """The folder's `files_id`, and its bytes if they had to be read for it."""
        started, stamp, cached = time.time_ns(), stamp_of(folder), self._entries.get(key)
        if stamp and cached and cached[0] == stamp[0] and not folder.error:
            return cached[1], None
        sources = read_sources(folder)
        files_id = files_id_of(sources)
        if stamp and started - stamp[1] > _SETTLED_NANOSECONDS:
            self._entries[key] = stamp[0], files_id
        return files_id, sources

    def recall(self, key: str, stamp: str | None) -> str | None:
        """What was remembered of one file, if it has not been touched since."""
        cached = self._entries.get(key)
        return cached[1] if cached and cached[0] == stamp else None

    def remember(self, key: str, stamp: str | None, value: str) -> None:
        if stamp:
            self._entries[key] = stamp, value

    def save(self) -> None:
        if self._entries != self._saved:
            with suppress(OSError):
                self._path.parent.mkdir(exist_ok=True)
                durable.replace_file(self._path, msgspec.json.encode(self._entries))
