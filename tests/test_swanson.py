from tests.support.bundles import Bundle, Gold
from tests.support.cases import write_texts

ANCHORS = """A,B,C,Discovered,A synonyms
Singulair,Capillary junctions / plaques,Alzheimer's disease,Made up in 2023,
JAKi-1,tau,Alzheimer disease,2019,baricitinib
zorbitol,tau,Alzheimer disease,,
magnesium,vasospasm,migraine,1988,
"""


def test_anchors_in_the_runs_disease_are_checked_and_give_no_status(project):
    Gold().write(project.gold)
    write_texts(project.gold / "anchors", {"swanson-anchors.csv": ANCHORS})
    Bundle(gold=["gold", "anchors"]).write(project.runs / "a")
    marts = project.marts()
    assert marts.tuples(
        "select a, is_surfaced, is_through_b, b_terms_in_chain, is_cutoff_before_discovery, line from swanson_checks"
    ) == [
        ("Singulair", True, True, "capillary junctions", True, 2),
        ("JAKi-1", True, False, None, False, 3),
        ("zorbitol", False, None, None, None, 4),
    ]
    assert marts.tuples("select gold_set, status from run_metrics") == [("gold", "accepted")]


def test_anchors_alone_do_not_check_planted_negatives(project):
    write_texts(project.gold, {"swanson-anchors.csv": ANCHORS})
    Bundle().write(project.runs / "a")
    marts = project.marts()
    assert marts.tuples("select gold_set, status from run_metrics") == [(None, "no_gold")]
    assert marts.column("select count(*) from swanson_checks") == [3]
