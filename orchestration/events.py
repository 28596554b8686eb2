"""The log in Dagster: an asset for each event table, and the check of its hashes."""

import inspect
from collections import Counter
from collections.abc import Iterator

import dagster as dg

from crucible_eval.releases import verifying
from ingest.errors import CrucibleError
from ingest.log.commits import read_commits
from ingest.log.events import EVENT_TYPES
from ingest.log.tables import columns_of
from orchestration.reporting import plain_failures, progress_to, some_of
from orchestration.watching import Watch

LOG = dg.AssetSpec(
    "event_log",
    description="The append-only log, which is the only source of truth.",
    group_name="events",
    kinds={"parquet"},
)
LOG_CHECK = dg.AssetCheckKey(LOG.key, "log_is_intact")


def _spec(table: str) -> dg.AssetSpec:
    columns = [dg.TableColumn(name, kind.__name__) for name, kind in columns_of(table).items()]
    # dagster-dbt gives this key to the dbt source of the same name, which joins the two halves of the graph.
    return dg.AssetSpec(
        ["events", table],
        deps=[LOG],
        description=inspect.getdoc(EVENT_TYPES[table]),
        metadata={"dagster/column_schema": dg.TableSchema(columns)},
        group_name="events",
        kinds={"parquet"},
    )


def event_assets(watch: Watch) -> dg.AssetsDefinition:
    @dg.multi_asset(specs=[_spec(table) for table in sorted(EVENT_TYPES)], can_subset=True)
    def ingest(context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult[None]]:
        with plain_failures():
            report, errors = watch.ingest(progress_to(context))
            commits = read_commits(watch.warehouse.log)
        for error in errors:
            context.log.warning("Refused: %s", error)
        outcomes = Counter(taken.outcome for taken in report.inputs)
        summary = ", ".join(f"{count:,} {outcome}" for outcome, count in sorted(outcomes.items())) or "none"
        context.log.info("Inputs: %s. %s events added.", summary, report.event_count)
        for key in sorted(context.selected_asset_keys):
            files = (commit.manifest.files.get(f"{key.path[-1]}.parquet") for commit in commits)
            row_count = sum(file.row_count for file in files if file)
            yield dg.MaterializeResult(
                asset_key=key,
                metadata={"dagster/row_count": row_count, "log_position": len(commits), "inputs": summary},
            )

    return ingest


def log_check(watch: Watch) -> dg.AssetChecksDefinition:
    @dg.asset_check(asset=LOG.key, name=LOG_CHECK.name)
    def check_log() -> dg.AssetCheckResult:
        """What `verify` checks: each file's hash, the chain of commits, and the release folders."""
        warehouse = watch.warehouse
        try:
            problems = verifying.check_log(warehouse) if warehouse.log.exists() or warehouse.builds.exists() else []
        except CrucibleError as error:
            problems = [str(error)]
        return dg.AssetCheckResult(passed=not problems, metadata={"problems": some_of(problems, "\n")})

    return check_log
