"""The T6 statistics in SQL, against published values. One warehouse holds a study for each."""

import csv

import pytest
from pytest import approx

from tests.support.grades import grade, write_grades
from tests.support.project import Project
from tests.support.studies import Study

KRIPPENDORFF = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
BOYD = [[21, 12, 0, 0], [4, 17, 1, 0], [3, 9, 15, 2], [0, 0, 0, 1]]
AUDITS = {"even": [(155, 16, 20), (62, 2, 8), (93, 6, 12)], "uneven": [(90, 9, 10), (10, 5, 10)]}


def graded_study(project, name, surfaced, kills, grades):
    Study(project, name, 1, 1).run("full", surfaced, kills)
    write_grades(project.runs / name / "full-gout-1" / "grades.csv", grades)


@pytest.fixture(scope="module")
def marts(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("t6"))
    drugs = [f"drug{number}" for number in range(85)]
    ratings = [
        grade(drugs[item], "novelty", value, f"r{rater}")
        for rater, values in enumerate(KRIPPENDORFF)
        for item, value in enumerate(values)
        if value != "."
    ]
    ratings += [grade(drug, "novelty", 1, "judge", rater_kind="model") for drug in drugs[:12]]
    graded_study(project, "alpha", drugs[:12], {}, ratings)

    pairs = [(a + 1, b + 1) for a, row in enumerate(BOYD) for b, count in enumerate(row) for _ in range(count)]
    ratings = [
        grade(drugs[item], "novelty", pair[side], "ab"[side]) for item, pair in enumerate(pairs) for side in (0, 1)
    ]
    graded_study(project, "kappa", drugs, {}, ratings)

    forecasts = zip(drugs, ["no", "yes", "yes", "no"], [0.1, 0.9, 0.8, 0.3], strict=False)
    ratings = [grade(drug, "kill_correct", value, probability=chance) for drug, value, chance in forecasts]
    graded_study(project, "brier", [], dict.fromkeys(drugs[:4], "G3"), ratings)

    for name, strata in AUDITS.items():
        kills, ratings = {}, []
        for gate, (count, correct, audited) in enumerate(strata, 1):
            kills |= {f"d{gate}x{number}": f"G{gate}" for number in range(count)}
            ratings += [grade(f"d{gate}x{n}", "kill_correct", "yes" if n < correct else "no") for n in range(audited)]
        graded_study(project, name, [], kills, ratings)
    graded_study(project, "unsampled", [], {"a": "G1", "b": "G2"}, [grade("a", "kill_correct", "yes")])
    graded_study(project, "alike", ["a", "b"], {}, [grade(it, "novelty", 3, rater) for it in "ab" for rater in "xy"])
    return project.marts()


def overall(marts, study, columns):
    return marts.tuples(f"select {columns} from kill_audit where study = ? and gate = 'overall'", study)[0]


def test_krippendorffs_alpha_counts_people_only(marts):
    alphas = marts.tuples(
        "select distinct alpha_nominal, alpha_ordinal, alpha_interval from rater_agreement where study = 'alpha'"
    )
    assert alphas == [approx((0.743, 0.815, 0.849), abs=5e-4)]


def test_plain_linear_and_quadratic_kappa(marts):
    kappas = marts.tuples("select cohen_kappa, linear_kappa, weighted_kappa from rater_agreement where study = 'kappa'")
    assert kappas == [approx((0.4728, 0.5684, 0.6714), abs=5e-5)]


def test_agreement_is_null_when_all_ratings_are_equal(marts):
    query = "select agreement, cohen_kappa, krippendorff_alpha from rater_agreement where study = 'alike'"
    assert marts.tuples(query) == [(1.0, None, None)]


def test_brier_score(marts):
    assert overall(marts, "brier", "brier_score, brier_skill") == approx((0.0375, 0.85))


@pytest.mark.parametrize(
    ("study", "expected"), [("even", (0.6, 40, 0.4460, 0.7365)), ("uneven", (0.86, 12.1951, 0.5833, 0.9642))]
)
def test_the_audit_weights_each_gate_by_its_kills(marts, study, expected):
    columns = "correct_kill_rate, effective_count, correct_kill_rate_low, correct_kill_rate_high"
    assert overall(marts, study, columns) == approx(expected, abs=5e-5)


def test_an_unsampled_gate_leaves_the_overall_share_unknown(marts):
    assert overall(marts, "unsampled", "correct_kill_rate, audited_count") == (None, 1)


def test_three_physicians_give_their_published_kappas(shared_data, project):
    path = shared_data / "repurposing" / "pharmacotherapydb" / "results-three-curators.tsv"
    with path.open(encoding="utf-8", newline="") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))
    ranking = [{"drug": row["drug"], "disease": row["disease"], "score": 1} for row in rows]
    write_grades(project.runs / "curated" / "ranking.csv", ranking)
    labels = [
        grade(f"{row['drug']} -> {row['disease']}", "category", row[rater], rater)
        for row in rows
        for rater in ("AJG", "CSH", "PK")
    ]
    write_grades(project.runs / "curated" / "grades.csv", labels)
    kappas = project.marts("rater_agreement").tuples("select rater_a, rater_b, cohen_kappa from rater_agreement")
    assert kappas == [("AJG", "CSH", 0.498619), ("AJG", "PK", 0.514723), ("CSH", "PK", 0.651177)]
