"""What has landed under the watched paths since the last ingest, and what is still being written."""

import json
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from crucible_eval import refreshing
from crucible_eval.build_records import current_build, head_of
from crucible_eval.dbt.project import project_sha256
from crucible_eval.warehouse import Warehouse
from ingest import durable
from ingest.discovery import open_folder
from ingest.durable import Progress
from ingest.errors import CrucibleError, InputError
from ingest.intake import stamps_under
from ingest.log.commits import read_commits
from ingest.recorder import IntakeReport
from ingest.snapshot import stamp_of
from orchestration.open_files import is_any_being_written

_NANOSECONDS = 1e9
# Other files in its folder, or an idle writer, hold a bundle back for this many settle times at most: either may last.
_BUSY_FOLDER_PATIENCE = 30


@dataclass(frozen=True)
class _Seen:
    """What the last ingest compared with the log. Losing it costs one run that adds nothing."""

    stamps: dict[str, str] = field(default_factory=dict)
    log_sha256: str | None = None
    project_sha256: str | None = None


@dataclass
class Survey:
    """One look at the inputs, by their keys. `landed` and `unsettled` give the seconds since each last changed."""

    started_ns: int
    stamps: dict[str, tuple[str, int]]
    landed: dict[str, float] = field(default_factory=dict)
    unsettled: dict[str, float] = field(default_factory=dict)
    removed: set[str] = field(default_factory=set)

    def __contains__(self, key: object) -> bool:
        """Whether ingest must leave this input for later. It may have waited long for the lock, so look again."""
        if not isinstance(key, str) or key not in self.stamps or key in self.unsettled:
            return True
        return _changed_at(key) > max(self.started_ns, self.stamps[key][1])


@dataclass(frozen=True)
class Watch:
    warehouse: Warehouse
    paths: Sequence[Path]
    settle_seconds: float

    def survey(self) -> Survey:
        """Reads no input. Stamps only say where to look; ingest then compares content with the log."""
        started, seen = time.time_ns(), self._seen().stamps
        stamps = stamps_under([path for path in self.paths if path.is_dir()])
        stamps = {key: stamp for key, stamp in stamps.items() if not self._is_ours(path_of(key))}
        survey = Survey(started, stamps, removed=seen.keys() - stamps.keys())
        for key, (stamp, changed_at) in stamps.items():
            if seen.get(key) != stamp:
                quiet = self._quiet_seconds(key, changed_at)
                (survey.landed if quiet >= self.settle_seconds else survey.unsettled)[key] = quiet
        return survey

    def is_behind(self) -> bool:
        """Whether the log or the SQL has changed without us, or the database is not what they would give."""
        seen = self._seen()
        try:
            if (head := self._log_head()) is None:
                return seen.log_sha256 is not None
            has_moved = (seen.log_sha256, seen.project_sha256) != (head, project_sha256())
            return has_moved or not current_build(self.warehouse)
        except CrucibleError:
            # A run then fails with the same message, where people look for it.
            return True

    def ingest(self, progress: Progress) -> tuple[IntakeReport, list[InputError]]:
        survey = self.survey()
        if survey.unsettled:
            progress(f"Leaving {len(survey.unsettled):,} input(s) that are still being written for the next run")
        result = refreshing.ingest(self.warehouse, self.paths, progress=progress, skip=survey)
        stamps = {key: stamp for key, (stamp, _) in survey.stamps.items() if key not in survey.unsettled}
        with durable.explaining_full_disk(self.warehouse.root), durable.exclusive(self.warehouse.root / "log.lock"):
            self._seen_file.parent.mkdir(exist_ok=True)
            seen = _Seen(stamps, self._log_head(), project_sha256())
            # Unlike msgspec, json can write a path that is not valid UTF-8.
            durable.replace_file(self._seen_file, json.dumps(vars(seen)).encode())
        return result

    @property
    def _seen_file(self) -> Path:
        return self.warehouse.root / "cache" / "watched.json"

    def _seen(self) -> _Seen:
        try:
            return _Seen(**json.loads(self._seen_file.read_bytes()))
        except (OSError, ValueError, TypeError):
            return _Seen()

    def _log_head(self) -> str | None:
        return head_of(read_commits(self.warehouse.log))

    def _is_ours(self, path: Path) -> bool:
        return path.is_relative_to(self.warehouse.root)

    def _quiet_seconds(self, key: str, changed_at: int) -> float:
        """A copy may spend minutes on a transcript, or on rsync's hidden file, between two of a bundle's own files."""
        quiet = _seconds_since(changed_at)
        if key.startswith("file ") or quiet > self.settle_seconds * _BUSY_FOLDER_PATIENCE:
            return quiet
        if quiet >= self.settle_seconds and is_any_being_written(_own_files(key)):
            return 0
        # A gold set's folder may have all the runs below it.
        others = self._change_times(path_of(key), is_deep=key.startswith("run "))
        return min(map(_seconds_since, [changed_at, *others]))

    def _change_times(self, folder: Path, is_deep: bool) -> Iterator[int]:
        with suppress(OSError), os.scandir(folder) as entries:
            yield folder.stat().st_ctime_ns
            for entry in entries:
                if not entry.is_dir(follow_symlinks=False):
                    yield entry.stat(follow_symlinks=False).st_ctime_ns
                elif is_deep and not self._is_ours(Path(entry)):
                    yield from self._change_times(Path(entry), is_deep)


def path_of(key: str) -> Path:
    return Path(key.partition(" ")[2])


def _own_files(key: str) -> list[Path]:
    with suppress(OSError, InputError):
        folder = open_folder(key.partition(" ")[0], path_of(key))
        return [folder.path / name for _, name in folder.files]
    return []


def _changed_at(key: str) -> int:
    """0 for what cannot be seen, so that ingest goes on to refuse it with the cause."""
    kind, path = key.partition(" ")[0], path_of(key)
    with suppress(OSError, InputError):
        if kind == "file":
            return path.stat().st_ctime_ns
        if stamp := stamp_of(open_folder(kind, path)):
            return stamp[1]
    return 0


def _seconds_since(time_ns: int) -> float:
    """A file server's clock may be ahead of ours, and a time far in the future must not hold an input until then."""
    return abs(time.time_ns() - time_ns) / _NANOSECONDS
