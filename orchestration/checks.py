"""The dbt tests as asset checks, and the two other things that an unattended `refresh` would have said."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any

import dagster as dg
from duckdb import DuckDBPyConnection

from crucible_eval.dbt.results import Node
from crucible_eval.rows import Row, fetch_rows
from orchestration.reporting import some_of, table_of

_GATE_ROWS = """
    select run_name, gold_set, drug, disease, message, folder, file, line
    from gate_violations where gate = ? order by run_name, gold_set, file, line"""
# Each check's asset, name and claim, and the rows that break it.
_WARNINGS = [
    (
        "refused_inputs",
        "no_input_is_refused",
        "Every input could be read. A refused one is in no figure until it is mended.",
        "select name, message from refused_inputs where is_open order by name, message",
    ),
    (
        "run_metrics",
        "every_run_has_gold",
        "A gold set covers each run's disease. Without one, planted negatives cannot be checked.",
        "select run_name, disease from run_metrics where status = 'no_gold' order by run_name, disease",
    ),
]


class Checks:
    """No check blocks: a rejected run must not stop others from being scored, and an unsound build fails by itself."""

    def __init__(self, nodes: Mapping[str, Any], models: Mapping[str, dg.AssetKey]) -> None:
        self._tests = {
            unique_id: dg.AssetCheckSpec(node["name"], asset=_subject(node, nodes, models), description=_claim(node))
            for unique_id, node in sorted(nodes.items())
            if node["resource_type"] == "test"
        }
        self._warnings = [
            (dg.AssetCheckSpec(name, asset=asset, description=claim), query) for asset, name, claim, query in _WARNINGS
        ]
        self.specs = [*self._tests.values(), *(spec for spec, _ in self._warnings)]

    def results(
        self, nodes: Sequence[Node], selected: Collection[dg.AssetCheckKey], connection: DuckDBPyConnection
    ) -> Iterator[dg.AssetCheckResult]:
        for key, node in self._selected_tests(nodes, selected):
            rows = fetch_rows(connection, _GATE_ROWS, node.gate) if node.is_hard_gate else []
            yield _result(key, node.is_ok and not rows, _naming(rows, "runs"))
        for spec, query in self._warnings:
            if spec.key in selected:
                rows = fetch_rows(connection, query)
                yield _result(spec.key, not rows, _naming(rows, "inputs"), dg.AssetCheckSeverity.WARN)

    def failures(self, nodes: Sequence[Node], selected: Collection[dg.AssetCheckKey]) -> Iterator[dg.AssetCheckResult]:
        """The tests that kept a build from being swapped in."""
        for key, node in self._selected_tests(nodes, selected):
            yield _result(key, False, {"message": node.message})

    def _selected_tests(
        self, nodes: Sequence[Node], selected: Collection[dg.AssetCheckKey]
    ) -> Iterator[tuple[dg.AssetCheckKey, Node]]:
        for node in nodes:
            if (spec := self._tests.get(node.unique_id)) and spec.key in selected:
                yield spec.key, node


def _subject(test: Mapping[str, Any], nodes: Mapping[str, Any], models: Mapping[str, dg.AssetKey]) -> dg.AssetKey:
    """A check belongs to one asset. A test that reads several goes to its first mart, and else to its first model."""
    read = [parent for parent in (test.get("attached_node"), *test["depends_on"]["nodes"]) if parent in models]
    marts = [parent for parent in read if nodes[parent]["schema"] == "main"]
    if test.get("attached_node") not in models and marts:
        return models[marts[0]]
    return models[read[0]] if read else dg.AssetKey("run_metrics")


def _claim(test: Mapping[str, Any]) -> str | None:
    """A test's description, or else the comment that opens its file."""
    comment = takewhile(lambda line: line.startswith("--"), test["raw_code"].splitlines())
    return test["description"] or " ".join(line.removeprefix("--").strip() for line in comment) or None


def _naming(rows: Sequence[Row], label: str) -> dict[str, Any]:
    """Who the rows are about, which their first column says, and the first of the rows."""
    names = list(dict.fromkeys(str(next(iter(row.values()))) for row in rows))
    return {label: some_of(names), "row_count": len(rows)} | ({"rows": table_of(rows)} if rows else {})


def _result(
    key: dg.AssetCheckKey,
    passed: bool,
    metadata: Mapping[str, Any],
    severity: dg.AssetCheckSeverity = dg.AssetCheckSeverity.ERROR,
) -> dg.AssetCheckResult:
    return dg.AssetCheckResult(
        asset_key=key.asset_key, check_name=key.name, passed=passed, severity=severity, metadata=metadata
    )
