"""Generated bundles of 500 fragments, 100 kills and 20 hypotheses, against a standard-library scorer."""

import json
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import Measure, byte_count, cli, measure
from benchmarks.table import Result, faster, slower, within_memory
from crucible_eval.synthetic.design import benchmark_design
from crucible_eval.synthetic.files import write_study

ROOT = Path(__file__).resolve().parents[1]
_BASELINE = ROOT / "tests" / "support" / "plain_scorer.py"
_GOLD, _RUN = Path("gold/benchmark"), Path("runs/benchmark/disease-1/full-r1")
_BUNDLES_PER_REPLICATE = 20
_QUERY = "select config, avg(precision) from run_metrics group by config"
_ON_SPARK = ("--engine", "spark", "--spark-conf", "spark.sql.shuffle.partitions=4")
_LOOPED = f"""
import json, pathlib, runpy
scorer = runpy.run_path({str(_BASELINE)!r})
gold = scorer["Gold"]({str(_GOLD)!r})
for run in pathlib.Path("runs").glob("*/*/*"):
    json.dumps(scorer["score"](run, gold)[0], indent=2, sort_keys=True)
"""
_SQL_ALONE = """
import pathlib, sys, time
from crucible_eval.dbt.compiled import compiled_project, create_models, scratch_database
from ingest.log.commits import read_commits
from ingest.log.tables import mount_commits
project, connection = compiled_project(), scratch_database()
mount_commits(connection, read_commits(pathlib.Path("warehouse/log")))
started = time.perf_counter()
create_models(connection, project.models_behind(sys.argv[1:] or [node.name for node in project.nodes]))
print(time.perf_counter() - started)
"""
_COMMIT_EACH = """
import pathlib
from ingest import intake, recorder
recorder.COMMIT_BYTES = 1
intake.ingest_paths(pathlib.Path("many/log"), [pathlib.Path("runs"), pathlib.Path("gold")])
"""


def bundle_results(folder: Path, count: int, parts: set[str]) -> Iterator[Result]:
    home = folder / "usual"
    write_study(benchmark_design(count // _BUNDLES_PER_REPLICATE), home)
    baseline = _baseline(home)
    looped = measure([sys.executable, "-c", _LOOPED], home)
    yield Result(f"baseline, started once for each of {count:,} bundles", Measure(baseline), "")
    yield Result("baseline, looped in one process", looped, f"{baseline / looped.seconds:.1f} times as fast")

    single = _single(folder, home)
    for name, run, gold in (
        ("one bundle", _RUN, _GOLD),
        ("the example", ROOT / "runs/alz-drug-repurposing", ROOT / "gold"),
    ):
        scored = cli(home, "score", "--run", run, "--gold", gold, repeats=7)
        yield slower(f"`score`, {name}", scored, "the baseline on one bundle", baseline / count, 12)

    first = cli(home, "refresh")
    yield faster(f"first `refresh`, {count:,} bundles", first, "the baseline", baseline, 3)
    share = byte_count(home / "warehouse" / "log") / byte_count(home / "runs", home / "gold")
    yield Result(
        "the log on disk, with the original bytes", None, f"{share:.2f} of the input", "at most 0.5", share <= 0.5
    )
    yield faster("`refresh` with nothing new", cli(home, "refresh", repeats=5), "the baseline", baseline, 50)
    for work, arguments in (
        ("`explain`", ["explain", _RUN.relative_to("runs"), "precision"]),
        ("a query on a mart", ["sql", _QUERY]),
    ):
        at_one = cli(single, *arguments, repeats=5).seconds
        yield slower(work, cli(home, *arguments, repeats=5), "the same at one bundle", at_one, 2)
    for work, models in (("every model", []), ("the models behind metrics.json", ["run_metrics", "gate_kills"])):
        seconds = float(subprocess.check_output([sys.executable, "-c", _SQL_ALONE, *models], cwd=home))
        yield faster(f"the SQL alone, {work}", Measure(seconds), "the looped baseline", looped.seconds, 1)

    if "commits" in parts:
        measure([sys.executable, "-c", _COMMIT_EACH], home)
        rebuilt, from_many = _rebuild(home, "warehouse"), _rebuild(home, "many")
        yield slower(f"a rebuild from {count:,} commits", from_many, "one from batched commits", rebuilt.seconds, 2)

    if "spark" in parts:
        on_duckdb, on_spark = _rebuild(home, "warehouse"), _rebuild(home, "warehouse", *_ON_SPARK)
        figure = f"{on_spark.seconds / on_duckdb.seconds:.1f} times the time on DuckDB"
        yield Result("a rebuild on Spark, in local mode", on_spark, figure)

    added = shutil.copytree(home / _RUN, home / _RUN.with_name("one-more"))
    _edit(added / "cell.json", replicate="one more")
    yield faster("re-score after one more bundle", cli(home, "refresh"), "the baseline", baseline, 5)
    _edit(home / _GOLD / "planted-negatives.json", description="A new version.")
    yield faster("re-score after a gold change", cli(home, "refresh"), "the baseline", baseline, 5)

    page = home / "report.html"
    reported, size = cli(home, "report", "--out", page), page.stat().st_size / 1e6
    yield Result("`report`", reported, f"a page of {size:.1f} MB", "under 10 MB", size < 10)
    yield Result("`publish`", cli(home, "publish", "v1", "--with-failures"), "")

    if "scale" in parts:
        shutil.rmtree(home)
        write_study(benchmark_design(10 * count // _BUNDLES_PER_REPLICATE), home)
        work = f"first `refresh`, {10 * count:,} bundles"
        yield within_memory(slower(work, cli(home, "refresh"), f"{count:,}", first.seconds, 11))
    shutil.rmtree(home)


def _baseline(home: Path) -> float:
    started = time.perf_counter()
    for run in (home / "runs").glob("*/*/*"):
        subprocess.run([sys.executable, _BASELINE, run, home / _GOLD], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def _single(folder: Path, home: Path) -> Path:
    """A warehouse of one bundle. Making it also fills the caches that any second use finds."""
    single = folder / "single"
    for part in (_RUN, _GOLD):
        shutil.copytree(home / part, single / part)
    cli(single, "refresh")
    cli(single, "score", "--run", _RUN, "--gold", _GOLD)
    return single


def _rebuild(home: Path, warehouse: str, *options: str) -> Measure:
    """From the log alone."""
    for derived in ("builds", "cache"):
        shutil.rmtree(home / warehouse / derived, ignore_errors=True)
    (home / "nothing").mkdir(exist_ok=True)
    return cli(home, "refresh", "nothing", "--warehouse", warehouse, *options)


def _edit(path: Path, **fields: str) -> None:
    path.write_text(json.dumps(json.loads(path.read_bytes()) | fields))
