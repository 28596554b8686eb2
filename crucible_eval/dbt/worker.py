"""The dbt process: runs the commands that it is given on one parse of the project, and writes down the outcome.

It is a process of its own because dbt keeps global state, and keeps its database locked, until it exits.
"""

import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from crucible_eval.dbt.results import Node, Outcome, Request
from crucible_eval.lifeline import when_parent_ends


def _report_progress(event: Any) -> None:
    if event.info.name in ("LogModelResult", "LogTestResult"):
        print(event.data.node_info.node_name, flush=True)


def _node(result: Any) -> Node:
    node = result.node
    return Node(
        unique_id=node.unique_id,
        name=node.name,
        resource_type=str(node.resource_type),
        status=str(result.status),
        failure_count=result.failures or 0,
        message=result.message or "",
        tags=list(node.tags),
        parents=sorted(node.depends_on.nodes),
        schema=node.schema or "",
        materialized=getattr(node.config, "materialized", ""),
        sql=getattr(node, "compiled_code", None) or "",
    )


def _run(commands: Sequence[Sequence[str]], options: list[str]) -> Outcome:
    # dbt's modules and the manifest live to the end, so searching them for garbage is wasted.
    gc.disable()
    from dbt.cli.main import dbtRunner

    is_manifest_wanted = any(command[0] == "compile" for command in commands)
    parsed = dbtRunner().invoke(["parse", *options, "--write-json" if is_manifest_wanted else "--no-write-json"])
    if not parsed.success:
        return Outcome([], str(parsed.exception))
    gc.freeze()
    gc.enable()
    manifest: Any = parsed.result
    runner, nodes = dbtRunner(manifest, callbacks=[_report_progress]), list[Node]()
    for command in commands:
        invocation = runner.invoke([*command, *options, "--write-json" if command[0] == "docs" else "--no-write-json"])
        if invocation.exception:
            return Outcome(nodes, str(invocation.exception))
        results: Any = invocation.result
        nodes += [] if command[0] == "docs" else map(_node, results)
        if not invocation.success:
            break
    return Outcome(nodes)


def _answer(request: Request) -> Outcome:
    if request.spark is None:
        return _run(request.commands, request.options)
    from crucible_eval.spark import session

    try:
        spark = session.start(request.spark)
        outcome = _run(request.commands, request.options)
        session.finish(spark, request.spark)
    except Exception as error:  # Py4J has an error of its own for each of Java's.
        cause = [line for line in str(error).splitlines() if line.strip() and not line.startswith("\t")]
        return Outcome([], f"Spark failed on {request.spark.settings.master}: {' '.join(cause[:2])}")
    return outcome


if __name__ == "__main__":
    # An orphan would go on writing to a draft that the next build is clearing away.
    when_parent_ends(lambda: os._exit(1))
    request = msgspec.json.decode(Path(sys.argv[1]).read_bytes(), type=Request)
    Path(request.outcome_file).write_bytes(msgspec.json.encode(_answer(request)))
