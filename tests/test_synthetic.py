"""The generator: its bytes, its sizes and its true rates."""

import json
from dataclasses import replace

import pytest

from crucible_eval.synthetic import example
from crucible_eval.synthetic.design import Design, GateSkill, benchmark_design
from crucible_eval.synthetic.files import study_files, write_study
from crucible_eval.synthetic.simulation import draw_runs
from ingest.parsing.keywords import GATES
from tests.support.paths import ROOT


def test_the_generator_reproduces_the_committed_example():
    committed = {
        path.relative_to(ROOT).as_posix(): path.read_bytes()
        for folder in ("runs", "gold")
        for path in (ROOT / folder / example.DESIGN.study).rglob("*")
        if path.is_file()
    }
    generated = dict(study_files(example.DESIGN, example.ATTACHMENTS))
    differing = [name for name in sorted(committed | generated) if committed.get(name) != generated.get(name)]
    assert differing == [], "run: python -m crucible_eval.synthetic.example"


def test_another_seed_gives_other_runs_on_the_same_gold():
    first, second = (dict(study_files(Design(seed=seed, replicate_count=1))) for seed in (1, 2))
    assert all(first[name] == second[name] for name in first if name.startswith("gold/"))
    assert all(first[name] != second[name] for name in first if name.endswith("hypotheses.json"))


def test_the_true_rates_are_what_many_replicates_come_to():
    design = Design(replicate_count=300, positive_prune_rate=0.1, gates=dict.fromkeys(GATES, GateSkill(0.7, 0.08)))
    kinds = {arm: [] for arm in design.arms}
    for run in draw_runs(design):
        kinds[run.arm] += [candidate.kind for candidate in run.hypotheses.values()]
    for arm, surfaced in kinds.items():
        hits, labelled = surfaced.count("positive"), len(surfaced) - surfaced.count("unlabelled")
        assert hits / (300 * design.positive_count) == pytest.approx(design.true_recall(arm), abs=0.006)
        assert hits / labelled == pytest.approx(design.true_precision(arm), abs=0.012)


def test_benchmark_bundles_have_the_workloads_size_and_are_accepted(project):
    design = benchmark_design(1)
    assert design.disease_count * (design.positive_count + 4 * design.negatives_per_gate) == 2000
    assert write_study(replace(design, disease_count=3), project.root) == 3
    for folder in project.runs.glob("*/*/*"):
        assert 235_000 < sum(path.stat().st_size for path in folder.iterdir()) < 265_000
    rows = project.marts("run_metrics").tuples(
        "select fragment_count, killed_count, surfaced_count, status from run_metrics"
    )
    assert rows == [(500, 100, 20, "accepted")] * 3


def test_generate_prints_the_true_rates_and_overwrites_nothing(project):
    flags = ["generate", ".", "--replicates", 1, "--stray-kill-rate", 0, "--format", "json"]
    rows = json.loads(project.cli(*flags).stdout)
    assert rows[1] == {"config": "raw", "true_recall": 0.45, "true_precision": round(50 / 98, 6)}
    assert len(list(project.runs.glob("*/*"))) == 7
    again = project.cli(*flags)
    assert again.returncode == 2 and "Nothing was written" in again.stderr
    assert project.cli("generate", ".", "--study", "a/b").returncode == 2
