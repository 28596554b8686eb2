"""What the docs and the help say is tried as written."""

import pkgutil
import re
import shlex
import subprocess
import sys

import pytest

from crucible_eval.cli import commands, main
from crucible_eval.dbt.documenting import mart_reference
from tests.support.paths import ROOT
from tests.support.project import Project

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("docs"))
    assert project.cli("init", ".").returncode == project.cli("refresh").returncode == 0
    return project


@pytest.mark.parametrize("query", blocks("docs/analysts.md", "sql"), ids=lambda query: query[7:40])
def test_each_of_the_analysts_questions_has_an_answer(example, query):
    assert example.sql(query)


def test_the_python_example_runs(example):
    (script,) = blocks("docs/analysts.md", "python")
    assert b"alz-drug-repurposing" in subprocess.check_output([sys.executable, "-c", script], cwd=example.root)


@pytest.mark.parametrize("line", blocks("docs/lineage.md", "sh")[0].splitlines())
def test_the_examples_of_explain_work(example, line):
    done = example.cli(*shlex.split(line, comments=True)[1:])
    assert done.returncode == 0 and done.stdout, done.stderr


def test_a_wide_result_has_a_line_for_each_column_and_an_unknown_table_lists_the_marts(example):
    assert re.search(r"\nrediscovery_recall +0.5\n", example.cli("sql", "from run_metrics limit 1").stdout)
    done = example.cli("sql", "from runs")
    assert done.returncode == 2 and "The marts are: ablation_arms," in done.stderr


def test_the_dbt_site_describes_the_marts(example):
    assert example.cli("docs").returncode == 0
    assert b"model.crucible_eval.run_metrics" in (example.root / "dbt-docs.html").read_bytes()


def test_the_mart_reference_is_current():
    assert (ROOT / "docs" / "marts.md").read_text(encoding="utf-8") == mart_reference(), "run `make docs`"


@pytest.mark.parametrize("name", [module.name for module in pkgutil.iter_modules(commands.__path__)])
def test_each_command_has_an_example_in_its_help(name, capsys):
    with pytest.raises(SystemExit):
        main([name, "--help"])
    assert f"Example: crucible-eval {name}" in capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
