"""The package as a newcomer gets it: installed with pip, outside the checkout, read-only. `make test-install`."""

import os
import subprocess
import sys

import pytest

from tests.support import project as projects
from tests.support.paths import ROOT
from tests.support.server import serving

pytestmark = pytest.mark.install


def pip(python, *arguments):
    done = subprocess.run([python, "-m", "pip", *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def environment(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH")
    monkeypatch.setenv("CRUCIBLE_CACHE", str(tmp_path / "empty cache"))
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "my tools"], check=True)
    yield tmp_path / "my tools"
    subprocess.run(["chmod", "-R", "u+w", tmp_path], check=True)


def test_from_an_empty_folder_to_a_release(environment, tmp_path, monkeypatch):
    python = environment / "bin" / "python"
    pip(sys.executable, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    pip(python, "install", "--constraint", ROOT / "requirements.lock", *tmp_path.glob("*.whl"))
    subprocess.run(["chmod", "-R", "a-w", environment], check=True)
    # Permissions do not stop root, so the files are compared too.
    installed = files_in(environment)
    project = projects.Project(tmp_path / "my study")
    project.root.mkdir()
    monkeypatch.setattr(sys, "executable", str(python))
    for command in ("init .", "refresh", "decide example-study", "report --out r.html", "publish v1", "verify v1"):
        done = project.cli(*command.split())
        assert done.returncode == 0, done.stderr
    assert (project.warehouse / "releases" / "v1" / "report.html").is_file()
    assert 'pip install ".[judge]"' in project.cli("judge", "default", "--model", "m").stderr
    assert 'pip install ".[spark]"' in project.cli("refresh", "--engine", "spark").stderr
    with serving(project, 0) as server:
        server.wait_for_words(r"Refresh .*: done")
        assert server.interrupt() == 0
    assert files_in(environment) == installed

    subprocess.run(["chmod", "-R", "u+w", environment], check=True)
    pip(python, "install", "--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}")
    script = environment / "bin" / "crucible-eval"
    assert subprocess.check_output([script, "--version"], cwd=tmp_path).startswith(b"crucible-eval 0.")
    for command in (["init", os.curdir], ["refresh"]):
        subprocess.run([script, *command], cwd=project.root, check=True, capture_output=True)
