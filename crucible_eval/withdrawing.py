"""Taking a run, a gold set or a file out of the figures, and putting it back. Both are events in the log."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from duckdb import DuckDBPyConnection

from crucible_eval.lookup import listed
from crucible_eval.releases.stored import select_events
from crucible_eval.rows import fetch_rows, place_of
from crucible_eval.warehouse import Warehouse
from ingest.durable import Progress, no_progress
from ingest.errors import CrucibleError, quoted
from ingest.log.commits import Commit
from ingest.log.events.history import Withdrawal
from ingest.log.writer import now, writing
from ingest.parsing.text import storable


class Kind(StrEnum):
    RUN = "run"
    GOLD = "gold"
    FILE = "file"


@dataclass(frozen=True)
class Target:
    """`handle` names it and nothing else. A withdrawal names `id`; one that names a `wider_id` covers it too."""

    kind: Kind
    id: str
    handle: str
    name: str
    place: str
    description: str
    is_current: bool = True
    was_rejected: bool = False
    wider_id: str = ""

    def closeness(self, text: str) -> int:
        """0 if the text does not fit. A name outranks the end of a path, which outranks the start of an id."""
        fits = (
            self.kind != Kind.GOLD and (self.wider_id or self.id).startswith(text),
            any(f"/{path}".endswith(f"/{text}") for path in (self.name, self.place)),
            text in (self.name, self.place),
            text == self.handle and self.kind != Kind.GOLD,
        )
        return max((rank for rank, is_fit in enumerate(fits, 1) if is_fit), default=0)


def withdraw(
    warehouse: Warehouse,
    connection: DuckDBPyConnection,
    name: str,
    reason: str | None,
    undo: bool = False,
    kind: Kind | None = None,
    progress: Progress = no_progress,
) -> str:
    """Append the event, and say what was done. `connection` holds the marts, which the caller then builds again."""
    reason = storable(reason or "").strip() or None
    if not undo and not reason:
        raise CrucibleError("a withdrawal needs its reason, which every later release lists: give --reason TEXT")
    matches = _closest([target for target in _targets(connection) if kind in (None, target.kind)], name)
    with writing(warehouse.log, progress) as writer:
        active = _active_withdrawals(writer.commits)
        covering = {it: [id_ for id_ in (it.id, it.wider_id) if (it.kind, id_) in active] for it in matches}
        targets = [it for it in matches if bool(covering[it]) == undo]
        if undo and not targets:
            raise CrucibleError(f"{quoted(name)} is not withdrawn, so there is nothing to undo")
        if not undo:
            # A version that was sound and is superseded counts nowhere, so a name does not mean it.
            meant = [it for it in matches if it.is_current or it.was_rejected] or matches
            targets = [it for it in targets if it in meant]
            if not targets:
                return f"Nothing to do: {meant[-1].description} is withdrawn already."
        _require_one(targets, name, undo)
        writer.add(
            Withdrawal(
                event_id=writer.next_event_id(),
                kind=targets[0].kind.value,
                target=target_id,
                name=targets[0].name,
                reason=reason,
                is_undo=undo,
                recorded_at=now(),
            )
            for target_id in sorted({id_ for it in targets for id_ in (covering[it] if undo else [it.id])})
        )
        writer.commit()
    return f"{'Put back' if undo else 'Withdrew'} {listed([target.description for target in targets])}."


def _closest(targets: list[Target], name: str) -> list[Target]:
    text = storable(name).removeprefix("./").rstrip("/")
    best = max((target.closeness(text) for target in targets), default=0)
    if not text or not best:
        names = listed(list(dict.fromkeys(target.name for target in targets)))
        raise CrucibleError(f"no run, gold set or file has the name or id {quoted(name)}. There are: {names}")
    return [target for target in targets if target.closeness(text) == best]


def _require_one(targets: list[Target], name: str, undo: bool) -> None:
    """Earlier versions with one content are one run. The current one is never withdrawn along with them."""
    if len({(it.kind, it.wider_id or it.id, it.is_current and not undo) for it in targets}) > 1:
        choices = "".join(f"\n  {it.handle} --kind {it.kind}: {it.description}" for it in targets[:20])
        raise CrucibleError(f"{quoted(name)} fits several things. Give one of these:{choices}")


def _active_withdrawals(commits: Sequence[Commit]) -> set[tuple[str, str]]:
    latest = {(row["kind"], row["target"]): row["is_undo"] for row in select_events(commits, "withdrawals")}
    return {key for key, is_undo in latest.items() if not is_undo}


def _targets(connection: DuckDBPyConnection) -> list[Target]:
    return [*_runs(connection), *_gold_sets(connection), *_files(connection)]


def _runs(connection: DuckDBPyConnection) -> list[Target]:
    targets = []
    for run in fetch_rows(connection, "select * from run_history"):
        is_current = run["until_commit"] is None
        state = "current" if is_current else "rejected, then overwritten" if run["was_rejected"] else "superseded"
        targets.append(
            Target(
                Kind.RUN,
                # By its run id, a run stays withdrawn wherever it is copied.
                id=run["run_id"] if is_current else run["version_id"],
                handle=run["version_id"],
                name=run["run_name"],
                place=run["folder"],
                description=f"the run {run['run_name']} (version {run['version_number']}, {state}, id {run['run_id']})",
                is_current=is_current,
                was_rejected=run["was_rejected"],
                wider_id=run["run_id"],
            )
        )
    return targets


def _gold_sets(connection: DuckDBPyConnection) -> list[Target]:
    rows = fetch_rows(
        connection, "select gold_set, max_by(folder, gold_version) as folder from gold_history group by 1"
    )
    sets = sorted((row["gold_set"], row["folder"]) for row in rows)
    return [Target(Kind.GOLD, name, name, name, folder, f"the gold set {name}") for name, folder in sets]


def _files(connection: DuckDBPyConnection) -> list[Target]:
    query = "select * from file_history where status != 'superseded' order by name, file_id"
    return [
        Target(Kind.FILE, row["file_id"], row["file_id"], row["name"], place_of(row), f"the file {place_of(row)}")
        for row in fetch_rows(connection, query)
    ]
