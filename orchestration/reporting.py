"""Messages and metadata for Dagster's UI. Users' text goes in as plain text, never as Markdown."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import dagster as dg

from crucible_eval.rows import Row
from crucible_eval.text import printable
from ingest.durable import Progress
from ingest.errors import CrucibleError

# Dagster stores metadata again with every run.
LISTED_COUNT = 50


def progress_to(context: dg.AssetExecutionContext) -> Progress:
    return lambda message: context.log.info("%s", printable(message))


@contextmanager
def plain_failures() -> Iterator[None]:
    """An error that was written for the user becomes the step's own message."""
    try:
        yield
    except CrucibleError as error:
        raise dg.Failure(str(error)) from None


def some_of(texts: Sequence[str], separator: str = ", ") -> str:
    more = [f"and {len(texts) - LISTED_COUNT:,} more"] if len(texts) > LISTED_COUNT else []
    return separator.join([*map(printable, texts[:LISTED_COUNT]), *more]) or "none"


def table_of(rows: Sequence[Row]) -> dg.TableMetadataValue:
    """The first rows. There must be at least one."""
    records = [dg.TableRecord({name: _cell(value) for name, value in row.items()}) for row in rows[:LISTED_COUNT]]
    return dg.MetadataValue.table(records, schema=dg.TableSchema([dg.TableColumn(name) for name in rows[0]]))


def _cell(value: object) -> str | int | float:
    if value is None:
        return "-"
    return value if isinstance(value, int | float) else printable(str(value))
