"""The dbt models as assets. One step builds them all, because the database is swapped in whole."""

from collections.abc import Iterator, Mapping, Sequence
from graphlib import TopologicalSorter
from typing import Any

import dagster as dg
from dagster_dbt import DagsterDbtTranslator, build_dbt_asset_specs
from duckdb import DuckDBPyConnection

from crucible_eval.building import UnsoundBuildError, ensure_built
from crucible_eval.refreshing import restore_release_folders
from crucible_eval.rows import fetch_rows
from crucible_eval.warehouse import Warehouse
from orchestration.checks import Checks
from orchestration.reporting import LISTED_COUNT, plain_failures, progress_to, table_of

_RATES = "rediscovery_recall, precision, planted_negative_kill_rate"
_HEADLINES = {
    "run_metrics": f"""
        select run_name, gold_set, status, {_RATES}, planted_negatives_surfaced, groundedness, novelty_gate_ok
        from run_metrics order by status <> 'rejected', run_name, gold_set""",
    "cell_metrics": f"""
        select study, config, version, model, disease, cutoff, gold_set, run_count, {_RATES}
        from cell_metrics order by study, config, version, model, disease, cutoff, gold_set, cell_id""",
    "ship_decisions": "select study, verdict, protocol_gate_passed, is_synthetic from ship_decisions order by study",
}


class _GroupByLayer(DagsterDbtTranslator):
    def get_group_name(self, dbt_resource_props: Mapping[str, Any]) -> str | None:
        _project, *folders, _name = dbt_resource_props["fqn"]
        return folders[0] if folders else None


def model_assets(warehouse: Warehouse, manifest: Mapping[str, Any]) -> dg.AssetsDefinition:
    translator = _GroupByLayer()
    specs = build_dbt_asset_specs(manifest=manifest, dagster_dbt_translator=translator)
    nodes = {**manifest["nodes"], **manifest["sources"]}
    models = {
        unique_id: translator.get_asset_key(node)
        for unique_id, node in nodes.items()
        if node["resource_type"] == "model" and node["config"]["materialized"] != "ephemeral"
    }
    node_of = {key: nodes[unique_id] for unique_id, key in models.items()}
    checks = Checks(nodes, models)

    @dg.multi_asset(specs=specs, check_specs=checks.specs, can_subset=True)
    def build(context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult[None] | dg.AssetCheckResult]:
        with plain_failures():
            try:
                built, did_dbt_run = ensure_built(warehouse, progress_to(context))
            except UnsoundBuildError as error:
                yield from checks.failures(error.nodes, context.selected_asset_check_keys)
                raise
            restore_release_folders(warehouse, progress_to(context))
            with warehouse.reading() as connection:
                for key in _parents_first(specs):
                    if key in context.selected_asset_keys:
                        metadata = _describe(connection, node_of[key]) | {"log_position": built.log_position}
                        yield dg.MaterializeResult(asset_key=key, metadata=metadata | {"rebuilt": did_dbt_run})
                yield from checks.results(built.nodes, context.selected_asset_check_keys, connection)

    return build


def _parents_first(specs: Sequence[dg.AssetSpec]) -> list[dg.AssetKey]:
    """Dagster takes an asset that is reported before its parent to be out of date."""
    parents = {spec.key: [dependency.asset_key for dependency in spec.deps] for spec in specs}
    return list(TopologicalSorter(parents).static_order())


def _describe(connection: DuckDBPyConnection, node: Mapping[str, Any]) -> dict[str, Any]:
    metadata: dict[str, Any] = {}
    # Staging views are dropped from the finished database.
    if node["config"]["materialized"] != "view":
        (counted,) = fetch_rows(connection, f'select count(*) as n from "{node["schema"]}"."{node["alias"]}"')
        metadata["dagster/row_count"] = counted["n"]
    if (query := _HEADLINES.get(node["name"])) and (rows := fetch_rows(connection, f"{query} limit {LISTED_COUNT}")):
        metadata["headline_metrics"] = table_of(rows)
    if node["name"] == "run_metrics":
        counts = fetch_rows(connection, "select status, count(distinct run_id) as n from run_metrics group by status")
        metadata |= {"accepted_runs": 0, "rejected_runs": 0} | {f"{row['status']}_runs": row["n"] for row in counts}
    return metadata
