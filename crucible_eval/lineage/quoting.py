"""The words at an evidence row's place, from the log's own copy of the file."""

import io
import json
import zipfile
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from crucible_eval.releases.stored import read_originals
from crucible_eval.rows import Row
from ingest.errors import InputError
from ingest.log.commits import Commit
from ingest.parsing.tables import numbered_lines
from ingest.parsing.text import decode, storable

_LONGEST_QUOTE = 4_000
_FILES_AT_ONCE = 1_000


def add_quotes(commits: Sequence[Commit], rows: Sequence[Row]) -> None:
    """Give each row a `text`: its line, or the JSON at its pointer. It is None for a row about a whole file."""
    by_file = defaultdict(list)
    for row in rows:
        row["text"] = None
        if row["sha256"] and (row["line"] or row["pointer"]):
            by_file[row["sha256"]].append(row)
    hashes = list(by_file)
    for start in range(0, len(hashes), _FILES_AT_ONCE):
        for sha256, data in read_originals(commits, hashes[start : start + _FILES_AT_ONCE]).items():
            original = _Original(data, by_file[sha256][0]["file"])
            for row in by_file[sha256]:
                if text := original.at(row["line"], row["pointer"]):
                    row["text"] = storable(text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…")


class _Original:
    def __init__(self, data: bytes, file: str) -> None:
        self._data, self._file = data, file
        self._documents: dict[str, Any] = {}

    def at(self, line: int | None, pointer: str | None) -> str | None:
        if pointer and not self._file.lower().endswith((".jsonl", ".ndjson")):
            # What only our lenient reader takes for JSON is still quoted, by its line.
            with suppress(ValueError, LookupError, TypeError, InputError, zipfile.BadZipFile, NotImplementedError):
                return json.dumps(self._follow(pointer), ensure_ascii=False)
        return self._lines.get(line) if line else None

    @cached_property
    def _lines(self) -> dict[int, str]:
        try:
            return numbered_lines(self._data, self._file)
        except InputError:
            return {}

    def _follow(self, pointer: str) -> object:
        """In an archive, a pointer reads `member#/path`."""
        member, _, path = ("", "", pointer) if pointer.startswith("/") else pointer.partition("#")
        if member not in self._documents:
            self._documents[member] = None
            data = zipfile.ZipFile(io.BytesIO(self._data)).read(member) if member else self._data
            self._documents[member] = json.loads(decode(data, self._file), strict=False)
        value = self._documents[member]
        if value is None:
            raise ValueError("not JSON")
        for step in path.split("/")[1:]:
            value = value[int(step)] if isinstance(value, list) else value[step.replace("~1", "/").replace("~0", "~")]
        return value
