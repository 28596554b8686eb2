"""What a child process needs to know."""

import os
from pathlib import Path

# Without these, glibc hands memory back after each piece of work and faults it in again for the next.
KEEP_HEAP = {"MALLOC_TRIM_THRESHOLD_": str(2**27), "MALLOC_TOP_PAD_": str(2**25)}


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def import_path() -> str:
    """A child process may run in another folder, and must import the same code as this process."""
    given = [str(Path(entry).resolve()) for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep) if entry]
    return os.pathsep.join([*given, str(Path(__file__).resolve().parents[1])])
