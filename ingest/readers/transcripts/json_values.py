"""JSON as transcripts come: very large, cut short by a live writer, with NaN and with lone surrogates."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from ingest.errors import InputError
from ingest.parsing.text import storable

_STRING = rb'"(?:[^"\\]++|\\.)*+"'
_NEXT_BRACKET = re.compile(rb'(?:[^"{}\[\]]++|' + _STRING + rb")*+([{}\[\]])", re.DOTALL)
_SCALAR = re.compile(_STRING + rb'|[^\s,:\]}"]++', re.DOTALL)
_SEPARATORS = re.compile(rb"(?:[\s,:]|\xef\xbb\xbf)*+")
_OPENS_A_DOCUMENT = re.compile(rb"[\[{\s]*\n")


class Item(NamedTuple):
    """A top-level value. `message_lines` has the line of each element of its list, if it spans several lines."""

    value: Any
    line: int
    message_lines: list[int] | None = None


class Span(NamedTuple):
    key: str
    start: int
    end: int
    line: int


def as_utf8(data: bytes) -> bytes:
    """PowerShell's `>` writes UTF-16."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace").encode()
    return data


def parse(data: bytes | memoryview) -> Any:
    """Raises ValueError."""
    try:
        try:
            return msgspec.json.decode(data)
        except ValueError:
            return json.loads(str(data, "utf-8", "replace").lstrip("\ufeff"), strict=False)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def as_object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def as_name(value: object) -> str | None:
    return storable(str(value)) or None if isinstance(value, str | int | float) else None


def as_text(value: object) -> str:
    if value is None:
        return ""
    return storable(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))


class JsonFile:
    """The values of one file, a line or a document at a time. It counts the lines that it had to leave out."""

    def __init__(self, data: bytes, file: str) -> None:
        self._data, self._file = as_utf8(data), file
        self.start = self._skip(0)
        self.read_line_count: int | None = None
        self.unparsable_line_count = 0
        self.first_unparsable_line: int | None = None

    def head(self, byte_count: int) -> bytes:
        return self._data[self.start : self.start + byte_count]

    def items(self) -> Iterator[Item]:
        return self._documents() if self._is_document() else self._lines()

    def _is_document(self) -> bool:
        if _OPENS_A_DOCUMENT.match(self._data, self.start):
            return True
        first_break = self._data.find(b"\n", self.start)
        if self.head(1) not in (b"[", b"{") or first_break < 0:
            return False
        try:
            return self._end_of(self.start) > first_break
        except InputError:
            return False

    def _lines(self) -> Iterator[Item]:
        data, view, start, number = self._data, memoryview(self._data), 0, 0
        self.read_line_count = self.unparsable_line_count = 0
        while start < len(data):
            number, end = number + 1, data.find(b"\n", start)
            line, start = (view[start:], len(data)) if end < 0 else (view[start:end], end + 1)
            if _SEPARATORS.fullmatch(line):
                continue
            try:
                value = parse(line)
            except ValueError:
                self.unparsable_line_count += 1
                self.first_unparsable_line = self.first_unparsable_line or number
            else:
                self.read_line_count = number
                yield Item(value, number)

    def _documents(self) -> Iterator[Item]:
        start, line = self.start, self._line_at(self.start)
        while start < len(self._data):
            whole = Span("", start, self._end_of(start), line)
            value, listing = self.value(whole), whole
            if isinstance(value, dict):
                listing = next((it for it in self.children(whole) if it.key == "messages"), whole)
            yield Item(value, line, [it.line for it in self.children(listing)])
            start = self._skip(whole.end)
            line += self._data.count(b"\n", whole.start, start)

    def members(self) -> dict[str, Span]:
        """Where each member of the file's one object stands, so that a large one can be read in pieces."""
        return {it.key: it for it in self.children(Span("", self.start, len(self._data), self._line_at(self.start)))}

    def children(self, parent: Span) -> Iterator[Span]:
        data, line, counted, index = self._data, parent.line, parent.start, 0
        if data[parent.start] not in b"[{":
            return
        start = self._skip(parent.start + 1)
        while data[start : start + 1] not in (b"]", b"}"):
            key = str(index)
            if data[parent.start] == ord("{"):
                end = self._end_of(start)
                key, start = data[start + 1 : end - 1].decode("utf-8", "replace"), self._skip(end)
            line, counted, end = line + data.count(b"\n", counted, start), start, self._end_of(start)
            yield Span(key, start, end, line)
            start, index = self._skip(end), index + 1

    def value(self, span: Span) -> Any:
        try:
            return parse(memoryview(self._data)[span.start : span.end])
        except json.JSONDecodeError as error:
            raise InputError(f"not valid JSON: {error.msg.lower()}", self._file, span.line + error.lineno - 1) from None
        except ValueError as error:
            raise InputError(f"not valid JSON: {error}", self._file, span.line) from None

    def _end_of(self, start: int) -> int:
        if self._data[start : start + 1] in (b"[", b"{"):
            depth = 0
            while bracket := _NEXT_BRACKET.match(self._data, start):
                start, depth = bracket.end(), depth + (1 if bracket[1] in b"[{" else -1)
                if depth == 0:
                    return start
        elif scalar := _SCALAR.match(self._data, start):
            return scalar.end()
        cause = "not valid JSON: it ends early or is damaged; is the file still being written?"
        raise InputError(cause, self._file, self._line_at(start))

    def _skip(self, start: int) -> int:
        separators = _SEPARATORS.match(self._data, start)
        return separators.end() if separators else start

    def _line_at(self, offset: int) -> int:
        return self._data.count(b"\n", 0, offset) + 1
