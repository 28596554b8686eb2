"""Starting dbt on the database `metrics.duckdb` in a working folder."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from crucible_eval.dbt.project import cache_folder, project_folder
from crucible_eval.dbt.results import HARD_GATE_TAG, Node, Outcome, Request
from crucible_eval.memory import MEMORY_LIMIT, memory_limits
from crucible_eval.spark.settings import SparkJob
from ingest import durable
from ingest.errors import CrucibleError
from ingest.processes import KEEP_HEAP, import_path

DATABASE_FILE = "metrics.duckdb"
OUTPUT_FOLDER = "dbt"
# A failing test makes dbt skip the models below it, so the hard gates run once everything is built.
BUILD_MODELS = ["build", "--exclude", f"tag:{HARD_GATE_TAG}", "resource_type:unit_test"]
TEST_HARD_GATES = ["test", "--select", f"tag:{HARD_GATE_TAG}"]
_PARSE_FILE = "partial_parse.msgpack"
_PROGRESS_SECONDS = 3
_FULL_BELOW_BYTES = 1 << 20


def run_dbt(
    folder: Path,
    commands: Sequence[Sequence[str]],
    progress: durable.Progress,
    memory_limit: str | None = None,
    spark: SparkJob | None = None,
) -> list[Node]:
    """Run the commands in order, up to the first with a failure. dbt's own files go to `folder/dbt`."""
    target = "spark" if spark else "duckdb"
    output, cached_parse = folder.resolve() / OUTPUT_FOLDER, cache_folder() / f"{target}-{_PARSE_FILE}"
    output.mkdir(exist_ok=True)
    with suppress(OSError):
        (output / _PARSE_FILE).write_bytes(cached_parse.read_bytes())
    project, outcome_file, messages = str(project_folder()), output / "outcome.json", output / "stderr.txt"
    options = ["--project-dir", project, "--profiles-dir", project, "--target-path", str(output)]
    options += ["--log-path", str(output), "--log-level", "none", "--log-level-file", "none"]
    request = output / "request.json"
    request.write_bytes(
        msgspec.json.encode(Request(commands, [*options, "--target", target], str(outcome_file), spark))
    )
    # Settings meant for the user's other dbt projects must not steer this one.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}
    environment |= KEEP_HEAP | {"DO_NOT_TRACK": "1", "PYTHONPATH": import_path()}
    environment[MEMORY_LIMIT] = memory_limit or memory_limits()[0]
    with (
        messages.open("wb") as stderr,
        subprocess.Popen(
            [sys.executable, "-m", "crucible_eval.dbt.worker", str(request)],
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
        ) as process,
    ):
        try:
            _relay_progress(process, progress)
            # The worker stops when its stdin closes, as it does on leaving this block.
            process.wait()
        except BaseException:
            process.kill()
            raise
    if process.returncode != 0:
        # On a full disk, the worker cannot even write down why it stopped.
        if shutil.disk_usage(output).free < _FULL_BELOW_BYTES:
            raise durable.DiskFullError(folder.parent)
        last_words = messages.read_text(errors="replace").strip().rpartition("\n")[2]
        raise CrucibleError(f"dbt stopped with status {process.returncode}. {last_words}".strip())
    outcome = msgspec.json.decode(outcome_file.read_bytes(), type=Outcome)
    if outcome.error:
        raise CrucibleError(f"dbt could not run: {outcome.error}")
    with suppress(OSError):
        keep_in_cache(cached_parse, (output / _PARSE_FILE).read_bytes())
    return outcome.nodes


def keep_in_cache(path: Path, data: bytes) -> None:
    """Without a writable cache everything still works, only more slowly."""
    with suppress(OSError):
        if not path.is_file() or path.read_bytes() != data:
            path.parent.mkdir(parents=True, exist_ok=True)
            durable.replace_file(path, data)


def _relay_progress(process: subprocess.Popen[bytes], progress: durable.Progress) -> None:
    reported_at = time.monotonic()
    for done, line in enumerate(process.stdout or (), 1):
        if time.monotonic() - reported_at > _PROGRESS_SECONDS:
            progress(f"dbt has run {done} models and tests, up to {line.decode(errors='replace').strip()[:60]}")
            reported_at = time.monotonic()
