"""A blinded item, and its key in the log."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from ingest.durable import Progress
from ingest.log.commits import read_commits
from ingest.log.events.grades import ReviewKey
from ingest.log.tables import connect_in_memory, mount_commits
from ingest.log.writer import now, writing


class Place(NamedTuple):
    """What an item stands for: a run's pair, or a transcript."""

    run_id: str | None
    drug_key: str | None = None
    disease_key: str | None = None
    transcript_id: str | None = None


@dataclass
class Item:
    """Raters get `token` and `shown`. The rest is the key, and stays in the log."""

    token: str
    kind: str
    shown: Mapping[str, str]
    places: list[Place] = field(default_factory=list)
    is_control: bool = False


@contextmanager
def reading_events(log: Path, *tables: str) -> Iterator[DuckDBPyConnection]:
    with connect_in_memory() as connection:
        mount_commits(connection, read_commits(log), tables)
        yield connection


def drawn_kills(log: Path, study: str) -> dict[str, bool]:
    """The tokens of the kills that earlier audits drew, and whether each is a control."""
    with reading_events(log, ReviewKey.table) as events:
        query = (
            "select token, bool_and(is_control) from events.review_keys where kind = 'kill' and study = ? group by 1"
        )
        return dict(events.execute(query, [study]).fetchall())


def record_keys(log: Path, study: str, seed: int, items: Iterable[Item], progress: Progress) -> None:
    """Append the keys that the log lacks. This comes first, so that no item goes out whose grades could not return."""
    with writing(log, progress) as writer, reading_events(log, ReviewKey.table) as events:
        query = f"select token, is_control, {', '.join(Place._fields)} from events.review_keys where study = ?"
        known = set(events.execute(query, [study]).fetchall())
        recorded_at = now()
        writer.add(
            ReviewKey(
                event_id=writer.next_event_id(),
                token=item.token,
                kind=item.kind,
                study=study,
                is_control=item.is_control,
                seed=seed,
                recorded_at=recorded_at,
                **place._asdict(),
            )
            for item in items
            for place in dict.fromkeys(item.places)
            if (item.token, item.is_control, *place) not in known
        )
        writer.commit()
