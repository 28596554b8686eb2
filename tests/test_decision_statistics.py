"""The SQL's intervals against published and derived vectors, each written out as bundles and gold."""

import math
import statistics
from dataclasses import replace

import pytest

from crucible_eval.dbt.compiled import create_models
from crucible_eval.synthetic.design import Design, GateSkill
from crucible_eval.synthetic.files import write_study
from crucible_eval.synthetic.simulation import draw_diseases, draw_runs
from tests.support.project import Marts, Project, compiled
from tests.support.studies import Study, Z, tango_limits

# Newcombe 1998.
WILSON = {(81, 263): ("0.2553", "0.3662"), (0, 20): ("0.0000", "0.1611"), (1, 29): ("0.0061", "0.1718")}
# Positives surfaced by (both, full only, comparator only, neither). Tango 1998, Fagerland 2014, R's contingencytables.
TANGO = {
    (4, 9, 3, 16): ("-0.027", "0.390"),
    (1, 1, 7, 12): ("-0.517", "-0.026"),
    (59, 6, 16, 80): ("-0.1240", "-0.0054"),
    (0, 3, 0, 0): ("-0.1230", "1.0000"),
}
TANGO_AT_90 = (43, 0, 1, 0)
POOLED = Design(study="pooled", arms=("full", "no-G3"), disease_count=3, replicate_count=3, positive_count=20)
POOLED = replace(POOLED, negatives_per_gate=3, gates=dict.fromkeys(POOLED.gates, GateSkill(0.7, 0.1)))


def write_table(project, name, positives, negatives=(0, 0, 0, 0)):
    study = Study(project, name, sum(positives), sum(negatives))
    full, raw = [], []
    for drugs, (both, full_only, raw_only, _) in [(study.positives, positives), (study.negatives, negatives)]:
        full += drugs[: both + full_only]
        raw += drugs[:both] + drugs[both + full_only : both + full_only + raw_only]
    study.run("full", full).run("raw", raw)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("vectors"))
    for hits, count in WILSON:
        write_table(project, f"wilson-{count}", (hits, 0, 0, count - hits))
    for table in [*TANGO, TANGO_AT_90]:
        write_table(project, f"tango-{table[0]}", table)
    write_table(project, "paired1", (319, 22, 78, 0), (31, 22, 53, 0))
    write_table(project, "reference", (1, 0, 0, 1), (0, 0, 3, 0))
    study = Study(project, "replicates", 5, 0)
    for config, runs in {"full": ["11001", "10001"], "raw": ["11101", "11011"]}.items():
        for number, marks in enumerate(runs):
            study.run(config, [f"p{place}" for place, mark in enumerate(marks) if mark == "1"], replicate=number)
    for name, replicates in {"once": 1, "repeated": 5}.items():
        study = Study(project, name, 8, 4)
        for number in range(replicates):
            study.run("full", study.positives[:4], replicate=number)
            study.run("raw", study.positives[:6] + study.negatives, replicate=number)
    write_study(POOLED, project.root)
    project.ingest()
    return project


@pytest.fixture(scope="module")
def marts(project):
    return Marts(project.log, ["ablation_deltas"])


def delta(marts, study, comparator="raw"):
    (row,) = marts.rows("select * from ablation_deltas where study = ? and comparator = ?", study, comparator)
    return row


def assert_printed_as(row, **expected):
    """Equal to the last digit that the source prints."""
    actual = {name: f"{row[name]:.{len(text.partition('.')[2])}f}" for name, text in expected.items()}
    assert actual == expected


@pytest.mark.parametrize(("counts", "limits"), WILSON.items())
@pytest.mark.parametrize("mart", ["cell_metrics", "ablation_arms"])
def test_wilson(marts, mart, counts, limits):
    (row,) = marts.rows(f"select * from {mart} where study = ? and config = 'full'", f"wilson-{counts[1]}")
    assert_printed_as(row, rediscovery_recall_low=limits[0], rediscovery_recall_high=limits[1])


@pytest.mark.parametrize(("table", "limits"), TANGO.items())
def test_tango(marts, table, limits):
    assert_printed_as(delta(marts, f"tango-{table[0]}"), recall_delta_low=limits[0], recall_delta_high=limits[1])


def test_tango_at_ninety_percent(project):
    """The product has no such level, so its SQL is run with that z."""
    marts = Marts(project.log, ["int_comparisons", "ablation_arms"])
    (limits,) = [node for node in compiled().nodes if node.name == "int_delta_limits"]
    (deltas,) = [node for node in compiled().nodes if node.name == "ablation_deltas"]
    marts.connection.execute(f"create table intermediate.int_delta_limits as {limits.sql.replace(str(Z), '1.644854')}")
    create_models(marts.connection, [deltas])
    assert_printed_as(delta(marts, "tango-43"), recall_delta_low="-0.096", recall_delta_high="0.037")


def test_replicates(marts):
    row = delta(marts, "replicates")
    assert (row["recall_delta"], row["replicate_factor"], row["run_variance"]) == (-0.3, 2, 0.01)
    assert_printed_as(row, recall_delta_low="-0.6611", recall_delta_high="0.1106")


def test_precision_on_the_paired1_data_of_dtcompair(marts):
    row = delta(marts, "paired1")
    assert (row["full_precision"], row["comparator_precision"], row["precision_delta"]) == (
        0.865482,
        0.825364,
        0.040118,
    )
    assert row["precision_delta_standard_error"] == 0.016804
    assert_printed_as(row, precision_delta_low="0.0066", precision_delta_high="0.0726")


def test_precision_of_the_reference_run_against_raw(marts):
    assert_printed_as(
        delta(marts, "reference"), precision_delta="0.75", precision_delta_low="-0.1536", precision_delta_high="0.8203"
    )


def test_identical_replicates_add_no_certainty(marts):
    once, repeated = delta(marts, "once"), delta(marts, "repeated")
    limits = [name for name in once if name.endswith(("_low", "_high"))]
    assert len(limits) == 6 and all(once[name] == repeated[name] is not None for name in limits)
    assert (once["is_run_variance_measured"], repeated["is_run_variance_measured"]) == (False, True)


def test_an_empty_denominator_gives_null(marts):
    row = delta(marts, "wilson-20")
    assert (row["precision_delta"], row["precision_delta_low"], row["precision_delta_high"]) == (None, None, None)
    assert row["recall_delta_low"] == pytest.approx(-(Z**2) / (20 + Z**2), abs=1e-6)


def test_diseases_and_replicates_pool_as_a_plain_script_pools_them(marts):
    diseases, surfaced = draw_diseases(POOLED), {}
    for run in draw_runs(POOLED):
        surfaced.setdefault((run.arm, run.disease.name), []).append(set(run.hypotheses.values()))
    pairs = [
        (*(statistics.mean(pair in run for run in surfaced[arm, disease.name]) for arm in POOLED.arms), y, 1)
        for disease in diseases
        for y, labelled in [(1, disease.positives), (0, disease.negatives)]
        for pair in labelled
    ]
    row = delta(marts, "pooled", "no-G3")

    d = [x - w for x, w, y, _ in pairs if y]
    n, b, c, mean = len(d), sum(max(it, 0) for it in d), sum(max(-it, 0) for it in d), statistics.mean(d)
    f = min(3, max(1, (b + c - n * mean**2) / (sum(it**2 for it in d) - n * mean**2)))
    v = sum(
        statistics.variance(len(run & set(disease.positives)) / n for run in surfaced[arm, disease.name]) / 3
        for arm in POOLED.arms
        for disease in diseases
    )
    assert f > 1 and v > 0
    for name, z, side in [("low", Z, 0), ("high", Z, 1), ("refuting_high", 2.734369, 1)]:
        reach = math.sqrt((mean - tango_limits(f * b, f * c, f * n, z)[side]) ** 2 + z**2 * v)
        assert row[f"recall_delta_{name}"] == pytest.approx(mean + (2 * side - 1) * reach, abs=1e-6)

    pairs += [(x, w, y, 0.5) for x, w in [(1, 1), (1, 0), (0, 1)] for y in (0, 1)]
    s, t = (sum(pair[arm] * pair[3] for pair in pairs) for arm in (0, 1))
    p, q = sum(m * x * y for x, _, y, m in pairs) / s, sum(m * w * y for _, w, y, m in pairs) / t
    error = math.sqrt(sum(m * (x * (y - p) / s - w * (y - q) / t) ** 2 for x, w, y, m in pairs))
    for name, z in [("low", -Z), ("high", Z), ("refuting_high", 2.734369)]:
        assert row[f"precision_delta_{name}"] == pytest.approx(p - q + z * error, abs=1e-6)
