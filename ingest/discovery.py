"""Finding runs and gold sets under a path, by what each folder holds."""

import os
import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ingest.errors import InputError
from ingest.log.commits import commit_path
from ingest.parsing.record import fold
from ingest.parsing.tables import TABLE_SUFFIXES
from ingest.parsing.text import storable
from ingest.readers.gold_set import GOLD_FILES
from ingest.readers.run_bundle import RUN_FILES
from ingest.readers.vocabulary import VOCABULARY_FOLDER

# A role without a suffix takes a table, and for gold also JSON.
_ROLES = {
    kind: {fold(role + suffix): role for role in roles for suffix in ([""] if "." in role else suffixes)}
    for kind, roles, suffixes in (("run", RUN_FILES, TABLE_SUFFIXES), ("gold", GOLD_FILES, (".json", *TABLE_SUFFIXES)))
}
_DOCUMENTATION = re.compile(r"(?i)[.~].*|(?:readme|licen[cs]e|notice|thumbs\.db|desktop\.ini).*|.*(?:\.md|\.ya?ml|~)")
# Other tools write files of these names too, so alone they do not mark a folder.
_COMMON_NAMES = {"provenance.json", "set.json"}
_SKIPPED_NAMES = {"__MACOSX", "__pycache__", "node_modules", "site-packages"}
_SKIPPED_IF_HOLDING = {"pyvenv.cfg", "conda-meta", "release.json"}


@dataclass(frozen=True)
class Folder:
    """A run or gold folder on disk. `files` pairs each file's role with its name; `error` says why it is unreadable."""

    kind: str
    name: str
    path: Path
    files: Sequence[tuple[str, str]] = ()
    error: InputError | None = None


def own_name(path: Path) -> str:
    return storable(Path(os.path.abspath(path)).name)  # noqa: PTH100 - a link keeps its own name


def why_no_folder(path: Path) -> str | None:
    if path.is_dir():
        return None
    return "this is a file; give the folder that holds it" if path.exists() else "no such folder"


def open_folder(kind: str, path: Path) -> Folder:
    """The one folder that the user named."""
    if cause := why_no_folder(path):
        raise InputError(cause)
    names = [entry.name for entry in path.iterdir()]
    return _gold_folder(path, names) if kind == "gold" else Folder(kind, own_name(path), path, _files(kind, names))


def discover(paths: Sequence[Path]) -> list[Folder]:
    """Each folder once, however many paths or links lead to it."""
    visited: set[str] = set()
    return [folder for path in paths for folder in _walk(path, visited)]


def _walk(root: Path, visited: set[str]) -> Iterator[Folder]:
    waiting = deque([(root, False)])
    while waiting:
        path, is_in_run = waiting.popleft()
        if (real_path := os.path.realpath(path)) in visited:
            continue
        visited.add(real_path)
        name = own_name(root) if path == root else storable(path.relative_to(root).as_posix())
        try:
            with os.scandir(path) as scan:
                entries = sorted(scan, key=lambda entry: entry.name)
        except OSError as error:
            yield Folder("run", name, path, error=InputError(f"the folder cannot be read: {error.strerror}"))
            continue
        names = [entry.name for entry in entries]
        if path != root and is_skipped(path, names):
            continue
        if _is_marked(_files("gold", names)):
            yield _gold_folder(path, names)
        if not is_in_run and _is_marked(files := _files("run", names)):
            yield Folder("run", name, path, files)
            # A stray cell.json is reported as an incomplete bundle, but must not hide the runs below it.
            is_in_run = any(role == "hypotheses.json" for role, _ in files)
        for entry in reversed(entries):
            if entry.is_dir() and not is_skipped(path / entry.name):
                # Links come last, so that a run is named after its folder and not after `latest`.
                (waiting.append if entry.is_symlink() else waiting.appendleft)((path / entry.name, is_in_run))


def _gold_folder(path: Path, names: Sequence[str]) -> Folder:
    """Every file under `vocabulary/` belongs to the set, so that one in an unknown format is refused, not ignored."""
    files = _files("gold", names)
    for folder in (name for name in names if fold(name) == VOCABULARY_FOLDER):
        for file in sorted((path / folder).rglob("*")):
            below = file.relative_to(path / folder)
            if not file.is_dir() and not any(map(_DOCUMENTATION.fullmatch, below.parts)):
                files.append((f"{VOCABULARY_FOLDER}/{below.as_posix()}", f"{folder}/{below.as_posix()}"))
    return Folder("gold", own_name(path), path, files)


def _files(kind: str, names: Sequence[str]) -> list[tuple[str, str]]:
    """`Kill_Log.jsonl` plays the role `kill-log.jsonl`. Backups and lock files, such as `cell.json~`, play none."""
    roles = _ROLES[kind]
    return sorted((roles[fold(name)], name) for name in names if fold(name) in roles and (name[0] + name[-1]).isalpha())


def _is_marked(files: Sequence[tuple[str, str]]) -> bool:
    return any(role not in _COMMON_NAMES for role, _ in files)


def is_skipped(path: Path, names: Sequence[str] = ()) -> bool:
    """Whether to leave this out: by its name or, given the `names` in a folder, by what it holds."""
    if path.name.startswith((".", "~$")) or path.name in _SKIPPED_NAMES or _SKIPPED_IF_HOLDING.intersection(names):
        return True
    return "log" in names and commit_path(path / "log", 1).is_dir()
