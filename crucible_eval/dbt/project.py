"""Where the dbt project is, the hash of its definitions, and the cache of what dbt makes of them."""

import os
from pathlib import Path

from crucible_eval.bundled import bundled_folder
from ingest.cache import cache_root
from ingest.errors import CrucibleError
from ingest.hashing import sha256_of

_DEFINITION_SUFFIXES = (".sql", ".yml", ".md")
_DBT_OUTPUT = ("target", "logs", "dbt_packages")


def project_folder() -> Path:
    folder = Path(os.environ.get("CRUCIBLE_DBT_PROJECT") or bundled_folder("dbt_project")).resolve()
    if not (folder / "dbt_project.yml").is_file():
        raise CrucibleError(f"{folder} holds no dbt_project.yml; check CRUCIBLE_DBT_PROJECT")
    return folder


def project_sha256() -> str:
    """Changes whenever a model, test, macro or setting does."""
    root, lines = project_folder(), []
    for parent, folders, files in os.walk(root):
        folders[:] = [name for name in folders if name not in _DBT_OUTPUT and not name.startswith(".")]
        for name in files:
            if name.endswith(_DEFINITION_SUFFIXES) and not name.startswith("."):
                path = Path(parent, name)
                lines.append(f"{path.relative_to(root).as_posix()} {sha256_of(path.read_bytes())}")
    return sha256_of("\n".join(sorted(lines)).encode())


def cache_folder() -> Path:
    """This project's own folder in the user's cache. It may not exist, and may not be writable."""
    return cache_root() / project_sha256()[:32]
