import csv
import gzip
import json
import shutil

import pytest

from crucible_eval import InputError, score
from tests.support.cases import write_texts
from tests.support.project import Project

GOLD = {
    "known-repurposings.csv": "Compound Name;Indication\np1;gout\np2;gout\np3;acne\nold;gout\n",
    "planted-negatives.tsv": "drug\tdisease\nn1\tgout\n",
    "already-known.csv": "drug,disease\nold,gout\n",
}
ROWS = [
    ("old", "gout", 0.99),
    ("p1", "gout", 0.9),
    ("u1", "acne", 0.8),
    ("n1", "gout", 0.7),
    ("p2", "gout", 0.5),
    ("u2", "gout", 0.5),
    ("p3", "acne", 0.4),
    ("u3", "acne", 0.1),
]


def table(rows=ROWS, header="drug,disease,score", row="{},{},{}"):
    return "\n".join([header, *(row.format(*cells) for cells in rows)]) + "\n"


SAME = {
    "clean": ({"ranking.csv": table()}, {}),
    "shuffled": ({"ranking.csv": table(ROWS[::-1])}, {}),
    "german": (
        {"Ranking.CSV": "Ergebnis\n\n" + table(header="DRUG;Disease;Prediction", row="{};{};{}").replace(".", ",")},
        {},
    ),
    "gzipped": ({"ranking.tsv.gz": gzip.compress(table().replace(",", "\t").encode())}, {}),
    "repeated": ({"ranking.csv": table([*ROWS, ("P1", "Gout", 0.2)])}, {}),
    "ranks": ({"ranking.csv": table([(a, b, round(100 - 100 * s)) for a, b, s in ROWS], "drug,disease,rank")}, {}),
    "named": (
        {"ranking.csv": table(header="x,y,z,score", row="{},{},{},0")},
        {"columns": {"drug": "x", "disease": "y", "score": "z"}},
    ),
}
OTHERS = {
    "whole": ({"ranking.csv": table()}, {"top_k": None}),
    "short": ({"ranking.csv": table(ROWS[:5])}, {}),
    "tied": ({"ranking.csv": table()}, {"top_k": 4}),
    "one-disease": ({"ranking.csv": "name,prob\np2,1\nn1,0.5\np1,0\n"}, {"disease": "gout"}),
}


@pytest.fixture(scope="module")
def marts(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("rankings"))
    write_texts(project.gold, GOLD)
    for name, (files, cell) in (SAME | OTHERS).items():
        write_texts(project.runs / name, files | {"cell.json": json.dumps({"top_k": 3, "replicate": name} | cell)})
    return project.marts()


def figures(marts, name, columns, table="ranking_metrics"):
    (row,) = marts.tuples(f"select {columns} from {table} where run_name = ?", name)
    return row


@pytest.mark.parametrize("name", SAME)
def test_a_ranking_gives_the_figures_worked_out_on_paper(marts, name):
    # Against u1, n1, u2 and u3: p1 wins 4, p2 wins 1 and ties 1, p3 wins 1. Places within disease: 1, 3 and 2.
    columns = "auroc, already_known_count, hits_in_top_k, recall_at_k, precision_at_k, hits_at_1, hits_at_k, mrr"
    assert figures(marts, name, columns) == (0.541667, 1, 1, 0.333333, 0.333333, 1, 3, 0.611111)


def test_the_top_k_count_as_surfaced_and_chain_measures_are_null(marts):
    columns = "config, status, surfaced_count, precision, groundedness, novelty_gate_ok, hypotheses_fully_grounded"
    assert figures(marts, "clean", columns, "run_metrics") == ("ranking", "comparator", 3, 0.5, None, None, None)
    assert figures(marts, "whole", "surfaced_count, rediscovery_recall", "run_metrics") == (7, 1.0)


def test_auroc_is_null_with_the_reason_if_a_positive_is_left_out(marts):
    assert figures(marts, "short", "auroc, auroc_null_reason, mrr") == (
        None,
        "the list leaves out 1 of 3 positives, such as p3 -> acne",
        0.444444,
    )


def test_a_list_of_drugs_takes_the_cells_disease(marts):
    assert figures(marts, "one-disease", "positive_count, auroc") == (2, 0.5)


def test_ties_at_the_cut_and_repeats_are_findings(marts):
    assert marts.tuples("select run_name, topic from findings where topic != 'undated_positives' order by all") == [
        ("repeated", "repeat"),
        ("tied", "tie_at_top_k"),
    ]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"ranking.csv": "drug,disease,score,prob\na,gout,1,2"}, r"ranking.csv:1: .*'score', 'prob'.*\"columns\""),
        ({"ranking.csv": "drug,disease,value\na,gout,1"}, r"ranking.csv:1: no column .* score or a rank"),
        ({"ranking.csv": "thing,disease,score\na,gout,1"}, r"ranking.csv:1: found no header .*cell.json"),
        ({"ranking.csv": "drug,disease,score\na,gout,1\nb,gout,"}, r"ranking.csv:3: `score` should be a number"),
        ({"ranking.csv": "drug,score\na,1"}, r"ranking.csv:2: the row has no disease"),
        ({"ranking.csv": "drug,disease,score,rank\na,gout,0.01,1\nb,gout,0.2,2"}, r"ranking.csv:3: .*higher score"),
        ({"ranking.csv": table(), "cell.json": '{"columns": {"score": "p"}}'}, r"names the column 'p'"),
        ({"ranking.csv": table(), "cell.json": '{"top_k": 0}'}, r"cell.json:1: `top_k`"),
        ({"ranking.csv": table(), "ranking.tsv": table()}, r"only one can be the ranking"),
        ({"ranking.csv": table(), "hypotheses.json": "[]"}, r"either a bundle or a ranking"),
    ],
)
def test_an_unclear_ranking_is_refused_with_the_remedy(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        score(write_texts(tmp_path / "run", files), write_texts(tmp_path / "gold", GOLD))


def read(path, opener=open):
    with opener(path, "rt") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


@pytest.fixture
def rephetio(shared_data, project):
    """DrugCentral's pairs of the compounds that the model knows, with its training set as already known."""
    source = shared_data / "repurposing"
    compounds = {row["compound_id"] for row in read(source / "rephetio" / "compounds.tsv")} | {"drugbank_id"}
    lines = (source / "rephetio" / "drugcentral-indications.tsv").read_text().splitlines(keepends=True)
    write_texts(project.gold, {"known-repurposings.tsv": "".join(x for x in lines if x.split("\t")[1] in compounds)})
    shutil.copyfile(source / "pharmacotherapydb" / "indications.tsv", project.gold / "already-known.tsv")
    return source / "rephetio"


def test_rephetios_workbook_gives_its_known_hits_and_mrr(rephetio, project):
    write_texts(project.runs / "model", {"ranking.xlsx": (rephetio / "top-predictions.xlsx").read_bytes()})
    marts = project.marts()
    columns = "ranked_count, positive_count, hits_at_1, hits_at_5, hits_at_10, hits_at_20, mrr, auroc"
    assert figures(marts, "model", columns) == (3301, 208, 9, 30, 41, 65, 0.096752, None)
    hits = dict(marts.tuples("select k, hits_in_top_k from ranking_depths"))
    assert [hits[k] for k in (10, 50, 100, 500, 1000, 3301)] == [2, 9, 18, 48, 70, 103]


def test_rephetios_baseline_gives_its_published_aurocs(rephetio, project):
    priors = read(rephetio / "observation-prior.tsv.gz", gzip.open)
    scores = {(row["compound_id"], row["disease_id"]): f"{float(row['prior_perm']):.4g}" for row in priors}
    drugs, diseases = read(rephetio / "compounds.tsv"), read(rephetio / "diseases.tsv")
    pairs = [(drug["compound_id"], disease["disease_id"]) for drug in drugs for disease in diseases]
    ranking = table([(*pair, scores.get(pair, 0)) for pair in pairs], "compound_id,disease_id,score")
    write_texts(project.runs / "prior", {"ranking.csv": ranking, "cell.json": '{"top_k": 100}'})
    treatments = [row for row in read(project.gold / "already-known.tsv") if row["category"] == "DM"]
    known = table([(row["drugbank_id"], row["doid_id"]) for row in treatments], "drugbank_id,doid_id", "{},{}")
    write_texts(project.gold / "training", {"known-repurposings.csv": known})
    assert project.marts("ranking_metrics").tuples("select gold_set, ranked_count, auroc from ranking_metrics") == [
        ("gold", 207_780, 0.541044),
        ("training", 209_168, 0.979166),
    ]
