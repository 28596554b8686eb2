"""Explaining and withdrawing on marts built in memory, without dbt's start-up."""

from functools import cache

from crucible_eval.dbt.marts import read_marts
from crucible_eval.lineage.sources import Source
from crucible_eval.releases.plan import step_of
from crucible_eval.warehouse import Warehouse
from crucible_eval.withdrawing import withdraw
from ingest.log.commits import read_commits
from tests.support.project import Marts, compiled

marts = cache(read_marts)


def source_of(project):
    models = [step_of(node) for node in compiled().nodes if node.resource_type == "model"]
    return Source(project.marts().connection, marts(), models, read_commits(project.log))


def withdraw_in(project, name, reason="a reason", **options):
    connection = Marts(project.log, ["run_history", "gold_history", "file_history"]).connection
    return withdraw(Warehouse(project.warehouse), connection, name, reason, **options)
