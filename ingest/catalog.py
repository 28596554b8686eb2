"""What the log already holds, as far as ingest needs to know it to tell what is new."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from duckdb import DuckDBPyConnection

from ingest.log.commits import Commit
from ingest.log.events.attachments import AttachmentVersion
from ingest.log.events.base import Event
from ingest.log.events.common import InputFile
from ingest.log.events.history import FolderVersion, Reading, Refusal, RefusalEnd
from ingest.log.originals import read_original
from ingest.log.packs import packed
from ingest.log.tables import columns_of, connect_in_memory, mount_commits
from ingest.parsing.text import storable
from ingest.readers.context import Source

EventT = TypeVar("EventT", bound=Event)


class Catalog:
    def __init__(self, log: Path, commits: Sequence[Commit]) -> None:
        self._home = log.resolve().parent.parent
        self._connection = connect_in_memory()
        tables = ("folder_versions", "refusals", "refusal_ends", "readings", "input_files", AttachmentVersion.table)
        mount_commits(self._connection, packed(commits, tables), tables)
        self._commits = list(commits)
        self.by_folder: dict[tuple[str, str], FolderVersion] = {}
        self.by_content: dict[str, FolderVersion] = {}
        self.by_files: dict[str, dict[str, FolderVersion]] = defaultdict(dict)
        self.gold_by_name: dict[str, FolderVersion] = {}
        self.gold_version_counts: dict[str, int] = {}
        self.readings: dict[str, Reading] = {}
        self.open_refusals: dict[tuple[str, str], Refusal] = {}
        self._by_id: dict[str, FolderVersion] = {}
        self._stored_hashes: set[str] | None = None
        events: list[tuple[int, Event]] = [
            found for kind in (FolderVersion, Refusal, RefusalEnd, Reading) for found in self._select(kind)
        ]
        self.apply(event for _, event in sorted(events, key=lambda found: found[0]))

    def close(self) -> None:
        self._connection.close()

    def _select(self, kind: type[EventT], where: str = "true", *values: object) -> Iterator[tuple[int, EventT]]:
        names = list(columns_of(kind.table))
        query = f"select commit_number, {', '.join(names)} from events.{kind.table} where {where}"
        for commit_number, *row in self._connection.execute(query, values).fetchall():
            yield commit_number, kind(**dict(zip(names, row, strict=True)))

    def apply(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, FolderVersion):
                self._apply_version(event)
            elif isinstance(event, Reading):
                self.readings[event.content_id] = event
            elif isinstance(event, Refusal):
                self.open_refusals[event.kind, event.folder] = event
            elif isinstance(event, RefusalEnd):
                self.open_refusals.pop((event.kind, event.folder), None)

    def _apply_version(self, version: FolderVersion) -> None:
        self._retire(self._by_id.get(version.folder_id))
        if version.kind == "gold":
            self._retire(self.gold_by_name.get(version.name))
            self.gold_by_name[version.name] = version
            self.gold_version_counts[version.name] = version.version_number
        self._by_id[version.folder_id] = self.by_folder[version.kind, version.folder] = version
        self.by_files[version.files_id][version.folder_id] = version
        self.by_content[version.content_id] = version

    def _retire(self, version: FolderVersion | None) -> None:
        if version:
            del self._by_id[version.folder_id]
            del self.by_files[version.files_id][version.folder_id]
            del self.by_folder[version.kind, version.folder]
            if version.kind == "gold":
                del self.gold_by_name[version.name]

    def location_of(self, path: Path) -> str:
        """Relative to the folder that holds the warehouse, so that moving the whole project changes nothing.

        A path that shares no folder with the warehouse does not move with it, and stays absolute.
        """
        path = path.resolve()
        is_nearby = path.parts[:2] == self._home.parts[:2] or len(self._home.parts) == 1
        return storable((Path(os.path.relpath(path, self._home)) if is_nearby else path).as_posix())

    def is_on_disk(self, location: str) -> bool:
        return os.path.exists(self._home / location)  # noqa: PTH110 - false, not an error, where access is denied

    def is_gone(self, location: str) -> bool:
        """Surely gone, and not merely out of reach."""
        try:
            (self._home / location).lstat()
        except OSError as error:
            return isinstance(error, FileNotFoundError | NotADirectoryError)
        return False

    def attachment_versions(self) -> list[AttachmentVersion]:
        return [version for _, version in sorted(self._select(AttachmentVersion), key=lambda found: found[0])]

    @cached_property
    def _with_originals(self) -> DuckDBPyConnection:
        mount_commits(self._connection, self._commits, ["originals"])
        return self._connection

    def original(self, sha256: str) -> bytes:
        return read_original(self._with_originals, sha256)

    def _original_hashes(self) -> set[str]:
        if self._stored_hashes is None:
            rows = self._with_originals.execute("select distinct sha256 from events.originals").fetchall()
            self._stored_hashes = {stored for (stored,) in rows}
        return self._stored_hashes

    def has_original(self, sha256: str) -> bool:
        return sha256 in self._original_hashes()

    def claim_original(self, sha256: str) -> bool:
        """True once for each hash whose bytes the log does not hold yet."""
        is_new = not self.has_original(sha256)
        self._original_hashes().add(sha256)
        return is_new

    def input_files(self, content_id: str) -> list[InputFile]:
        reading_id = self.readings[content_id].reading_id
        return [file for _, file in self._select(InputFile, "reading_id = ?", reading_id)]

    def stored_sources(self, content_id: str) -> dict[str, Source]:
        """A content's files as the log keeps them."""
        return {
            file.role: Source(file.file, read_original(self._with_originals, file.sha256), file.sha256)
            for file in self.input_files(content_id)
        }
