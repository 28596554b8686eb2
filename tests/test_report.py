"""The report, in a real browser."""

import re
import shlex
import shutil

import pytest
from playwright.sync_api import sync_playwright

from crucible_eval.lineage.explaining import explain
from crucible_eval.report import page as report
from ingest.hashing import sha256_of_file
from tests.support.bundles import Bundle, Gold
from tests.support.grades import grade, write_grades
from tests.support.lineage import source_of, withdraw_in
from tests.support.paths import ROOT
from tests.support.project import Project

HOSTILE = '</text></svg><img src="x" onerror="alert(1)"><script>alert(2)</script> {{ 7*7 }}'
BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("report"))
    for folder in (project.runs, project.gold):
        shutil.copytree(ROOT / folder.name / "example-study", folder / "example-study")
    return project, report.report_page(source_of(project), "definitions")


@pytest.fixture(scope="module")
def troubled(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("troubled"))
    Gold().negative(HOSTILE).write(project.gold)
    run = Bundle(study=HOSTILE, config=HOSTILE).surface(HOSTILE).write(project.runs / "<b>leaky")
    write_grades(run / "grades.csv", [grade("H1", HOSTILE, 4, HOSTILE)])
    Bundle(study=HOSTILE).write(project.runs / "gone")
    project.ingest()
    withdraw_in(project, "gone", HOSTILE)
    source = source_of(project)
    return source, report.report_page(source, "definitions")


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def opened(browser, tmp_path):
    """Fails the test on any console message, dialog or request."""
    page, noises, file = browser.new_page(), [], tmp_path / "report.html"
    for event in ("console", "pageerror", "dialog"):
        page.on(event, noises.append)
    page.on("request", lambda request: request.url == file.as_uri() or noises.append(request.url))

    def open_page(html):
        file.write_bytes(html)
        page.goto(file.as_uri())
        return page

    yield open_page
    page.close()
    assert noises == []


def test_the_verdict_and_the_banner_are_on_a_phones_first_screen(example, opened):
    page = opened(example[1])
    page.set_viewport_size({"width": 360, "height": 640})
    assert page.locator(".sentence").inner_text().startswith("✓ Ship: the gates raise precision")
    assert page.locator(".banner").inner_text().startswith("Synthetic data.")
    assert page.locator(".sentence").bounding_box()["y"] < 400
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator("figure svg").count() == page.locator("figure").count() == 7


def test_a_number_opens_onto_its_rows_lines_and_hashes(example, opened):
    project, html = example
    page = opened(html)
    page.locator("tr", has_text="example-study/full-r1").locator(".figure").first.click()
    text = page.locator(".evidence:visible").inner_text()
    assert "rediscovery_recall = 0.166667 (10 / 60)" in text
    assert re.search(r"missed\t.*gold/example-study/known-repurposings.json:\d+", text)
    assert sha256_of_file(project.gold / "example-study" / "known-repurposings.json") in text
    page.locator(".evidence:visible .close").click()
    assert page.locator(".evidence:visible").count() == 0


def test_each_drill_down_names_a_command_that_gives_its_number(example, opened):
    page, source = opened(example[1]), source_of(example[0])
    found = page.locator(".evidence").evaluate_all(
        "all => all.map(it => [it.querySelector('h3').textContent, [...it.querySelectorAll('code')].pop().textContent])"
    )
    assert len(found) == page.locator(".figure").count() > 100
    for heading, command in found[::7]:
        _, _, name, metric, *options = shlex.split(command)
        value = explain(source, name, metric, dict(it.split("=") for it in options[1::2])).value
        assert f" = {value}" in heading


def test_users_text_stays_text_and_trouble_has_banners(troubled, opened):
    page = opened(troubled[1])
    assert page.locator("script, img").count() == 0
    assert HOSTILE in page.locator("h2").first.inner_text() and "<b>leaky" in page.locator("#record").inner_text()
    assert page.locator(".banner b").all_inner_texts()[-2:] == ["Failed gates.", "Withdrawn runs."]
    assert "Needs transcripts" in page.locator("figure", has_text="VE.").inner_text()


def test_the_same_log_gives_the_same_bytes(example):
    assert report.report_page(source_of(example[0]), "definitions") == example[1]


def test_a_page_that_would_be_too_large_leaves_rows_to_explain(troubled, monkeypatch):
    monkeypatch.setattr(report, "MAX_BYTES", len(troubled[1]) - 1)
    smaller = report.report_page(troubled[0], "definitions")
    assert len(smaller) < len(troubled[1]) and b"more rows are left to <code>explain" in smaller


def test_the_funnel_follows_the_example_run_through_the_gates(project):
    Gold().write(project.gold)
    Bundle().write(project.runs / "a")
    query = "select label, list(pair_count order by stage_number) from gate_funnel group by label"
    assert dict(project.marts("gate_funnel").tuples(query)) == {
        "positive": [1, 1, 1, 1, 1, 1],
        "negative": [3, 3, 3, 1, 0, 0],
        "unlabelled": [3, 2, 1, 1, 1, 1],
    }
