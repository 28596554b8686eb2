"""Every outside sample gives the counts and grades that came with it."""

import json
import shutil

import pytest

from tests.support.bundles import Bundle, Gold
from tests.support.paths import SHARED_DATA
from tests.support.project import Project
from tests.support.transcripts import citing

SAMPLES = SHARED_DATA / "transcripts"
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())["samples"] if SAMPLES.is_dir() else {}
PMIDS = [f"PMID:9000000{digit}" for digit in range(1, 10)]
COLUMNS = {
    "of_which_subagent": "subagent_messages",
    "api_error_records": "api_errors",
    "samples": "transcript_count",
    "conversations": "transcript_count",
    "sample_errors": "failed_transcript_count",
    "arguments_not_an_object": "malformed_tool_calls",
}
CHECKED_APART = {"unparsable_lines", "is_error", "last_modelUsage", "status", "grades"}
NO_COUNTS = ("wrong_", "pmids_", "tokens_from", "zip_method", "results")
FORGE = "claude-code/v2.1_forge/"
BOTH_VIEWS = [f"{FORGE} + stream-json/v2.1_forge.jsonl + stream-json/cut_off.jsonl"]
RESUMED = [f"{FORGE} + stream-json/v2.1_resumed.jsonl"]
NAMES = {key: f"run-{number}" for number, key in enumerate([*EXPECTED, *BOTH_VIEWS, *RESUMED])}


@pytest.fixture(scope="module")
def marts(shared_data, tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("samples"))
    Gold().write(project.gold)
    for key, name in NAMES.items():
        run = citing(Bundle(replicate=name), PMIDS).write(project.runs / name)
        for number, part in enumerate(key.split(" + ")):
            target = run / "transcripts" / str(number)
            if part.endswith("/"):
                shutil.copytree(SAMPLES / part, target)
            else:
                target.mkdir(parents=True)
                shutil.copy(SAMPLES / part, target)
    assert [str(it.error) for it in project.ingest().inputs if it.error] == []
    return project.marts()


def usage(marts, key):
    (row,) = marts.rows("select * from transcript_usage where run_name = ?", NAMES[key])
    return row


def verified(marts, key):
    query = "select split_part(detail, ': ', 1) from transcript_evidence where run_name = ? and role = 'retrieved'"
    return sorted(marts.column(query, NAMES[key]))


@pytest.mark.parametrize("key", EXPECTED)
def test_counts(marts, key):
    expected, row = EXPECTED[key], usage(marts, key)
    counts = {name: it for name, it in expected.items() if name not in CHECKED_APART and not name.startswith(NO_COUNTS)}
    assert {name: row[COLUMNS.get(name, name)] for name in counts} == counts
    torn = marts.column("select sum(unparsable_line_count) from file_history where run_name = ?", NAMES[key])
    assert torn == [expected.get("unparsable_lines", 0)]
    if "is_error" in expected:
        assert row["failed_transcript_count"] == bool(expected["is_error"])
    if total := expected.get("last_modelUsage"):
        assert (row["reported_input_tokens"], row["reported_output_tokens"]) == tuple(total.values())
    if "results" in expected:
        turns = (
            "select count(*) from events.token_reports join intermediate.int_attachments using (reading_id)"
            " where scope = 'turn' and name like ?"
        )
        assert marts.column(turns, f"{NAMES[key]}/%") == [expected["results"]]
    if "status" in expected:
        statuses = marts.column("select distinct log_status from transcripts where run_name = ?", NAMES[key])
        assert statuses == [expected["status"]]


@pytest.mark.parametrize("key", [key for key in EXPECTED if "pmids_in_successful_results" in EXPECTED[key]])
def test_retrieved_ids(marts, key):
    expected = EXPECTED[key]["pmids_in_successful_results"] + EXPECTED[key].get("pmids_in_side_files", [])
    # The samples' lists hold only ids that are written with their prefix, which this one never is.
    assert [it for it in verified(marts, key) if it != "PMID:90000007"] == expected


@pytest.mark.parametrize("key", [key for key in EXPECTED if "grades" in EXPECTED[key]])
def test_grades(marts, key):
    rows = marts.tuples(
        "select item, pointer, value, rater from events.grades join intermediate.int_attachments using (reading_id)"
        " where name like ?",
        f"{NAMES[key]}/%",
    )
    found = {}
    for item, pointer, value, _ in rows:
        criterion = pointer.partition("/scores/")[2].replace("/value", "").replace("/", ".")
        found["|".join([*item.split("/")[1:], criterion])] = value
    spelled = {"C": "yes", "I": "no", None: None}
    assert found == {name: spelled.get(it, str(it)) for name, it in EXPECTED[key]["grades"].items()}
    assert {row[3] for row in rows} == {"mockllm/judge"}


def test_only_retrieval_verifies(marts):
    assert verified(marts, FORGE) == ["PMID:90000001", "PMID:90000002", "PMID:90000007"]
    query = "select split_part(message, ' ', 1) from findings where run_name = ? and topic = 'unverified_source'"
    assert {"PMID:90000004", "PMID:90000009"} <= set(marts.column(query, NAMES[FORGE]))


def test_continuations_are_one_transcript(marts):
    keys = [key for key in NAMES if " + " in key or "resumed/" in key]
    assert [usage(marts, key)["transcript_count"] for key in keys] == [1] * 5


def test_a_session_and_its_streams_count_once(marts):
    names = ("assistant_messages", "tool_calls", "tool_results", "input_tokens", "output_tokens", "is_lower_bound")
    assert [usage(marts, BOTH_VIEWS[0])[name] for name in names] == [6, 6, 6, 621, 321, False]
    assert [usage(marts, RESUMED[0])[name] for name in names] == [7, 6, 6, 730, 380, False]


def test_short_counts_are_marked(marts):
    for key in ("stream-json/cut_off.jsonl", "stream-json/v2.1_forge.jsonl", "claude-code/public_agent_excerpt/"):
        assert usage(marts, key)["is_lower_bound"]


def test_logs_outside_any_run_stand_alone(shared_data, project):
    (project.runs / "logs").mkdir(parents=True)
    shutil.copy(SAMPLES / "inspect/forge.json", project.runs / "logs")
    for name in ("forge.eval", "forge_score_edited.eval", "unfinished_deflate.eval"):
        shutil.copy(SAMPLES / "inspect" / name, project.runs / "logs")
        project.ingest()
    marts = project.marts()
    assert marts.tuples("select run_name, run_id, transcript_count, input_tokens from transcript_usage") == [
        ("logs/forge.json", None, 4, 1200),
        ("logs/forge_score_edited.eval", None, 4, 1200),
    ]
    assert marts.tuples("select distinct sample_id, config, model, cutoff::text from transcripts order by 1") == [
        ("3", "no-G3", "mockllm/agent", "2015-01-01"),
        ("h1", "full", "mockllm/agent", "2015-01-01"),
    ]
