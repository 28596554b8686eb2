"""Events as columns, which is how they are written, and how many of them pass cheaply between processes."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from ingest.log.events.base import Event
from ingest.log.tables import by_table, columns_of

if TYPE_CHECKING:
    import polars as pl


class Block(NamedTuple):
    """Events of one table."""

    table: str
    frame: "pl.DataFrame"


def blocks_of(events: Iterable[Event]) -> Iterator[Block]:
    import polars as pl

    for table, rows in by_table(events).items():
        columns = zip(*map(msgspec.structs.astuple, rows), strict=True)
        schema = columns_of(table)
        yield Block(table, pl.DataFrame(dict(zip(schema, map(list, columns), strict=True)), schema=schema))
