"""The real command line and the real dbt, under `kill -9` and on a disk that really fills."""

import os
import random
import shutil
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

import crucible_eval
from crucible_eval.releases.stored import stored_releases
from crucible_eval.releases.verifying import check_log
from crucible_eval.warehouse import Warehouse
from ingest.log.commits import read_commits
from ingest.log.tables import connect_in_memory, mount_commits
from tests.support.bundles import Bundle, Gold
from tests.support.faults import leftovers
from tests.support.paths import ROOT
from tests.support.project import Project
from tests.support.server import still_running, wait_for

pytestmark = pytest.mark.stress

# A kill at any time would nearly always hit dbt. So each waits for a new path of some kind, then up to some seconds.
MOMENTS = [
    ("refresh", None, 2),
    ("refresh", "log/.draft-*", 0.05),
    ("refresh", "log/.draft-*", 0.2),
    ("refresh", "log/.draft-*/manifest.json", 0.003),
    ("refresh", "builds/.draft-*", 1),
    ("refresh", "builds/.draft-*", 12),
    ("refresh", "builds/.draft-*/dbt/outcome.json", 1.5),
    ("refresh", "builds/*/build.json", 0.003),
    ("publish", "log/.draft-*", 0.2),
    ("publish", "releases/.draft-*", 0.1),
]


def runs_in_log(project, position=None):
    """Also checks that each is there once, and whole."""
    with connect_in_memory() as connection:
        mount_commits(connection, read_commits(project.log)[:position], ["folder_versions", "fragments"])
        names = connection.execute("select name from events.folder_versions where kind = 'run' order by 1").fetchall()
        (fragment_count,) = connection.execute("select count(*) from events.fragments").fetchone()
    assert len(set(names)) == len(names) and fragment_count == len(names) * len(Bundle().fragments)
    return [name for (name,) in names]


def scored_runs(project):
    """Also checks that the log is sound, and that the database is what some position of it gives."""
    assert check_log(Warehouse(project.warehouse)) == []
    with crucible_eval.connect(project.warehouse) as connection:
        (position,) = connection.execute("select log_position from intermediate.build_info").fetchone()
        rows = connection.execute("select run_name, status, rediscovery_recall from run_metrics order by 1").fetchall()
    assert rows == [(name, "accepted", 0.5) for name in runs_in_log(project, position)]
    return [name for name, *_ in rows]


def assert_recovers(project):
    done = project.cli("refresh")
    assert done.returncode == 0, done.stderr
    assert scored_runs(project) == runs_in_log(project) == sorted(path.name for path in project.runs.iterdir())
    assert leftovers(project.warehouse) == []
    assert len(list((project.warehouse / "builds").iterdir())) <= 2
    for release in stored_releases(read_commits(project.log)):
        assert (project.warehouse / "releases" / release.folder / "release.json").is_file()


def kill_at(project, arguments, pattern, seconds):
    """False if the command finished first."""

    def matches():
        with suppress(OSError):
            return {(path, path.stat().st_ctime_ns) for path in project.warehouse.glob(pattern or "none")}
        return set()

    before, command = matches(), [sys.executable, "-m", "crucible_eval", *arguments]
    with psutil.Popen(command, cwd=project.root, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        wait_for(lambda: not pattern or matches() - before or process.poll() is not None, 0.002)
        time.sleep(seconds)
        if process.poll() is not None:
            assert process.returncode == 0
            return False
        children = process.children(recursive=True)
        process.kill()
    wait_for(lambda: not still_running(children))
    return True


def test_fifty_kills(project):
    generator, killed, number = random.Random(0), Counter(), 0
    Gold().write(project.gold)
    Bundle(replicate=0).write(project.runs / "first")
    assert_recovers(project)
    while killed.total() < 50:
        # Five in a row, so that a command is also killed while it clears up after the last.
        for command, pattern, longest in generator.sample(MOMENTS, 5):
            number += 1
            Bundle(replicate=number).write(project.runs / f"run-{number}")
            old_log, old_database = runs_in_log(project), scored_runs(project)
            arguments = [command] if command == "refresh" else [command, f"v{number}"]
            killed[command, pattern] += kill_at(project, arguments, pattern, generator.uniform(0, longest))
            new = sorted(path.name for path in project.runs.iterdir())
            assert runs_in_log(project) in (old_log, new) and scored_runs(project) in (old_database, new)
        assert_recovers(project)
        print(f"{killed.total()} kills in {number} trials: {dict(killed)}", flush=True)
    assert project.cli("verify", stored_releases(read_commits(project.log))[-1].name).returncode == 0


def test_a_disk_that_really_fills(tmp_path, request):
    """Runs itself again in a mount namespace of its own, where it may make a small disk."""
    if "SMALL_DISK" not in os.environ:
        mount = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=200m none "$SMALL_DISK" && exec "$@"', "sh"]
        environment = os.environ | {"SMALL_DISK": str(tmp_path)}
        if not shutil.which("unshare") or subprocess.run([*mount, "true"], env=environment).returncode:
            pytest.skip("this system lets no user mount a small disk")
        again = [sys.executable, "-m", "pytest", "-qs", "-m", "stress", request.node.nodeid]
        assert subprocess.run([*mount, *again], env=environment, cwd=ROOT).returncode == 0
        return
    project = Project(Path(os.environ["SMALL_DISK"]))
    Gold().write(project.gold)
    Bundle().write(project.runs / "a")
    assert_recovers(project)
    Bundle(replicate=2).write(project.runs / "b")
    ballast, database_kib = project.root / "ballast", (project.warehouse / "metrics.duckdb").stat().st_size // 1024
    for free_kib in (0, 20, 200, 1500, 4000, database_kib):
        ballast.unlink(missing_ok=True)
        ballast.write_bytes(bytes(shutil.disk_usage(project.root).free - free_kib * 1024))
        for arguments in (["publish", "v1"], ["refresh"])[free_kib > 20 :]:
            done = project.cli(*arguments)
            assert done.returncode == 2 and "is full. Nothing that was recorded is lost" in done.stderr, done.stderr
            assert scored_runs(project) == ["a"] and leftovers(project.warehouse) == []
    assert runs_in_log(project) == ["a", "b"]
    ballast.unlink()
    assert_recovers(project)
