from collections import Counter, defaultdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from crucible_eval import refreshing
from crucible_eval.cli.options import FormatOption, WarehouseOption, split_setting
from crucible_eval.cli.output import Format, print_rows, say, write_out
from crucible_eval.cli.violations import mention_overwritten, mention_unchecked, print_violation_table
from crucible_eval.rows import Row, describe_violation
from crucible_eval.spark.settings import SparkSettings

_HEADINGS = {
    "run_name": "run",
    "gold_set": "gold",
    "status": "status",
    "rediscovery_recall": "recall",
    "precision": "precision",
    "planted_negative_kill_rate": "kill rate",
    "planted_negatives_surfaced": "leaked",
    "groundedness": "grounded",
    "novelty_gate_ok": "novel",
}
_COLUMNS = [*_HEADINGS, "run_id", "study", "config", "surfaced_count", "killed_count", "is_synthetic", "problems"]
_URGENCY = {"refused": 0, "rejected": 1, "no_gold": 2}
_LISTED_RUNS = 60


class Engine(StrEnum):
    DUCKDB = "duckdb"
    SPARK = "spark"


def refresh(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="[PATH]...", help="Where to look. [default: runs/ gold/]")
    ] = None,
    study: Annotated[str | None, typer.Option(metavar="S", help="The study, where cell.json gives none.")] = None,
    config: Annotated[str | None, typer.Option(metavar="C", help="The config, where cell.json gives none.")] = None,
    replace_gold: Annotated[
        bool, typer.Option("--replace-gold", help="Let a gold set from another folder take over a known name.")
    ] = False,
    engine: Annotated[Engine, typer.Option(case_sensitive=False, help="Where dbt runs the SQL.")] = Engine.DUCKDB,
    spark_master: Annotated[
        str, typer.Option(metavar="URL", envvar="CRUCIBLE_SPARK_MASTER", help="Such as spark://host:7077.")
    ] = "local[*]",
    spark_output: Annotated[
        str | None, typer.Option(metavar="DIR", envvar="CRUCIBLE_SPARK_OUTPUT", help="Keep Spark's tables here.")
    ] = None,
    spark_conf: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="A setting of Spark's. May be repeated.")
    ] = None,
    warehouse: WarehouseOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Ingest what is new, rebuild the database with dbt, and apply the hard gates.

    Example: crucible-eval refresh runs/ gold/ --study pilot
    """
    conf = dict(split_setting("--spark-conf", text) for text in spark_conf or ())
    spark = SparkSettings(spark_master, spark_output, conf) if engine is Engine.SPARK else None
    report = refreshing.refresh(
        paths, warehouse=warehouse, study=study, config=config, replace_gold=replace_gold, spark=spark, progress=say
    )
    _summarise(report)
    rows = _rows(report)
    if form is not Format.TABLE:
        print_rows(rows, _COLUMNS, form)
    elif rows:
        rows.sort(key=lambda row: _URGENCY.get(row["status"], len(_URGENCY)))
        renamed = [{heading: row.get(name) for name, heading in _HEADINGS.items()} for row in rows]
        print_rows(renamed, list(_HEADINGS.values()), form, _LISTED_RUNS)
        if report.violation_rows:
            write_out("\n")
            print_violation_table(report.violation_rows)
    for error in report.errors:
        say(f"refused: {error}")
    raise typer.Exit(report.exit_code)


def _rows(report: refreshing.RefreshReport) -> list[Row]:
    problems = defaultdict(list)
    for row in report.violation_rows:
        problems[row["run_id"], row["gold_set"]].append(describe_violation(row))
    scored = [row | {"problems": problems[row["run_id"], row["gold_set"]]} for row in report.run_rows]
    refused = [
        {
            "gold_set" if taken.kind == "gold" else "run_name": taken.name,
            "status": "refused",
            "problems": [str(taken.error)],
        }
        for taken in report.inputs
        if taken.error
    ]
    return [*scored, *refused]


def _summarise(report: refreshing.RefreshReport) -> None:
    outcomes = ", ".join(f"{count:,} {name}" for name, count in Counter(it.outcome for it in report.inputs).items())
    built = "rebuilt" if report.was_built else "already up to date"
    say(f"Inputs: {outcomes or 'none'}. {report.events_added:,} events added; the database was {built}.")
    if synthetic := {row["run_id"] for row in report.run_rows if row["is_synthetic"]}:
        say(f"{len(synthetic):,} run(s) are synthetic, and say nothing about a real system.")
    if report.finding_count:
        say(f'{report.finding_count:,} finding(s): crucible-eval sql "select run_name, topic, message from findings"')
    mention_overwritten(report.overwritten_rejections)
    mention_unchecked(report.run_rows)
