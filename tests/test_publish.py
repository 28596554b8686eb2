import csv
import json

import pytest

from crucible_eval.releases import contents, folders
from crucible_eval.releases.publishing import publish
from crucible_eval.releases.stored import stored_releases
from crucible_eval.releases.verifying import check_log
from crucible_eval.warehouse import Warehouse
from ingest.errors import CrucibleError
from ingest.log.commits import read_commits
from ingest.log.writer import writing
from tests.support.bundles import Bundle, Gold
from tests.support.faults import copy_beside, crash_states, full_disk_at, leftovers
from tests.support.lineage import withdraw_in
from tests.support.project import Project


@pytest.fixture(scope="module")
def troubled(tmp_path_factory):
    """The study `good` may be published. Each of the others has one reason why not."""
    project = Project(tmp_path_factory.mktemp("publish"))
    Gold().write(project.gold)
    Bundle(study="good").surface("=cmd()").write(project.runs / "good")
    Bundle(study="good", replicate=2).leak().write(project.runs / "mistake")
    Bundle(study="leak").leak().write(project.runs / "leak")
    Bundle(study="hidden").leak().write(project.runs / "hidden")
    Bundle(study="bare", gold="absent").write(project.runs / "bare")
    tampered = Bundle(study="tampered")
    tampered.provenance = {"outputs": {"hypotheses.json": {"sha256": "0" * 64}}}
    tampered.write(project.runs / "tampered")
    (Bundle().write(project.runs / "broken") / "hypotheses.json").write_text("{")
    project.ingest()
    Bundle(study="hidden").write(project.runs / "hidden")
    project.ingest()
    withdraw_in(project, "mistake", "wrong prompt")
    return project


@pytest.fixture
def warehouse(troubled, tmp_path):
    return Warehouse(copy_beside(troubled.warehouse, tmp_path.name))


def files_of(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_each_failure_blocks_and_is_named(warehouse):
    length = len(read_commits(warehouse.log))
    refused = publish(warehouse, "v1")
    assert [(row["run_name"], row["reason"]) for row in refused.failures] == [
        ("bare", "no_gold"),
        ("hidden", "overwritten_rejection"),
        ("leak", "hard_gate"),
        ("tampered", "hash_mismatch"),
        (None, "dbt_test"),
    ]
    assert "planted_negatives" in refused.failures[2]["message"]
    assert (refused.record, len(read_commits(warehouse.log))) == (None, length)
    assert not folders.releases_folder(warehouse).exists()


def test_a_failing_release_is_plainly_marked(warehouse):
    done = publish(warehouse, "negative result", "leak", with_failures=True)
    record = json.loads((done.folder / "release.json").read_bytes())
    assert (record["status"], record["hard_gates"]["hard_gate_planted_negatives"]) == ("failing", "fail")
    assert "leak (version 1): hard_gate: fails planted_negatives" in (done.folder / "FAILING.txt").read_text()


def test_a_study_is_published_alone_and_to_the_same_bytes(warehouse):
    twin = Warehouse(copy_beside(warehouse.root, "twin"))
    done = publish(warehouse, "v1", "good")
    assert files_of(done.folder) == files_of(publish(twin, "v1", "good").folder)
    assert (done.record.status, done.record.run_count) == ("passing", 1)
    assert [(row["run_name"], row["reason"]) for row in done.record.withdrawn] == [("mistake", "wrong prompt")]
    assert [row["name"] for row in done.record.refused] == ["broken"]
    numbers = list(csv.DictReader((done.folder / "numbers.csv").read_text().splitlines()))
    assert {row["study"] for row in numbers} - {""} == {"good"}
    recalls = {row["mart"]: row["value"] for row in numbers if row["metric"] == "rediscovery_recall" and row["value"]}
    assert recalls == {"run_metrics": "0.5", "cell_metrics": "0.5", "ablation_arms": "0.5"}
    assert ",'=cmd()," in (done.folder / "marts" / "metric_evidence.csv").read_text()
    with pytest.raises(CrucibleError, match="used once"):
        publish(warehouse, " v1 ", "good")


@pytest.mark.parametrize("name", ["", "NOW", "a\nb", "x" * 201])
def test_unusable_names_are_refused(warehouse, name):
    with pytest.raises(CrucibleError, match="name"):
        publish(warehouse, name)


@pytest.mark.parametrize("name", ["../../up", "a/b", "..", "con", ".hidden", "née 1"])
def test_any_name_gets_a_plain_folder(name):
    folder = folders.folder_name(name, [])
    assert folder != name and folder.isascii() and folder.replace("-", "").isalnum()


def recovered_releases(root, step):
    """As the next refresh recovers: it takes the log's lock, and writes missing folders."""
    assert check_log(Warehouse(root)) == [], step
    with writing(root / "log"):
        folders.restore_missing_folders(Warehouse(root))
    names = [release.name for release in stored_releases(read_commits(root / "log"))]
    assert (check_log(Warehouse(root)), leftovers(root)) == ([], []), step
    assert [path.name for path in root.glob("releases/*")] == names, step
    return names


@pytest.fixture(scope="module")
def crashes(troubled):
    trial = copy_beside(troubled.warehouse, "trial")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(contents, "_documents", two_documents)
        return crash_states(trial, lambda: publish(Warehouse(trial), "v1", "good"))


def two_documents(draft):
    """A hundred files would be a hundred steps of one kind."""
    return {"plan.json": b"{}", "marts/run_metrics.csv": b"x"}


def test_a_crash_at_each_step_leaves_no_release_or_a_whole_one(crashes):
    found = [recovered_releases(root, step) for step, root in crashes]
    assert found == sorted(found) and (found[0], found[-1]) == ([], ["v1"])


def ends(steps):
    return [next(number for number, step in enumerate(steps) if word in step) for word in ("manifest", "plan.json")]


@pytest.mark.parametrize("choose", [ends, pytest.param(lambda steps: range(len(steps)), marks=pytest.mark.stress)])
def test_a_full_disk_is_named_and_loses_nothing(troubled, crashes, monkeypatch, tmp_path, choose):
    monkeypatch.setattr(contents, "_documents", two_documents)
    steps, outcomes = [step for step, _ in crashes[:-1]], set()
    for number in choose(steps):
        root, message = copy_beside(troubled.warehouse, f"{tmp_path.name}-{number}"), None
        with full_disk_at(root, number):
            try:
                publish(Warehouse(root), "v1", "good")
            except CrucibleError as error:
                message = str(error)
        names = recovered_releases(root, steps[number])
        assert "is full" in message or "No space" in message if message else names, steps[number]
        outcomes.add((bool(message), bool(names)))
    assert {(True, False), (True, True)} <= outcomes
