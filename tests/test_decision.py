"""Verdicts, and the reasons given for them."""

import shutil
from dataclasses import replace

import pytest

from crucible_eval.deciding import read_decision, record_margin
from crucible_eval.synthetic.design import ARMS, Design, GateSkill
from crucible_eval.synthetic.files import write_study
from crucible_eval.warehouse import Warehouse
from ingest.log.events.history import Withdrawal
from ingest.log.writer import now, writing
from tests.support.bundles import Bundle, Gold
from tests.support.project import Marts, Project
from tests.support.studies import Study

SOUND = Design(replicate_count=2, positive_count=80, negatives_per_gate=10, unlabelled_count=0)
GENERATED = {
    "sound": SOUND,
    "leaky": SOUND.with_gate("G4", GateSkill(catch_rate=0.7)),
    "overzealous": SOUND.with_gate("G3", GateSkill(stray_kill_rate=0.7)),
    "small": replace(SOUND, positive_count=12, negatives_per_gate=2),
    "unplanted": replace(SOUND, negatives_per_gate=0),
    "six-arms": replace(SOUND, arms=tuple(arm for arm in ARMS if arm != "no-G2")),
}


def sound_study(project, name, lost=0, **options):
    return Study(project, name, 40, 32, **options).seven_arms(found=20, lost=lost)


def write_studies(project):
    for name, design in GENERATED.items():
        write_study(replace(design, study=name), project.root)
    Gold("reference").write(project.gold / "reference")
    Bundle(study="reference").write(project.runs / "reference")
    Bundle(study="no-gold", disease="psoriasis").write(project.runs / "no-gold")
    Bundle(study="rival", comparator=True).write(project.runs / "rival")
    for count in (34, 35):
        Study(project, f"positives-{count}", count, 32).seven_arms(found=20)
    for name, lost in {"loses-4": 4, "loses-5": 5, "wide-margin": 5}.items():
        sound_study(project, name, lost)
    study = sound_study(project, "outside")
    study.run("no-G4", study.positives[:22] + study.negatives[3::4] + ["unlabelled"])
    study = sound_study(project, "disabled-gate")
    study.run("no-G4", study.positives[:20] + study.negatives[7::4], {"n3": "G4"})
    study = sound_study(project, "late-comparator")
    study.run("raw", study.positives[:20] + study.negatives, replicate=2)
    fragments = project.runs / "late-comparator" / "raw-gout-2" / "fragments.jsonl"
    fragments.write_text(fragments.read_text().replace("2019-01-01", "2020-01-01"))
    sound_study(project, "two-diseases", diseases=("gout", "acne")).run("full", ["p0"], disease="acne")
    sound_study(project, "versions").seven_arms(found=20, lost=18, version="2").run("full", ["p0"], version="3")
    sound_study(project, "overwritten").run("full", ["n0"])
    sound_study(project, "withdrawn").run("full", ["n0"], replicate=2)
    sound_study(project, "moot", lost=18).run("full", ["n0"], replicate=2)


@pytest.fixture(scope="module")
def marts(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("verdicts"))
    write_studies(project)
    leaked = {"withdrawn/full-gout-2", "moot/full-gout-2"}
    run_ids = [taken.run_id for taken in project.ingest().inputs if taken.name in leaked]
    with writing(project.log) as writer:
        fields = {"kind": "run", "name": "a run", "reason": "wrong prompt", "is_undo": False, "recorded_at": now()}
        writer.add(Withdrawal(event_id=writer.next_event_id(), target=run_id, **fields) for run_id in run_ids)
        writer.commit()
    shutil.rmtree(project.gold / "overwritten")
    sound_study(project, "overwritten")
    for margin in (0.05, 0.3):
        record_margin(Warehouse(project.warehouse), "wide-margin", margin)
    assert not [taken.error for taken in project.ingest().inputs if taken.error]
    return Marts(project.log)


class Decided:
    def __init__(self, marts, study):
        self.decision = read_decision(marts.connection, study)
        self.summary = self.decision.summary
        self.answers = self.summary["verdict"], self.summary["protocol_gate_passed"]
        self.reason = self.decision.ablations[0]["reason"]
        self.conditions = {(row["measure"], row["comparator"]): row for row in self.decision.conditions}
        self.unmet = {
            key: row["open_because"] or row["status"]
            for key, row in self.conditions.items()
            if row["status"] != "holds"
        }
        self.gates = {row["gate"]: row for row in self.decision.gates}

    def notes(self, topic):
        return [row["message"] for row in self.decision.notes if row["topic"] == topic]


RECALL = [("recall", "raw"), ("recall", "tournament-only")]


def test_a_sound_system_ships_and_is_called_synthetic(marts):
    decided = Decided(marts, "sound")
    assert (decided.answers, decided.unmet, len(decided.conditions)) == (("ship", True), {}, 8)
    assert decided.notes("synthetic") and not Decided(marts, "positives-35").notes("synthetic")


def test_a_leak_forbids_shipping_though_every_condition_is_met_on_point_estimates(marts):
    decided = Decided(marts, "leaky")
    assert decided.answers == ("do_not_ship", True)
    assert "leaky/full-r1 (planted_negatives)" in decided.reason and "refuted" not in decided.unmet.values()


def test_destroying_recall_forbids_shipping(marts):
    decided = Decided(marts, "overzealous")
    assert decided.answers == ("do_not_ship", False)
    assert [key for key, why in decided.unmet.items() if why == "refuted"] == RECALL
    assert decided.reason == "refuted: recall against raw, recall against tournament-only"
    assert decided.gates["G3"]["positives_killed"] > 20 > 1 >= decided.gates["G4"]["positives_killed"]


def test_a_small_study_passes_the_protocols_gate_but_proves_nothing(marts):
    decided = Decided(marts, "small")
    assert decided.answers == ("not_enough_evidence", True)
    assert set(decided.unmet.values()) == {"too_few_pairs"}
    for key in decided.unmet:
        row = decided.conditions[key]
        assert f"about {row['more_pairs_needed']} more gold" in row["what_would_settle_it"]


def test_without_losses_the_default_margin_takes_35_positives(marts):
    assert Decided(marts, "positives-35").answers == ("ship", True)
    decided = Decided(marts, "positives-34")
    assert decided.unmet == dict.fromkeys(RECALL, "too_few_pairs")
    assert 1 <= decided.conditions[RECALL[0]]["more_pairs_needed"] <= 4


def test_the_protocols_gate_allows_a_loss_of_exactly_the_margin(marts):
    assert Decided(marts, "loses-4").answers == ("not_enough_evidence", True)
    decided = Decided(marts, "loses-5")
    assert decided.answers == ("not_enough_evidence", False)
    assert "would refute it" in decided.conditions[RECALL[0]]["what_would_settle_it"]


def test_the_latest_margin_counts_for_its_study_and_every_change_is_told(marts):
    decided = Decided(marts, "wide-margin")
    assert (decided.summary["recall_margin"], decided.summary["protocol_gate_passed"]) == (0.3, True)
    assert not set(RECALL) & set(decided.unmet)
    assert sorted(note.partition("from ")[2] for note in decided.notes("margin")) == ["0.05 to 0.3.", "0.1 to 0.05."]


def test_a_missing_arm_is_named_and_its_bounds_hold_the_truth(marts):
    decided = Decided(marts, "six-arms")
    assert (decided.answers, decided.unmet) == (("not_enough_evidence", False), {("precision", "no-G2"): "missing_arm"})
    assert decided.conditions["precision", "no-G2"]["what_would_settle_it"].startswith("run no-G2 on fictional")
    assert [gate for gate, row in decided.gates.items() if row["freed_at_most"] is not None] == ["G2"]
    # The same seed, with the arm run.
    (measured,) = [row["precision"] for row in Decided(marts, "sound").decision.arms if row["config"] == "no-G2"]
    assert measured - 0.05 < decided.gates["G2"]["leave_out_precision_at_least"] <= measured


def test_a_gate_that_met_no_negative_is_untestable(marts):
    decided = Decided(marts, "unplanted")
    assert {why for (measure, arm), why in decided.unmet.items() if arm.startswith("no-")} == {"untestable"}
    gates = Decided(marts, "reference").gates
    assert [row["status"] for row in gates.values()] == ["untestable", "untestable", "testable", "testable"]
    assert "already known" in gates["G1"]["what_to_plant"] and "ungroundable" in gates["G2"]["what_to_plant"]


def test_only_the_last_gate_is_sure_to_free_its_kills(marts):
    gates = Decided(marts, "reference").gates.values()
    assert [(row["freed_at_least"], row["freed_at_most"]) for row in gates] == [(0, 1), (0, 1), (0, 2), (1, 1)]
    assert [row["leave_out_precision_at_least"] for row in gates] == [1, 1, 0.333333, 0.5]


@pytest.mark.parametrize(
    ("study", "arms", "cause"),
    [
        ("outside", ["no-G4"], "other candidates: p20 -> gout, p21 -> gout"),
        ("disabled-gate", ["no-G4"], "logs a kill by a gate that it has off in disabled-gate/no-G4-gout-1"),
        ("late-comparator", ["raw", "raw"], "breaks a hard gate in late-comparator/raw-gout-2 (time_slice)"),
    ],
)
def test_an_invalid_arm_proves_nothing(marts, study, arms, cause):
    decided = Decided(marts, study)
    assert decided.answers == ("not_enough_evidence", False)
    assert [(arm, why) for (_, arm), why in decided.unmet.items()] == [(arm, "invalid_arm") for arm in arms]
    assert decided.conditions["precision", arms[0]]["what_would_settle_it"].endswith(cause)


def test_a_disease_that_only_one_arm_ran_keeps_the_conditions_open(marts):
    decided = Decided(marts, "two-diseases")
    assert list(decided.unmet.values()) == ["missing_disease"] * 8
    row = decided.conditions[RECALL[0]]
    assert (row["estimate"], row["pair_count"], row["what_would_settle_it"]) == (0, 40, "run raw on acne")


def test_each_version_has_a_verdict_and_the_worst_is_the_studys(marts):
    decided = Decided(marts, "versions")
    verdicts = [(row["version"], row["verdict"]) for row in decided.decision.ablations]
    assert verdicts == [(None, "ship"), ("2", "do_not_ship"), ("3", "not_enough_evidence")]
    assert decided.answers == ("do_not_ship", False)


@pytest.mark.parametrize(("study", "fate"), [("overwritten", "overwritten"), ("withdrawn", "withdrawn: wrong prompt")])
def test_a_verdict_that_rests_on_leaving_a_rejection_out_says_so(marts, study, fate):
    decided = Decided(marts, study)
    assert (decided.summary["verdict"], decided.summary["verdict_with_left_out"]) == ("ship", "do_not_ship")
    (listed,) = decided.notes("left_out_rejection")
    assert f"{study}/full-gout-" in listed and f"rejected (planted_negatives), then {fate}" in listed
    assert decided.notes("depends_on_left_out")


def test_a_left_out_rejection_that_changes_nothing_is_only_listed(marts):
    decided = Decided(marts, "moot")
    assert decided.notes("left_out_rejection") and not decided.notes("depends_on_left_out")


@pytest.mark.parametrize(("study", "topic"), [("no-gold", "no_gold"), ("rival", "not_compared")])
def test_a_study_with_nothing_to_compare_still_gets_an_answer(marts, study, topic):
    decided = Decided(marts, study)
    assert decided.answers == ("not_enough_evidence", False) and decided.notes(topic)
