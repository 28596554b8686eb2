"""The events of a stretch of the log, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from crucible_eval.releases.stored import select_events
from crucible_eval.rows import Row, place_of
from ingest.log.commits import Commit
from ingest.log.events import EVENT_TYPES
from ingest.log.tables import columns_of

_DESCRIBED_TABLES = ("folder_versions", "withdrawals", "refusals", "releases")
_ENVELOPE = ("commit_number", "event_id", "recorded_at", "name")


@dataclass(frozen=True)
class Happening:
    kind: str
    how: str
    subject: str
    detail: str
    commit: int | None = None


def happenings(commits: Sequence[Commit], after: int) -> list[Happening]:
    """What the commits after the position `after` record. The earlier ones tell a new folder from a changed one."""
    later = commits[after:]
    found = [*_folder_versions(commits), *_rereadings(commits), *_corrections(later), *_other_events(later)]
    return sorted((it for it in found if (it.commit or 0) > after), key=lambda it: (it.commit, it.kind, it.subject))


def _folder_versions(commits: Sequence[Commit]) -> Iterator[Happening]:
    latest: dict[str, Row] = {}
    first_folders: dict[str, str] = {}
    for row in select_events(commits, "folder_versions"):
        key = f"gold {row['name']}" if row["kind"] == "gold" else row["folder_id"]
        earlier, latest[key] = latest.get(key), row
        how = "new" if not earlier else "moved" if earlier["content_id"] == row["content_id"] else "changed"
        detail = f"version {row['version_number']} in {row['folder']}"
        if row["run_id"]:
            detail += f", id {row['run_id']}"
            original = first_folders.setdefault(row["run_id"], key)
            if how == "new" and original != key and latest[original]["run_id"] == row["run_id"]:
                how = "copied"
        yield Happening(row["kind"], how, row["name"], detail, row["commit_number"])


def _rereadings(commits: Sequence[Commit]) -> Iterator[Happening]:
    seen: set[str] = set()
    counts = Counter[tuple[int, str, int]]()
    for row in select_events(commits, "readings"):
        counts[row["commit_number"], row["kind"], row["reader_version"]] += row["content_id"] in seen
        seen.add(row["content_id"])
    for (commit, kind, version), count in (+counts).items():
        yield Happening("reader", "changed", kind, f"reader version {version} read {count:,} input(s) again", commit)


def _corrections(commits: Sequence[Commit]) -> Iterator[Happening]:
    for row in select_events(commits, "withdrawals"):
        how = "put back" if row["is_undo"] else "withdrawn"
        yield Happening(row["kind"], how, row["name"], row["reason"] or "", row["commit_number"])
    for row in select_events(commits, "refusals"):
        yield Happening(row["kind"], "refused", row["name"], f"{place_of(row)}: {row['cause']}", row["commit_number"])


def _other_events(commits: Sequence[Commit]) -> Iterator[Happening]:
    """Any other table with a time holds things that happened, so a new kind of event is never passed over."""
    for table in EVENT_TYPES:
        if table not in _DESCRIBED_TABLES and "recorded_at" in columns_of(table):
            for row in select_events(commits, table):
                fields = [f"{key} {value}" for key, value in row.items() if key not in _ENVELOPE and value is not None]
                subject = row.get("name") or row.get("study") or ""
                yield Happening(table.removesuffix("s"), "recorded", subject, ", ".join(fields), row["commit_number"])
