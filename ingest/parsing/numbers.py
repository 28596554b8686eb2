"""A column of numbers in any locale's spelling. The column as a whole says what its commas and points mean."""

import math
import re
from collections.abc import Sequence

from ingest.errors import InputError, quoted

_NOISE = str.maketrans({"−": "-", "–": "-", "．": ".", "，": ","} | dict.fromkeys(" \xa0\u202f\u2009'’"))
_COULD_BE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}%?")
_SHAPE = r"[+-]?(?:(?:[1-9]\d{0,2}(?:[G]\d{2,3})*[G]\d{3}|\d+)(?:[M]\d*)?|[M]\d+)(?:[eE][+-]?\d+)?%?"
_SHAPES = {mark: re.compile(_SHAPE.replace("M", mark).replace("G", group)) for mark, group in ((".", ","), (",", "."))}


def read_numbers(
    texts: Sequence[str],
    lines: Sequence[int],
    file: str,
    column: str,
    *,
    separator: str | None,
    are_whole: bool = False,
) -> list[float]:
    """`are_whole` says that values such as 1,234 are more likely thousands than decimals, as ranks are."""
    if separator != ";" and not (are_whole and any(map(_COULD_BE_THOUSANDS.fullmatch, texts))):
        try:
            numbers = [float(text) for text in texts]
            if all(map(math.isfinite, numbers)):
                return numbers
        except ValueError:
            pass
    cleaned = [text.translate(_NOISE) for text in texts]
    mark = _decimal_mark(cleaned)
    numbers = []
    for line, text, written in zip(lines, cleaned, texts, strict=True):
        if mark is None and _COULD_BE_THOUSANDS.fullmatch(text):
            if not are_whole and any(other.lstrip("+-").isdigit() for other in cleaned):
                cause = f"{quoted(written)} in `{column}` could be a decimal or thousands; write it without grouping"
                raise InputError(cause, file, line)
            # Either all values have three decimals, or all are in the thousands: the order is the same.
            written_mark, other_mark = (",", ".") if "," in text else (".", ",")
            mark = other_mark if are_whole else written_mark
        if not _SHAPES[mark or "."].fullmatch(text):
            raise InputError(f"`{column}` should be a number, found {quoted(written)}", file, line)
        plain = text.replace("." if mark == "," else ",", "").replace(",", ".")
        numbers.append(float(plain.rstrip("%")) / (100 if plain.endswith("%") else 1))
        if not math.isfinite(numbers[-1]):
            raise InputError(f"{quoted(written)} in `{column}` is too large", file, line)
    return numbers


def _decimal_mark(texts: Sequence[str]) -> str | None:
    """The mark of the first value that can be read in one way only."""
    for text in texts:
        fitting = [mark for mark, shape in _SHAPES.items() if shape.fullmatch(text)]
        if len(fitting) == 1:
            return fitting[0]
    return None
