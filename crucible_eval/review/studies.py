"""Opening the study whose items are to be graded."""

from collections.abc import Iterator
from contextlib import contextmanager

from duckdb import DuckDBPyConnection

from crucible_eval.building import ensure_built
from crucible_eval.lookup import require_cells
from crucible_eval.warehouse import Warehouse
from ingest.durable import Progress


@contextmanager
def opening_study(warehouse: Warehouse, study: str, progress: Progress) -> Iterator[DuckDBPyConnection]:
    """The database, up to date with the log."""
    ensure_built(warehouse, progress)
    with warehouse.reading() as database:
        require_cells(database, study)
        yield database
