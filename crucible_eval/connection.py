"""Read-only SQL on the warehouse's database."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Self

import duckdb

from crucible_eval.warehouse import PathLike, Warehouse
from ingest.errors import CrucibleError

if TYPE_CHECKING:
    import polars as pl

# A read-only connection stops changes to the database, but not these, which reach other files.
_WRITING_STATEMENTS = ("ATTACH", "COPY", "COPY_DATABASE", "EXPORT", "LOAD")


class Connection:
    """One build of the database. It keeps answering from that build while later ones are swapped in."""

    def __init__(self, warehouse: Warehouse) -> None:
        self._resources = ExitStack()
        self.duckdb = self._resources.enter_context(warehouse.reading())

    def execute(self, query: str, parameters: Sequence[object] = ()) -> duckdb.DuckDBPyConnection:
        """DuckDB's own result, for `fetchall()` and the like."""
        with self._checked(query):
            return self.duckdb.execute(query, parameters)

    def sql(self, query: str, parameters: Sequence[object] = ()) -> "pl.DataFrame":
        """The result as a Polars frame. Pass users' text as `parameters`, one for each `?`."""
        import polars as pl

        with self._checked(query):
            return pl.DataFrame(self.duckdb.sql(query, params=list(parameters) or None))

    @contextmanager
    def _checked(self, query: str) -> Iterator[None]:
        try:
            # DuckDB refuses other work while a result of `execute` is only partly fetched.
            self.duckdb.abort()
            statements = self.duckdb.extract_statements(query)
            if not statements:
                raise CrucibleError("the query is empty")
            for statement in statements:
                if statement.type.name in _WRITING_STATEMENTS:
                    raise CrucibleError(f"{statement.type.name} is not allowed, because this connection is read-only")
            yield
        except duckdb.Error as error:
            is_unknown_table = isinstance(error, duckdb.CatalogException) and "Table with name" in str(error)
            marts = f"\nThe marts are: {', '.join(self.marts())}" if is_unknown_table else ""
            raise CrucibleError(f"{error}{marts}") from error

    def marts(self) -> list[str]:
        query = "select table_name from duckdb_tables() where schema_name = 'main' order by table_name"
        return [name for (name,) in self.duckdb.execute(query).fetchall()]

    def table(self, name: str) -> "pl.DataFrame":
        return self.sql("select * from query_table(?)", [name])

    def close(self) -> None:
        self._resources.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def connect(warehouse: PathLike | None = None) -> Connection:
    """Open the latest build of `warehouse`: by default `CRUCIBLE_WAREHOUSE`, or else `./warehouse`."""
    return Connection(Warehouse.at(warehouse))
