"""Ingest: compare the inputs under some paths with the log, and append what is new."""

from collections.abc import Container, Sequence
from contextlib import closing
from pathlib import Path

from ingest.attachments.finding import find_files
from ingest.attachments.versioning import AttachmentIntake
from ingest.catalog import Catalog
from ingest.discovery import Folder, discover
from ingest.durable import Progress, no_progress
from ingest.log.writer import writing
from ingest.readers.cell import CellFlags
from ingest.recorder import IntakeReport, Recorder
from ingest.snapshot import StampCache, stamp_of
from ingest.versioning import FolderIntake


def input_key(kind: str, path: Path) -> str:
    """Names an input: `run`, `gold` or `file`, a space, and its absolute path."""
    return f"{kind} {path.absolute()}"


def _is_in(keys: Container[str], folder: Folder) -> bool:
    return input_key(folder.kind, folder.path) in keys


def stamps_under(paths: Sequence[Path]) -> dict[str, tuple[str, int]]:
    """For each input's key, a value that changes whenever it does, and the time of its last change. Reads no file."""
    folders = discover(paths)
    stamps = {input_key(it.kind, it.path): stamp_of(it) for it in folders}
    stamps |= {input_key("file", it.path): it.stamp() for it in find_files(paths, folders)}
    return {key: stamp or ("unreadable", 0) for key, stamp in stamps.items()}


def ingest_paths(
    log: Path,
    paths: Sequence[Path],
    flags: CellFlags | None = None,
    replace_gold: bool = False,
    progress: Progress = no_progress,
    skip: Container[str] = (),
) -> IntakeReport:
    """`skip` holds the keys, as `stamps_under` gives them, of inputs to leave for later."""
    folders = discover(paths)
    with writing(log, progress) as writer, closing(Catalog(log, writer.commits)) as catalog:
        stamps = StampCache(log.with_name("cache") / "stamps.json")
        recorder = Recorder(writer, catalog)
        intake = FolderIntake(recorder, stamps, flags or CellFlags(), replace_gold)
        intake.reread_outdated(progress)
        located = [(folder, catalog.location_of(folder.path)) for folder in folders]
        # Gold goes first, so that no run is ever current beside gold that this call replaces; and known folders
        # before new ones, so that a copy is compared with what its original holds now.
        located.sort(key=lambda it: (it[0].kind != "gold", (it[0].kind, it[1]) not in catalog.by_folder))
        intake.take_all([it for it in located if not _is_in(skip, it[0])], progress)
        attachments = AttachmentIntake(recorder, stamps)
        attachments.reread_outdated(progress)
        for found in find_files(paths, folders):
            if input_key("file", found.path) not in skip and not (found.run and _is_in(skip, found.run)):
                attachments.take(found)
        attachments.note_removals(it for it in folders if it.kind == "run" and not _is_in(skip, it))
        recorder.end_refusals_of_removed_folders()
        recorder.commit()
        stamps.save()
        return recorder.report
