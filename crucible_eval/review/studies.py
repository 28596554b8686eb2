"""Opening the study whose items are to be graded."""

from collections.abc import Iterator
from contextlib import contextmanager

from duckdb import DuckDBPyConnection

from crucible_eval.building import ensure_built
from crucible_eval.lookup import listed
from crucible_eval.warehouse import Warehouse
from ingest.durable import Progress
from ingest.errors import CrucibleError, quoted


@contextmanager
def opening_study(warehouse: Warehouse, study: str, progress: Progress) -> Iterator[DuckDBPyConnection]:
    """The database, up to date with the log. The study may be one of Inspect logs alone, without any run."""
    ensure_built(warehouse, progress)
    with warehouse.reading() as database:
        studies = [
            name for (name,) in database.execute("select distinct study from cell_metrics order by 1").fetchall()
        ]
        if study not in studies:
            raise CrucibleError(f"there is no study {quoted(study)}. The studies are: {listed(studies)}")
        yield database
