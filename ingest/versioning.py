"""Versions of run and gold folders: a version is appended whenever a folder's content differs from its latest."""

import time
from collections.abc import Mapping, Sequence
from contextlib import closing

from ingest.discovery import Folder
from ingest.durable import Progress
from ingest.errors import InputError, quoted
from ingest.hashing import short_id
from ingest.log.blocks import Block
from ingest.log.events.base import Event
from ingest.log.events.history import FolderVersion
from ingest.log.writer import now
from ingest.lookahead import Look, read_ahead
from ingest.parallel import Job
from ingest.readers import context
from ingest.readers.cell import CellFlags
from ingest.readers.context import Source
from ingest.readers.gold_set import read_gold
from ingest.readers.run_bundle import RunReading, read_run
from ingest.recorder import Recorder, Taken
from ingest.snapshot import StampCache, content_id_of, files_id_of, read_sources

_PROGRESS_SECONDS = 2


def _flags_of(version: FolderVersion) -> CellFlags:
    return CellFlags(version.study_flag, version.config_flag)


class FolderIntake:
    def __init__(self, recorder: Recorder, stamps: StampCache, flags: CellFlags, replace_gold: bool) -> None:
        self._recorder, self._catalog, self._stamps = recorder, recorder.catalog, stamps
        self._flags, self._replace_gold = flags, replace_gold
        self._gold_names_taken: set[str] = set()

    def take_all(self, located: Sequence[tuple[Folder, str]], progress: Progress) -> None:
        looks, reported_at = (self._look(*it) for it in located), time.monotonic()
        with closing(read_ahead(looks, self._job_for)) as ready:
            for done, (look, readings) in enumerate(ready, 1):
                if time.monotonic() - reported_at > _PROGRESS_SECONDS:
                    progress(f"Reading folder {done:,} of {len(located):,}")
                    reported_at = time.monotonic()
                self._take(look, readings)

    def _look(self, folder: Folder, location: str) -> Look:
        try:
            return Look(folder, location, *self._stamps.look(folder, f"{folder.kind} {location}"))
        except InputError as error:
            return Look(folder, location, error=error)

    def _job_for(self, look: Look) -> Job | None:
        """What will most likely have to be read. A wrong guess only costs time."""
        flags = self._flags_for("run", self._catalog.by_folder.get(("run", look.location)))
        if look.folder.kind != "run" or look.sources is None:
            return None
        content_id = content_id_of("run", look.files_id, flags)
        return None if self._is_read(content_id) else Job(content_id, look.sources, flags)

    def _take(self, look: Look, readings: Mapping[str, RunReading]) -> None:
        folder, location, files_id, sources, _ = look
        known = self._catalog.by_folder.get((folder.kind, location))
        try:
            if look.error:
                raise look.error
            if known and self._is_unchanged(known, files_id):
                taken = Taken(folder.kind, known.name, location, "unchanged", known.run_id)
            else:
                sources = sources or read_sources(folder)
                taken = self._take_sources(folder, location, sources, known, readings)
        except InputError as error:
            name = known.name if known else folder.name
            self._recorder.refuse(folder.kind, name, location, error, (sources or {}).values())
            taken = Taken(folder.kind, name, location, "refused", error=error.inside(folder.path))
        else:
            self._recorder.end_refusal(folder.kind, location, "mended")
        self._recorder.done_with(taken)

    def _is_unchanged(self, known: FolderVersion, files_id: str) -> bool:
        content_id = content_id_of(known.kind, files_id, self._flags_for(known.kind, known))
        return content_id == known.content_id and self._is_read(content_id)

    def _is_read(self, content_id: str) -> bool:
        reading = self._catalog.readings.get(content_id)
        return reading is not None and reading.reader_version >= context.READER_VERSION

    def _flags_for(self, kind: str, earlier: FolderVersion | None) -> CellFlags:
        if kind != "run":
            return CellFlags()
        remembered = _flags_of(earlier) if earlier else CellFlags()
        return CellFlags(self._flags.study or remembered.study, self._flags.config or remembered.config)

    def _take_sources(
        self,
        folder: Folder,
        location: str,
        sources: Mapping[str, Source],
        known: FolderVersion | None,
        readings: Mapping[str, RunReading],
    ) -> Taken:
        files_id = files_id_of(sources)
        twins = list(self._catalog.by_files[files_id].values())
        earlier = known or next((twin for twin in twins if not self._catalog.is_on_disk(twin.folder)), None)
        flags = self._flags_for(folder.kind, earlier or next(iter(twins), None))
        content_id = content_id_of(folder.kind, files_id, flags)
        run_id, blocks = None, list[Block]()
        if folder.kind == "gold":
            declared_name, events = read_gold(content_id, sources)
            name = declared_name or folder.name
            number = self._gold_version_number(name, content_id, earlier)
            if number is None:
                return Taken("gold", name, location, "unchanged")
        else:
            name = known.name if known else folder.name
            run_id, events, blocks = readings.get(content_id) or self._read_run(content_id, sources, flags)
            number = self._run_version_number(run_id, sources, earlier)
        if not self._is_read(content_id):
            self._recorder.keep(sources.values())
            self._recorder.append(events, blocks)
        version = FolderVersion(
            event_id=self._recorder.writer.next_event_id(),
            kind=folder.kind,
            folder_id=earlier.folder_id
            if earlier
            else short_id(folder.kind, location, len(self._recorder.writer.commits)),
            folder=location,
            name=name,
            version_number=number,
            content_id=content_id,
            files_id=files_id,
            run_id=run_id,
            study_flag=flags.study,
            config_flag=flags.config,
            recorded_at=now(),
        )
        self._recorder.append([version])
        return Taken(folder.kind, name, location, "changed" if known else "moved" if earlier else "new", run_id)

    def _read_run(
        self, content_id: str, sources: Mapping[str, Source], flags: CellFlags
    ) -> tuple[str | None, list[Event], list[Block]]:
        if self._is_read(content_id):
            return self._catalog.by_content[content_id].run_id, [], []
        return read_run(content_id, sources, flags)

    def _run_version_number(
        self, run_id: str | None, sources: Mapping[str, Source], earlier: FolderVersion | None
    ) -> int:
        """Provenance that lands late completes the current version. Changing it could hide a failed time slice."""
        if earlier is None:
            return 1
        if earlier.run_id == run_id:
            before = {file.role: file.sha256 for file in self._catalog.input_files(earlier.content_id)}
            provenance = sources.get("provenance.json")
            if before.get("provenance.json") in (None, provenance and provenance.sha256):
                return earlier.version_number
        return earlier.version_number + 1

    def _gold_version_number(self, name: str, content_id: str, earlier: FolderVersion | None) -> int | None:
        """None for a mere copy of the current version."""
        owner = self._catalog.gold_by_name.get(name)
        is_same = owner is not None and owner.content_id == content_id
        if owner and owner is not earlier:
            if is_same and earlier is None:
                return None
            if not is_same and (not self._replace_gold or name in self._gold_names_taken):
                raise InputError(
                    f"a different gold set named {quoted(name)} was taken from {owner.folder}."
                    " Give this one its own `name` in set.json, or refresh it with --replace-gold"
                )
        self._gold_names_taken.add(name)
        return self._catalog.gold_version_counts.get(name, 0) + (not is_same)

    def reread_outdated(self, progress: Progress) -> None:
        """After a reader was mended, read the stored bytes again, whether or not their folders still exist."""
        outdated = [
            version for content_id, version in self._catalog.by_content.items() if not self._is_read(content_id)
        ]
        if outdated:
            progress(f"Reading {len(outdated):,} stored inputs again with the current readers")
        for version in outdated:
            sources = self._catalog.stored_sources(version.content_id)
            try:
                if version.kind == "gold":
                    self._recorder.append(read_gold(version.content_id, sources).events)
                else:
                    self._recorder.append(*read_run(version.content_id, sources, _flags_of(version))[1:])
            except InputError as error:
                progress(f"The earlier reading still counts, because {error.inside(version.folder)}")
            self._recorder.keep(sources.values())
            self._recorder.commit_if_full()
