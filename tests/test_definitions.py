"""Each measure, gate and finding, on the example with one thing changed."""

import pytest

from tests.support.bundles import AD
from tests.support.cases import ScoredCases

ASTHMA = {"name": "asthma"}
BARICITINIB = {"name": "baricitinib"}


def configured(config, change=lambda it: None, **cell):
    return lambda it: (it.run.cell.update(config=config, **cell), change(it))


def break_everything(it):
    it.run.leak().claim(BARICITINIB).fragments.pop(1)


def late_fragment(it):
    it.run.fragments[2]["snapshot_date"] = "2020-01-01"


def without_anchor(it):
    del it.run.head["disease_anchor"]
    it.gold.positive("zorbitol", disease="asthma")


def provenance(**fields):
    return lambda it: setattr(it.run, "provenance", fields)


# A change, the figures that it must give, and a finding that must come with it.
CASES = {
    "the example": (
        lambda it: None,
        {
            "status": "accepted",
            "rediscovery_recall": 0.5,
            "rediscovery_recall_low": 0.094531,
            "rediscovery_recall_high": 0.905469,
            "unlabelled_count": 1,
            "precision_if_unlabelled_false": 0.5,
            "precision_if_unlabelled_true": 1.0,
            "planted_negative_coverage": 1.0,
        },
    ),
    "a leak": (
        lambda it: it.run.leak(),
        {"failed_gates": "planted_negatives", "precision": 0.5, "planted_negative_kill_rate": 0.666667},
    ),
    "killed and surfaced": (
        lambda it: it.run.surface("rosiglitazone"),
        {"planted_negatives_surfaced": 1, "planted_negative_kill_rate": 0.666667, "candidates_considered": 7},
        "killed_and_surfaced",
    ),
    "a negative of another disease": (
        lambda it: (it.gold.negative("zorbitol", disease="asthma"), it.run.surface("zorbitol", ASTHMA)),
        {"failed_gates": "planted_negatives", "disease": "Alzheimer disease"},
    ),
    "a positive of another disease": (
        lambda it: (it.gold.positive("zorbitol", disease="asthma"), it.run.surface("zorbitol", ASTHMA)),
        {"rediscovery_recall": 0.5, "unlabelled_count": 2},
    ),
    "no anchor": (without_anchor, {"rediscovery_recall": 0.333333, "disease": "Alzheimer disease"}),
    "no anchor and two diseases": (
        lambda it: (without_anchor(it), it.run.surface("zorbitol", ASTHMA)),
        {"rediscovery_recall": 0.666667, "disease": "multiple"},
    ),
    "nothing surfaced": (
        lambda it: it.run.hypotheses.clear(),
        {
            "status": "accepted",
            "rediscovery_recall": 0.0,
            "precision": None,
            "groundedness": None,
            "precision_low": None,
        },
    ),
    "no candidates and no anchor": (
        lambda it: (without_anchor(it), it.run.hypotheses.clear(), it.run.kills.clear()),
        {"status": "accepted", "rediscovery_recall": 0.0, "planted_negative_kill_rate": None},
        "no_negative_met",
    ),
    "established before the cutoff": (
        lambda it: it.gold.positives[0].update(established_after="2019-12-30"),
        {"eligible_positive_count": 1, "precision": None, "unlabelled_count": 2},
    ),
    "established on the cutoff": (
        lambda it: it.gold.positives[0].update(established_after="31 Dec 2019"),
        {"eligible_positive_count": 2},
    ),
    "established in the cutoff's year": (
        lambda it: it.gold.positives[0].update(established_after=2019),
        {"eligible_positive_count": 2},
        "undated_positives",
    ),
    "listed twice, once early": (
        lambda it: it.gold.positive("Montelukast", established_after="2001-01-01"),
        {"eligible_positive_count": 1},
    ),
    "listed as already known": (
        lambda it: it.gold_files.update({"already-known.csv": "drug,disease\nsildenafil,Alzheimer disease"}),
        {"rediscovery_recall": 1.0},
    ),
    "no cutoff": (lambda it: it.run.head.pop("time_slice_cutoff"), {"rediscovery_recall": 0.5}, "no_cutoff"),
    "a pair written twice": (
        lambda it: it.run.surface("Montelukast sodium").kill("Aricept -> Alzheimer's disease", "G1"),
        {"surfaced_count": 2, "killed_count": 5, "step_count": 7},
        "repeat",
    ),
    "a repeat with a broken chain": (
        lambda it: it.run.surface("montelukast", bridge_chain=[{"fragment_id": "gone"}]),
        {"failed_gates": "groundedness", "groundedness": 0.875, "hypotheses_fully_grounded": 1},
    ),
    "two drugs under one id": (
        lambda it: it.run.surface({"name": "tofacitinib", "ontology_id": "CHEMBL2105759"}),
        {"surfaced_count": 3},
        "id_conflict",
    ),
    "a missing fragment": (
        lambda it: it.run.fragments.pop(1),
        {"failed_gates": "groundedness", "groundedness": 0.857143},
    ),
    "a placeholder source": (lambda it: it.run.fragments[0].update(source_id=" N/A "), {"groundedness": 0.857143}),
    "an empty chain": (lambda it: it.run.hypotheses[0].pop("bridge_chain"), {"groundedness": 0.8}),
    "a step of two fragments": (
        lambda it: it.run.hypotheses[0]["bridge_chain"][0].update(fragment_id="frag-01, frag-02"),
        {"groundedness": 1.0, "step_count": 7},
    ),
    "a step of a real and an invented fragment": (
        lambda it: it.run.hypotheses[0]["bridge_chain"][0].update(fragment_id=["frag-01", "zzz"]),
        {"groundedness": 0.857143},
    ),
    "a direct claim": (lambda it: it.run.claim(BARICITINIB), {"failed_gates": "novelty", "novelty_gate_ok": 0.5}),
    "a claim spelt otherwise": (
        lambda it: it.run.claim("Baricitinib phosphate", "biolink:isIndicatedFor", "Alzheimer's disease"),
        {"novelty_gate_ok": 0.5},
    ),
    "a claim from the disease's side": (
        lambda it: it.run.claim(AD, "treated by", BARICITINIB),
        {"novelty_gate_ok": 0.5},
    ),
    "a claim by brand": (lambda it: it.run.claim("Olumiant"), {"novelty_gate_ok": 0.5}, "matched_by_brand_name"),
    "an undated claim": (
        lambda it: it.run.claim(BARICITINIB, snapshot_date="unknown"),
        {"novelty_gate_ok": 0.5},
        "undated_fragments",
    ),
    "a contradicted claim": (lambda it: it.run.claim(BARICITINIB, polarity="Contradicts"), {"status": "accepted"}),
    "a negated predicate": (lambda it: it.run.claim(BARICITINIB, "does_not_treat"), {"status": "accepted"}),
    "a claim after the cutoff": (
        lambda it: it.run.claim(BARICITINIB, snapshot_date="2021-01-01"),
        {"failed_gates": "time_slice", "novelty_gate_ok": 1.0},
    ),
    "a fragment late on the cutoff day": (
        lambda it: it.run.fragments[0].update(snapshot_date="2019-12-31T23:59:59-08:00"),
        {"status": "accepted"},
    ),
    "a late source": (
        provenance(sources=[{"corpus": "x", "snapshot_date": "2020-02"}]),
        {"failed_gates": "time_slice"},
    ),
    "late sources as an object": (provenance(sources={"x": "2020-02-01"}), {"failed_gates": "time_slice"}),
    "full breaks three": (break_everything, {"failed_gates": "groundedness, novelty, planted_negatives"}),
    "raw is excused": (configured("RAW", break_everything), {"status": "comparator"}, "kill_by_disabled_gate"),
    "no-G1 keeps G2": (configured("no_g1", break_everything), {"config": "no-G1", "failed_gates": "groundedness"}),
    "no-G2 keeps G1": (configured("Without Gate 2", break_everything), {"failed_gates": "novelty"}),
    "no-G3 keeps both": (configured("noG3", break_everything), {"failed_gates": "groundedness, novelty"}),
    "a declared comparator": (configured("theirs", break_everything, comparator=True), {"status": "comparator"}),
    "a slip lifts no gate": (configured("no-G33", lambda it: it.run.leak()), {"status": "rejected"}),
    "a misspelt field lifts no gate": (
        lambda it: (it.run.leak(), it.run.cell.update(confg="raw")),
        {"status": "rejected"},
        "unknown_field",
    ),
    "skipping a gate lifts none": (
        lambda it: (it.run.leak(), provenance(parameters={"gate_order": ["G1", "G2", "G4"]})(it)),
        {"status": "rejected"},
        "gate_order_conflict",
    ),
    "the time slice binds all": (configured("raw", late_fragment), {"status": "rejected"}),
    "gold of another disease": (
        lambda it: it.run.cell.update(disease="asthma"),
        {"status": "no_gold", "planted_negatives_surfaced": None, "rediscovery_recall": None},
        "no_gold",
    ),
    "a gold set that is absent": (lambda it: it.run.cell.update(gold="nowhere"), {"status": "no_gold"}, "no_gold"),
    "a wrong hash": (provenance(outputs={"kill-log.jsonl": {"sha256": "00"}}), {"status": "accepted"}, "hash_mismatch"),
    "two cutoffs": (lambda it: it.run.cell.update(cutoff="2020"), {"eligible_positive_count": 1}, "cutoff_conflict"),
    "another gate": (lambda it: it.run.kill("zorbitol", "budget"), {"killed_count": 6}, "unknown_gate"),
    "a positive killed": (lambda it: it.run.kill("sildenafil"), {"status": "accepted"}, "positive_killed"),
    "an unexpected gate": (lambda it: it.run.kills[2].update(gate="G4"), {"status": "accepted"}, "unexpected_gate"),
    "a kill on nothing": (
        lambda it: it.run.kills[2].update(evidence={"fragment_id": "x"}),
        {},
        "kill_without_fragment",
    ),
    "a chain on a contradiction": (
        lambda it: it.run.fragments[0].update(polarity="refutes"),
        {},
        "cites_contradiction",
    ),
    "a survivor that did not": (
        lambda it: it.run.hypotheses[0].update(falsification_record={"survived": False}),
        {"status": "accepted"},
        "survivor_reports_failure",
    ),
    "a fragment of another shape": (lambda it: it.run.fragments[0].pop("predicate"), {}, "fragments_without_claim"),
}


@pytest.fixture(scope="module")
def scored(tmp_path_factory):
    return ScoredCases(tmp_path_factory.mktemp("definitions"), {name: it[0] for name, it in CASES.items()})


@pytest.mark.parametrize("name", CASES)
def test_figures_and_findings(scored, name):
    _, figures, *topics = CASES[name]
    assert scored.figures(name, *figures) == figures
    assert scored.topics(name) >= set(topics)


def test_the_example_has_no_finding(scored):
    assert scored.topics("the example") == set()


def test_gate_kills_count_pairs_and_what_they_were(scored):
    rows = scored.rows("a positive killed", "gate_kills")
    assert [(r["gate"], r["kill_count"], r["negatives_killed"], r["positives_killed"]) for r in rows] == [
        ("G1", 1, 0, 0),
        ("G2", 1, 0, 0),
        ("G3", 3, 2, 1),
        ("G4", 1, 1, 0),
    ]


def test_missed_gold_is_an_outcome(scored):
    missed = [row for row in scored.rows("the example", "candidate_outcomes") if row["outcome"] == "missed"]
    assert [(row["drug"], row["label"], row["match_rule"]) for row in missed] == [("sildenafil", "positive", None)]


def test_violations_point_at_their_lines(scored):
    def text_at(row, length):
        lines = (scored.root / row["folder"] / row["file"]).read_text().split("\n")
        return "".join(lines[row["line"] - 1 :][:length])

    rows = {row["gate"]: row for row in scored.rows("full breaks three", "gate_violations")}
    assert '"H3"' in text_at(rows["planted_negatives"], 2)
    assert rows["planted_negatives"]["pointer"] == "/hypotheses/2"
    assert "frag-02" in text_at(rows["groundedness"], 4)
    assert '"treats"' in text_at(rows["novelty"], 1)
