"""Which runs are replicates of each other, and what they add up to."""

import pytest

from tests.support.bundles import Bundle, Gold
from tests.support.project import Project

VARIANTS = {
    "study": {"study": "other"},
    "config": {"config": "no-G1"},
    "version": {"version": "2"},
    "model": {"model": "other"},
    "cutoff": {"cutoff": "2020-01-31"},
    "synthetic": {"synthetic": True},
    "comparator": {"comparator": True},
    "shifted-a": {"version": "a", "model": "bc"},
    "shifted-b": {"version": "ab", "model": "c"},
}


@pytest.fixture(scope="module")
def marts(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("cells"))
    Gold().write(project.gold)
    Bundle(replicate=1).write(project.runs / "first")
    Bundle(replicate=2, disease="ALZHEIMER'S DISEASE").leak().surface("sildenafil").write(project.runs / "leaky")
    for name, cell in VARIANTS.items():
        Bundle(**cell).write(project.runs / name)
    for number in range(5):
        Bundle(study="repeated", replicate=number).write(project.runs / f"repeated-{number}")
    for name, disease in {"gout": "gout", "gout-again": "Gout", "acne": "acne"}.items():
        Bundle(disease=disease, replicate=name).write(project.runs / name)
    return project.marts("cell_metrics")


def cell_of(marts, run):
    (row,) = marts.rows(
        "select cell_metrics.* from cell_metrics join cell_runs using (cell_id) where run_name = ?", run
    )
    return row


@pytest.mark.parametrize("run", VARIANTS)
def test_a_run_that_differs_in_any_part_of_the_cell_is_no_replicate(marts, run):
    assert cell_of(marts, run)["run_count"] == 1


def test_a_rejected_run_stays_in_its_cells_figures(marts):
    cell = cell_of(marts, "first")
    assert (cell["run_count"], cell["rejected_run_count"], cell["planted_negatives_surfaced"]) == (2, 1, 1)
    assert (cell["rediscovery_recall"], cell["precision"], cell["planted_negative_kill_rate"]) == (0.75, 0.75, 0.833333)
    assert (cell["precision_if_unlabelled_false"], cell["precision_if_unlabelled_true"]) == (0.5, 0.833333)
    # Wilson's interval of 1.5 in 2, not of 3 in 4.
    assert (cell["rediscovery_recall_low"], cell["rediscovery_recall_high"]) == pytest.approx(
        (0.1979, 0.9733), abs=1e-4
    )


def test_repeating_a_run_does_not_narrow_an_interval(marts):
    cell, (run,) = cell_of(marts, "repeated-0"), marts.rows("select * from run_metrics where run_name = 'repeated-0'")
    limits = [name for name in run if name.endswith(("_low", "_high"))]
    assert cell["run_count"] == 5 and len(limits) >= 12
    assert [cell[name] for name in limits] == [run[name] for name in limits]


def test_runs_without_gold_share_a_cell_by_name_and_have_no_rates(marts):
    cell = cell_of(marts, "gout")
    assert (cell["run_count"], cell_of(marts, "acne")["run_count"]) == (2, 1)
    assert (cell["gold_set"], cell["precision"], cell["planted_negatives_surfaced"]) == (None, None, None)
