"""Writes that survive a crash, and the lock that keeps writers apart."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

Progress = Callable[[str], None]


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
    draft = path.with_name(f".draft-{os.getpid()}-{path.name}")
    try:
        write_synced(draft, data)
        move_synced(draft, path)
    finally:
        draft.unlink(missing_ok=True)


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
