"""Reading the log's commits, and checking their hash chain."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from ingest.errors import LogError
from ingest.hashing import sha256_of, sha256_of_file

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
_NUMBERED = re.compile(r"(\d{8})(?:\.sha256)?")


class StoredFile(msgspec.Struct, frozen=True):
    sha256: str
    row_count: int


class Manifest(msgspec.Struct, frozen=True):
    format_version: int
    commit_number: int
    previous_sha256: str | None
    files: dict[str, StoredFile]


class _Versioned(msgspec.Struct):
    format_version: int


@dataclass(frozen=True)
class Commit:
    path: Path
    manifest: Manifest
    sha256: str

    @property
    def number(self) -> int:
        return self.manifest.commit_number

    def file_of(self, table: str) -> Path | None:
        name = f"{table}.parquet"
        return self.path / name if name in self.manifest.files else None

    def damage(self, skipped_tables: Container[str] = ()) -> Iterator[str]:
        """A message for each file that is not as the manifest recorded it."""
        for name, stored in self.manifest.files.items():
            path = self.path / name
            if not path.is_file():
                yield f"{path}: the file is missing"
            elif path.stem not in skipped_tables and sha256_of_file(path) != stored.sha256:
                yield f"{path}: the file's bytes have changed since it was committed"


def commit_path(log: Path, number: int) -> Path:
    return log / f"{number:08d}"


def seal_path(commit: Path) -> Path:
    """The seal holds the manifest's hash. It vouches for the last commit, which no later manifest does."""
    return commit.with_suffix(".sha256")


def require_sound(commits: Sequence[Commit], skipped_tables: Container[str] = ()) -> None:
    for commit in commits:
        for problem in commit.damage(skipped_tables):
            raise LogError(f"{problem}. The log is damaged; restore it from a backup.")


def read_commits(log: Path) -> list[Commit]:
    """Every commit in order. Raises LogError at the first break in the chain."""
    commits, problems = scan_commits(log)
    if problems:
        raise LogError(f"{problems[0]}. The log is damaged; restore it from a backup.")
    return commits


def scan_commits(log: Path) -> tuple[list[Commit], list[str]]:
    """The commits that can be read, and a message for each break in the chain."""
    names = [path.name for path in log.iterdir()] if log.is_dir() else []
    numbers = sorted({int(match[1]) for name in names if (match := _NUMBERED.fullmatch(name))})
    commits: list[Commit] = []
    problems = []
    for before, number in zip([0, *numbers], numbers, strict=False):
        if number != before + 1:
            problems.append(f"{commit_path(log, before + 1)}: commit {before + 1} is missing")
        commit = _read_commit(commit_path(log, number), number)
        if isinstance(commit, str):
            problems.append(commit)
            continue
        if commits and commits[-1].number == number - 1 and commit.manifest.previous_sha256 != commits[-1].sha256:
            problems.append(f"{commits[-1].path / MANIFEST}: it is not the manifest that commit {number} followed")
        commits.append(commit)
    return commits, problems


def _read_commit(path: Path, number: int) -> Commit | str:
    """The commit, or what is wrong with it."""
    manifest_path, seal = path / MANIFEST, seal_path(path)
    if not path.is_dir():
        return f"{path}: commit {number} is missing"
    if not manifest_path.is_file():
        return f"{manifest_path}: the file is missing"
    data = manifest_path.read_bytes()
    newer = _newer_format(data)
    if seal.is_file() and seal.read_bytes() != f"{sha256_of(data)}\n".encode():
        return f"{manifest_path}: it does not have the hash in {seal.name}" + (
            f", and says that {newer}" if newer else ""
        )
    if newer:
        raise LogError(f"{manifest_path}: {newer}. It was written by a newer crucible-eval: upgrade to open it.")
    try:
        manifest = msgspec.json.decode(data, type=Manifest)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        return f"{manifest_path}: it cannot be read ({error})"
    if manifest.commit_number != number:
        return f"{manifest_path}: it belongs to commit {manifest.commit_number}"
    return Commit(path, manifest, sha256_of(data))


def _newer_format(manifest: bytes) -> str | None:
    try:
        version = msgspec.json.decode(manifest, type=_Versioned).format_version
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
    if version > FORMAT_VERSION:
        return f"log format {version} is newer than format {FORMAT_VERSION}, which this version reads"
    return None
