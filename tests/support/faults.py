"""Faults at each write step. The steps are found by listening to the interpreter, so a new one is tried unasked."""

import errno
import os
import re
import shutil
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest.mock import patch

from ingest.durable import DRAFT_PREFIX

# Each audit event that changes a disk, and which of its arguments is the path.
_WRITES = {"open": 0, "os.mkdir": 0, "os.rename": 1, "os.symlink": 1, "os.remove": 0, "os.rmdir": 0}
_listeners = []


@cache
def _install_hook():
    """Python cannot remove an audit hook, so there is one for all tests."""

    def hook(event, arguments):
        if _listeners and event in _WRITES and (event != "open" or arguments[2] & (os.O_WRONLY | os.O_RDWR)):
            _listeners[0](event, arguments[_WRITES[event]])

    sys.addaudithook(hook)


@contextmanager
def _before_each_write(root, action):
    def tell(event, path):
        # `rmtree` gives names relative to an open folder.
        if _listeners and isinstance(path, str | Path) and (root / path).is_relative_to(root):
            _listeners.clear()
            try:
                action(event, root / path)
            finally:
                _listeners.append(tell)

    def fsync(descriptor, real=os.fsync):
        inode = os.fstat(descriptor).st_ino
        tell("fsync", next((it for it in [root, *root.rglob("*")] if it.lstat().st_ino == inode), None))
        real(descriptor)

    _install_hook()
    _listeners.append(tell)
    try:
        with patch("os.fsync", fsync):
            yield
    finally:
        _listeners.clear()


def copy_beside(warehouse, name):
    """The log records where inputs are from the warehouse's parent, so a copy there sees the same inputs."""
    return Path(shutil.copytree(warehouse, warehouse.with_name(name), symlinks=True))


def crash_states(warehouse, work):
    """Do the work once. For each step, its name and a copy of what a power cut just before it would leave."""
    states, just_opened, unflushed = [], [], set()

    def keep(event, path):
        # A file gets its inode only after the event that opens it.
        unflushed.update(file.stat().st_ino for file in just_opened if file.is_file())
        just_opened[:] = [path] if event == "open" else []
        copy = copy_beside(warehouse, f"crash-{len(states)}")
        for file in warehouse.rglob("*"):
            if file.is_file() and file.lstat().st_ino in unflushed:
                os.truncate(copy / file.relative_to(warehouse), file.stat().st_size // 2)
        states.append((f"{event} {path.relative_to(warehouse)}", copy))
        if event == "fsync":
            unflushed.discard(path.stat().st_ino)

    with _before_each_write(warehouse, keep):
        work()
    keep("end", warehouse)
    return states


@contextmanager
def full_disk_at(warehouse, number):
    """Step `number`, counted from 0, finds the disk full."""
    steps = []

    def count(event, path):
        steps.append(event)
        if len(steps) == number + 1:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(path))

    with _before_each_write(warehouse, count):
        yield
    assert len(steps) > number


def every_one(steps):
    return range(len(steps))


def one_of_each_kind(steps):
    """The steps' numbers, without those that only write another table or file into the same draft."""
    kinds = [re.sub(r"(\.draft-[^/]*/).*", r"\1", step) if "manifest" not in step else step for step in steps]
    return sorted({kind: number for number, kind in enumerate(kinds)}.values())


def leftovers(warehouse):
    return sorted(str(path.relative_to(warehouse)) for path in warehouse.rglob(f"{DRAFT_PREFIX}*"))
