"""The dbt project's descriptions, as dbt's own site and as a Markdown reference of the marts."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

from crucible_eval.building import ensure_built
from crucible_eval.dbt.compiled import dbt_manifest
from crucible_eval.dbt.runner import DATABASE_FILE, OUTPUT_FOLDER, run_dbt
from crucible_eval.warehouse import Warehouse
from ingest.durable import Progress


def docs_site(warehouse: Warehouse, progress: Progress) -> bytes:
    """One HTML file. dbt reads the columns and their types from a copy of the database."""
    ensure_built(warehouse, progress)
    progress("Generating the site with dbt")
    with tempfile.TemporaryDirectory() as folder:
        shutil.copyfile(warehouse.live_database, Path(folder) / DATABASE_FILE)
        run_dbt(Path(folder), [["docs", "generate", "--static"]], progress)
        return (Path(folder) / OUTPUT_FOLDER / "static_index.html").read_bytes()


def mart_reference() -> str:
    nodes: Any = dbt_manifest()["nodes"]
    models = (node for node in nodes.values() if node["resource_type"] == "model" and node["schema"] == "main")
    marts = sorted(models, key=lambda node: node["name"])
    lines = ["# Marts", "", "Generated from the dbt descriptions by `make docs`.", ""]
    lines += [" · ".join(f"[{mart['name']}](#{mart['name']})" for mart in marts)]
    for mart in marts:
        lines += ["", f"## {mart['name']}", "", _inline(mart["description"]), ""]
        lines += ["| Column | Type | Meaning |", "|---|---|---|"]
        lines += [
            f"| `{name}` | {column['data_type']} | {_inline(column['description'])} |"
            for name, column in mart["columns"].items()
        ]
    return "\n".join(lines) + "\n"


def _inline(description: str) -> str:
    return " ".join(description.split()).replace("|", "\\|")
