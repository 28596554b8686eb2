"""Bytes to text, whatever the editor or shell that saved them."""

import codecs
import re

from ingest.errors import InputError

# UTF-32 comes first, because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_ENCODING_BY_ZERO_BYTES: dict[tuple[bool, ...], str] = {
    (False, True, False, True): "utf-16-le",
    (True, False, True, False): "utf-16-be",
    (False, True, True, True): "utf-32-le",
    (True, True, True, False): "utf-32-be",
}
_SURROGATE = re.compile("[\ud800-\udfff]")


def decode(data: bytes, file: str) -> str:
    """The file's text, with no byte order mark and with `\\n` ending each line."""
    marked = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    encoding = marked or _ENCODING_BY_ZERO_BYTES.get(tuple(byte == 0 for byte in data[:4]))
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding or not _is_windows_1252(data):
            line = data[: error.start].decode(encoding or "utf-8", "replace").count("\n") + 1
            name = (encoding or "utf-8").removesuffix("-sig").upper()
            raise InputError(f"not valid {name} text; is the file cut short, or not text?", file, line) from None
        text = data.decode("cp1252")
    if "\r" in text:
        text = text.replace("\r\n", "\n") if "\n" in text else text.replace("\r", "\n")
    if (zero := text.find("\0")) >= 0:
        line = text.count("\n", 0, zero) + 1
        raise InputError("holds zero bytes; is the file still being written, or not text?", file, line)
    return text.lstrip("\ufeff")


def _is_windows_1252(data: bytes) -> bool:
    """One valid multi-byte sequence means damaged UTF-8, which must not be read as something else."""
    return data.decode("utf-8", "ignore").isascii() and "\ufffd" not in data.decode("cp1252", "replace")


def storable(text: str) -> str:
    """Replace lone surrogates, which JSON escapes and file names can hold but Parquet and DuckDB cannot."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
