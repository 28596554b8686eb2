"""Versions of attachments: each file is taken or refused by itself, and never harms its run."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from ingest.attachments.finding import FoundFile
from ingest.attachments.known import KnownAttachments
from ingest.attachments.loading import NOT_OURS, load
from ingest.attachments.reading import read_attachment
from ingest.attachments.storing import has_grown_from, keep_bytes
from ingest.discovery import Folder
from ingest.durable import Progress
from ingest.errors import InputError
from ingest.hashing import short_id
from ingest.log.events.attachments import AttachmentVersion
from ingest.log.writer import now
from ingest.parsing.text import storable
from ingest.readers import context
from ingest.readers.context import ReadingContext, Source
from ingest.readers.transcripts.formats import Summary
from ingest.readers.transcripts.transcriber import Transcriber
from ingest.recorder import Recorder, Taken
from ingest.snapshot import StampCache, settled

# What an event takes in memory beside its text.
_EVENT_BYTES = 600


class _Place(NamedTuple):
    role: str
    folder: str
    file: str
    run_folder_id: str | None


class AttachmentIntake:
    def __init__(self, recorder: Recorder, stamps: StampCache) -> None:
        self._recorder, self._catalog, self._stamps = recorder, recorder.catalog, stamps
        self._known = KnownAttachments(recorder.catalog)
        self._location_of = cache(recorder.catalog.location_of)
        self._seen_ids: set[str] = set()

    def take(self, found: FoundFile) -> None:
        folder, file = self._location_of(found.folder), storable(found.file)
        run = self._catalog.by_folder.get(("run", folder)) if found.run else None
        place, location = _Place(found.role, folder, file, run.folder_id if run else None), f"{folder}/{file}"
        known = self._known.at(location, place.run_folder_id, file)
        name = known.name if known and known.location == location and known.role == found.role else found.name
        try:
            outcome = self._take(found, place, name, known)
        except InputError as error:
            error = InputError(error.cause, line=error.line)
            self._recorder.done_with(Taken("file", name, location, "refused", error=error.inside(found.path)))
            return
        self._recorder.end_refusal("file", location, "mended")
        if outcome:
            self._recorder.done_with(Taken("file", name, location, outcome))

    def _take(self, found: FoundFile, place: _Place, name: str, known: AttachmentVersion | None) -> str | None:
        """What became of the file; None if it is none of ours."""
        location, stamp = f"{place.folder}/{place.file}", settled(found.stamp())
        key = f"{place.role} {context.READER_VERSION} {location}"
        sha256, refusal = self._stamps.recall(key, stamp), self._catalog.open_refusals.get(("file", location))
        if known:
            self._seen_ids.add(known.attachment_id)
            if sha256 and _is_as_recorded(known, place, sha256):
                return "unchanged"
        elif sha256 == NOT_OURS:
            return None
        if refusal and sha256 and sha256 in refusal.files and refusal.reader_version == context.READER_VERSION:
            raise InputError(refusal.cause, line=refusal.line)
        source, grown_from = None, None
        try:
            source = load(found, is_known=known is not None)
            self._stamps.remember(key, stamp, source.sha256 if source else NOT_OURS)
            if source is None:
                return None
            if known and _is_as_recorded(known, place, source.sha256):
                return "unchanged"
            grown_from = known if known and has_grown_from(known, source) else None
            if not (outcome := self._take_source(source, place, name, known, grown_from)):
                self._stamps.remember(key, stamp, NOT_OURS)
            return outcome
        except InputError as error:
            if source:
                keep_bytes(self._recorder, source, grown_from)
            cause = InputError(error.cause, line=error.line)
            self._recorder.refuse("file", name, location, cause, [source] if source else [])
            raise

    def _take_source(
        self,
        source: Source,
        place: _Place,
        name: str,
        known: AttachmentVersion | None,
        grown_from: AttachmentVersion | None,
    ) -> str | None:
        earlier = known or self._known.moved(source.sha256, place.run_folder_id)
        is_same = earlier is not None and earlier.sha256 == source.sha256
        is_alike = earlier is not None and _is_read_alike(earlier, place)
        reading: dict[str, Any] = {}
        if not (is_same and is_alike):
            reading = self._read(place.role, source, grown_from if is_alike else None, is_known=earlier is not None)
            if not reading:
                return None
            keep_bytes(self._recorder, source, grown_from)
        fields = reading | place._asdict() | {"name": name, "sha256": source.sha256, "byte_count": len(source.data)}
        if earlier is None:
            attachment_id = short_id("file", place.folder, place.file, len(self._recorder.writer.commits))
            first: dict[str, Any] = {"attachment_id": attachment_id, "version_number": 1, "is_removed": False}
            self._append(AttachmentVersion(event_id="", recorded_at="", **fields, **first))
            return "new"
        number = earlier.version_number + (not is_same or earlier.is_removed)
        self._append(replace(earlier, **fields, version_number=number, is_removed=False))
        return "moved" if is_same and earlier.location != f"{place.folder}/{place.file}" else "changed"

    def _read(self, role: str, source: Source, grown_from: AttachmentVersion | None, is_known: bool) -> dict[str, Any]:
        """Append the file's events, and return the columns that tie a version to them; none if it is not ours.

        A large file's events span several commits. They count only once the version names their reading.
        """
        reading = ReadingContext("file", f"{source.sha256} {self._recorder.writer.next_event_id()}", {role: source})
        reading.events.clear()

        def pass_on(character_count: int = 0) -> None:
            self._recorder.writer.add(reading.events)
            self._recorder.count_pending(character_count + _EVENT_BYTES * len(reading.events))
            self._recorder.commit_if_full()
            reading.events.clear()

        after_line = (grown_from.read_line_count or 0) if grown_from else 0
        summary = read_attachment(role, source, Transcriber(reading, source.file, after_line, pass_on))
        if summary is None and not is_known:
            return {}
        if after_line and grown_from and not (summary and summary.read_line_count):
            return self._read(role, source, None, is_known)
        pass_on()
        return (summary or Summary(None))._asdict() | {
            "series_id": grown_from.series_id if grown_from and after_line else reading.reading_id,
            "reading_id": reading.reading_id,
            "reader_version": context.READER_VERSION,
        }

    def _append(self, version: AttachmentVersion) -> None:
        version = replace(version, event_id=self._recorder.writer.next_event_id(), recorded_at=now())
        self._recorder.writer.add([version])
        self._known.add(version)
        self._seen_ids.add(version.attachment_id)

    def note_removals(self, runs: Iterable[Folder]) -> None:
        """A run's folder that is still there says what belongs to the run. A folder that is gone changes nothing."""
        versions = (self._catalog.by_folder.get(("run", self._location_of(run.path))) for run in runs if not run.error)
        folders = {version.folder_id: version.folder for version in versions if version}
        for known in list(self._known.by_id.values()):
            folder = folders.get(known.run_folder_id or "")
            is_unseen = folder and not known.is_removed and known.attachment_id not in self._seen_ids
            if is_unseen and self._catalog.is_gone(f"{folder}/{known.file}"):
                self._append(replace(known, is_removed=True))

    def reread_outdated(self, progress: Progress) -> None:
        """After a reader was mended, read the stored bytes again, whether or not the files still exist."""
        versions = self._known.by_id.values()
        outdated = [it for it in versions if it.reader_version < context.READER_VERSION and not it.is_removed]
        if outdated:
            progress(f"Reading {len(outdated):,} stored transcripts and grade files again with the current readers")
        for known in outdated:
            source = Source(known.file, self._catalog.original(known.sha256), known.sha256)
            try:
                self._append(replace(known, **self._read(known.role, source, None, is_known=True)))
            except InputError as error:
                progress(f"The earlier reading still counts, because {error.inside(known.folder)}")
        # SQL orders a file's versions by commit, so the next one must not share this one's.
        if outdated:
            self._recorder.commit()
        self._seen_ids.clear()


def _is_as_recorded(known: AttachmentVersion, place: _Place, sha256: str) -> bool:
    recorded = _Place(known.role, known.folder, known.file, known.run_folder_id)
    return (recorded, known.sha256, known.is_removed) == (place, sha256, False)


def _is_read_alike(earlier: AttachmentVersion, place: _Place) -> bool:
    """Whether the same bytes would give the same events now."""
    return (earlier.role, earlier.file, earlier.reader_version) == (place.role, place.file, context.READER_VERSION)
