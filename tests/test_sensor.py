"""When the sensor starts a refresh. The files and the log are real; the clock is moved by hand."""

import os
import sys
import time
from pathlib import Path

import dagster as dg
import pytest

from crucible_eval.warehouse import Warehouse
from ingest.durable import no_progress
from orchestration.sensing import landing_sensor, tags_of
from orchestration.watching import Watch
from tests.support.bundles import Bundle, Gold, write_files

SETTLE = 20


@dg.job
def refresh():
    """The sensor only needs a job to name."""


class Scene:
    def __init__(self, project, monkeypatch):
        self.project, self.instance = project, dg.DagsterInstance.ephemeral()
        self.watch = Watch(Warehouse(project.warehouse), [project.runs, project.gold], SETTLE)
        self._monkeypatch, self._waited = monkeypatch, []
        monkeypatch.setattr("orchestration.watching._seconds_since", self._seconds_since)
        monkeypatch.setattr("orchestration.watching.current_build", lambda _: True)

    def _seconds_since(self, time_ns):
        return sum(seconds for began, seconds in self._waited if began >= time_ns)

    def wait(self, seconds):
        self._waited.append((time.time_ns(), seconds))
        time.sleep(0.02)  # File times lag the clock by up to one tick of the kernel.
        self._monkeypatch.setattr("orchestration.sensing._age", lambda _: seconds)

    def tick(self):
        """Why a run is asked for, or else None."""
        answer = landing_sensor(self.watch, refresh)(dg.build_sensor_context(instance=self.instance))
        self.reason = getattr(answer, "skip_message", None)
        return answer.tags["crucible/cause"] if isinstance(answer, dg.RunRequest) else None

    def ingest(self):
        report, _ = self.watch.ingest(no_progress)
        return {taken.name: taken.outcome for taken in report.inputs if taken.outcome != "unchanged"}

    def add_run(self, status):
        self.instance.create_run_for_job(refresh, status=status, tags=tags_of(self.watch))


@pytest.fixture
def scene(project, monkeypatch):
    """Gold and run a are in the log."""
    Gold().write(project.gold)
    Bundle().write(project.runs / "a")
    scene = Scene(project, monkeypatch)
    scene.wait(SETTLE)
    assert scene.tick() == "2 landed, 0 removed"
    assert scene.ingest() == {"gold": "new", "a": "new"}
    return scene


def test_an_unchanged_tree_is_not_opened(scene, monkeypatch):
    opened, real = [], Path.open
    monkeypatch.setattr(Path, "open", lambda path, *args, **kwargs: opened.append(path) or real(path, *args, **kwargs))
    assert scene.tick() is None
    assert opened and not [path for path in opened if any(map(path.is_relative_to, scene.watch.paths))]


def test_a_change_that_keeps_size_and_mtime_is_noticed(scene):
    file = scene.project.runs / "a" / "kill-log.jsonl"
    before = file.stat()
    file.write_text(file.read_text().replace("G4", "G3"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    scene.wait(SETTLE)
    assert scene.tick() and scene.ingest() == {"a": "changed"} and not scene.tick()


def test_touched_files_add_no_event(scene):
    (scene.project.runs / "a" / "kill-log.jsonl").touch()
    scene.wait(SETTLE)
    assert scene.tick() and scene.watch.ingest(no_progress)[0].event_count == 0 and not scene.tick()


@pytest.mark.parametrize(
    "file", ["gold/already-known.json", "runs/a/transcripts/s.jsonl", "runs/a/grades.csv", "runs/sheet.xlsx"]
)
def test_each_kind_of_input_starts_one_refresh_even_if_it_is_refused(scene, file):
    path = scene.project.root / file
    path.parent.mkdir(exist_ok=True)
    path.write_text("{")
    assert scene.tick() is None
    scene.wait(SETTLE)
    assert scene.tick() == "1 landed, 0 removed"
    scene.ingest()
    assert scene.tick() is None


def test_a_bundle_waits_while_anything_in_its_folder_is_written(scene):
    run = Bundle(replicate=2).write(scene.project.runs / "b")
    for _ in range(3):
        scene.wait(SETTLE - 1)
        assert scene.tick() is None and str(run) in scene.reason
        assert scene.ingest() == {}
        write_files(run, {".provenance.json.partial": {}})
    scene.wait(SETTLE)
    assert scene.tick() and scene.ingest() == {"b": "new"}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells whether a file is open for writing")
def test_a_stalled_copy_is_waited_for(scene):
    run = Bundle(replicate=2).write(scene.project.runs / "b")
    with (run / "fragments.jsonl").open("ab"):
        scene.wait(10 * SETTLE)
        assert scene.tick() is None and scene.ingest() == {}
    assert scene.tick() and scene.ingest() == {"b": "new"}


def test_a_bundle_that_changes_after_the_survey_is_left_out(scene):
    run = Bundle(replicate=2).write(scene.project.runs / "b")
    scene.wait(SETTLE)
    survey = scene.watch.survey()
    assert f"run {run}" not in survey
    time.sleep(0.02)
    Bundle(replicate=3).write(run)
    assert f"run {run}" in survey


def test_a_batch_waits_for_its_rest_but_not_for_ever(scene):
    Bundle(replicate=2).write(scene.project.runs / "b")
    causes = []
    for _ in range(5):
        scene.wait(SETTLE - 1)
        Bundle(replicate=3).write(scene.project.runs / "endless")
        causes.append(scene.tick())
    assert causes == [None] * 4 + ["1 landed, 0 removed"]
    assert scene.ingest() == {"b": "new"}


def test_one_refresh_at_a_time(scene):
    Bundle(replicate=2).write(scene.project.runs / "b")
    scene.add_run(dg.DagsterRunStatus.STARTED)
    scene.wait(SETTLE)
    assert scene.tick() is None and "under way" in scene.reason


def test_failures_are_retried_ever_later_until_one_succeeds(scene):
    for count, seconds in enumerate([15, 30, 60, 120, 300, 300], 1):
        scene.add_run(dg.DagsterRunStatus.FAILURE)
        scene.wait(seconds - 1)
        assert scene.tick() is None
        scene.wait(seconds)
        assert scene.tick() == f"retry {count}"
    scene.add_run(dg.DagsterRunStatus.SUCCESS)
    assert scene.tick() is None


def test_another_writer_of_the_log_starts_a_refresh(scene):
    scene.project.ingest(Bundle(replicate=2).write(scene.project.root / "elsewhere"))
    assert scene.tick() == "the log, the SQL or the database changed"


def test_a_lost_database_starts_a_refresh(scene, monkeypatch):
    monkeypatch.undo()
    assert scene.tick() == "the log, the SQL or the database changed"


def test_a_damaged_log_starts_a_run_that_can_report_it(scene):
    (scene.project.log / "00000001" / "manifest.json").unlink()
    assert scene.tick()
