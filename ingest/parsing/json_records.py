"""JSON and JSON Lines to records that know their line and JSON pointer."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ingest.errors import InputError, quoted
from ingest.limits import MAX_LINE_CHARACTERS, MAX_NESTING
from ingest.parsing.record import Record, kind_of

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_NEXT_BRACKET = re.compile(rf'(?:[^"{{}}\[\]]++|{_STRING})*+([{{}}\[\]])', re.DOTALL)
_COMMENT = re.compile(rf'{_STRING}|".*|(//[^\n]*|/\*.*?(?:\*/|\Z)|^[ \t]*(?:```|#)[^\n]*)', re.DOTALL | re.MULTILINE)
_TRAILING_COMMA = re.compile(rf'{_STRING}|".*|(,)(?=\s*+[\]}}])', re.DOTALL)
_SEPARATORS = re.compile(r"[\s,\ufeff\x1a\x1e]*+")


class _Parser:
    """Parses the values of one text, and gives each object its place."""

    def __init__(self, text: str, file: str) -> None:
        self._text, self._file = text, file
        self._closed: list[Record] = []
        self._repeated: tuple[Record, str] | None = None
        self._decoder = json.JSONDecoder(object_pairs_hook=self._record, strict=False)

    def _record(self, pairs: list[tuple[str, Any]]) -> Record:
        record = Record(pairs)
        record.file, record.pointer = self._file, None
        if len(record) != len(pairs):
            for key, value in pairs:
                if value is not record[key] and value != record[key]:
                    self._repeated = record, key
        self._closed.append(record)
        return record

    def values(self) -> Iterator[tuple[Any, int]]:
        """Each top-level value, with its line."""
        text, start, counted, line = self._text, 0, 0, 1
        while (start := _skip_separators(text, start)) < len(text):
            line, counted = line + text.count("\n", counted, start), start
            self._closed.clear()
            try:
                value, end = self._decoder.raw_decode(text, start)
            except RecursionError:
                raise self._too_deep(line) from None
            except json.JSONDecodeError as error:
                raise _SyntaxError(error, start, line) from None
            except ValueError:
                raise InputError("holds a number with thousands of digits", self._file, line) from None
            self._place(start, end, line)
            if self._repeated:
                record, key = self._repeated
                raise record.refuse(f"the key {quoted(key)} is given twice, with different values")
            yield value, line
            start = end

    def _place(self, start: int, end: int, line: int) -> None:
        text = self._text
        if text.find("\n", start, end) < 0 and len(self._closed) + text.count("[", start, end) <= MAX_NESTING:
            for record in self._closed:
                record.line = line
            return
        # The decoder finishes objects in the order of their closing braces.
        closed, opened_on, counted = iter(self._closed), [], start
        while bracket := _NEXT_BRACKET.match(text, start, end):
            start = bracket.end()
            if bracket[1] in "{[":
                line, counted = line + text.count("\n", counted, start), start
                opened_on.append(line)
                if len(opened_on) > MAX_NESTING:
                    raise self._too_deep(line)
            elif bracket[1] == "}":
                next(closed).line = opened_on.pop()
            else:
                opened_on.pop()

    def _too_deep(self, line: int) -> InputError:
        return InputError(f"nested more than {MAX_NESTING} levels deep", self._file, line)


class _SyntaxError(Exception):
    def __init__(self, error: json.JSONDecodeError, value_start: int, value_line: int) -> None:
        self.error, self.value_start, self.value_line = error, value_start, value_line

    def refusal(self, file: str, is_line_based: bool) -> InputError:
        error, text = self.error, self.error.doc
        first_line = text[self.value_start : error.pos].partition("\n")[0].strip()
        # A JSON Lines record that is cut short only fails on a later line, but is the one to mend.
        if is_line_based and error.lineno > self.value_line and len(first_line) > 1:
            return InputError("not valid JSON: the line is cut short or a quote is missing", file, self.value_line)
        if not text[error.pos :].strip() or error.msg.startswith("Unterminated"):
            line = min(error.lineno, text.rstrip().count("\n") + 1)
            return InputError("not valid JSON: it ends early; is the file still being written?", file, line)
        cause = error.msg.removesuffix(" at").lower()
        return InputError(f"not valid JSON: {cause} at column {error.colno}", file, error.lineno)


def _skip_separators(text: str, start: int) -> int:
    separators = _SEPARATORS.match(text, start)
    return separators.end() if separators else start


def _blank(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[0]) if match[1] else match[0]


def _values(text: str, file: str, is_line_based: bool) -> list[tuple[Any, int]]:
    try:
        return list(_Parser(text, file).values())
    except _SyntaxError:
        # Code fences, comments and trailing commas have one meaning. Blanking them keeps every position.
        tidied = _TRAILING_COMMA.sub(_blank, _COMMENT.sub(_blank, text))
    try:
        return list(_Parser(tidied, file).values())
    except _SyntaxError as error:
        raise error.refusal(file, is_line_based) from None


def parse_document(text: str, file: str, list_key: str | None = None) -> Record:
    """The file's one object. With `list_key`, a bare list stands for `{list_key: [...]}`."""
    values = _values(text, file, is_line_based=False)
    if not values:
        raise InputError("the file is empty; is it still being written?", file, 1)
    if len(values) > 1:
        raise InputError("not valid JSON: more text follows the first value", file, values[1][1])
    value, line = values[0]
    if isinstance(value, Record):
        value.pointer = ""
        return value
    if list_key and isinstance(value, list):
        return Record.around(list_key, value, file, line, "")
    raise InputError(f"expected an object, found {kind_of(value)}", file, line)


def parse_lines(text: str, file: str) -> Iterator[Record]:
    """The objects of a JSON Lines file, also if they were pretty-printed or saved as one array."""
    if len(text) > MAX_LINE_CHARACTERS:
        for number, content in enumerate(text.split("\n"), 1):
            if len(content) > MAX_LINE_CHARACTERS:
                raise InputError(f"the line is longer than {MAX_LINE_CHARACTERS:,} characters", file, number)
    for value, line in _values(text, file, is_line_based=True):
        if isinstance(value, Record):
            yield value
        elif isinstance(value, list):
            yield from Record.around("records", value, file, line, "").records("records")
        else:
            raise InputError(f"expected an object on each line, found {kind_of(value)}", file, line)
