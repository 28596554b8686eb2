"""Telling a transcript's format from its content, and handing it to that format's reader."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from ingest.errors import InputError
from ingest.readers.transcripts.claude_session import SessionReader, is_claude_message
from ingest.readers.transcripts.claude_stream import StreamReader, is_stream_record
from ingest.readers.transcripts.inspect_archive import HEAD_BYTES, looks_like_log, open_log
from ingest.readers.transcripts.inspect_log import read_log
from ingest.readers.transcripts.json_values import Item, JsonFile, as_list, as_object
from ingest.readers.transcripts.openai_chat import ChatReader, is_chat
from ingest.readers.transcripts.transcriber import Transcriber

_BOOKKEEPING_KEYS = ("sessionId", "session_id", "leafUuid", "messageId")


class Summary(NamedTuple):
    """What a reading says of its file. `read_line_count` is None unless a longer file can be read from there on."""

    format: str | None
    read_line_count: int | None = None
    other_record_count: int = 0
    unparsable_line_count: int = 0
    first_unparsable_line: int | None = None


def read_inspect_log(out: Transcriber, data: bytes) -> Summary | None:
    """None if the file is no Inspect log."""
    if looks_like_log(data[:HEAD_BYTES]) and (log := open_log(data, out.file)):
        read_log(out, log)
        return Summary("inspect")
    if out.file.lower().endswith(".eval"):
        raise InputError("not an Inspect log; is the file still being written?", out.file)
    return None


def read_transcript(out: Transcriber, data: bytes) -> Summary:
    if not out.file.lower().endswith((".jsonl", ".ndjson")) and (summary := read_inspect_log(out, data)):
        return summary
    file = JsonFile(data, out.file)
    items = file.items()
    form, first = _detect(out, items, file)
    if form == "chat":
        chat = ChatReader(out)
        for item in chain(first, items):
            chat.read(item)
    elif form:
        reader = (StreamReader if form == "stream-json" else SessionReader)(out)
        for item in chain(first, items):
            for record, line, pointer in _records(item):
                reader.read(record, line, pointer)
    counts = out.other_record_count, file.unparsable_line_count, file.first_unparsable_line
    return Summary(form, file.read_line_count if form else None, *counts)


def _records(item: Item) -> Iterator[tuple[dict[str, Any], int, str | None]]:
    """`--output-format json --verbose` writes all of a stream's records as one array."""
    if not isinstance(item.value, list):
        yield as_object(item.value), item.line, None
    for index, record in enumerate(as_list(item.value)):
        yield as_object(record), item.message_lines[index] if item.message_lines else item.line, f"/{index}"


def _detect(out: Transcriber, items: Iterator[Item], file: JsonFile) -> tuple[str | None, list[Item]]:
    """The format, and the item that showed it. A file that holds no message yet has no format."""
    is_bookkeeping = False
    for item in items:
        for record, _, _ in _records(item):
            if is_stream_record(record):
                return "stream-json", [item]
            if is_claude_message(record) or record.get("subtype") == "compact_boundary":
                return "claude-code", [item]
            is_bookkeeping |= "type" in record and any(key in record for key in _BOOKKEEPING_KEYS)
        if is_chat(item.value):
            return "chat", [item]
        out.other_record_count += 1
    if is_bookkeeping or not file.head(1):
        return None, []
    if not out.other_record_count:
        raise InputError("not valid JSON; is the file still being written?", out.file, file.first_unparsable_line)
    raise InputError(
        "not a transcript: expected a Claude Code session, stream-json, an Inspect log or chat messages with a `role`",
        out.file,
        1,
    )
