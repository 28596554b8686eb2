"""Random studies: the SQL agrees with an independent scorer, and no order of lines or of arrival matters."""

import copy
import tempfile
from pathlib import Path
from random import Random

from hypothesis import Phase, event, given, settings
from hypothesis import strategies as st

from crucible_eval import score
from tests.support import plain_scorer
from tests.support.bundles import write_files
from tests.support.project import Marts, Project

DRUGS = ["abrivex", "bontarel", "cimzolide", "dovrasil", "elquinor", "fastemib"]
STRANGERS = ["zyntrapine", "wexolast"]
DISEASES = ["quill disease", "marrow drift"]
IDS = {drug: f"CHEMBL{9000 + number}" for number, drug in enumerate(DRUGS)}
CUTOFF = "2019-12-31"
FRAGMENT_IDS = [f"f{number}" for number in range(6)]
COLUMNS = (
    "rediscovery_recall",
    "precision",
    "planted_negative_kill_rate",
    "planted_negatives_surfaced",
    "groundedness",
    "hypotheses_fully_grounded",
    "novelty_gate_ok",
)
# Shrinking would take a build for each try.
NO_SHRINKING = (Phase.generate,)

diseases = st.sampled_from([*DISEASES, "Quill's  Disease", "quill disease"])
names = st.sampled_from(
    [
        *DRUGS,
        *STRANGERS,
        *map(str.upper, DRUGS),
        *(f"{it} maleate" for it in DRUGS),
        *(f"{it[:3]}-code" for it in DRUGS),
    ]
)
subjects = st.one_of(
    names.map(lambda name: {"name": name}),
    st.sampled_from(DRUGS).map(lambda drug: {"name": f"lot {IDS[drug][-4:]}", "ontology_id": IDS[drug]}),
)
targets = diseases.map(lambda name: {"name": name})
chains = st.lists(st.sampled_from([*FRAGMENT_IDS * 4, "absent"]).map(lambda it: {"fragment_id": it}), max_size=3)
fragments = st.fixed_dictionaries(
    {
        "subject": subjects,
        "predicate": st.sampled_from(["binds", "binds", "treats", "may_treat"]),
        "object": targets,
        "source_id": st.sampled_from(["SYNTHETIC:1"] * 9 + [""]),
        "snapshot_date": st.sampled_from(["2015-06-30"] * 12 + [CUTOFF, None, "2020-01-01"]),
        "polarity": st.sampled_from(["supports", "supports", "contradicts"]),
    }
)
kills = st.builds(
    lambda drug, disease, gate: {"candidate": f"{drug} -> {disease}", "gate": gate},
    names,
    diseases,
    st.sampled_from(["G1", "G2", "G3", "G4"]),
)
runs = st.fixed_dictionaries(
    {
        "disease": st.sampled_from(DISEASES),
        "hypotheses": st.lists(
            st.fixed_dictionaries({"subject": subjects, "object": targets, "bridge_chain": chains}), max_size=6
        ),
        "fragments": st.lists(fragments, min_size=len(FRAGMENT_IDS), max_size=len(FRAGMENT_IDS)),
        "kills": st.lists(kills, max_size=8),
    }
)
# A pair is a negative, unlabelled, or a positive with this date.
standings = st.sampled_from(["2021-01-01", "negative", "unlabelled", "negative", CUTOFF, "2019-12-30", None])
golds = st.lists(standings, min_size=len(DRUGS) * 2, max_size=len(DRUGS) * 2)


def gold_files(standings):
    # Each drug is also listed under a third disease, so that gold knows all of them; both diseases are covered.
    positives = [{"drug": "anchorol", "disease": disease, "established_after": "2001-01-01"} for disease in DISEASES]
    negatives = [
        {"drug": drug, "disease": "vesper cough", "drug_id": IDS[drug], "drug_synonyms": [f"{drug[:3]}-code"]}
        for drug in DRUGS
    ]
    for (drug, disease), standing in zip([(a, b) for a in DRUGS for b in DISEASES], standings, strict=True):
        if standing == "negative":
            negatives.append({"drug": drug, "disease": disease})
        elif standing != "unlabelled":
            positives.append({"drug": drug, "disease": disease, "established_after": standing})
    return {"known-repurposings.json": {"entries": positives}, "planted-negatives.json": {"entries": negatives}}


def run_files(run, replicate):
    head = {"time_slice_cutoff": CUTOFF, "disease_anchor": {"name": run["disease"]}, "hypotheses": run["hypotheses"]}
    return {
        "hypotheses.json": head,
        "fragments.jsonl": [it | {"id": name} for name, it in zip(FRAGMENT_IDS, run["fragments"], strict=True)],
        "kill-log.jsonl": run["kills"],
        "cell.json": {"replicate": replicate},
    }


def shuffled(files, random):
    files = copy.deepcopy(files)
    for content in files.values():
        random.shuffle(content if isinstance(content, list) else content.get("hypotheses", content.get("entries", [])))
    return files


@settings(max_examples=10, phases=NO_SHRINKING)
@given(golds, st.lists(runs, min_size=20, max_size=20))
def test_the_warehouse_agrees_with_an_independent_scorer(standings, study):
    with tempfile.TemporaryDirectory() as root:
        project = Project(Path(root))
        gold = plain_scorer.Gold(write_files(project.gold, gold_files(standings)))
        for number, run in enumerate(study):
            write_files(project.runs / str(number), run_files(run, number))
        marts = project.marts("run_metrics", "gate_kills")
        rows = marts.rows("select * from run_metrics")
        assert len(rows) == len(study)
        for row in rows:
            expected, failed_gates = plain_scorer.score(project.runs / row["run_name"], gold)
            event(f"fails {failed_gates}")
            assert {name: row[name] for name in COLUMNS} == {name: expected[name] for name in COLUMNS}
            assert (row["status"], row["failed_gates"]) == (
                ("rejected", ", ".join(failed_gates)) if failed_gates else ("accepted", None)
            )
            kills = marts.tuples("select gate, kill_count from gate_kills where run_id = ?", row["run_id"])
            assert {gate: count for gate, count in kills if count} == expected["per_gate_kills"]


@settings(max_examples=12, phases=NO_SHRINKING)
@given(golds, runs)
def test_score_writes_what_the_independent_scorer_does(standings, run):
    with tempfile.TemporaryDirectory() as root:
        gold = write_files(Path(root, "gold"), gold_files(standings))
        folder = write_files(Path(root, "run"), run_files(run, 1))
        result = score(folder, gold)
        assert (result, result.failed_gates) == plain_scorer.score(folder, plain_scorer.Gold(gold))


def figures(project):
    """Everything but the ids and line numbers, which the order of lines does change."""
    marts = Marts(project.log, ["run_metrics", "candidate_outcomes", "gate_kills", "gate_violations", "cell_metrics"])
    dropped = {
        "run_metrics": "run_id",
        "candidate_outcomes": "run_id, hypothesis_line, kill_line, gold_line",
        "gate_kills": "run_id",
        "gate_violations": "run_id, event_id, sha256, line, pointer",
    }
    tables = {name: f"select * exclude ({columns}) from {name} order by all" for name, columns in dropped.items()}
    return {name: marts.tuples(query) for name, query in (tables | {"cells": "from cell_metrics"}).items()}


@settings(max_examples=4, phases=NO_SHRINKING)
@given(golds, st.lists(runs, min_size=8, max_size=8), st.integers().map(Random))
def test_the_order_of_lines_and_of_arrival_changes_nothing(standings, study, random):
    folders = {"gold": gold_files(standings)} | {f"runs/{n}": run_files(run, n) for n, run in enumerate(study)}
    with tempfile.TemporaryDirectory() as root:
        at_once, one_by_one = Project(Path(root, "a")), Project(Path(root, "b"))
        for name, files in folders.items():
            write_files(at_once.root / name, files)
        at_once.ingest()
        for name in random.sample(sorted(folders), len(folders)):
            write_files(one_by_one.root / name, shuffled(folders[name], random))
            one_by_one.ingest()
        assert figures(one_by_one) == figures(at_once)
