"""Hundreds of seeded studies through ingest and the SQL: how often the statistics are wrong."""

import json
from dataclasses import replace

import pytest

from crucible_eval.synthetic.design import Design, GateSkill
from crucible_eval.synthetic.files import bundle_files, gold_files
from crucible_eval.synthetic.simulation import draw_runs
from tests.support.cases import write_texts

pytestmark = pytest.mark.stress

STUDY_COUNT = 600
# 2.5% of 600 is 15, with a standard deviation of 3.8.
MOST_FALSE_CLAIMS = 22
BASE = Design(positive_count=40, negatives_per_gate=12, unlabelled_count=0, positive_prune_rate=0, other_prune_rate=0)


def simulate(project, design, study_count):
    """Each seed is a version, so an ablation of its own, and all share one gold set."""
    write_texts(project.gold, gold_files(design))
    for seed in range(study_count):
        for run in draw_runs(replace(design, seed=seed)):
            files = bundle_files(run)
            files["cell.json"] = json.dumps(json.loads(files["cell.json"]) | {"version": str(seed)})
            write_texts(project.runs / str(seed) / run.name, files)
    return project.marts("ship_conditions")


def conditions(marts, measure, comparator):
    return marts.rows("select * from ship_conditions where measure = ? and comparator = ?", measure, comparator)


@pytest.mark.parametrize("replicate_count", [1, 3])
def test_a_gate_that_kills_at_random_is_seldom_found_to_earn_its_place(project, replicate_count):
    design = replace(BASE, arms=("full", "no-G4"), replicate_count=replicate_count).with_gate("G4", GateSkill(0.3, 0.3))
    assert design.true_precision("full") == pytest.approx(design.true_precision("no-G4"))
    rows = conditions(simulate(project, design, STUDY_COUNT), "precision", "no-G4")
    assert len(rows) == STUDY_COUNT and {row["open_because"] for row in rows} <= {None, "too_few_pairs"}
    holding = sum(row["status"] == "holds" for row in rows)
    passing = sum(row["passes_protocol_gate"] for row in rows)
    print(f"{replicate_count} replicate(s): holds in {holding}, passes the protocol's gate in {passing}")
    assert holding <= MOST_FALSE_CLAIMS
    # Such a gate does lower the count of leaks, which is all that the protocol's own rule asks.
    assert passing > 0.8 * STUDY_COUNT


def test_the_intervals_cover_the_true_differences(project):
    design = replace(BASE, arms=("full", "raw"), replicate_count=2).with_gate("G4", GateSkill(0.7, 0.15))
    marts = simulate(project, design, 300)
    for measure, true_rate in [("recall", design.true_recall), ("precision", design.true_precision)]:
        truth = true_rate("full") - true_rate("raw")
        covered = sum(row["low"] <= truth <= row["high"] for row in conditions(marts, measure, "raw"))
        print(f"{measure}: covered in {covered} of 300")
        assert covered >= 0.92 * 300
