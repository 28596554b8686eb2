"""What a release's folder holds."""

import io
import json
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
from duckdb import DuckDBPyConnection

from crucible_eval.lineage.sources import Source
from crucible_eval.releases.plan import Plan
from crucible_eval.releases.replay import fingerprint
from crucible_eval.releases.stored import PLAN_FILE, RECORD_FILE, RELEASE_FORMAT, Record
from crucible_eval.rows import Row, fetch_rows
from crucible_eval.text import inert, printable
from ingest.hashing import sha256_of
from ingest.log.commits import Commit

PASSING, FAILING = "passing", "failing"


@dataclass(frozen=True)
class Draft:
    """A release on its way into the log. `connection` holds every model, built from `commits`."""

    name: str
    study: str | None
    commits: Sequence[Commit]
    plan: Plan
    connection: DuckDBPyConnection
    hard_gates: dict[str, str]
    failures: list[Row]

    def rows(self, mart: str, columns: str = "*", where: str = "true") -> list[Row]:
        """A mart's rows in the release's scope."""
        return fetch_rows(self.connection, f"select {columns} from ({self.plan.queries[mart]}) where {where}")


def release_files(draft: Draft, number_count: int) -> tuple[Record, dict[str, bytes]]:
    """Every file by its path in the folder. What `_documents` gives is hashed, stored, restored and verified."""
    files = _documents(draft)
    record = _record(draft, number_count, {name: sha256_of(data) for name, data in sorted(files.items())})
    return record, files | {RECORD_FILE: _json(record)}


def _documents(draft: Draft) -> dict[str, bytes]:
    # The plotting library takes a second to import.
    from crucible_eval.report.page import report_page

    plan = draft.plan
    source = Source(draft.connection, plan.marts, plan.models, draft.commits, draft.name, draft.study)
    page = report_page(source, plan.project_sha256, [describe_failure(row) for row in draft.failures])
    files = {PLAN_FILE: _json(plan), "report.html": page, "numbers.csv": _csv(draft.connection, plan.numbers_query)}
    files |= {f"marts/{mart}.csv": _csv(draft.connection, query) for mart, query in plan.queries.items()}
    files |= {f"sql/{step.name}.sql": f"{step.sql.strip()}\n".encode() for step in plan.models + plan.hard_gates}
    if draft.failures:
        files["FAILING.txt"] = _failure_notice(draft)
    return files


def _record(draft: Draft, number_count: int, hashes: dict[str, str]) -> Record:
    runs = draft.rows("run_metrics", "run_id, is_synthetic, gold_set, gold_version")
    gold_used = {(run["gold_set"], run["gold_version"]) for run in runs}
    gold = draft.rows("gold_history", "gold_set, gold_version, folder, content_id, is_synthetic")
    run_version = "run_name, run_id, version_id, version_number"
    return Record(
        release_format=RELEASE_FORMAT,
        name=draft.name,
        status=FAILING if draft.failures else PASSING,
        study=draft.study,
        log_position=draft.commits[-1].number,
        log_sha256=draft.commits[-1].sha256,
        project_sha256=draft.plan.project_sha256,
        run_count=len({run["run_id"] for run in runs}),
        synthetic_run_count=len({run["run_id"] for run in runs if run["is_synthetic"]}),
        number_count=number_count,
        hard_gates=draft.hard_gates,
        failures=draft.failures,
        gold_versions=[row for row in gold if (row["gold_set"], row["gold_version"]) in gold_used],
        rejected_by_earlier_gold=draft.rows(
            "run_history",
            f"{run_version}, failed_gates, rejecting_earlier_gold",
            "rejecting_earlier_gold is not null and status not in ('superseded', 'withdrawn')",
        ),
        withdrawn=_withdrawn(draft, run_version),
        refused=draft.rows("refused_inputs", "kind, name, message, outcome"),
        marts={mart: fingerprint(draft.connection, query) for mart, query in draft.plan.queries.items()},
        files=hashes,
    )


def _withdrawn(draft: Draft, run_version: str) -> list[Row]:
    runs = draft.rows(
        "run_history",
        f"'run' as kind, {run_version}, failed_gates, withdrawal_reason as reason",
        "status = 'withdrawn'",
    )
    others = """
        select kind, max_by(name, commit_number) as name, target, active.reason
        from staging.stg_withdrawals as active inner join events.withdrawals using (kind, target)
        where kind != 'run' group by all order by all"""
    return runs + fetch_rows(draft.connection, others)


def _failure_notice(draft: Draft) -> bytes:
    lines = [f"The release {draft.name} is FAILING. It was published with --with-failures, despite:", ""]
    lines += [f"- {describe_failure(row)}" for row in draft.failures]
    return "".join(f"{printable(line)}\n" for line in lines).encode()


def describe_failure(row: Row) -> str:
    run = f"{row['run_name']} (version {row['version_number']}): " if row["run_name"] else ""
    return f"{run}{row['reason']}: {row['message']}"


def _json(value: object) -> bytes:
    return (json.dumps(msgspec.to_builtins(value), indent=2) + "\n").encode()


def _csv(connection: DuckDBPyConnection, query: str) -> bytes:
    import polars as pl

    frame, buffer = pl.DataFrame(connection.sql(query)), io.BytesIO()
    for name in frame.select(pl.col(pl.String)).columns:
        texts = frame[name].drop_nulls().unique()
        if changed := {text: safe for text in texts if (safe := inert(printable(text))) != text}:
            frame = frame.with_columns(pl.col(name).replace(changed))
    frame.write_csv(buffer, line_terminator="\n")
    return buffer.getvalue()
