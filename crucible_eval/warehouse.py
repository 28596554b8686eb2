"""The warehouse folder: what lives where in it, and how its database is opened."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb

from crucible_eval.dbt.runner import DATABASE_FILE
from ingest.errors import CrucibleError
from ingest.log.tables import OFFLINE

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class Warehouse:
    root: Path

    @classmethod
    def at(cls, folder: PathLike | None = None) -> "Warehouse":
        return cls(Path(folder or os.environ.get("CRUCIBLE_WAREHOUSE") or "warehouse").expanduser().absolute())

    @property
    def log(self) -> Path:
        return self.root / "log"

    @property
    def database(self) -> Path:
        """A link to the latest build."""
        return self.root / DATABASE_FILE

    @property
    def builds(self) -> Path:
        return self.root / "builds"

    def require_log(self) -> None:
        if not self.log.is_dir():
            raise CrucibleError(f"there is no warehouse at {self.root}; run `crucible-eval refresh` first")

    @contextmanager
    def reading(self) -> Iterator[duckdb.DuckDBPyConnection]:
        """A read-only connection to the latest build."""
        if not self.database.is_file():
            raise CrucibleError(f"there is no database at {self.database}; run `crucible-eval refresh` first")
        with ExitStack() as stack:
            try:
                connection = duckdb.connect(self.database.resolve(), read_only=True, config=OFFLINE)
            except (duckdb.IOException, duckdb.ConnectionException):
                # Someone holds the file open in another mode, which locks us out. A copy has the same numbers.
                copy = Path(stack.enter_context(tempfile.TemporaryDirectory())) / DATABASE_FILE
                shutil.copyfile(self.database, copy)
                connection = duckdb.connect(copy, read_only=True, config=OFFLINE)
            yield stack.enter_context(connection)
