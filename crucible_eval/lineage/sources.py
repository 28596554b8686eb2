"""Where `explain` reads: the live database, or a replay of a release."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from duckdb import DuckDBPyConnection

from crucible_eval.building import ensure_built
from crucible_eval.dbt.compiled import CompiledProject
from crucible_eval.dbt.marts import Mart, read_marts
from crucible_eval.releases.plan import Step, step_of
from crucible_eval.releases.replay import fingerprint, replayed
from crucible_eval.releases.stored import find_release
from crucible_eval.rows import Row, fetch_rows
from crucible_eval.warehouse import Warehouse
from ingest.durable import Progress, no_progress
from ingest.errors import CrucibleError, quoted
from ingest.log.commits import Commit, read_commits


@dataclass(frozen=True)
class Source:
    """`models` are in the order in which they run. `study` is the scope of a release that has one."""

    connection: DuckDBPyConnection
    marts: list[Mart]
    models: list[Step]
    commits: Sequence[Commit]
    release: str | None = None
    study: str | None = None

    @cached_property
    def members(self) -> list[Row]:
        """Each current run and gold set in scope, with its cell."""
        return fetch_rows(
            self.connection,
            "select members.*, history.folder, history.status from cell_runs as members"
            " inner join run_history as history on members.run_id = history.run_id and history.until_commit is null"
            " where members.study = coalesce(?, members.study) order by members.run_name, members.run_id, gold_set",
            self.study,
        )


@contextmanager
def live_source(warehouse: Warehouse, progress: Progress = no_progress, study: str | None = None) -> Iterator[Source]:
    build, _ = ensure_built(warehouse, progress)
    models = [step_of(node) for node in CompiledProject(build.nodes).nodes if node.resource_type == "model"]
    with warehouse.reading() as connection:
        yield Source(connection, read_marts(), models, read_commits(warehouse.log)[: build.log_position], study=study)


@contextmanager
def release_source(warehouse: Warehouse, name: str, progress: Progress = no_progress) -> Iterator[Source]:
    """The release's own SQL on the log as it then stood. Nothing of today's definitions is asked."""
    warehouse.require_log()
    release = find_release(read_commits(warehouse.log), name)
    record, plan, commits = release.record(), release.plan(), release.counted_commits
    progress(f"Replaying {len(commits):,} commit(s) through the release's own SQL")
    figures = [mart.name for mart in plan.marts if mart.holds == "figures"]
    evidence = [mart.name for mart in plan.marts if mart.is_evidence]
    with replayed(commits, plan, [*figures, *evidence, "int_metric_parts", "gate_violations", "run_history"]) as replay:
        for mart in figures:
            if fingerprint(replay, plan.queries[mart]) != record.marts[mart]:
                raise CrucibleError(
                    f"the replay of {quoted(release.name)} gives other rows in {mart} than were published;"
                    " `crucible-eval verify` with that name lists them"
                )
        yield Source(replay, plan.marts, plan.models, commits, release.name, record.study)
