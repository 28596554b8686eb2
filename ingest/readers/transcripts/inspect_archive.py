"""The two containers of an Inspect AI log, `.eval` and `.json`, opened without inspect-ai."""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from ingest.errors import InputError
from ingest.limits import MAX_UNPACKED_BYTES, MAX_UNPACKED_LOG_BYTES, MIB
from ingest.parsing.text import storable
from ingest.readers.transcripts.json_values import JsonFile, as_object, as_utf8, parse

HEAD_BYTES = 64 * 1024
_ZSTANDARD = 93
_LOCAL_HEADER = struct.Struct("<26xHH")
_EVAL_MEMBER = re.compile(rb'(?<!\\)"eval"\s*:\s*\{')
_EVAL_FIELD = re.compile(rb'(?<!\\)"(?:eval_id|task_id|task_version)"\s*:')


class Sample(NamedTuple):
    fields: dict[str, Any]
    line: int | None
    pointer: str


class Log(NamedTuple):
    header: dict[str, Any]
    samples: Iterator[Sample]


def looks_like_log(head: bytes) -> bool:
    """Judged by a file's first `HEAD_BYTES`."""
    head = as_utf8(head)
    return head.startswith(b"PK") or bool(_EVAL_MEMBER.search(head) and _EVAL_FIELD.search(head))


def open_log(data: bytes, file: str) -> Log | None:
    """None for JSON that turns out to be something else. Samples are parsed one at a time."""
    if data.startswith(b"PK"):
        return _Archive(data, file).log()
    document = JsonFile(data, file)
    members = document.members()
    if "eval" not in members:
        return None
    header = {key: document.value(span) for key, span in members.items() if key not in ("samples", "reductions")}
    spans = document.children(members["samples"]) if "samples" in members else ()
    return Log(header, (Sample(as_object(document.value(it)), it.line, f"/samples/{it.key}") for it in spans))


class _Archive:
    def __init__(self, data: bytes, file: str) -> None:
        self._data, self._file = data, file
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            raise InputError("not a whole Inspect log; is the file still being written?", file) from None
        # A sample that was run again is appended under its old name, and the last one counts.
        self._members = {member.filename: member for member in self._zip.infolist()}
        if sum(member.file_size for member in self._members.values()) > MAX_UNPACKED_LOG_BYTES:
            raise InputError(f"the log unpacks to more than {MAX_UNPACKED_LOG_BYTES // MIB:,} MiB", file)

    def log(self) -> Log:
        name = next((it for it in ("header.json", "_journal/start.json") if it in self._members), None)
        if name is None:
            raise InputError("not an Inspect log: it has neither header.json nor _journal/start.json", self._file)
        names = sorted(it for it in self._members if it.startswith("samples/") and it.endswith(".json"))
        samples = (Sample(self._object(it), None, f"{storable(it)}#") for it in names)
        return Log({"status": "started"} | self._object(name), samples)

    def _object(self, name: str) -> dict[str, Any]:
        import zstandard

        member = self._members[name]
        if member.file_size > MAX_UNPACKED_BYTES:
            raise InputError(f"{storable(name)} unpacks to more than {MAX_UNPACKED_BYTES // MIB} MiB", self._file)
        try:
            if member.compress_type != _ZSTANDARD:
                return as_object(parse(self._zip.read(member)))
            lengths = _LOCAL_HEADER.unpack_from(self._data, member.header_offset)
            start = member.header_offset + _LOCAL_HEADER.size + sum(lengths)
            packed = self._data[start : start + member.compress_size]
            data = zstandard.ZstdDecompressor().stream_reader(packed, read_across_frames=True).read(member.file_size)
            if zlib.crc32(data) != member.CRC:
                raise ValueError("its checksum does not match")
            return as_object(parse(data))
        except (
            zipfile.BadZipFile,
            zstandard.ZstdError,
            zlib.error,
            struct.error,
            ValueError,
            RuntimeError,
            EOFError,
            OSError,
        ) as error:
            raise InputError(f"{storable(name)} in the log cannot be read: {error}", self._file) from None
