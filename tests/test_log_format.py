"""A log that a released version wrote must open, whole, for ever. Never rewrite the fixture: add another."""

import json
import shutil

import pytest

from ingest.hashing import sha256_of
from tests.support.paths import ROOT


@pytest.fixture
def old(project):
    shutil.copytree(ROOT / "tests" / "fixtures" / "log-format-1", project.log)
    project.runs.mkdir()
    return project


def test_format_1_gives_its_figures_and_its_release_verifies(old):
    assert old.cli("refresh").returncode == 0
    assert old.sql("select run_name, status, rediscovery_recall, precision from run_metrics") == [
        {"run_name": "good", "status": "accepted", "rediscovery_recall": 0.5, "precision": 1.0},
        {"run_name": "list", "status": "comparator", "rediscovery_recall": 0.5, "precision": 0.5},
    ]
    assert old.sql("select ve_rate, fp_rate, verified_evidence_rate from cell_metrics where config = 'full'") == [
        {"ve_rate": 0.0, "fp_rate": 0.5, "verified_evidence_rate": 0.0}
    ]
    assert old.sql("select run_name from run_history where status = 'withdrawn'") == [{"run_name": "leaky"}]
    done = old.cli("verify", "v1")
    assert done.returncode == 0, done.stdout
    explained = json.loads(old.cli("explain", "--release", "v1", "good", "precision", "--format", "json").stdout)
    assert "montelukast" in explained["evidence"][0]["text"]


@pytest.mark.parametrize("command", ["refresh", "verify", "gate"])
def test_a_newer_format_is_refused(old, command):
    manifest = max(old.log.glob("*/manifest.json"))
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"format_version": 2}))
    manifest.parent.with_suffix(".sha256").write_text(f"{sha256_of(manifest.read_bytes())}\n")
    done = old.cli(command)
    assert done.returncode == 2 and "written by a newer crucible-eval: upgrade" in done.stderr
