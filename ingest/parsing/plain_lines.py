"""The quick way through a JSON Lines file that needs none of the careful parser's leniency or complaints."""

from typing import Any

import msgspec

from ingest.limits import MAX_LINE_CHARACTERS, MAX_NESTING

_DECODER = msgspec.json.Decoder(dict[str, Any])
_ALL_BUT_OPENINGS = bytes(set(range(256)) - set(b"{[\n"))


def plain_objects(data: bytes) -> list[dict[str, Any]] | None:
    """The object on each line; None unless the careful parser is sure to give the same ones."""
    lines = data.removesuffix(b"\n").split(b"\n")
    try:
        objects = list(map(_DECODER.decode, lines))
    except (ValueError, RecursionError):
        return None
    # A key that is given twice loses its first value here, and with it at least two quotes.
    has_every_key = b"\\u0022" not in data and msgspec.json.encode(objects).count(b'"') == data.count(b'"')
    openings = data.translate(None, _ALL_BUT_OPENINGS).split(b"\n")
    is_shallow = max(map(len, openings)) <= MAX_NESTING
    return objects if has_every_key and is_shallow and max(map(len, lines)) <= MAX_LINE_CHARACTERS else None
