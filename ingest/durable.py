"""Writes that survive a crash, and the lock that keeps writers apart."""

import errno
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ingest.errors import CrucibleError

Progress = Callable[[str], None]
DRAFT_PREFIX = ".draft-"
_NO_ROOM = [os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT)]


def no_progress(message: str) -> None:
    """For callers that do not want to hear how long work is going."""


def sync(path: Path) -> None:
    """Flush a file, or a folder's list of names, to the disk."""
    if os.name == "nt" and path.is_dir():
        return
    descriptor = os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def write_synced(path: Path, data: bytes) -> None:
    path.write_bytes(data)
    sync(path)


def move_synced(source: Path, target: Path) -> None:
    source.replace(target)
    sync(target.parent)


def replace_file(path: Path, data: bytes) -> None:
    """Readers see the old bytes or the new, never a part."""
    # Not the process id, which threads share and containers repeat.
    draft = path.with_name(f"{DRAFT_PREFIX}{os.urandom(6).hex()}-{path.name}")
    try:
        write_synced(draft, data)
        move_synced(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def make_folder(path: Path) -> None:
    """A new folder is itself lost in a power cut, with all that it holds, unless its parent is flushed."""
    if not path.is_dir():
        make_folder(path.parent)
        path.mkdir(exist_ok=True)
        sync(path.parent)


def remove(path: Path) -> None:
    """Clear away a leftover file, link or folder. One that will not go does no harm, and is tried again next time."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with suppress(OSError):
            path.unlink()


def clear_drafts(folder: Path) -> None:
    """Remove what killed writers left. The caller holds the lock that the folder's writers take."""
    for draft in folder.glob(f"{DRAFT_PREFIX}*"):
        remove(draft)


class DiskFullError(CrucibleError):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"the disk that holds {folder} is full. Nothing that was recorded is lost: free some space and try again."
        )


@contextmanager
def explaining_full_disk(folder: Path) -> Iterator[None]:
    """Python, DuckDB and dbt each have their own error for it, but all quote the operating system."""
    try:
        yield
    except Exception as error:
        if any(words in str(error) for words in _NO_ROOM):
            raise DiskFullError(folder) from error
        raise


@contextmanager
def exclusive(lock_file: Path, progress: Progress = no_progress) -> Iterator[None]:
    """Wait for the lock. The operating system frees it when its holder dies."""
    from filelock import FileLock, Timeout

    lock = FileLock(lock_file)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        progress("Waiting for another process that is writing to this warehouse")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
