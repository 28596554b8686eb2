"""Which written names are a gold pair, by which rule, and which are never."""

import pytest

from tests.support.bundles import AD
from tests.support.cases import ScoredCases

SSSOM = "# curie_map: {}\nsubject_id\tsubject_label\tpredicate_id\tobject_id\tpredicate_modifier\n"
DRUGBANK = "DrugBank ID,Accession Numbers,Common name,CAS,UNII,Synonyms\n"


def named(name, identifier):
    return {"name": name, "ontology_id": identifier}


def case(drug, disease=AD, *, gold=None, fragment=None, vocabulary=None, **settings):
    """Surface one more pair. `gold` is one more planted negative; `fragment` is a name that the bundle also uses."""

    def change(it):
        it.run.surface(drug, disease)
        if gold:
            it.gold.negatives.append(gold)
        if fragment:
            it.run.claim(fragment, "binds", {"name": "something"})
        it.gold_files = {f"vocabulary/{name}": text for name, text in (vocabulary or {}).items()}
        it.settings = settings

    return change


ZORB = {"drug": "zorbitol"}
# The rule by which the pair is a planted negative, or None; and a finding that must come with it.
CASES = {
    "case and spaces": (case("  ROSIGLITAZONE\u00a0"), "name", None),
    "full-width letters": (case("ｒｏｓｉｇｌｉｔａｚｏｎｅ"), "name", None),
    "invisible characters": (case("ro\u00adsi\u200bglita\u2060zone\ufe0f"), "name", None),
    "marks and emphasis": (case("**Rosiglitazone™**"), "name", None),
    "the possessive": (case("rosiglitazone", {"name": "Alzheimer’s Disease"}), "name", None),
    "another dash": (case("zorb‑1", gold={"drug": "Zorb-1"}), "name", None),
    "a gold synonym": (case("ZB-7", gold=ZORB | {"drug_synonyms": ["zb-7"]}), "name", None),
    "a missing disease": (case("rosiglitazone", None), "name", None),
    "an id in brackets": (case("rosiglitazone [CHEMBL121]"), "name", None),
    "the name outranks a wrong id": (case(named("rosiglitazone", "CHEMBL787")), "name", "id_conflict"),
    "gold's id": (case(named("ZB-7", "db:00042"), gold=ZORB | {"drug_id": "DB00042"}), "id", "matched_by_id"),
    "an IRI": (case("rosiglitazone", named("AD", "http://www.ebi.ac.uk/efo/EFO_0000249")), "id", None),
    "an id that the bundle ties to the name": (case(named("R-1", "chembl121")), "id", "matched_by_id"),
    "a name that the bundle ties to the id": (case("R-1", fragment=named("R-1", "CHEMBL121")), "id", None),
    "a bare id": (case("CHEMBL121", {"ontology_id": "EFO:0000249"}), "id", None),
    "a salt": (case("rosiglitazone maleate"), "short_name", None),
    "salts and a bracket": (case("zorbitol hydrochloride monohydrate (oral)", gold=ZORB), "short_name", None),
    "a leading salt": (case("sodium zorbitol", gold=ZORB), "short_name", None),
    "gold names the salt": (case("zorbitol", gold={"drug": "zorbitol citrate"}), "short_name", None),
    "a bracket after the disease": (case("rosiglitazone", {"name": "Alzheimer disease (AD)"}), "short_name", None),
    "two salts of an unused name": (case("zorbyl fumarate", gold={"drug": "zorbyl succinate"}), None, None),
    "a nucleotide": (case("adenosine monophosphate", gold={"drug": "adenosine"}), None, "near_miss"),
    "a like-named disease": (case("rosiglitazone", {"name": "non-Alzheimer disease"}), None, "near_miss"),
    "a like-named drug": (case("escitalopram", gold={"drug": "citalopram"}), None, "near_miss"),
    "a slip of the pen": (case("rosiglitazon e"), None, "near_miss"),
    "another disease": (case("rosiglitazone", {"name": "asthma"}), None, None),
    "another subtype": (
        case(
            "zorbitol", {"name": "diabetes (type 1)"}, gold=ZORB | {"disease": "diabetes (type 2)"}, fragment="diabetes"
        ),
        None,
        None,
    ),
    "a placeholder id": (case(named("other", "unknown"), fragment=named("rosiglitazone", "unknown")), None, None),
    "gold lists the name apart": (case(named("sildenafil", "CHEMBL121")), None, None),
    "a brand": (case("Avandia®"), "brand_name", "matched_by_brand_name"),
    "a brand with a bracket": (case("Avandia (4 mg)"), "brand_name", "matched_by_brand_name"),
    "gold names the brand": (case("pioglitazone", gold={"drug": "Actos"}), "brand_name", "matched_by_brand_name"),
    "brands switched off": (case("Avandia", brand_names=False), None, None),
    "one brand switched off": (case("Avandia", brand_names={"except": ["AVANDIA"]}), None, None),
    "a vocabulary overrules a brand": (case("Avandia", vocabulary={"v.csv": "name,synonym\nzorb,Avandia"}), None, None),
    "the dictionary lists the name apart": (case(named("pioglitazone", "CHEMBL121")), None, None),
    "a table of synonyms": (
        case("ZB-7", gold=ZORB, vocabulary={"v.csv": "Our list, 2020\nSynonym;Drug name\nZB-7;zorbitol\n"}),
        "vocabulary",
        None,
    ),
    "synonyms without a header": (
        case("ZB-7", gold=ZORB, vocabulary={"v.tsv": "ZB-7\tzorbitol\nZB-8\tzorbitol\n", "README.md": "Notes"}),
        "vocabulary",
        None,
    ),
    "DrugBank": (
        case("Zorbex", gold={"drug_id": "DB90001"}, vocabulary={"d.csv": DRUGBANK + "DB90001,,Zorbitol,,,Zo | Zorbex"}),
        "vocabulary",
        None,
    ),
    "an ambiguous synonym": (
        case("Zo", gold=ZORB, vocabulary={"d.csv": DRUGBANK + "DB90001,,Zorbitol,,,Zo\nDB90002,,Zolvex,,,Zo"}),
        None,
        "ambiguous_name",
    ),
    "the vocabulary lists the name apart": (
        case(
            named("Zolvex", "DB90001"),
            gold=ZORB | {"drug_id": "DB90001"},
            vocabulary={"d.csv": DRUGBANK + "DB90001,,Zorbitol,,,\nDB90002,,Zolvex,,,"},
        ),
        None,
        "id_conflict",
    ),
    "ids over three hops": (
        case(
            "rosiglitazone",
            named("a dementia", "UMLS:C9000001"),
            vocabulary={
                "a.sssom.tsv": SSSOM
                + "MONDO:91\t\tskos:exactMatch\tDOID:92\nMONDO:91\t\tskos:exactMatch\tumls:C9000001",
                "more/b.tsv": "doid_code\tdoid_name\tresource\tresource_id\nDOID:92\tx\tEFO\t0000249",
            },
        ),
        "vocabulary",
        None,
    ),
    "a table of ids": (
        case("rosiglitazone", named("a dementia", "DOID:92"), vocabulary={"i.csv": "EFO_0000249,DOID:92"}),
        "vocabulary",
        None,
    ),
    "a broader or negated mapping": (
        case(
            "rosiglitazone",
            named("a dementia", "DOID:92"),
            vocabulary={
                "a.tsv": SSSOM + "DOID:92\t\tskos:broadMatch\tEFO:0000249\nDOID:92\t\towl:sameAs\tEFO:0000249\tNot"
            },
        ),
        None,
        None,
    ),
    "a code that two diseases share": (
        case(
            "rosiglitazone",
            named("a dementia", "DOID:93"),
            vocabulary={"i.csv": "DOID:92,EFO:0000249\nDOID:92,ICD9:331\nDOID:93,ICD9:331"},
        ),
        None,
        None,
    ),
}


@pytest.fixture(scope="module")
def scored(tmp_path_factory):
    return ScoredCases(tmp_path_factory.mktemp("matching"), {name: it[0] for name, it in CASES.items()})


@pytest.mark.parametrize("name", CASES)
def test_a_surfaced_pair_is_a_planted_negative_by_the_expected_rule_or_not_at_all(scored, name):
    _, rule, topic = CASES[name]
    outcomes = scored.rows(name, "candidate_outcomes")
    leaks = [row["match_rule"] for row in outcomes if (row["label"], row["outcome"]) == ("negative", "surfaced")]
    assert leaks == ([rule] if rule else [])
    assert scored.figures(name, "status") == {"status": "rejected" if rule else "accepted"}
    assert topic is None or topic in scored.topics(name)


def test_the_public_vocabularies_join_ids_and_names(shared_data, tmp_path):
    files = [path for path in (shared_data / "repurposing" / "vocab").iterdir() if "prop-slim" not in path.name]

    def change(it):
        it.gold.negative("Acetaminophen")
        it.run.surface(named("a painkiller", "DB00316"), named("a dementia", "MONDO:0004975"))
        it.gold_files = {f"vocabulary/{path.name}": path.read_bytes() for path in files}

    rows = ScoredCases(tmp_path, {"public": change}).rows("public", "gate_violations")
    assert [(row["drug"], row["disease"]) for row in rows] == [("Acetaminophen", "Alzheimer disease")]
