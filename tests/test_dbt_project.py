"""The dbt project itself: its unit tests, its conventions, and that each of its data tests can fail."""

import duckdb
import pytest

from crucible_eval.building import prepare_database
from crucible_eval.dbt.compiled import create_models, dbt_manifest
from crucible_eval.dbt.runner import DATABASE_FILE, run_dbt
from ingest.durable import no_progress
from ingest.log.events import EVENT_TYPES
from tests.support.bundles import Bundle, Gold
from tests.support.project import Project, compiled


@pytest.fixture(scope="module")
def manifest():
    return dbt_manifest()


def nodes_of(manifest, resource_type):
    return [node for node in manifest["nodes"].values() if node["resource_type"] == resource_type]


def test_the_unit_tests_pass(tmp_path, manifest):
    prepare_database(tmp_path, [])
    with duckdb.connect(tmp_path / DATABASE_FILE) as connection:
        create_models(connection, [node for node in compiled().nodes if node.resource_type == "model"])
    results = run_dbt(tmp_path, [["test", "--select", "test_type:unit"]], no_progress)
    assert [f"{node.name}: {node.message}" for node in results if node.status != "pass"] == []
    assert len(results) == len(manifest["unit_tests"]) > 0


def test_the_sources_are_event_tables(manifest):
    assert {source["name"] for source in manifest["sources"].values()} - EVENT_TYPES.keys() == set()


def test_every_model_states_its_grain_and_is_tested(manifest):
    tested = {parent for test in nodes_of(manifest, "test") for parent in test["depends_on"]["nodes"]}
    models = nodes_of(manifest, "model")
    assert [it["name"] for it in models if not it["raw_code"].startswith("-- One row per")] == []
    assert [it["name"] for it in models if it["unique_id"] not in tested] == []


def test_every_mart_has_a_contract_and_describes_each_column(manifest):
    for mart in (node for node in nodes_of(manifest, "model") if node["schema"] == "main"):
        assert mart["contract"]["enforced"] and mart["description"], mart["name"]
        assert [name for name, column in mart["columns"].items() if not column["description"]] == [], mart["name"]


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("sound"))
    Bundle().write(project.runs / "good")
    Bundle().leak().write(project.runs / "leaky")
    Gold().write(project.gold)
    return project.marts()


@pytest.mark.parametrize(
    ("test", "damage"),
    [
        ("assert_every_run_is_scored", "delete from run_metrics where run_name = 'leaky'"),
        ("assert_every_run_is_scored", "delete from intermediate.int_candidates where gate = 'G4'"),
        ("assert_every_violation_has_a_test", "update gate_violations set gate = 'misspelt'"),
        ("assert_evidence_adds_up", "update run_metrics set precision = null"),
        ("assert_evidence_adds_up", "update gate_kills set kill_count = kill_count + 1"),
        ("assert_status_agrees_with_the_numbers", "update run_metrics set status = 'accepted'"),
        ("assert_status_agrees_with_the_numbers", "update run_metrics set planted_negatives_surfaced = null"),
        ("grain_run_metrics", "insert into run_metrics from run_metrics"),
        ("grain_run_metrics", "update run_metrics set status = null"),
    ],
)
def test_an_integrity_test_notices_damage(sound, test, damage):
    (node,) = (node for node in compiled().nodes if node.name.startswith(test))
    sound.connection.execute(f"begin; {damage}")
    try:
        assert sound.rows(node.sql) != []
    finally:
        sound.connection.execute("rollback")
