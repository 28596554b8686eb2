"""How much memory DuckDB may take while it builds. Beyond that it works on the disk."""

import os

from ingest.processes import core_count

MEMORY_LIMIT = "CRUCIBLE_MEMORY_LIMIT"
_MEGABYTES_PER_CORE = 500


def memory_limit() -> str:
    """Each of DuckDB's threads needs room of its own."""
    return os.environ.get(MEMORY_LIMIT) or f"{_MEGABYTES_PER_CORE * max(core_count(), 2)}MB"
