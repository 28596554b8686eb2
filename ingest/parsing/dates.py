"""Dates in any spelling that has one meaning.

General date parsers guess between day-first and month-first and fill in missing parts from today's date.
Either would move a fragment across a cutoff in silence, so the accepted forms are spelt out here.
"""

import calendar
import re
import unicodedata
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from ingest.errors import quoted
from ingest.parsing.record import Record, is_placeholder

_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:length]: number for number, name in enumerate(_MONTH_NAMES.split(), 1) for length in (3, 4, len(name))}
_TIME = re.compile(
    r"(?:(?<=\d)t|,?\s+(?:at\s+)?)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?\s*(?:[ap]\.?m\.?)?"
    r"\s*(?:[a-z]{1,4})?\s*(?:[+-]\d\d(?::?\d\d)?)?(?=\s|$)"
    r"|(?<=\d{8})t\d{4,6}(?:z|[+-]\d{2,4})?$|(?<=\d)z$"
)
_FILLER = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b|(?<=\d)(?:st|nd|rd|th)\b|\bof\b|[年月日]")
_PART = re.compile(r"[0-9]+|[^\W\d_]+|[^\s,./_\-‐-―−]")


class Period(NamedTuple):
    """The days that a date may mean: one day, or a whole month or year."""

    first: date
    last: date


def read_period(record: Record, *names: str) -> Period | None:
    text = record.text(*names)
    if text is None or is_placeholder(text):
        return None
    try:
        return parse_period(text)
    except ValueError as error:
        raise record.refuse(f"`{names[0]}` {quoted(text)} {error}; write it as YYYY-MM-DD") from None


@lru_cache(maxsize=65536)
def parse_period(text: str) -> Period:
    """Raises ValueError, with the cause, unless the text has exactly one meaning."""
    if len(text) > 80:
        raise ValueError("is not a date")
    cleaned = _FILLER.sub(" ", _TIME.sub(" ", unicodedata.normalize("NFKC", text).casefold()))
    year, month, day = _year_month_day(_PART.findall(cleaned))
    try:
        if month is None:
            return Period(date(year, 1, 1), date(year, 12, 31))
        if day is None:
            return Period(date(year, month, 1), date(year, month, calendar.monthrange(year, month)[1]))
        return Period(date(year, month, day), date(year, month, day))
    except ValueError:
        raise ValueError("is not in the calendar") from None


def _year_month_day(parts: list[str]) -> tuple[int, int | None, int | None]:
    if len(parts) == 1 and re.fullmatch(r"[12][0-9]{7}", parts[0]):
        parts = [parts[0][:4], parts[0][4:6], parts[0][6:]]
    years = [part for part in parts if re.fullmatch(r"[12][0-9]{3}", part)]
    months = [_MONTHS[part] for part in parts if part in _MONTHS]
    numbers = [int(part) for part in parts if re.fullmatch(r"[0-9]{1,2}", part)]
    if len(years) + len(months) + len(numbers) != len(parts) or len(parts) > 3 or len(months) > 1:
        raise ValueError("is not a date")
    if len(years) != 1:
        raise ValueError("needs one four-digit year")
    year = int(years[0])
    if months or len(numbers) < 2 or parts[0] == years[0]:
        month, day, *_ = *months, *numbers, None, None
        return year, month, day
    if parts[1] == years[0]:
        raise ValueError("is not a date")
    if max(numbers) <= 12 and numbers[0] != numbers[1]:
        raise ValueError("could be day-first or month-first")
    return year, min(numbers), max(numbers)
