"""Overwriting, relabelling, copying, moving and reverting neither double-count nor hide a rejection."""

import json
import shutil

import pytest

from ingest import versioning
from ingest.log.commits import read_commits
from ingest.readers import context
from tests.support.bundles import Bundle, Gold
from tests.support.project import Marts, Project

MODELS = ("run_metrics", "run_history", "gold_history", "past_violations", "findings")
HISTORY = "select version_number, status, was_rejected from run_history where run_name = ? order by from_commit"
LATE_SOURCE = {"sources": [{"corpus": "x", "snapshot_date": "2024-01-01"}]}


def with_provenance(provenance, **cell):
    bundle = Bundle(**cell)
    bundle.provenance = provenance
    return bundle


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    """Each folder lives through its own changes, in one warehouse."""
    project = Project(tmp_path_factory.mktemp("versions"))
    Gold().write(project.gold)
    stories = {
        "overwritten": [Bundle(replicate=1).leak(), Bundle(replicate=1)],
        "relabelled": [Bundle(replicate=2).leak(), Bundle(replicate=2, config="raw").leak()],
        "reverted": [Bundle(replicate=3), Bundle(replicate=3).leak(), Bundle(replicate=3)],
        "broken again": [Bundle(replicate=4).leak(), Bundle(replicate=4), Bundle(replicate=4).leak()],
        "copied": [Bundle(replicate=5).leak()],
        "moved": [Bundle(replicate=6).leak()],
        "deleted": [Bundle(replicate=7).leak()],
        "completed": [Bundle(replicate=8), with_provenance(LATE_SOURCE, replicate=8)],
        "whitewashed": [with_provenance(LATE_SOURCE, replicate=9), Bundle(replicate=9)],
        "stripped": [with_provenance(LATE_SOURCE, replicate=10)],
    }
    for step in range(3):
        for name, versions in stories.items():
            if step < len(versions):
                versions[step].write(project.runs / name)
        if step == 1:
            shutil.copytree(project.runs / "copied", project.runs / "a copy")
            (project.runs / "moved").rename(project.runs / "elsewhere")
            shutil.rmtree(project.runs / "deleted")
            Bundle(replicate=10).write(project.runs / "a copy without provenance")
        project.ingest()
    return Marts(project.log)


@pytest.mark.parametrize(
    ("name", "history"),
    [
        ("overwritten", [(1, "superseded", True), (2, "accepted", False)]),
        ("relabelled", [(1, "superseded", True), (2, "comparator", False)]),
        ("reverted", [(1, "superseded", False), (2, "superseded", True), (3, "accepted", False)]),
        ("broken again", [(1, "superseded", True), (2, "superseded", False), (3, "rejected", True)]),
        ("copied", [(1, "rejected", True)]),
        ("a copy", []),
        ("moved", []),
        ("elsewhere", [(1, "rejected", True)]),
        ("deleted", [(1, "rejected", True)]),
        ("completed", [(1, "rejected", True)]),
        ("whitewashed", [(1, "superseded", True), (2, "accepted", False)]),
        ("stripped", [(1, "rejected", True)]),
        ("a copy without provenance", []),
    ],
)
def test_a_folders_history(changed, name, history):
    assert changed.tuples(HISTORY, name) == history


def test_each_run_counts_once(changed):
    assert sorted(map(int, changed.column("select replicate from run_metrics"))) == list(range(1, 11))
    assert changed.column("select sum(run_count) from cell_metrics") == [10]


def test_an_overwritten_rejection_keeps_its_rows(changed):
    rows = changed.tuples("select gate, drug from past_violations where run_name = 'overwritten'")
    assert rows == [("planted_negatives", "rosiglitazone")]


def test_changed_gold_rescores_without_reading_a_bundle_again(project, monkeypatch):
    Bundle().write(project.runs / "run")
    Gold().write(project.gold)
    project.ingest()
    monkeypatch.setattr(versioning, "read_run", lambda *_: pytest.fail("the bundle was parsed again"))

    Gold().negative("baricitinib").write(project.gold)
    figures = "select gold_version, status, precision from run_metrics"
    assert project.marts(*MODELS).tuples(figures) == [(2, "rejected", 0.5)]

    Gold().write(project.gold)
    reverted = project.marts(*MODELS)
    assert reverted.tuples(figures) == [(3, "accepted", 1.0)]
    assert reverted.tuples("select was_rejected, rejecting_earlier_gold from run_history") == [(True, "gold version 2")]
    assert reverted.column("select topic from findings") == ["rejected_by_earlier_gold"]


def test_another_folder_takes_a_gold_sets_name_only_when_told_to(project):
    Bundle().write(project.runs / "run")
    Gold("ad").write(project.gold / "first")
    project.ingest()
    shutil.copytree(project.gold / "first", project.gold / "its copy")
    assert project.ingest().event_count == 0

    second = Gold("ad").positive("baricitinib").write(project.root / "second")
    (taken,) = project.ingest(second).inputs
    assert "--replace-gold" in str(taken.error)
    figures = "select gold_set, gold_version, rediscovery_recall from run_metrics"
    assert Marts(project.log, MODELS).tuples(figures) == [("ad", 1, 0.5)]
    project.ingest(second, replace_gold=True)
    assert Marts(project.log, MODELS).tuples(figures) == [("ad", 2, 0.666667)]


def test_flags_are_remembered_and_cell_json_outranks_them(project):
    Bundle().write(project.runs / "silent")
    Bundle(study="its own").write(project.runs / "declared")
    project.ingest(study="pilot", config="No_g3")
    assert project.ingest().event_count == 0
    assert project.marts("run_metrics").tuples("select run_name, study, config from run_metrics") == [
        ("declared", "its own", "no-G3"),
        ("silent", "pilot", "no-G3"),
    ]


def test_moving_the_whole_project_adds_nothing(tmp_path):
    project = Project(tmp_path / "before")
    Bundle().write(project.runs / "run")
    Gold().write(project.gold)
    project.ingest()
    assert Project(project.root.rename(tmp_path / "after [1]")).ingest().event_count == 0


def test_a_mended_reader_reads_the_stored_bytes_again(project, monkeypatch):
    Bundle().write(project.runs / "run")
    Gold().write(project.gold)
    with monkeypatch.context() as faulty:
        faulty.setattr("ingest.readers.candidates.gate_name", lambda _: "G9")
        project.ingest()
    shutil.rmtree(project.runs)
    monkeypatch.setattr(context, "READER_VERSION", context.READER_VERSION + 1)
    marts = project.marts("gate_kills", "run_history")
    assert dict(marts.tuples("select gate, kill_count from gate_kills")) == {"G1": 1, "G2": 1, "G3": 2, "G4": 1}
    assert marts.tuples(HISTORY, "run") == [(1, "accepted", False)]


def test_a_refused_bundle_stays_out_until_it_is_mended(project):
    Gold().write(project.gold)
    Bundle().write(project.runs / "good")
    for name in ("mended", "removed"):
        kill_log = Bundle(replicate=name).write(project.runs / name) / "kill-log.jsonl"
        kill_log.write_bytes(kill_log.read_bytes()[:-30])
    marts = project.marts(*MODELS)
    assert marts.column("select run_name from run_metrics") == ["good"]
    assert marts.tuples("select run_name, file, line, is_open from refused_inputs") == [
        ("mended", "kill-log.jsonl", 5, True),
        ("removed", "kill-log.jsonl", 5, True),
    ]
    again = project.ingest()
    assert (again.event_count, sum(taken.outcome == "refused" for taken in again.inputs)) == (0, 2)

    Bundle(replicate="mended").write(project.runs / "mended")
    shutil.rmtree(project.runs / "removed")
    (project.runs / "good" / "cell.json").write_text(json.dumps({"cutoff": "03/04/2019"}))
    marts = project.marts(*MODELS)
    assert marts.column("select run_name from run_metrics") == ["good", "mended"]
    assert marts.tuples("select run_name, outcome from refused_inputs order by 1") == [
        ("good", "open"),
        ("mended", "mended"),
        ("removed", "removed"),
    ]
    assert marts.tuples("select run_name, topic from findings") == [("good", "newer_files_refused")]


def test_earlier_commits_never_change(project):
    Gold().write(project.gold)
    Bundle().write(project.runs / "run")
    project.ingest()
    before = {path: path.read_bytes() for path in project.log.rglob("*") if path.is_file()}
    Bundle().leak().write(project.runs / "run")
    project.ingest()
    assert {path: path.read_bytes() for path in before} == before
    first, second = read_commits(project.log)
    assert second.manifest.previous_sha256 == first.sha256
