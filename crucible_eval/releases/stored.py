"""Releases as the log keeps them. They are read by the log's written format, and not through the event classes."""

import json
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from crucible_eval.lookup import listed
from crucible_eval.releases.plan import Plan
from crucible_eval.releases.replay import Fingerprint
from crucible_eval.rows import Row, fetch_rows
from ingest.errors import CrucibleError, LogError, quoted
from ingest.hashing import sha256_of
from ingest.log.commits import Commit, require_sound
from ingest.log.originals import read_original
from ingest.log.tables import AMONG, connect_in_memory, events_query, mount_commits

RELEASE_FORMAT = 1
RECORD_FILE = "release.json"
PLAN_FILE = "plan.json"
NOW = "now"
_IN_ORDER = {"commit_number": "bigint"}


class Record(msgspec.Struct, frozen=True):
    """The content of release.json. It holds no time, so the same log and SQL give the same bytes."""

    release_format: int
    name: str
    status: str
    study: str | None
    log_position: int
    log_sha256: str
    project_sha256: str
    run_count: int
    synthetic_run_count: int
    number_count: int
    hard_gates: dict[str, str]
    failures: list[dict[str, Any]]
    gold_versions: list[dict[str, Any]]
    rejected_by_earlier_gold: list[dict[str, Any]]
    withdrawn: list[dict[str, Any]]
    refused: list[dict[str, Any]]
    marts: dict[str, Fingerprint]
    files: dict[str, str]


@dataclass(frozen=True)
class StoredRelease:
    """`commits` is the log up to and with the release's own commit."""

    name: str
    folder: str
    sha256: str
    commits: Sequence[Commit]

    @property
    def counted_commits(self) -> Sequence[Commit]:
        return self.commits[:-1]

    def read(self, sha256: str) -> bytes:
        return read_originals(self.commits, [sha256])[sha256]

    def record(self) -> Record:
        data = self.read(self.sha256)
        if (version := msgspec.json.decode(data)["release_format"]) > RELEASE_FORMAT:
            raise LogError(
                f"the release {quoted(self.name)} is in format {version}, and this version reads format"
                f" {RELEASE_FORMAT}: upgrade crucible-eval to open it"
            )
        return msgspec.json.decode(data, type=Record)

    def plan(self) -> Plan:
        return msgspec.json.decode(self.read(self.record().files[PLAN_FILE]), type=Plan)

    def hashes(self) -> dict[str, str]:
        """Each file of the release's folder, with its sha256."""
        return self.record().files | {RECORD_FILE: self.sha256}

    def numbers(self) -> list[Row]:
        require_sound(self.commits[-1:], skipped_tables=["originals"])
        return select_events(self.commits[-1:], "release_values")


def select_events(commits: Sequence[Commit], table: str) -> list[Row]:
    """A table's rows with the columns that they were written with, in the order of their commits."""
    if not any(commit.file_of(table) for commit in commits):
        return []
    with connect_in_memory() as connection:
        return fetch_rows(connection, f"from ({events_query(commits, table, _IN_ORDER)}) order by commit_number")


def read_originals(commits: Sequence[Commit], hashes: Collection[str]) -> dict[str, bytes]:
    """The bytes of several stored files. Only the commits that hold one of them are unpacked."""
    among, wanted = f"where sha256 {AMONG}", json.dumps(list(hashes))
    columns = _IN_ORDER | {"sha256": "varchar", "part_number": "bigint", "data": "blob"}
    parts: dict[str, dict[int, bytes]] = {sha256: {} for sha256 in hashes}
    with connect_in_memory() as connection:
        holders = f"select distinct commit_number from ({events_query(commits, 'originals', columns)}) {among}"
        numbers = {number for (number,) in connection.execute(holders, [wanted]).fetchall()}
        source = events_query([commit for commit in commits if commit.number in numbers], "originals", columns)
        for row in fetch_rows(connection, f"select sha256, part_number, data from ({source}) {among}", wanted):
            parts[row["sha256"]][row["part_number"]] = row["data"]
    files = {sha256: b"".join(data for _, data in sorted(found.items())) for sha256, found in parts.items()}
    # What is left is stored as the sequel of another file, or is damaged, which `read_original` reports.
    if others := [sha256 for sha256, data in files.items() if sha256_of(data) != sha256]:
        with connect_in_memory() as connection:
            mount_commits(connection, commits, ["originals"])
            files |= {sha256: read_original(connection, sha256) for sha256 in others}
    return files


def stored_releases(commits: Sequence[Commit]) -> list[StoredRelease]:
    require_sound([commit for commit in commits if commit.file_of("releases")], skipped_tables=["originals"])
    return [
        StoredRelease(row["name"], row["folder"], row["sha256"], commits[: row["commit_number"]])
        for row in select_events(commits, "releases")
    ]


def find_release(commits: Sequence[Commit], name: str) -> StoredRelease:
    releases = stored_releases(commits)
    for release in releases:
        if release.name == clean_name(name):
            return release
    names = listed([release.name for release in releases])
    raise CrucibleError(f"there is no release named {quoted(name)}. The releases are: {names}")


def clean_name(name: str) -> str:
    """An accent is the same name whichever way the keyboard composes it."""
    return unicodedata.normalize("NFC", name).strip()
