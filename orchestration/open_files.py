"""Telling a copy that has stalled from one that has finished: its file is still open for writing."""

import os
import signal
import sys
from collections.abc import Iterable
from pathlib import Path


def is_any_being_written(files: Iterable[Path]) -> bool:
    """False where that cannot be known. A network disk may refuse every lease, so one must also be granted."""
    return {True, False} <= {_is_lease_granted(file) for file in files}


def _is_lease_granted(file: Path) -> bool | None:
    """Linux grants a file's owner a read lease unless a process on this machine has it open for writing."""
    if sys.platform != "linux":
        return None
    import fcntl

    try:
        descriptor = os.open(file, os.O_RDONLY | os.O_NONBLOCK)
    except OSError:
        return None
    try:
        # A writer who came before the close below would otherwise end this process with SIGIO.
        fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGURG)
        fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_RDLCK)
    except OSError as error:
        return False if isinstance(error, BlockingIOError) else None
    finally:
        os.close(descriptor)
    return True
