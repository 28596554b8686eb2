"""A release outlives new gold, new and withdrawn runs, its input files, and later versions of the product."""

import json
import shutil

import duckdb
import msgspec
import pytest

from crucible_eval.dbt.compiled import CompiledProject
from crucible_eval.releases import diffing, publishing, verifying
from crucible_eval.releases.plan import Step
from crucible_eval.releases.replay import replayed
from crucible_eval.releases.stored import find_release
from crucible_eval.releases.verifying import check_log, verify
from crucible_eval.warehouse import Warehouse
from ingest.log import tables
from ingest.log.commits import read_commits
from ingest.log.events import EVENT_TYPES
from ingest.log.events.base import Event
from ingest.log.events.history import Withdrawal
from ingest.log.writer import writing
from tests.support.bundles import Bundle, Gold
from tests.support.faults import copy_beside
from tests.support.project import Project, compiled, run_cli


@pytest.fixture(scope="module")
def moved_on(tmp_path_factory):
    """Through the real command line and dbt."""
    project = Project(tmp_path_factory.mktemp("verify"))
    Gold("ad").write(project.gold)
    Bundle().write(project.runs / "a")
    Bundle(replicate=2).write(project.runs / "b")
    project.ingest()
    assert project.cli("publish", "v1").returncode == 0
    assert project.cli("withdraw", "b", "--reason", "the retriever was down").returncode == 0
    Gold("ad").positive("baricitinib").write(project.gold)
    Bundle(replicate=3).leak().write(project.runs / "c")
    project.ingest()
    shutil.rmtree(project.runs)
    shutil.rmtree(project.gold)
    return project


@pytest.fixture
def warehouse(moved_on, tmp_path):
    return Warehouse(copy_beside(moved_on.warehouse, tmp_path.name))


def printed(project, *arguments, code=0):
    done = project.cli(*arguments, "--format", "json")
    assert done.returncode == code, done.stderr
    return json.loads(done.stdout)


def test_the_release_still_verifies(moved_on):
    checks = printed(moved_on, "verify", "v1")
    assert [(row["check"], row["outcome"]) for row in checks] == [
        (check, "ok") for check in ("log", "folder", "replay", "today")
    ]


def test_explain_answers_as_of_the_release_and_as_of_now(moved_on):
    then = printed(moved_on, "explain", "--release", "v1", "b", "planted_negative_kill_rate")
    assert (then["value"], then["numerator"], then["denominator"]) == (1.0, 3, 3)
    kills = [row for row in then["evidence"] if row["role"] == "killed"]
    assert [json.loads(row["text"]) for row in kills] == [Bundle().kills[row["line"] - 1] for row in kills]
    assert sorted(row["line"] for row in kills) == [3, 4, 5]
    assert moved_on.cli("explain", "a", "recall").stdout.startswith("rediscovery_recall = 0.666667  (2 / 3)\n")
    gone = moved_on.cli("explain", "b", "recall")
    assert (gone.returncode, "is withdrawn" in gone.stderr) == (2, True)


def test_diff_lists_what_happened_and_what_moved(moved_on):
    rows = printed(moved_on, "diff", "v1", "now")
    assert [(row["kind"], row["how"], row["subject"]) for row in rows if row["kind"] != "number"] == [
        ("run", "withdrawn", "b"),
        ("gold", "changed", "ad"),
        ("run", "new", "c"),
    ]
    assert rows[0]["detail"] == "the retriever was down"
    runs = [row for row in rows if row["mart"] == "run_metrics" and row["metric"] in (None, "rediscovery_recall")]
    assert [(row["how"], row["subject"], row["before"], row["after"]) for row in runs] == [
        ("moved", "a / ad", 0.5, 0.666667),
        ("removed", "b / ad", None, None),
        ("added", "c / ad", None, None),
    ]
    assert moved_on.cli("diff", "v1", "v1").stdout == "Nothing happened between them.\n\nNo number moved.\n"
    query = "select value from releases where mart = 'run_metrics' and metric = 'rediscovery_recall'"
    assert moved_on.sql(query) == [{"value": 0.5}] * 2


def test_publish_exits_1_and_names_the_run_and_gate(moved_on):
    blocker = printed(moved_on, "publish", "v2", code=1)[0]
    assert (blocker["run_name"], blocker["message"]) == ("c", "fails planted_negatives")


def flip(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


def test_one_flipped_byte_in_any_file_is_named(warehouse):
    release = warehouse.root / "releases" / "v1"
    paths = [path for path in sorted(warehouse.log.rglob("*")) if path.is_file()]
    for path in [*paths, release / "numbers.csv", release / "release.json"]:
        flip(path)
        assert any(path.name in problem and str(path.parent) in problem for problem in check_log(warehouse)), path
        flip(path)
    assert check_log(warehouse) == []


def test_damage_makes_the_command_exit_1(warehouse):
    flip(path := warehouse.log / "00000001" / "kills.parquet")
    for name in ([], ["v1"]):
        done = run_cli("verify", *name, "--warehouse", warehouse.root)
        assert (done.returncode, str(path) in done.stdout) == (1, True)


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_a_missing_commit_is_named(warehouse, number):
    shutil.rmtree(warehouse.log / f"{number:08d}")
    assert f"commit {number} is missing" in check_log(warehouse)[0]
    assert verifying.exit_code_of(verify(warehouse, "v1")) == 1


def test_a_log_cut_short_with_its_seals_is_noticed(warehouse):
    for number in (4, 3):
        shutil.rmtree(warehouse.log / f"{number:08d}")
        (warehouse.log / f"{number:08d}.sha256").unlink()
    assert "commit 3 is missing" in check_log(warehouse)[0]


def test_restore_writes_a_damaged_folder_again(warehouse):
    numbers = warehouse.root / "releases" / "v1" / "numbers.csv"
    published = numbers.read_bytes()
    numbers.write_text("better numbers")
    assert verifying.exit_code_of(verify(warehouse, restore=True)) == 0
    assert numbers.read_bytes() == published


def test_changed_definitions_are_told_apart_from_the_replay(warehouse, monkeypatch):
    def changed(node):
        sql = f"select * replace (killed_count + 1 as killed_count) from ({node.sql})"
        return msgspec.structs.replace(node, sql=sql) if node.name == "cell_metrics" else node

    for module in (verifying, publishing):
        monkeypatch.setattr(module, "compiled_project", lambda _: CompiledProject(map(changed, compiled().nodes)))
    monkeypatch.setattr(verifying, "project_sha256", lambda: "another")
    checks = verify(warehouse, "v1")
    assert [check.outcome for check in checks] == ["ok", "ok", "ok", "note"]
    assert "cell_metrics killed_count" in checks[-1].message and "is 11, and was 10" in checks[-1].message
    publishing.publish(warehouse, "v2", with_failures=True)
    events = diffing.diff(warehouse, "v1", "v2").events
    assert [(it.how, it.subject) for it in events if it.kind == "definition"] == [("changed", "cell_metrics")]


def test_a_replay_that_gives_other_numbers_fails(warehouse, monkeypatch):
    """As it would if a later DuckDB computed something else from the same SQL."""
    release = find_release(read_commits(warehouse.log), "v1")
    plan = release.plan()
    models = [msgspec.structs.replace(it, sql=it.sql.replace("1.959964", "2")) for it in plan.models]
    monkeypatch.setattr(type(release), "plan", lambda _: msgspec.structs.replace(plan, models=models))
    failures = [check.message for check in verify(warehouse, "v1") if check.outcome == "failed"]
    assert any("run_metrics rediscovery_recall_low of a / ad" in message for message in failures)


def test_later_event_tables_and_columns_change_nothing(warehouse, monkeypatch):
    class Rumour(Event, frozen=True, kw_only=True):
        table = "rumours"

    class SignedWithdrawal(Withdrawal, frozen=True, kw_only=True):
        signed_by: str | None

    monkeypatch.setitem(EVENT_TYPES, "rumours", Rumour)
    monkeypatch.setitem(EVENT_TYPES, "withdrawals", SignedWithdrawal)
    fields = {"kind": "gold", "target": "ad", "name": "ad", "reason": "r", "is_undo": False, "recorded_at": ""}
    tables.columns_of.cache_clear()
    try:
        with writing(warehouse.log) as writer:
            writer.add([Rumour(event_id="1"), SignedWithdrawal(event_id="2", signed_by="x", **fields)])
            writer.commit()
        assert {check.outcome for check in verify(warehouse, "v1")} == {"ok"}
    finally:
        tables.columns_of.cache_clear()


def test_a_replay_cannot_read_other_files(warehouse, tmp_path):
    (tmp_path / "other.csv").write_text("a\n1\n")
    release = find_release(read_commits(warehouse.log), "v1")
    step = Step("peek", "main", False, [], f"from read_csv('{tmp_path / 'other.csv'}')")
    plan = msgspec.structs.replace(release.plan(), models=[step])
    with pytest.raises(duckdb.PermissionException), replayed(release.counted_commits, plan):
        pass
