"""The original bytes of every input, kept in the log and addressed by their hash."""

from collections.abc import Iterator

from duckdb import DuckDBPyConnection

from ingest.errors import LogError
from ingest.hashing import sha256_of
from ingest.limits import MIB
from ingest.log.events.history import OriginalPart

_PART_BYTES = 4 * MIB


def parts_of(sha256: str, data: bytes) -> Iterator[OriginalPart]:
    for number, start in enumerate(range(0, len(data) or 1, _PART_BYTES)):
        yield OriginalPart(
            event_id=f"{sha256[:16]}-{number}",
            sha256=sha256,
            part_number=number,
            data=data[start : start + _PART_BYTES],
        )


def read_original(connection: DuckDBPyConnection, sha256: str) -> bytes:
    """A file's bytes, from a connection on which `events.originals` is mounted."""
    parts = connection.execute("select data from events.originals where sha256 = ? order by part_number", [sha256])
    data = b"".join(part for (part,) in parts.fetchall())
    if sha256_of(data) != sha256:
        raise LogError(f"the log's copy of the file with sha256 {sha256} is missing or damaged")
    return data
