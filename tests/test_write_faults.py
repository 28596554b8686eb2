"""A crash or a full disk at each write step of ingest and build leaves the old state or the new."""

import shutil

import duckdb
import pytest

from crucible_eval import building, refreshing
from crucible_eval.dbt.runner import DATABASE_FILE, OUTPUT_FOLDER
from crucible_eval.warehouse import Warehouse
from ingest.durable import DiskFullError
from ingest.errors import LogError
from ingest.log.commits import read_commits
from ingest.log.tables import connect_in_memory, mount_commits
from tests.support.bundles import Bundle, Gold
from tests.support.faults import copy_beside, crash_states, every_one, full_disk_at, leftovers, one_of_each_kind
from tests.support.project import Project

_RUNS = """
    select name, (select count(*) from events.fragments) as fragment_count
    from events.folder_versions where kind = 'run' order by name"""
FRAGMENTS = len(Bundle().fragments)
OLD = [("a", FRAGMENTS)]
NEW = [(name, 3 * FRAGMENTS) for name in "abc"]


def one_model_instead_of_dbt(folder, commands, progress, memory_limit):
    """dbt writes only inside the draft, and takes seconds to start. test_real_faults.py interrupts the real one."""
    (folder / OUTPUT_FOLDER).mkdir()
    with duckdb.connect(folder / DATABASE_FILE) as connection:
        connection.execute(f"create schema intermediate; create table runs as {_RUNS}")
    return []


def refresh(root):
    refreshing.ingest(Warehouse(root), [root.parent / "runs", root.parent / "gold"])
    building.ensure_built(Warehouse(root))


def state_of(root):
    """What the log holds, and what an analyst sees."""
    commits = read_commits(root / "log")
    assert [problem for commit in commits for problem in commit.damage()] == []
    with connect_in_memory() as log, duckdb.connect(root / DATABASE_FILE, read_only=True) as database:
        mount_commits(log, commits, ["folder_versions", "fragments"])
        return log.execute(_RUNS).fetchall(), database.execute("from runs").fetchall()


def assert_old_or_new_and_recovers(root, step):
    found = state_of(root)
    assert found in [(OLD, OLD), (NEW, OLD), (NEW, NEW)], step
    refresh(root)
    assert state_of(root) == (NEW, NEW), step
    assert leftovers(root) == [], step
    assert len([path for path in (root / "builds").iterdir() if path.is_dir()]) <= 2, step
    assert sorted(path.name for path in (root / "log").glob("*.sha256")) == ["00000001.sha256", "00000002.sha256"]
    return found


@pytest.fixture
def crashed(tmp_path, monkeypatch):
    """A warehouse with run a, before which b and c lie waiting, and each crash that could befall their refresh."""
    monkeypatch.setattr(building, "run_dbt", one_model_instead_of_dbt)
    # Its file is written only for inputs of a certain age, which would make the steps depend on the clock.
    monkeypatch.setattr("ingest.snapshot._SETTLED_NANOSECONDS", 0)
    project = Project(tmp_path)
    Gold().write(project.gold)
    Bundle().write(project.runs / "a")
    refresh(project.warehouse)
    Bundle(replicate=2).write(project.runs / "b")
    Bundle(replicate=3).write(project.runs / "c")
    trial = copy_beside(project.warehouse, "trial")
    return project, crash_states(trial, lambda: refresh(trial))


CHOICES = pytest.mark.parametrize("choose", [one_of_each_kind, pytest.param(every_one, marks=pytest.mark.stress)])


@CHOICES
def test_crash_at_each_step(crashed, choose):
    _, states = crashed
    chosen = [states[number] for number in choose([step for step, _ in states])]
    assert any(leftovers(root) for _, root in chosen)
    found = [assert_old_or_new_and_recovers(root, step) for step, root in chosen]
    assert (found[0], found[-1]) == ((OLD, OLD), (NEW, NEW)) and (NEW, OLD) in found


@CHOICES
def test_full_disk_at_each_step(crashed, choose):
    project, states = crashed
    steps, stopped_at = [step for step, _ in states[:-1]], []
    for number in choose(steps):
        root = copy_beside(project.warehouse, f"full-{number}")
        with full_disk_at(root, number):
            try:
                refresh(root)
            except DiskFullError:
                stopped_at.append(steps[number])
        # A step that only tidies up or fills a cache may fail unnoticed, but then the work must be done.
        assert steps[number] in stopped_at or state_of(root) == (NEW, NEW), steps[number]
        assert_old_or_new_and_recovers(root, steps[number])
    assert {"log", "builds"} <= {step.split()[1].split("/")[0] for step in stopped_at}


def test_disk_without_links_gets_a_copy_that_readers_follow(crashed, monkeypatch):
    project, _ = crashed

    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr("pathlib.Path.symlink_to", refuse)
    with Warehouse(project.warehouse).reading() as before:
        refresh(project.warehouse)
        assert not (project.warehouse / DATABASE_FILE).is_symlink()
        with Warehouse(project.warehouse).reading() as after:
            assert (before.execute("from runs").fetchall(), after.execute("from runs").fetchall()) == (OLD, NEW)
    assert building.ensure_built(Warehouse(project.warehouse))[1] is False


def test_a_log_that_lost_its_end_is_not_built_over(crashed):
    root = crashed[1][-1][1]
    shutil.rmtree(root / "log" / "00000002")
    (root / "log" / "00000002.sha256").unlink()
    for attempt in (refresh, lambda root: building.ensure_built(Warehouse(root))):
        with pytest.raises(LogError, match="00000002: the database was built from this commit"):
            attempt(root)
    assert state_of(root) == (OLD, NEW)
    shutil.rmtree(root / "builds")
    refresh(root)
    assert state_of(root) == (NEW, NEW)
