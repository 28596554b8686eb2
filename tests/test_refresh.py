"""The main job through the command line and real dbt, on one project with good, rejected and refused runs."""

import csv
import io
import json
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import duckdb
import pytest

import crucible_eval
from crucible_eval import building
from crucible_eval.warehouse import Warehouse
from tests.support.bundles import Bundle, Gold
from tests.support.paths import ROOT, SHARED_DATA
from tests.support.project import Project, run_cli

ODD_STUDY = "=1+1 '; -- {{ 1/0 }} [red]\x1b[2J"


@pytest.fixture(scope="module")
def refreshed(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("refreshed") / "gate=G9 it's [1]")
    Gold().write(project.gold)
    Bundle(study="sound").write(project.runs / "good")
    Bundle(study="sound", config="raw").leak().write(project.runs / "raw")
    Bundle(study=ODD_STUDY).leak().write(project.runs / "leaky")
    Bundle().surface("zorbitol", bridge_chain=[]).write(project.runs / "ungrounded")
    Bundle().claim("baricitinib").write(project.runs / "known")
    Bundle().claim("zorbitol", "binds", snapshot_date="2025-01-01").write(project.runs / "late")
    project.first = project.cli("refresh")
    return project


def all_tables(project):
    with crucible_eval.connect(project.warehouse) as connection:
        names = connection.execute("select schema_name || '.' || table_name from duckdb_tables()").fetchall()
        # The marts are stored in order too, but for the largest.
        ordered = {name for (name,) in names if name.startswith("main.")} - {"main.metric_evidence"}
        return {
            name: connection.execute(f"from {name} {'' if name in ordered else 'order by all'}").fetchall()
            for (name,) in names
        }


def test_rejected_runs_fail_the_refresh_and_the_others_are_scored(refreshed):
    assert refreshed.first.returncode == 1
    assert {row["run_name"]: row["status"] for row in refreshed.sql("from run_metrics")} == {
        "good": "accepted",
        "raw": "comparator",
    } | dict.fromkeys(("leaky", "ungrounded", "known", "late"), "rejected")


def test_the_table_names_gate_pair_file_and_line(refreshed):
    (row,) = (line for line in refreshed.first.stdout.splitlines() if "planted_negatives" in line)
    place = next(word for word in row.split() if "hypotheses.json:" in word)
    assert "rosiglitazone -> Alzheimer disease" in row and place.startswith("runs/leaky/")
    file, line = place.split(":")
    assert '"H3"' in (refreshed.root / file).read_text().splitlines()[int(line)]


def test_a_second_refresh_adds_no_event_starts_no_dbt_and_stays_red(refreshed, monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail("a process was started"))
    report = crucible_eval.refresh([refreshed.runs, refreshed.gold], warehouse=refreshed.warehouse)
    assert (report.events_added, report.was_built, report.exit_code) == (0, False, 1)
    assert report.runs.height == 6 and report.violations["gate"].n_unique() == 4


def test_the_exit_code_describes_the_paths_given(refreshed):
    assert refreshed.cli("refresh", "runs/good", "gold").returncode == 0
    missing = refreshed.cli("refresh", "runs", "nowhere")
    assert missing.returncode == 2 and "nowhere: no such folder" in missing.stderr


def test_each_hard_gate_is_a_dbt_test_that_fails(refreshed, tmp_path):
    done = refreshed.cli("gate", "--junit", tmp_path / "gates.xml", "--format", "json")
    assert done.returncode == 1 and done.stderr.count("FAIL  hard_gate_") == 4
    assert {row["run_name"]: row["gate"] for row in json.loads(done.stdout)} == {
        "leaky": "planted_negatives",
        "ungrounded": "groundedness",
        "known": "novelty",
        "late": "time_slice",
    }
    failures = list(ElementTree.parse(tmp_path / "gates.xml").iter("failure"))
    assert len(failures) == 4 and any("rosiglitazone" in failure.text for failure in failures)


@pytest.mark.parametrize(("scope", "code"), [("--study=sound", 0), (f"--study={ODD_STUDY}", 1), ("--run=nothing", 2)])
def test_gate_on_a_scope(refreshed, scope, code):
    before = (refreshed.warehouse / "metrics.duckdb").read_bytes()
    assert refreshed.cli("gate", scope).returncode == code
    assert (refreshed.warehouse / "metrics.duckdb").read_bytes() == before


def test_the_log_alone_gives_equal_tables(refreshed, project):
    shutil.copytree(refreshed.log, project.log)
    assert project.cli("refresh").returncode == 0
    assert all_tables(project) == all_tables(refreshed)


def test_a_moved_database_opens_in_plain_duckdb_with_its_comments(refreshed, project):
    shutil.copytree(refreshed.warehouse, project.warehouse, symlinks=True)
    shutil.rmtree(project.log)
    with duckdb.connect(project.warehouse / "metrics.duckdb", read_only=True) as connection:
        query = "select comment from duckdb_columns() where table_name = 'run_metrics' and column_name = 'precision'"
        assert "T2" in connection.execute(query).fetchall()[0][0]
        assert connection.sql("from duckdb_views() where not internal").fetchall() == []


def test_a_partly_fetched_result_does_not_block_the_next_query(refreshed):
    with crucible_eval.connect(refreshed.warehouse) as connection:
        assert connection.execute("from range(5000)").fetchone() == (0,)
        assert connection.sql("select 1 as one")["one"].to_list() == [1]


def test_a_mart_that_breaks_its_contract_is_not_swapped_in(refreshed, project, monkeypatch):
    shutil.copytree(refreshed.warehouse, project.warehouse, symlinks=True)
    model = shutil.copytree(ROOT / "dbt_project", project.root / "dbt") / "models" / "marts" / "releases.sql"
    model.write_text(f"select *, 1 as extra from ({model.read_text()})")
    monkeypatch.setenv("CRUCIBLE_DBT_PROJECT", str(project.root / "dbt"))
    with pytest.raises(building.UnsoundBuildError, match="contract is broken: extra INTEGER"):
        building.ensure_built(Warehouse(project.warehouse))


def test_a_build_that_runs_out_of_memory_is_tried_again_with_more(refreshed, project, monkeypatch):
    shutil.copytree(refreshed.log, project.log)
    monkeypatch.setattr(building, "memory_limits", lambda: ["4MB", "1000MB"])
    messages = []
    assert building.ensure_built(Warehouse(project.warehouse), messages.append)[0].failed_gates
    assert "4MB of memory were not enough; trying again with more" in messages


def test_a_failed_integrity_test_keeps_the_previous_database(refreshed, project, monkeypatch):
    shutil.copytree(refreshed.warehouse, project.warehouse, symlinks=True)
    model = shutil.copytree(ROOT / "dbt_project", project.root / "dbt") / "models" / "marts" / "gate_kills.sql"
    model.write_text(f"select * replace (kill_count + 1 as kill_count) from ({model.read_text()})")
    monkeypatch.setenv("CRUCIBLE_DBT_PROJECT", str(project.root / "dbt"))
    with pytest.raises(building.UnsoundBuildError, match="assert_evidence_adds_up"):
        crucible_eval.refresh(warehouse=project.warehouse, paths=[project.warehouse])
    assert all_tables(project) == all_tables(refreshed)


def test_users_text_stays_text(refreshed):
    query = "select study from run_metrics where run_name = 'leaky'"
    assert refreshed.sql(query) == [{"study": ODD_STUDY}]
    table, sheet = (refreshed.cli("sql", query, "--format", form).stdout for form in ("table", "csv"))
    assert "\x1b" not in table + sheet and "{{ 1/0 }} [red]" in table
    assert list(csv.reader(io.StringIO(sheet)))[1][0].startswith("'=1+1")


@pytest.mark.parametrize("query", ["drop table run_metrics", "copy run_metrics to 'out.csv'", "selec 1", ""])
def test_sql_refuses_writes_and_mistakes(refreshed, query):
    done = refreshed.cli("sql", query)
    assert (done.returncode, done.stdout) == (2, "") and done.stderr.startswith("error: ")
    assert not (refreshed.root / "out.csv").exists()


def test_connect_gives_polars_frames(refreshed):
    with crucible_eval.connect(refreshed.warehouse) as connection:
        frame = connection.sql("select precision from run_metrics where study = ?", [ODD_STUDY])
    assert frame["precision"].to_list() == [0.5]


def test_init_writes_the_example_and_overwrites_nothing(tmp_path):
    assert run_cli("init", tmp_path).returncode == 0
    assert crucible_eval.score(tmp_path / "runs" / "alz-drug-repurposing", tmp_path / "gold")["precision"] == 1.0
    (tmp_path / "gold" / "set.json").write_text("mine")
    assert run_cli("init", tmp_path).returncode == 2
    assert (tmp_path / "gold" / "set.json").read_text() == "mine"


def test_the_acceptance_cases(shared_data):
    script = SHARED_DATA.parent / "acceptance" / "score_cases.py"
    done = subprocess.run(
        [sys.executable, script, f'"{sys.executable}" -m crucible_eval'], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout
