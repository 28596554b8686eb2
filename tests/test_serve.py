"""`serve` with the real daemon, code server and web server."""

import socket
import threading
from contextlib import contextmanager, suppress

import psutil
import pytest
import yaml

from ingest.log.commits import read_commits
from tests.support.bundles import Bundle, Gold
from tests.support.faults import leftovers
from tests.support.server import serving, still_running, wait_for


@contextmanager
def copying_slowly(bundle, folder):
    """The fragments that the hypotheses cite come last, so any earlier reading would be valid, and be rejected."""
    cited, bundle.fragments = bundle.fragments, []
    bundle.write(folder)
    finished = threading.Event()

    def copy():
        while not finished.wait(0.2):
            bundle.fragments.append(cited[0] | {"id": f"uncited-{len(bundle.fragments)}"})
            bundle.write(folder)
        bundle.fragments += cited
        bundle.write(folder)

    thread = threading.Thread(target=copy)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


def history(project):
    return [tuple(row.values()) for row in project.sql("select run_name, status from run_history order by run_name")]


def test_slow_copy_is_scored_once_and_a_leak_turns_its_check_red(project):
    project.runs.mkdir()
    with serving(project, settle_seconds=4) as server:
        with copying_slowly(Bundle(), project.runs / "slow"):
            wait_for(lambda: sum("still being written" in reason for reason in server.skip_reasons()) >= 2, 1)
            Gold().write(project.gold)
            Bundle().leak().write(project.runs / "leaky")
        server.wait_for_words("hard_gate_planted_negatives failed: leaky\n")
        assert server.red_gates() == {"hard_gate_planted_negatives": "leaky"}
        assert server.run_statuses() == ["SUCCESS"]
        assert history(project) == [("leaky", "rejected"), ("slow", "accepted")]

        processes = server.descendants()
        sockets = [it for process in still_running(processes) for it in process.net_connections()]
        assert {it.laddr for it in sockets if it.status == psutil.CONN_LISTEN} == {("127.0.0.1", server.port)}
        second = project.cli("serve", "--port", "0")
        assert second.returncode == 2 and "another `serve` is already running" in second.stderr
        assert server.interrupt() == 0
    wait_for(lambda: not still_running(processes))
    settings = yaml.safe_load((project.warehouse / "dagster" / "dagster.yaml").read_text())
    assert settings["telemetry"] == {"enabled": False}


def test_what_cannot_be_served_is_told_at_once(project):
    assert "there is no runs/ or gold/ folder" in project.cli("serve").stderr
    assert "absent: no such folder" in project.cli("serve", "absent").stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = project.cli("serve", ".", "--port", taken.getsockname()[1])
    assert done.returncode == 2 and "is in use" in done.stderr
    assert not project.warehouse.exists()


@pytest.mark.stress
def test_200_bundles_take_two_builds_at_most_and_a_withdrawal_clears_the_gate(project):
    project.runs.mkdir()
    with serving(project, settle_seconds=4) as server:
        Gold().write(project.gold)
        Bundle().leak().write(project.runs / "leaky")
        for number in range(199):
            Bundle(replicate=number).write(project.runs / f"run-{number}")
        server.wait_for_words("failed: leaky")
        wait_for(lambda: server.skip_reasons()[0].startswith("Nothing is new among 201"), 1)
        assert server.run_statuses() in (["SUCCESS"], ["SUCCESS"] * 2)
        assert [status for _, status in history(project)] == ["rejected"] + ["accepted"] * 199
        print("builds:", len(server.run_statuses()))

        assert project.cli("withdraw", "leaky", "--reason", "a trial").returncode == 0
        server.wait_for_words(r"the log, the SQL or the database changed\): done")
        assert server.red_gates() == {}


@pytest.mark.stress
def test_a_killed_run_is_retried_and_a_killed_server_starts_again(project):
    def dbt_process():
        with suppress(psutil.NoSuchProcess):
            return next((it for it in server.descendants() if "crucible_eval.dbt.worker" in it.cmdline()), None)

    Gold().write(project.gold)
    Bundle().write(project.runs / "a")
    with serving(project, settle_seconds=1) as server:
        wait_for(dbt_process).parent().kill()
        server.wait_for_words(r"\(retry 1\): done")
        assert server.run_statuses() == ["FAILURE", "SUCCESS"]

        Bundle(replicate=2).write(project.runs / "b")
        wait_for(dbt_process)
        processes = server.descendants()
        server.process.kill()
        wait_for(lambda: not still_running(processes))
    assert history(project) == [("a", "accepted")]
    with serving(project, settle_seconds=1) as server:
        server.wait_for_words(r"\): done")
    assert history(project) == [("a", "accepted"), ("b", "accepted")]
    assert len(read_commits(project.log)) == 2 and leftovers(project.warehouse) == []
