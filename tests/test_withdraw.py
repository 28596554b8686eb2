import pytest

from crucible_eval.withdrawing import Kind
from ingest.errors import CrucibleError
from ingest.log.commits import read_commits
from tests.support.bundles import Bundle, Gold
from tests.support.lineage import withdraw_in


def history(project):
    query = "select run_name, status, withdrawal_reason from run_history"
    return project.marts("run_history").tuples(query)


@pytest.fixture
def project(project):
    Gold("ad").write(project.gold)
    Bundle().write(project.runs / "a")
    project.ingest()
    return project


def test_a_run_stays_withdrawn_when_copied_until_it_is_put_back(project):
    reason = "it's =broken {{ x }}"
    withdraw_in(project, "runs/a/", reason)
    length = len(read_commits(project.log))
    assert "withdrawn already" in withdraw_in(project, "a")
    assert len(read_commits(project.log)) == length
    Bundle().write(project.runs / "copy")
    assert history(project) == [("a", "withdrawn", reason)]
    withdraw_in(project, "a", None, undo=True)
    assert history(project) == [("a", "accepted", None)]
    with pytest.raises(CrucibleError, match="nothing to undo"):
        withdraw_in(project, "a", undo=True)


def test_an_overwritten_rejection_is_told_apart_from_the_current_version(project):
    for bundle in (Bundle().leak(), Bundle()):
        bundle.write(project.runs / "a")
        project.ingest()
    with pytest.raises(CrucibleError, match="fits several things") as refusal:
        withdraw_in(project, "a")
    (choice,) = (line for line in str(refusal.value).split("\n") if "rejected, then overwritten" in line)
    withdraw_in(project, choice.split()[0])
    assert [status for _, status, _ in history(project)] == ["superseded", "withdrawn", "accepted"]
    assert project.marts("release_blockers").rows("from release_blockers") == []


def test_a_gold_set_that_shares_its_name_with_a_run(project):
    Bundle(replicate=2).write(project.runs / "ad")
    project.ingest()
    with pytest.raises(CrucibleError, match="ad --kind gold"):
        withdraw_in(project, "ad")
    withdraw_in(project, "ad", kind=Kind.GOLD)
    assert {status for _, status, _ in history(project)} == {"no_gold"}
    withdraw_in(project, "ad", undo=True)
    assert {status for _, status, _ in history(project)} == {"accepted"}


@pytest.mark.parametrize(("name", "reason", "message"), [("a", " ", "needs its reason"), ("", "x", "There are: a, ad")])
def test_a_refused_withdrawal_appends_nothing(project, name, reason, message):
    with pytest.raises(CrucibleError, match=message):
        withdraw_in(project, name, reason)
    assert len(read_commits(project.log)) == 1
