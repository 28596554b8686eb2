"""A user's folder with a warehouse in it."""

import json
import os
import subprocess
import sys
from functools import cache

from crucible_eval.dbt.compiled import compiled_project, create_models, scratch_database
from crucible_eval.rows import fetch_rows
from ingest.intake import ingest_paths
from ingest.log.commits import read_commits
from ingest.log.tables import mount_commits
from ingest.readers.cell import CellFlags

compiled = cache(compiled_project)


def run_cli(*arguments, cwd=None, env=None):
    """The real command line, in a process of its own."""
    done = subprocess.run(
        [sys.executable, "-m", "crucible_eval", *map(str, arguments)],
        cwd=cwd,
        env=os.environ | (env or {}),
        capture_output=True,
        encoding="utf-8",
    )
    assert "Traceback" not in done.stderr and "fault in crucible-eval" not in done.stderr, done.stderr
    return done


class Marts:
    """Models built in memory from the SQL that dbt compiled: the real definitions, without dbt's start-up."""

    def __init__(self, log, models=()):
        """Builds the named models, or else all of them, and then runs every integrity test too."""
        project = compiled()
        self.connection = scratch_database()
        self.connection.execute("set threads = 1")
        mount_commits(self.connection, read_commits(log))
        create_models(self.connection, project.models_behind(models or [node.name for node in project.nodes]))
        for node in () if models else project.nodes:
            if node.resource_type == "test" and not node.is_hard_gate:
                assert self.rows(node.sql) == [], node.name

    def rows(self, query, *parameters):
        return fetch_rows(self.connection, query, *parameters)

    def tuples(self, query, *parameters):
        return self.connection.execute(query, parameters).fetchall()

    def column(self, query, *parameters):
        return [value for (value,) in self.tuples(query, *parameters)]


class Project:
    def __init__(self, root):
        self.root, self.runs, self.gold = root, root / "runs", root / "gold"
        self.warehouse = root / "warehouse"
        self.log = self.warehouse / "log"

    def ingest(self, *paths, study=None, config=None, replace_gold=False):
        paths = paths or [path for path in (self.runs, self.gold) if path.is_dir()]
        return ingest_paths(self.log, paths, CellFlags(study, config), replace_gold)

    def marts(self, *models):
        """Ingest, then build in memory. Use this unless the test is about dbt or the command line."""
        self.ingest()
        return Marts(self.log, models)

    def cli(self, *arguments, env=None):
        return run_cli(*arguments, cwd=self.root, env=env)

    def sql(self, query):
        done = self.cli("sql", query, "--format", "json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)
