"""Refreshes and analysts at the same time, with the real dbt."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import duckdb
import pytest

import crucible_eval
from ingest.log.commits import read_commits
from tests.support.bundles import Bundle, Gold
from tests.support.faults import leftovers
from tests.support.project import Project

# The first of these tables is built long before the last, so half a build would give unequal counts.
COUNTS = """select (select count(*) from run_history), (select count(*) from run_metrics),
    (select sum(run_count) from cell_metrics)"""
_ANALYST = """
import duckdb, sys
connection = duckdb.connect(sys.argv[1])
for query in sys.stdin:
    print(connection.execute(query).fetchall(), flush=True)
"""


@contextmanager
def analyst_who_may_write(database):
    command = [sys.executable, "-c", _ANALYST, database]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def ask(query):
            print(query.replace("\n", " "), file=process.stdin, flush=True)
            return process.stdout.readline().strip()

        yield ask


def counts(warehouse):
    with crucible_eval.connect(warehouse) as connection:
        return connection.execute(COUNTS).fetchone()


@pytest.fixture(scope="module")
def raced(tmp_path_factory):
    """Two first refreshes at once."""
    project = Project(tmp_path_factory.mktemp("raced"))
    Gold().write(project.gold)
    for number in range(3):
        Bundle(replicate=number).write(project.runs / f"run-{number}")
    with ThreadPoolExecutor() as pool:
        return project, list(pool.map(project.cli, ["refresh"] * 2))


@pytest.fixture
def moved(raced, tmp_path):
    """The whole project in another place, with new file times."""
    return Project(shutil.copytree(raced[0].root, tmp_path / "moved", symlinks=True, copy_function=shutil.copy))


def test_two_refreshes_at_once_give_one_commit_and_one_build(raced):
    project, both = raced
    assert [done.returncode for done in both] == [0, 0]
    assert both[0].stdout == both[1].stdout and "run-2" in both[0].stdout
    assert sum("Building the database" in done.stderr for done in both) == 1
    assert len(read_commits(project.log)) == 1 and counts(project.warehouse) == (3, 3, 3)
    assert leftovers(project.warehouse) == []


def test_a_moved_project_needs_no_event_and_no_build(moved):
    report = crucible_eval.refresh([moved.runs, moved.gold], warehouse=moved.warehouse)
    assert (report.events_added, report.was_built, len(report.run_rows)) == (0, False, 3)


def refresh_under_watch(project):
    """Add a run and refresh. Returns all that new connections saw meanwhile."""
    Bundle(replicate=9).write(project.runs / "late")
    with ThreadPoolExecutor() as pool:
        refreshing, seen = pool.submit(project.cli, "refresh"), set()
        while True:
            seen.add(counts(project.warehouse))
            try:
                assert refreshing.result(timeout=0.3).returncode == 0
                return seen | {counts(project.warehouse)}
            except TimeoutError:
                continue


def test_an_analyst_who_writes_neither_blocks_a_build_nor_gets_into_it(moved):
    with analyst_who_may_write(moved.warehouse / "metrics.duckdb") as ask:
        assert ask("create table notes as select 1 as n") == "[(1,)]"
        assert refresh_under_watch(moved) == {(3, 3, 3), (4, 4, 4)}
        assert ask(COUNTS) == "[(3, 3, 3)]"
        assert ask("delete from run_metrics") == "[(3,)]"
        assert counts(moved.warehouse) == (4, 4, 4)
    assert moved.sql("select count(*) as n from run_metrics") == [{"n": 4}]
    assert moved.sql("select * from duckdb_tables() where table_name = 'notes'") == []


def test_a_read_only_analyst_keeps_one_build_until_connecting_again(moved):
    database = moved.warehouse / "metrics.duckdb"
    with duckdb.connect(database, read_only=True) as analyst:
        assert refresh_under_watch(moved) == {(3, 3, 3), (4, 4, 4)}
        assert analyst.execute(COUNTS).fetchone() == (3, 3, 3)
        with duckdb.connect(database, read_only=True) as again:
            assert again.execute(COUNTS).fetchone() == (4, 4, 4)
