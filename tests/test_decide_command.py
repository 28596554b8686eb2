"""`decide` as a user runs it: on the example, through dbt."""

import csv
import io
import json

import pytest

from tests.support.cases import write_texts
from tests.support.project import Project, run_cli


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("example"))
    assert run_cli("init", project.root).returncode == 0
    sizes = ["--replicates", 1, "--positives", 60, "--stray-kill-rate", 0.07]
    assert project.cli("generate", "more", "--study", "harsh", *sizes).returncode == 0
    write_texts(project.root / "more" / "broken", {"hypotheses.json": "{"})
    project.ingest(project.root / "more")
    assert project.cli("refresh").returncode == 0
    return project


def commit_count(project):
    return len([path for path in project.log.iterdir() if path.is_dir()])


def test_the_example_study_ships(example):
    done = example.cli("decide", "example-study")
    assert done.returncode == 0
    assert done.stdout.splitlines()[-3:] == [
        "Study example-study (synthetic), recall margin 0.1",
        "Protocol gate, on point estimates: passed",
        "Verdict: SHIP (all eight conditions hold, and no hard gate is broken)",
    ]


def test_json_and_csv_carry_the_same_conditions(example):
    decision = json.loads(example.cli("decide", "example-study", "--format", "json").stdout)
    assert (decision["verdict"], decision["protocol_gate_passed"], len(decision["runs"])) == ("ship", True, 14)
    rows = list(csv.DictReader(io.StringIO(example.cli("decide", "example-study", "--format", "csv").stdout)))
    assert len(rows) == 8 and [float(row["low"]) for row in rows] == [row["low"] for row in decision["conditions"]]


def test_the_reference_run_alone_is_not_enough_evidence(example):
    done = example.cli("decide", "default")
    assert done.returncode == 3
    for advice in ("run raw on Alzheimer disease", "expected_gate G1", "these are no measurements"):
        assert advice in done.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["exmaple-study", "--margin", "0.2"], "The studies are: default, example-study"),
        (["example-study", "--margin", "10"], "such as 0.05 for five points"),
        (["example-study", "--margin", "-0.1"], "at least 0"),
        (["example-study", "--margin", "nan"], "at least 0"),
    ],
)
def test_a_slip_is_refused_and_records_nothing(example, arguments, cause):
    before = commit_count(example)
    done = example.cli("decide", *arguments)
    assert (done.returncode, done.stdout, commit_count(example)) == (2, "", before) and cause in done.stderr


def test_a_refused_input_is_mentioned(example):
    assert "more/broken" in example.cli("decide", "example-study").stderr


def test_a_margin_is_recorded_once_and_then_holds(example):
    assert example.cli("decide", "harsh").returncode == 3
    before = commit_count(example)
    done = example.cli("decide", "harsh", "--margin", "0.001", "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["verdict"]) == (1, "do_not_ship")
    for flags in ([], ["--margin", "0.001"]):
        again = example.cli("decide", "harsh", *flags)
        assert (again.returncode, commit_count(example)) == (1, before + 1)
        assert "changed from 0.1 to 0.001" in again.stdout
