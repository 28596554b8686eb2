import gzip
import hashlib
import json
import shlex
import shutil

import openpyxl
import pytest

from crucible_eval.lineage.explaining import explain, explain_figure
from crucible_eval.lineage.figures import figures_of
from crucible_eval.lineage.quoting import add_quotes
from crucible_eval.lineage.subjects import find_subject
from crucible_eval.rows import fetch_rows
from ingest.errors import CrucibleError
from tests.support.bundles import Bundle, Gold
from tests.support.cases import write_texts
from tests.support.lineage import source_of
from tests.support.paths import ROOT
from tests.support.project import Project, compiled

RANKING = "drug,disease,score\nold,gout,9\np1,gout,8\nu1,gout,7\np2,gout,6\nu2,gout,5\n"


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("explain"))
    Gold("ad").write(project.gold / "ad")
    Gold("wide").positive("baricitinib").write(project.gold / "wide")
    Bundle(study="s", gold="ad").write(project.runs / "s" / "good")
    Bundle(study="s", gold="ad", replicate=2).leak().surface("Sildenafil Citrate").write(project.runs / "s" / "leaky")
    Bundle(study="s", gold="ad", config="raw").leak().write(project.runs / "s" / "raw")
    Bundle(study="t", model="m 1").write(project.runs / "t" / "good")
    Bundle(study="t", model="m2").write(project.runs / "t" / "other")
    write_texts(project.gold / "gout", {"already-known.csv": "drug,disease\nold,gout\n"})
    workbook = openpyxl.Workbook()
    for row in [("drug", "disease"), ("p1", "gout"), ("p2", "gout")]:
        workbook.active.append(row)
    workbook.save(project.gold / "gout" / "known-repurposings.xlsx")
    cell = json.dumps({"study": "r", "top_k": 2})
    write_texts(project.runs / "list", {"ranking.csv.gz": gzip.compress(RANKING.encode()), "cell.json": cell})
    write_texts(project.runs / "short", {"ranking.csv": RANKING[: RANKING.index("p2")], "cell.json": cell})
    return project, source_of(project)


@pytest.fixture(scope="module")
def source(world):
    return world[1]


def fraction(found):
    return found.value, found.numerator, found.denominator


def test_recall_shows_hits_and_misses_with_their_lines(world):
    project, source = world
    found = explain(source, "s/good", "rediscovery_recall")
    add_quotes(source.commits, found.evidence)
    assert fraction(found) == (0.5, 1, 2)
    assert [(row["role"], row["drug"], row["file"], row["pointer"]) for row in found.evidence] == [
        ("expected", "montelukast", "known-repurposings.json", "/entries/0"),
        ("hit", "montelukast", "hypotheses.json", "/hypotheses/0"),
        ("missed", "sildenafil", "known-repurposings.json", "/entries/1"),
    ]
    for row in found.evidence:
        data = (project.root / row["folder"] / row["file"]).read_bytes()
        assert hashlib.sha256(data).hexdigest() == row["sha256"]
        rest = "\n".join(data.decode().split("\n")[row["line"] - 1 :]).strip()
        assert json.JSONDecoder().raw_decode(rest)[0] == json.loads(row["text"])
    assert found.models.index("int_pairs") < found.models.index("run_metrics")
    assert "cell_metrics" not in found.models


def test_the_match_rule_is_named(source):
    hits = [row for row in explain(source, "leaky", "recall").evidence if row["role"] == "hit"]
    assert {row["drug"]: row["match_rule"] for row in hits} == {"montelukast": "name", "sildenafil": "short_name"}


@pytest.mark.parametrize(
    ("name", "metric", "expected"),
    [
        ("leaky", "precision", (0.666667, 2, 3)),
        ("leaky", "planted_negatives_surfaced", (1, 1, None)),
        ("s/good", "planted_negatives_surfaced", (0, 0, None)),
        ("s/good", "rediscovery_recall_low", (0.094531, 1, 2)),
        ("s/good", "counts.killed", (5, 5, None)),
        ("s/good", "per_gate_kills", ({"G1": 1, "G2": 1, "G3": 2, "G4": 1}, 5, None)),
        ("s/good", "per_gate_kills.g3", (2, 2, None)),
        ("s/good", "negatives_killed.G4", (1, 1, None)),
        ("leaky", "status", ("rejected", None, None)),
        ("s/full", "precision", (0.75, 3, 4)),
        ("s/full", "per_gate_kills.G3", (3, 3, None)),
        ("s/good", "cell_metrics.precision", (0.75, 3, 4)),
        ("s", "ablation_arms.rediscovery_recall.full", (0.75, 1.5, 2)),
        ("s", "verdict", ("do_not_ship", None, None)),
        ("list", "auroc", (0.75, 3, 4)),
        ("list", "recall_at_k", (0.5, 1, 2)),
        ("list", "recall_at_k.5", (1.0, 2, 2)),
        ("list", "already_known_count", (1, 1, None)),
        ("list", "ranked_count", (4, 4, None)),
        ("short", "positives_left_out", (1, 1, None)),
        ("short", "auroc", (None, None, None)),
    ],
)
def test_figures_worked_out_on_paper(source, name, metric, expected):
    assert fraction(explain(source, name, metric)) == expected


def test_a_cell_expands_to_its_runs(source):
    found = explain(source, "s/full", "rediscovery_recall")
    assert [(run["run_name"], run["status"], run["value"], run["numerator"]) for run in found.runs] == [
        ("s/good", "accepted", 0.5, 1),
        ("s/leaky", "rejected", 1.0, 2),
    ]
    assert explain(source, found.subject["cell_id"][:8], "rediscovery_recall") == found


def test_a_comparison_shows_both_arms_and_a_status_its_violation(source):
    found = explain(source, "s", "precision_delta.raw")
    assert {row["run_name"] for row in found.evidence} == {"s/good", "s/leaky", "s/raw"}
    assert (found.numerator, found.row["comparator_precision"]) == (None, 0.5)
    violation = explain(source, "leaky", "status").evidence[0]
    assert (violation["role"], violation["drug"]) == ("planted_negatives", "rosiglitazone")


def test_lines_are_quoted_from_gzip_and_workbooks(source):
    found = explain(source, "short", "mrr").evidence + explain(source, "list", "already_known_count").evidence
    add_quotes(source.commits, found)
    assert [row["text"] for row in found] == ["p1,gout,8", "p2\tgout", "old,gout,9"]


@pytest.mark.parametrize(("name", "metric", "count"), [("t/good", "recall", 2), ("t/full", "precision", 4)])
def test_each_choice_that_a_refusal_offers_names_one_number(source, name, metric, count):
    with pytest.raises(CrucibleError, match="fits several numbers") as refusal:
        explain(source, name, metric)
    choices = [shlex.split(line) for line in str(refusal.value).split("\n")[1:]]
    found = [explain(source, name, words[0], dict(word.split("=") for word in words[2::2])) for words in choices]
    assert len({json.dumps(it.subject, default=str) for it in found}) == count


@pytest.mark.parametrize(
    ("name", "metric", "where", "message"),
    [
        ("good", "precision", {}, "fits several runs"),
        ("nobody'; --", "precision", {}, "no run, cell or study"),
        ("", "precision", {}, "no run, cell or study"),
        ("leaky", "precison", {}, "Did you mean precision"),
        ("leaky", "auroc", {}, "has no 'auroc'"),
        ("leaky", "per_gate_kills.G9", {}, "no gate 'G9'"),
        ("leaky", "precision", {"gold_set": "wide"}, "with gold_set 'wide'"),
        ("leaky", "precision", {"colour": "red"}, "no mart has a column"),
        ("list", "recall_at_k.7", {}, "recall_at_k.10"),
    ],
)
def test_what_names_no_number_is_refused(source, name, metric, where, message):
    with pytest.raises(CrucibleError, match=message):
        explain(source, name, metric, where)


def unexplained(source, names):
    """The figures that are not zero and have no fraction, and those that have no row at all."""
    without_fraction, without_rows = set(), set()
    for name in names:
        for figure in figures_of(source, find_subject(source, name), {}):
            # One depth or gate stands for the others.
            if (
                figure.row[figure.column]
                and figure.keys.get("k") in (None, "5")
                and not figure.column.endswith("_high")
            ):
                found = explain_figure(source, figure)
                if found.numerator is None and figure.column in figure.mart.numbers and not figure.mart.rests_on:
                    without_fraction.add(figure.column)
                if not found.evidence and [*found.runs, found.subject.get("run_name")] != [None]:
                    without_rows.add(f"{figure.mart.name}.{figure.name}")
    return without_fraction, without_rows


NO_SUMS = {"gold_version", "top_k", "run_count", "rejected_run_count"}
NO_SUMS_OF_GRADES = {"fp_graded_count", "model_verdict_count", "transcript_count", "transcript_run_count"}


def test_every_number_of_a_run_ranking_and_cell_is_a_sum_of_its_rows(source):
    assert unexplained(source, ["leaky", "list", "s/full"]) == (NO_SUMS, set())


def test_every_number_of_the_example_has_rows(tmp_path):
    project = Project(tmp_path)
    shutil.copytree(ROOT / "gold", project.gold)
    for run in ("full-r1", "full-r2", "raw-r1"):
        shutil.copytree(ROOT / "runs" / "example-study" / run, project.runs / run)
    without_fraction, without_rows = unexplained(source_of(project), ["full-r1", "example-study/full", "example-study"])
    assert (without_fraction - NO_SUMS - NO_SUMS_OF_GRADES, without_rows) == (set(), set())


@pytest.mark.parametrize(
    "damage",
    [
        "delete from ranking_evidence where metric = 'auroc' and drug = 'p2' and run_name = 'list'",
        "update ranking_depths set hits_at_k = hits_at_k + 1 where k = 50",
        "update ranking_metrics set mrr = null",
        "delete from supplementary_evidence where metric = 'negatives_killed'",
        "update run_metrics set precision_if_unlabelled_true = 0.25 where run_name = 's/good'",
    ],
)
def test_the_integrity_test_catches_evidence_that_does_not_add_up(source, damage):
    (test,) = (node for node in compiled().nodes if node.name == "assert_further_evidence_adds_up")
    source.connection.begin()
    try:
        source.connection.execute(damage)
        assert fetch_rows(source.connection, test.sql)
    finally:
        source.connection.rollback()
