"""A crash or a full disk at each write step of `publish` leaves the whole release or none of it."""

from contextlib import suppress

import pytest

from crucible_eval.refreshing import ingest, restore_release_folders
from crucible_eval.releases.publishing import publish
from crucible_eval.releases.stored import stored_releases
from crucible_eval.releases.verifying import check_log
from crucible_eval.warehouse import Warehouse
from ingest.durable import no_progress
from ingest.errors import CrucibleError
from ingest.log.commits import read_commits
from tests.support.bundles import Bundle, Gold
from tests.support.faults import copy_beside, crash_states, every_one, full_disk_at, leftovers, one_of_each_kind
from tests.support.project import Project


def folder_of(root):
    folder = root / "releases" / "v1"
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def crashed(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("publish"))
    Gold().write(project.gold)
    Bundle().write(project.runs / "a")
    project.ingest()
    trial = copy_beside(project.warehouse, "trial")
    states = crash_states(trial, lambda: publish(Warehouse(trial), "v1"))
    assert "release.json" in folder_of(trial)
    return project, states, folder_of(trial)


def recover(root, whole, step):
    """Says whether the release was in the log, and whether its folder was there."""
    warehouse = Warehouse(root)
    is_recorded, found = bool(stored_releases(read_commits(warehouse.log))), folder_of(root)
    assert check_log(warehouse) == [], step
    assert not found or (is_recorded and found == whole), step
    # A refresh, but for its build.
    ingest(warehouse, [])
    restore_release_folders(warehouse, no_progress)
    assert folder_of(root) == (whole if is_recorded else {}), step
    assert leftovers(root) == [], step
    return is_recorded, bool(found)


@pytest.mark.parametrize("choose", [one_of_each_kind, pytest.param(every_one, marks=pytest.mark.stress)])
def test_crash_at_each_step(crashed, choose):
    _, states, whole = crashed
    chosen = [states[number] for number in choose([step for step, _ in states])]
    outcomes = [recover(root, whole, step) for step, root in chosen]
    assert list(dict.fromkeys(outcomes)) == [(False, False), (True, False), (True, True)]
    last_unrecorded = chosen[outcomes.index((True, False)) - 1][1]
    publish(Warehouse(last_unrecorded), "v1")
    assert folder_of(last_unrecorded) == whole


@pytest.mark.stress
def test_full_disk_at_each_kind_of_step(crashed):
    project, states, whole = crashed
    steps, outcomes = [step for step, _ in states[:-1]], set()
    for number in one_of_each_kind(steps):
        root = copy_beside(project.warehouse, f"full-{number}")
        with full_disk_at(root, number), suppress(CrucibleError):
            publish(Warehouse(root), "v1")
        outcomes.add(recover(root, whole, steps[number]))
    assert outcomes == {(False, False), (True, False), (True, True)}
