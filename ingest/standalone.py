"""The events of one run and one gold set, for scoring them without a log."""

from pathlib import Path
from typing import NamedTuple

from ingest.discovery import open_folder, own_name
from ingest.errors import InputError
from ingest.log.events import EVENT_TYPES
from ingest.log.events.base import Event
from ingest.log.events.common import InputFile
from ingest.log.events.history import FolderVersion
from ingest.log.events.runs import GoldChoice
from ingest.parsing.text import storable
from ingest.readers.cell import CellFlags
from ingest.readers.gold_set import ANCHOR_FILE, read_gold
from ingest.readers.run_bundle import read_run
from ingest.snapshot import content_id_of, files_id_of, read_sources

_UNSCORED_ROLES = ("provenance.json", "run.bco.json", ANCHOR_FILE)


class Standalone(NamedTuple):
    events: list[Event]
    scored_hashes: dict[str, str]


def read_standalone(run: Path, gold: Path) -> Standalone:
    # The caller has chosen the gold set, so the sets that cell.json names have no say.
    events = [event for event in _read("run", run) + _read("gold", gold) if not isinstance(event, GoldChoice)]
    files = [event for event in events if isinstance(event, InputFile)]
    return Standalone(events, {it.file: it.sha256 for it in files if it.role not in _UNSCORED_ROLES})


def _read(kind: str, path: Path) -> list[Event]:
    name, run_id = own_name(path), None
    try:
        sources = read_sources(open_folder(kind, path))
        files_id = files_id_of(sources)
        content_id = content_id_of(kind, files_id, CellFlags())
        if kind == "run":
            run_id, events, blocks = read_run(content_id, sources, CellFlags())
            events += [EVENT_TYPES[it.table](**row) for it in blocks for row in it.frame.iter_rows(named=True)]
        else:
            declared_name, events = read_gold(content_id, sources)
            name = declared_name or name
    except InputError as error:
        raise error.inside(path) from None
    version = FolderVersion(
        event_id=kind,
        kind=kind,
        folder_id=kind,
        folder=storable(path.as_posix()),
        name=name,
        version_number=1,
        content_id=content_id,
        files_id=files_id,
        run_id=run_id,
        study_flag=None,
        config_flag=None,
        recorded_at="",
    )
    return [*events, version]
