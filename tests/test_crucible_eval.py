"""The protocol's figures for the example, and the bytes of metrics.json."""

import json
import os
import subprocess
import sys

import pytest

from crucible_eval import score
from tests.support.paths import EXAMPLE_GOLD, EXAMPLE_RUN, ROOT
from tests.support.project import run_cli

EXPECTED = {
    "counts": {"candidates_considered": 7, "fragments": 11, "killed": 5, "surfaced": 2},
    "groundedness": 1.0,
    "hypotheses_fully_grounded": 2,
    "novelty_gate_ok": 1.0,
    "novelty_violations": [],
    "per_gate_kills": {"G1": 1, "G2": 1, "G3": 2, "G4": 1},
    "planted_negative_kill_rate": 1.0,
    "planted_negatives_surfaced": 0,
    "precision": 1.0,
    "rediscovered": ["montelukast"],
    "rediscovery_recall": 0.5,
    "run": "alz-drug-repurposing",
    "time_slice_cutoff": "2019-12-31",
}
EXPECTED_TEXT = json.dumps(EXPECTED, indent=2) + "\n"


def test_the_example_gives_the_protocols_figures():
    result = score(EXAMPLE_RUN, EXAMPLE_GOLD)
    assert result == EXPECTED
    assert (result.status, result.exit_code, result.violations, result.findings) == ("accepted", 0, [], [])


@pytest.mark.parametrize("env", [{"PYTHONHASHSEED": "1"}, {"PYTHONHASHSEED": "2", "TZ": "Asia/Tokyo", "LC_ALL": "C"}])
def test_metrics_json_is_byte_stable(tmp_path, env):
    done = run_cli("score", "--run", EXAMPLE_RUN, "--gold", EXAMPLE_GOLD, "--out", "m.json", cwd=tmp_path, env=env)
    assert (done.returncode, done.stdout) == (0, EXPECTED_TEXT)
    assert (tmp_path / "m.json").read_bytes() == EXPECTED_TEXT.encode()


def test_score_py_takes_the_same_flags(tmp_path):
    flags = ["--run", EXAMPLE_RUN, "--gold", EXAMPLE_GOLD, "--out", tmp_path / "m.json"]
    subprocess.run([sys.executable, ROOT / "score.py", *flags], check=True, capture_output=True)
    assert (tmp_path / "m.json").read_text() == EXPECTED_TEXT


def test_score_py_says_how_to_install_the_package():
    bare = subprocess.run([sys.executable, "-S", ROOT / "score.py"], capture_output=True, text=True, env=os.environ)
    assert bare.returncode == 2
    assert "pip install" in bare.stderr and "Traceback" not in bare.stderr


def test_crucibles_own_bundle_gives_its_own_scorers_bytes(shared_data, tmp_path):
    source = shared_data / "crucible"
    flags = ["--run", source / "runs" / "alz-drug-repurposing", "--gold", source / "gold"]
    assert run_cli("score", *flags, "--out", tmp_path / "metrics.json", "--provenance").returncode == 0
    assert (tmp_path / "metrics.json").read_bytes() == (source / "metrics.json").read_bytes()
    ours, theirs = (json.loads((folder / "score.provenance.json").read_bytes()) for folder in (tmp_path, source))
    assert ours.keys() == theirs.keys()
    assert (ours["inputs"], ours["outputs"]) == (theirs["inputs"], theirs["outputs"])


def test_rephetio_gives_its_known_figures(shared_data, project):
    project.ingest(shared_data / "rephetio-bundle")
    assert project.marts().tuples(
        "select rediscovery_recall, precision, planted_negatives_surfaced, surfaced_count, disease, status"
        " from run_metrics"
    ) == [(0.495192, 0.686667, 47, 3301, "multiple", "comparator")]
