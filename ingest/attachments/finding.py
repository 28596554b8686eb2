"""Finding the files that may be transcripts or grades, by name and place alone. Their content decides later."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ingest.discovery import Folder, is_skipped
from ingest.hashing import short_id
from ingest.parsing.record import fold
from ingest.parsing.tables import TABLE_SUFFIXES
from ingest.parsing.text import storable
from ingest.readers.transcripts.spills import SPILL_FOLDER

TRANSCRIPTS_FOLDER = "transcripts"
_TRANSCRIPT_SUFFIXES = (".jsonl", ".ndjson", ".json", ".eval")
_GRADE_SUFFIXES = (*TABLE_SUFFIXES, ".xls", ".ods", ".jsonl", ".ndjson", ".json")
_ENDS_IN_GRADES = re.compile(r"[\W_]grades\.")
_NOT_TRANSCRIPTS = re.compile(r"journal\.jsonl|sessions-index\.json|logs\.json|eval-set\.json|.*\.meta\.json")


@dataclass(frozen=True)
class FoundFile:
    """`file` is its path below `folder`, which is its run's folder if it has a run.

    `role` is `transcript`, `spill`, `grades`, or `unknown` for what may be a review sheet or an Inspect log.
    """

    role: str
    name: str
    folder: Path
    file: str
    run: Folder | None

    @property
    def path(self) -> Path:
        return self.folder / self.file

    def stamp(self) -> tuple[str, int] | None:
        """As `snapshot.stamp_of` gives for a folder."""
        try:
            it = self.path.stat()
        except OSError:
            return None
        return short_id(it.st_size, it.st_mtime_ns, it.st_ctime_ns, it.st_ino), it.st_ctime_ns


def find_files(paths: Sequence[Path], folders: Sequence[Folder]) -> list[FoundFile]:
    """`folders` are the runs and gold sets under the same paths."""
    runs = {os.path.realpath(it.path): it for it in folders if it.kind == "run" and _holds_more_than_a_cell(it)}
    claimed = {(os.path.realpath(it.path), name) for it in folders for _, name in it.files}
    visited: set[str] = set()
    return [found for path in paths for found in _walk(path, runs, claimed, visited)]


def _holds_more_than_a_cell(folder: Folder) -> bool:
    """A stray cell.json above some runs must not claim the files between them."""
    return any(role != "cell.json" for role, _ in folder.files)


def _walk(
    root: Path, runs: Mapping[str, Folder], claimed: set[tuple[str, str]], visited: set[str]
) -> Iterator[FoundFile]:
    waiting: list[tuple[Path, Folder | None, tuple[str, ...]]] = [(root, None, ())]
    while waiting:
        path, run, below = waiting.pop()
        real_path = os.path.realpath(path)
        if real_path in runs:
            run, below = runs[real_path], ()
        # Several runs may link to one folder of transcripts, but no link may lead round in a circle.
        if (visit := f"{run.path if run else ''} {real_path}") in visited:
            continue
        visited.add(visit)
        try:
            with os.scandir(path) as scan:
                entries = sorted(scan, key=lambda entry: entry.name)
        except OSError:
            continue  # `discover` reports it.
        names = [entry.name for entry in entries]
        if path != root and is_skipped(path, names):
            continue
        for entry in entries:
            if (real_path, entry.name) in claimed or is_skipped(path / entry.name):
                continue
            if entry.is_dir():
                waiting.append((path / entry.name, run, (*below, entry.name)))
            elif role := _role(entry.name, below if run else ()):
                file = "/".join((*below, entry.name))
                if run:
                    yield FoundFile(role, storable(f"{run.name}/{file}"), run.path, file, run)
                else:
                    yield FoundFile(role, storable(file), path, entry.name, None)


def _role(name: str, folders_below_run: Sequence[str]) -> str | None:
    name = name.lower()
    is_with_transcripts = any(fold(it) in (TRANSCRIPTS_FOLDER, "transcript") for it in folders_below_run[:1])
    if is_with_transcripts and SPILL_FOLDER in folders_below_run:
        return "spill"
    is_in_grades_folder = "grades" in map(fold, folders_below_run[-1:])
    is_named_grades = name.startswith("grades") or (not is_with_transcripts and _ENDS_IN_GRADES.search(name))
    if (is_named_grades or is_in_grades_folder) and name.endswith(_GRADE_SUFFIXES):
        return "grades"
    if _NOT_TRANSCRIPTS.fullmatch(name):
        return None
    if is_with_transcripts and name.endswith(_TRANSCRIPT_SUFFIXES):
        return "transcript"
    return "unknown" if name.endswith((".eval", ".json", *TABLE_SUFFIXES)) else None
