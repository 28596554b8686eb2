"""What differs between two releases, or between a release and the present."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from crucible_eval.building import ensure_built
from crucible_eval.dbt.compiled import compiled_project
from crucible_eval.releases.comparing import Change, changes
from crucible_eval.releases.happenings import Happening, happenings
from crucible_eval.releases.plan import Plan, plan_of
from crucible_eval.releases.stored import NOW, StoredRelease, find_release
from crucible_eval.rows import Row, fetch_rows
from crucible_eval.warehouse import Warehouse
from ingest.durable import Progress, no_progress
from ingest.log.commits import read_commits, require_sound


@dataclass(frozen=True)
class Difference:
    events: list[Happening]
    numbers: list[Change]


@dataclass(frozen=True)
class _Side:
    log_position: int
    study: str | None
    plan: Plan
    numbers: list[Row]


def diff(warehouse: Warehouse, first: str, second: str, progress: Progress = no_progress) -> Difference:
    """`now` takes the other side's study. Beside a release of one study, a release of all is cut down to it."""
    warehouse.require_log()
    commits = read_commits(warehouse.log)
    named = [None if name.lower() == NOW else _published(find_release(commits, name)) for name in (first, second)]
    study = next((side.study for side in named if side and side.study), None)
    before, after = (side or _present(warehouse, study, progress) for side in named)
    start, end = sorted((before.log_position, after.log_position))
    commits = read_commits(warehouse.log)[:end]
    require_sound(commits[start:], skipped_tables=["originals"])
    events = [*_scope_change(before, after), *happenings(commits, start), *_definition_changes(before.plan, after.plan)]
    if before.log_position > after.log_position:
        progress(f"{first} is later than {second}: the events are listed as they happened, the numbers from A to B")
    return Difference(events, changes(_comparable(before, after), _comparable(after, before), by_subject=True))


def _published(release: StoredRelease) -> _Side:
    record = release.record()
    return _Side(record.log_position, record.study, release.plan(), release.numbers())


def _present(warehouse: Warehouse, study: str | None, progress: Progress) -> _Side:
    ensure_built(warehouse, progress)
    plan = plan_of(compiled_project(progress), study)
    with warehouse.reading() as connection:
        (build,) = fetch_rows(connection, "select log_position from intermediate.build_info")
        return _Side(build["log_position"], study, plan, fetch_rows(connection, plan.numbers_query))


def _comparable(side: _Side, other: _Side) -> Sequence[Row]:
    if side.study is not None or other.study is None:
        return side.numbers
    keys = {(row["mart"], row["row_key"]) for row in other.numbers}
    return [row for row in side.numbers if row["study"] == other.study or (row["mart"], row["row_key"]) in keys]


def _scope_change(before: _Side, after: _Side) -> Iterator[Happening]:
    if before.study != after.study:
        old, new = (f"the study {side.study}" if side.study else "every study" for side in (before, after))
        yield Happening("scope", "changed", new, f"A holds {old}")


def _definition_changes(before: Plan, after: Plan) -> Iterator[Happening]:
    """By compiled SQL, so a changed macro or variable shows in each model that it reaches."""
    old, new = ({step.name: step.sql.split() for step in plan.models + plan.hard_gates} for plan in (before, after))
    for name in sorted(old.keys() | new.keys()):
        if old.get(name) != new.get(name):
            how = "added" if name not in old else "removed" if name not in new else "changed"
            yield Happening("definition", how, name, f"sql/{name}.sql")
