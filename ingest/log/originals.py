"""The original bytes of every input, kept in the log and addressed by their hash."""

import io
from collections.abc import Iterator

from duckdb import DuckDBPyConnection

from ingest.errors import LogError
from ingest.hashing import sha256_of
from ingest.limits import MIB
from ingest.log.events.history import OriginalPart

_PART_BYTES = 4 * MIB


def parts_of(sha256: str, data: bytes, base_sha256: str | None = None) -> Iterator[OriginalPart]:
    """With `base_sha256`, `data` is only what follows that other original's bytes."""
    for number, start in enumerate(range(0, len(data) or 1, _PART_BYTES)):
        yield OriginalPart(
            event_id=f"{sha256[:16]}-{number}",
            sha256=sha256,
            part_number=number,
            data=data[start : start + _PART_BYTES],
            base_sha256=base_sha256,
        )


def read_original(connection: DuckDBPyConnection, sha256: str) -> bytes:
    """A file's bytes, from a connection on which `events.originals` is mounted."""
    buffer, query = io.BytesIO(), "select part_number, data, base_sha256 from events.originals where sha256 = ?"
    parts = connection.execute(query, [sha256]).fetchall()
    for base in _chain(connection, parts[0][2]) if parts and parts[0][2] else ():
        buffer.writelines(part for _, part, _ in sorted(connection.execute(query, [base]).fetchall()))
    buffer.writelines(part for _, part, _ in sorted(parts))
    data = buffer.getvalue()
    if sha256_of(data) != sha256:
        raise LogError(f"the log's copy of the file with sha256 {sha256} is missing or damaged")
    return data


def _chain(connection: DuckDBPyConnection, sha256: str) -> list[str]:
    """This original and those that it extends, the earliest first."""
    query = "select sha256, base_sha256 from events.originals where base_sha256 is not null"
    bases, chain = dict(connection.execute(query).fetchall()), [sha256]
    while chain[-1] in bases:
        chain.append(bases.pop(chain[-1]))
    return chain[::-1]
