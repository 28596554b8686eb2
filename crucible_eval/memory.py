"""How much memory DuckDB may take while it builds. Beyond that it works on the disk."""

import os

from ingest.processes import core_count

MEMORY_LIMIT = "CRUCIBLE_MEMORY_LIMIT"
_MEGABYTES_PER_CORE = 500


def memory_limits() -> list[str]:
    """To try in turn, because not every step can move to the disk. Each of DuckDB's threads needs room of its own."""
    chosen = os.environ.get(MEMORY_LIMIT)
    return [chosen] if chosen else [f"{_MEGABYTES_PER_CORE * max(core_count(), 2)}MB", "80%"]
