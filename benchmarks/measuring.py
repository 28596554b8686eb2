"""Timing a command from outside, with the memory of all its processes."""

import statistics
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

_SAMPLE_SECONDS = 0.1


class Measure(NamedTuple):
    seconds: float
    peak_bytes: int = 0


def measure(command: list[str], cwd: Path) -> Measure:
    """The peak is the largest sum of resident memory over the process and its children."""
    print(f"  {' '.join(command[1:])[:110]}", file=sys.stderr)
    peaks, has_ended, started = [0], threading.Event(), time.perf_counter()
    with subprocess.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:

        def watch() -> None:
            while not has_ended.wait(_SAMPLE_SECONDS):
                with suppress(psutil.Error):
                    root = psutil.Process(process.pid)
                    peaks.append(sum(it.memory_info().rss for it in (root, *root.children(recursive=True))))

        threading.Thread(target=watch, daemon=True).start()
        messages = process.communicate()[1]
        seconds = time.perf_counter() - started
        has_ended.set()
    # A generated run may fail a gate, which is status 1.
    if process.returncode not in (0, 1) or "Traceback" in messages:
        raise RuntimeError(f"{command} failed:\n{messages[-2000:]}")
    return Measure(seconds, max(peaks))


def cli(cwd: Path, *arguments: object, repeats: int = 1) -> Measure:
    """The median time of the real command line."""
    command = [sys.executable, "-m", "crucible_eval", *map(str, arguments)]
    found = [measure(command, cwd) for _ in range(repeats)]
    return Measure(statistics.median(it.seconds for it in found), max(it.peak_bytes for it in found))


def byte_count(*folders: Path) -> int:
    return sum(path.stat().st_size for folder in folders for path in folder.rglob("*") if path.is_file())
