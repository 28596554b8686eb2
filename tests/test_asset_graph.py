"""The Dagster graph, run in this process on the real dbt project."""

import dagster as dg
import pytest

from crucible_eval.dbt.compiled import dbt_manifest
from ingest.log.events import EVENT_TYPES
from orchestration.definitions import build_definitions
from orchestration.events import LOG_CHECK
from tests.support.bundles import Bundle, Gold
from tests.support.project import Project, compiled


def definitions_of(project):
    return build_definitions([project.runs, project.gold], project.warehouse, settle_seconds=0)


def checks_of(result):
    return {check.check_name: check for check in result.get_asset_check_evaluations()}


def metadata_of(result, *key):
    found = [event.materialization for event in result.get_asset_materialization_events()]
    (materialization,) = [it for it in found if it.asset_key == dg.AssetKey(key)]
    return {name: entry.value for name, entry in materialization.metadata.items()}


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """A good run, a leaking one and an unreadable one, after the daily job."""
    project = Project(tmp_path_factory.mktemp("graph"))
    Gold().write(project.gold)
    Bundle().write(project.runs / "good")
    Bundle().leak().write(project.runs / "leaky *[x](y)*")
    (Bundle(replicate=2).write(project.runs / "broken") / "kill-log.jsonl").write_text("{")
    definitions = definitions_of(project)
    return project, definitions, definitions.resolve_job_def("refresh_and_check_log").execute_in_process()


def test_graph_has_every_event_table_model_and_test(mixed):
    _, definitions, result = mixed
    dg.Definitions.validate_loadable(definitions)
    graph = definitions.resolve_asset_graph()
    models = [key for key in graph.get_all_asset_keys() if key.path[0] != "events"]
    parents = {key.path[-1]: {it.path[-1] for it in graph.get(key).parent_keys} for key in models}
    for node in compiled().nodes:
        if node.resource_type == "model":
            assert {parent.rpartition(".")[2] for parent in node.parents} <= parents[node.name]
        else:
            assert node.name in checks_of(result)
    tables = {dg.AssetKey(["events", table]) for table in EVENT_TYPES}
    assert {dg.AssetKey(["events", source["name"]]) for source in dbt_manifest()["sources"].values()} <= tables
    assert graph.get(dg.AssetKey("event_log")).child_keys == tables
    # Only the log stands outside the job, so no dbt source is left without the asset that feeds it.
    done = {event.asset_key for event in result.get_asset_materialization_events()}
    assert graph.get_all_asset_keys() - done == {dg.AssetKey("event_log")}


def test_leak_turns_only_its_gate_red_and_good_runs_are_still_scored(mixed):
    project, _, result = mixed
    assert result.success
    red = {name: check for name, check in checks_of(result).items() if not check.passed}
    assert {name: check.severity.value for name, check in red.items()} == {
        "hard_gate_planted_negatives": "ERROR",
        "no_input_is_refused": "WARN",
    }
    gate = red["hard_gate_planted_negatives"].metadata
    assert gate["runs"] == dg.MetadataValue.text("leaky *[x](y)*")
    assert [(row.data["drug"], row.data["file"]) for row in gate["rows"].records] == [
        ("rosiglitazone", "hypotheses.json")
    ]
    assert "broken/kill-log.jsonl:1" in red["no_input_is_refused"].metadata["rows"].records[0].data["message"]
    assert project.sql("select run_name from run_metrics where status = 'accepted'") == [{"run_name": "good"}]


def test_assets_carry_row_counts_and_headline_metrics(mixed):
    _, _, result = mixed
    assert metadata_of(result, "events", "hypotheses")["dagster/row_count"] == 2 + 3
    metrics = metadata_of(result, "run_metrics")
    assert (metrics["dagster/row_count"], metrics["accepted_runs"], metrics["rejected_runs"]) == (2, 1, 1)
    rows = [record.data for record in metrics["headline_metrics"].records]
    assert [(row["status"], row["rediscovery_recall"], row["precision"]) for row in rows] == [
        ("rejected", 0.5, 0.5),
        ("accepted", 0.5, 1.0),
    ]


def test_second_run_starts_no_dbt_and_keeps_the_gate_red(mixed):
    _, definitions, _ = mixed
    result = definitions.resolve_job_def("refresh").execute_in_process(asset_selection=[dg.AssetKey("gate_violations")])
    assert metadata_of(result, "gate_violations")["rebuilt"] is False
    assert not checks_of(result)["hard_gate_planted_negatives"].passed


def test_daily_job_names_a_flipped_byte(mixed):
    project, definitions, first = mixed
    assert checks_of(first)["log_is_intact"].passed
    stored = project.log / "00000001" / "originals.parquet"
    data = stored.read_bytes()
    stored.write_bytes(data[:50] + bytes([data[50] ^ 1]) + data[51:])
    try:
        job = definitions.resolve_job_def("refresh_and_check_log")
        only_check = job.get_subset(asset_selection=set(), asset_check_selection={LOG_CHECK})
        check = checks_of(only_check.execute_in_process())["log_is_intact"]
    finally:
        stored.write_bytes(data)
    assert not check.passed and str(stored) in check.metadata["problems"].value
