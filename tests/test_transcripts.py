"""Transcripts as they land and grow, and which citations they bear out."""

import json

import pytest

from crucible_eval.lineage.explaining import explain
from tests.support.bundles import Bundle, Gold
from tests.support.lineage import source_of
from tests.support.project import Project
from tests.support.transcripts import Session, citing, put

USAGE = "select transcript_count, assistant_messages, tool_calls, input_tokens, output_tokens from transcript_usage"
ABSTRACT = "Title: a drug slows decline in mice, with benefit seen across several cohorts and doses."
APOLOGY = "The page at pubmed.gov/1234567 does not contain any article, so there is neither a title nor an abstract."
CASES = {
    "as_written": ("PMID:1234567", lambda it: it.use("PMID:1234567 A title"), "verified"),
    "json_field": ("PMID:1234567", lambda it: it.use(json.dumps({"pmid": "1234567", "title": "T"})), "verified"),
    "url": ("PMID:1234567", lambda it: it.use("https://pubmed.ncbi.nlm.nih.gov/1234567/"), "verified"),
    "doi": ("doi:10.1000/AbC.1", lambda it: it.use("See https://doi.org/10.1000/abc.1."), "verified"),
    "trial": ("NCT01234567", lambda it: it.use('{"nctId": "NCT01234567"}', "mcp__trials__search"), "verified"),
    "fetched": (
        "PMID:1234567",
        lambda it: it.use(f"PMID: 1234567 {ABSTRACT}", arguments={"pmid": "1234567"}),
        "verified",
    ),
    "no_error": ("PMID:1234567", lambda it: it.use('{"error": null, "results": [{"pmid": 1234567}]}'), "verified"),
    "echo_like_title": ("PMID:1234567", lambda it: it.use("- Trial results for aspirin (PMID 1234567)"), "verified"),
    "empty_record": (
        "PMID:1234567",
        lambda it: it.use('{"pmid": "1234567", "title": null, "abstract": ""}', arguments={"pmid": "1234567"}),
        "unverified",
    ),
    "apology": (
        "PMID:1234567",
        lambda it: it.use(APOLOGY, "WebFetch", {"url": "https://pubmed.ncbi.nlm.nih.gov/1234567/"}),
        "unverified",
    ),
    "own_file_by_shell": (
        "PMID:1234567",
        lambda it: it.use("PMID:1234567", "Bash", {"command": "curl -s example.org >a; cat fragments.jsonl"}),
        "unverified",
    ),
    "longer_id": ("PMID:1234567", lambda it: it.use("PMID:12345678 and PMID:91234567"), "unverified"),
    "own_words": ("PMID:1234567", lambda it: it.say("I recall PMID:1234567."), "unverified"),
    "own_file": ("PMID:1234567", lambda it: it.use("PMID:1234567", "Read"), "unverified"),
    "subagent_report": ("PMID:1234567", lambda it: it.use("I found PMID:1234567", "Task"), "unverified"),
    "echo": (
        "PMID:1234567",
        lambda it: it.use('{"query": "PMID:1234567", "results": []}', arguments={"query": "PMID:1234567"}),
        "unverified",
    ),
    "error": ("PMID:1234567", lambda it: it.use("PMID:1234567 A title", is_error=True), "unverified"),
    "error_text": ("PMID:1234567", lambda it: it.use("Error: PMID:1234567 was not found"), "unverified"),
    "spill_missing": ("PMID:1234567", lambda it: it.spill("/elsewhere/tool-results/big.txt"), "unknown"),
    "spill_present": ("PMID:1234567", lambda it: it.spill("/elsewhere/tool-results/big.txt"), "verified"),
}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("citations"))
    Gold().write(project.gold)
    for name, (cited, act, _) in CASES.items():
        act(Session()).write(citing(Bundle(study=name), [cited]).write(project.runs / name))
    put(project.runs / "spill_present/transcripts/main/tool-results/big.txt", "one\nPMID:1234567 A title\n")
    # A path that a transcript names is never opened, even if it exists.
    real = put(project.root / "outside/tool-results/big.txt", "PMID:1234567 A title")
    Session().spill(real).write(project.runs / "spill_missing")
    return source_of(project)


@pytest.mark.parametrize("name", CASES)
def test_only_what_a_retrieval_tool_returned_is_verified(source, name):
    verdict = CASES[name][2]
    rate = source.connection.execute("select verified_evidence_rate from cell_metrics where study = ?", [name])
    assert rate.fetchall() == [({"verified": 1.0, "unverified": 0.0, "unknown": None}[verdict],)]
    topics = source.connection.execute("select topic from findings where study = ? and topic like '%_source'", [name])
    assert topics.fetchall() == ([] if verdict == "verified" else [(f"{verdict}_source",)])


def test_explain_goes_down_to_the_message(source):
    found = explain(source, "url/full", "verified_evidence_rate")
    places = [(row["file"], row["line"]) for row in found.evidence if row["role"] == "retrieved"]
    assert (found.numerator, found.denominator, places) == (1, 1, [("transcripts/main.jsonl", 3)])


def test_a_transcript_may_land_late_grow_and_be_continued(project):
    Gold().write(project.gold)
    run, session = Bundle().write(project.runs / "a"), Session().use("one")
    (run_id,) = project.marts("run_metrics").column("select run_id from run_metrics")
    cut_short = Session().use("one").use("two").data()[: len(session.data()) + 40]
    put(run / "transcripts/main.jsonl", cut_short)
    assert project.marts("transcript_usage").tuples(USAGE) == [(1, 1, 1, 10, 5)]
    session.use("two").write(run)
    assert project.marts("transcript_usage").tuples(USAGE) == [(1, 2, 2, 20, 10)]
    session.fork("later").say("Done.").write(run)
    session.write(run, "copy.jsonl")
    marts = project.marts()
    assert marts.tuples(USAGE) == [(1, 3, 2, 30, 15)]
    assert marts.tuples("select tokens_per_surfaced, tool_calls_per_surfaced from cell_metrics") == [(22.5, 1.0)]
    assert marts.column("select run_id from run_history") == [run_id]


def test_a_file_that_is_no_transcript_is_refused_and_leaves_citations_unknown(project):
    Gold().write(project.gold)
    run = Bundle().write(project.runs / "a")
    Session().use("nothing").write(run)
    put(run / "transcripts/other.jsonl", '{"colour": "red"}\n')
    (error,) = [str(taken.error) for taken in project.ingest().inputs if taken.error]
    assert "a/transcripts/other.jsonl:1: not a transcript" in error
    query = "select verified_evidence_rate, verification_unknown_count, precision from cell_metrics"
    assert project.marts("cell_metrics").tuples(query) == [(None, 2, 1.0)]
