"""Blinded workbooks: what they show, what they must not, and their way back into the figures."""

import re
import zipfile

import openpyxl
import pytest

from crucible_eval.review.selection import Sampling
from crucible_eval.review.writing import write_review
from ingest.errors import CrucibleError
from tests.support.bundles import Bundle, Gold
from tests.support.grades import fill_in, sheet_rows, write_grades
from tests.support.project import Project

FORMULA = '=HYPERLINK("x", "click")'


def write_study(project):
    Gold("secret-gold").write(project.gold)
    boast = "Passed gates G1-G4 in run-alpha-77 with Elo 1587 under secret-model-9, so aspirin may help."
    cell = {"study": "trial", "model": "secret-model-9", "version": "secret-v2"}
    Bundle(**cell).surface("aspirin", statement=boast, elo=1587).write(project.runs / "run-alpha-77")
    raw = Bundle(**cell, config="raw").leak().surface("caffeine", statement=FORMULA)
    raw.kills.clear()
    raw.write(project.runs / "run-beta-88")


def review(project, raters=("ann",), out="sheets", **sampling):
    database = project.marts().connection
    return write_review(database, project.log, "trial", project.root / out, raters, Sampling(**sampling))[0]


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("review"))
    write_study(project)
    return project, review(project, ("ann", "bo"), audit=4)


def test_the_sheets_leak_nothing(reviewed):
    project, paths = reviewed
    secrets = [
        "run-alpha",
        "run-beta",
        "secret-",
        "1587",
        *project.marts("run_metrics").column("select run_id from run_metrics"),
    ]
    with zipfile.ZipFile(paths["ann"]) as book:
        everything = "".join(f"{name} {book.read(name).decode()}" for name in book.namelist())
    assert [secret for secret in secrets if secret in everything] == []
    rows = sheet_rows(paths["ann"], "Hypotheses") + sheet_rows(paths["ann"], "Kills")
    words = " ".join(f"{name} {value}" for row in rows for name, value in row.items())
    assert re.findall(r"(?i)\b(?:raw|full|elo|G[1-4]|gates?|planted|gold|config)\b", words) == []
    assert all(sheet.sheet_state == "visible" for sheet in openpyxl.load_workbook(paths["ann"]))


def test_neither_tokens_nor_order_depend_on_the_arms(reviewed, project):
    write_study(project)
    for folder, config in (("run-alpha-77", "raw"), ("run-beta-88", "tournament-only")):
        cell = project.runs / folder / "cell.json"
        cell.write_text(re.sub(r',\s*"config": "raw"', "", cell.read_text()).replace("{", f'{{"config": "{config}",'))
    assert sheet_rows(review(project)["ann"], "Hypotheses") == sheet_rows(reviewed[1]["ann"], "Hypotheses")


def test_all_arms_hypotheses_appear_once_and_kills_come_from_every_gate(reviewed):
    drugs = sorted(row["drug"] for row in sheet_rows(reviewed[1]["ann"], "Hypotheses"))
    assert drugs == ["aspirin", "baricitinib", "caffeine", "montelukast", "rosiglitazone"]
    killed = {row["drug"] for row in sheet_rows(reviewed[1]["ann"], "Kills")}
    assert len(killed) == 4 and killed > {"donepezil", "fingolimod", "loperamide"}


def test_text_stays_text_and_scales_are_drop_downs(reviewed):
    sheet = openpyxl.load_workbook(reviewed[1]["ann"])["Hypotheses"]
    assert [cell.data_type for row in sheet for cell in row if cell.value == FORMULA] == ["s"]
    assert [it.formula1 for it in sheet.data_validations.dataValidation] == ['"1,2,3,4,5"'] * 3 + ['"yes,no"']


def test_a_workbook_that_may_hold_grades_is_never_overwritten(project):
    write_study(project)
    path = review(project)["ann"]
    path.write_bytes(b"edited")
    with pytest.raises(CrucibleError, match="may hold grades"):
        review(project)
    assert path.read_bytes() == b"edited"


def test_round_trip_through_the_command_line(project):
    write_study(project)
    project.ingest()
    done = project.cli("review", "trial", "--out", "runs/sheets", "--raters", "ann", "bo", "--audit", "4")
    assert done.returncode == 0, done.stderr
    sheets, scores = project.runs / "sheets", {"montelukast": 5, "baricitinib": 4, "aspirin": 3, "rosiglitazone": 1}

    def answer(sheet, row):
        if sheet == "Kills":
            return {"kill_correct": "yes", "probability": 0.9}
        return {"plausibility": scores[row["drug"]]} if row["drug"] in scores else {}

    fill_in(sheets / "review-ann.xlsx", sheets / "Ann (final).xlsx", answer)
    # The second rater sorts the sheet, grades one item, and saves it as CSV.
    rows = sorted(sheet_rows(sheets / "review-bo.xlsx", "Hypotheses"), key=lambda row: row["drug"])
    write_grades(sheets / "bo.csv", [row | {"plausibility": 1 if row["drug"] == "aspirin" else ""} for row in rows])
    assert project.cli("refresh").returncode == 0
    assert project.sql("select config, graded_count, ungraded_count, mean_score, difference from rubric_scores") == [
        {"config": "full", "graded_count": 3, "ungraded_count": 0, "mean_score": 3.666667, "difference": None},
        {"config": "raw", "graded_count": 3, "ungraded_count": 1, "mean_score": 3.333333, "difference": 0.333333},
    ]
    assert project.sql("select audited_count, correct_kill_rate from kill_audit where gate = 'overall'") == [
        {"audited_count": 4, "correct_kill_rate": 1.0}
    ]
