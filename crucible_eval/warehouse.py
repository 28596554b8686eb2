"""The warehouse folder: what lives where in it, and how its database is opened."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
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

    @property
    def pointer(self) -> Path:
        """On a disk without links, `database` is a copy, and this file names the build that it was copied from."""
        return self.builds / "latest.txt"

    @property
    def live_database(self) -> Path:
        """The latest build's own file. For a path that a process has open, DuckDB would hand it the old data again."""
        if not self.database.is_symlink():
            with suppress(OSError, ValueError):
                if (original := self.builds / self.pointer.read_text() / DATABASE_FILE).is_file():
                    return original.resolve()
        return self.database.resolve()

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
                connection = duckdb.connect(self.live_database, read_only=True, config=OFFLINE)
            except (duckdb.IOException, duckdb.ConnectionException):
                # Someone holds the file open in another mode, which locks us out. A copy has the same numbers.
                copy = Path(stack.enter_context(tempfile.TemporaryDirectory())) / DATABASE_FILE
                shutil.copyfile(self.live_database, copy)
                connection = duckdb.connect(copy, read_only=True, config=OFFLINE)
            yield stack.enter_context(connection)
