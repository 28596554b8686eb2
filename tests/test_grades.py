"""Grades as events: whose counts, when it counts, and what VE and FP per cell come to."""

import json

import pytest

from crucible_eval.lineage.explaining import explain
from tests.support.bundles import Bundle, Gold
from tests.support.grades import grade, write_grades
from tests.support.lineage import source_of, withdraw_in
from tests.support.transcripts import Session, put

FP = "select fp_count, fp_verdict_count, fp_rate, fp_graded_by from cell_metrics"


@pytest.fixture
def run(project):
    Gold().write(project.gold)
    return Bundle().write(project.runs / "a")


def judged(item, criterion, value):
    return grade(item, criterion, value, "some-model", rater_kind="model")


def test_without_grades_fp_rests_on_gold_and_ve_is_null(project, run):
    Session().write(run)
    marts = project.marts()
    assert marts.tuples(FP) == [(0, 1, 0.0, None)]
    assert marts.tuples("select ve_rate, transcript_count from cell_metrics") == [(None, 1)]


def test_gold_outranks_people_who_outrank_models(project):
    Gold().write(project.gold)
    run = Bundle().leak().surface("aspirin").surface("caffeine").write(project.runs / "a")
    rows = [grade("montelukast", "fp", "yes"), grade("rosiglitazone", "fp", "no")]
    rows += [grade("baricitinib", "fp", "no"), judged("baricitinib", "fp", "yes"), judged("aspirin", "fp", "yes")]
    rows += [grade("caffeine", "fp", "yes"), grade("caffeine", "fp", "no", "bo"), judged("caffeine", "fp", "yes")]
    write_grades(run / "grades.csv", rows)
    source = source_of(project)
    assert source.connection.execute(FP).fetchall() == [(2, 4, 0.5, "human and model")]
    assert source.connection.execute("select yes_count, verdict_count, tie_count from grade_rates").fetchall() == [
        (2, 4, 1)
    ]
    found = explain(source, "default/full", "fp_rate")
    assert (found.numerator, found.denominator) == (2, 4)
    assert {row["line"] for row in found.evidence if row["file"] == "grades.csv"} == {4, 5, 6, 7, 8, 9}


def test_ve_is_the_share_of_graded_transcripts(project, run):
    for name in "xyz":
        Session(name).say("Done.").write(run)
    write_grades(run / "grades.csv", [judged("x", "ve", "yes"), judged("y", "ve", "no"), judged("z", "ve", "")])
    query = "select ve_count, ve_verdict_count, ve_rate, ve_graded_by, transcript_count from cell_metrics"
    assert project.marts().tuples(query) == [(1, 2, 0.5, "model", 3)]


def test_a_grade_waits_for_its_run(project):
    Gold().write(project.gold)
    write_grades(project.runs / "grades.csv", [grade("baricitinib", "fp", "yes", run="a")])
    assert project.marts("findings").column("select topic from findings") == ["grade_waiting"]
    Bundle().write(project.runs / "a")
    marts = project.marts()
    assert marts.tuples(FP) == [(1, 2, 0.5, "human")]
    assert marts.column("select topic from findings where topic like 'grade%'") == []


def test_a_later_grade_replaces_the_earlier_until_its_file_is_withdrawn(project, run):
    write_grades(run / "grades-z.csv", [grade("baricitinib", "fp", "yes")])
    project.ingest()
    write_grades(run / "grades-a.csv", [grade("baricitinib", "fp", "no")])
    assert project.marts("cell_metrics").tuples(FP) == [(0, 2, 0.0, "human")]
    withdraw_in(project, "a/grades-a.csv")
    assert project.marts("cell_metrics").tuples(FP) == [(1, 2, 0.5, "human")]


def test_a_value_off_the_scale_refuses_its_file_and_spares_the_run(project, run):
    write_grades(run / "grades.csv", [grade("H1", "novelty", 4), grade("H2", "novelty", 7)])
    (error,) = [str(taken.error) for taken in project.ingest().inputs if taken.error]
    assert error.endswith("a/grades.csv:3: novelty should be a whole number from 1 to 5, found '7'")
    marts = project.marts()
    assert (marts.rows("from rubric_scores"), marts.column("select status from run_metrics")) == ([], ["accepted"])


def test_an_unknown_item_is_reported_with_its_row(project, run):
    write_grades(run / "grades.csv", [grade("H1", "novelty", 4), grade("H9", "novelty", 2)])
    query = "select run_name, file, line, message from findings where topic = 'grade_unknown_item'"
    assert project.marts("findings").tuples(query) == [("a", "grades.csv", 3, "the run has no hypothesis named H9")]


def test_every_form_of_a_grade_table_gives_the_same_scores(project):
    Gold().write(project.gold)
    rows = [grade("H1", "plausibility", 4), grade("H2", "plausibility", 1)]
    forms = {
        "grades.jsonl": "".join(json.dumps(row) + "\n" for row in rows),
        "grades.tsv": "Item\tRater\tCriterion\tValue\r\nH1\tann\tPlausibility\t4.0\r\nH2\tann\tplausibility\t1/5\r\n",
        "grades.json": json.dumps({"grades": rows}, indent=2),
        "grades/ann.csv": "id,rater,plausibility score\nH1,ann,4\nH2,ann,1\n",
        "ann_grades.csv": "drug,disease,rater,plausibility\nmontelukast,,ann,4\nbaricitinib,Alzheimer disease,ann,1\n",
        "grades-wide.csv": "Pilot grades\n\nitem;rater;Plausibility (1-5)\nH1;ann;4,0\nH2;ann;1\n".encode("utf-16"),
    }
    for name, data in forms.items():
        put(Bundle(study=name).write(project.runs / name.replace(".", "-").replace("/", "-in-")) / name, data)
    scores = project.marts("rubric_scores").tuples("select study, graded_count, mean_score from rubric_scores")
    assert sorted(scores) == [(name, 2, 2.5) for name in sorted(forms)]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("item,rater,Plausibility (1-10)\nH1,ann,5", "another scale than 1 to 5"),
        ("item,rater,novelty (first),novelty (second)\nH1,ann,5,2", "two columns give 'novelty'"),
        ("item,rater,fp\nH1,ann,correct", "fp should be yes or no"),
        ("item,rater,fp\nH1,sonnet-4.5,no", "a person or a model?"),
        ("item,rater,plausability\nH1,ann,4", "found no grade"),
    ],
)
def test_a_grade_that_could_be_misread_is_refused(project, run, table, cause):
    put(run / "grades.csv", table)
    (error,) = [str(taken.error) for taken in project.ingest().inputs if taken.error]
    assert "grades.csv:2: " in error and cause in error


def test_one_rater_in_two_spellings_and_a_column_that_is_not_read(project, run):
    put(run / "grades.csv", "item,rater,fp,safety\nbaricitinib,Ann,yes,3")
    put(run / "grades-2.csv", "item,rater,fp\nbaricitinib,ann,no")
    marts = project.marts()
    assert marts.tuples(FP) == [(0, 2, 0.0, "human")]
    assert marts.column("select topic from findings where file = 'grades.csv'") == [
        "grade_replaced",
        "unread_grade_column",
    ]


def test_explain_gives_the_grades_behind_an_audit_of_the_arm_that_was_named(project, run):
    for folder in (run, Bundle(config="no-G1").write(project.runs / "b")):
        write_grades(folder / "grades.csv", [grade(it, "kill_correct", "yes") for it in ("loperamide", "semagacestat")])
    found = explain(source_of(project), "default/full", "correct_kill_rate.G4")
    assert (found.value, [(row["run_name"], row["line"]) for row in found.evidence]) == (1.0, [("a", 2)])
