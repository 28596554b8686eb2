"""The names of blinded items."""

import re

from ingest.hashing import short_id

# No digit and no vowel: a spreadsheet cannot take a token for a number or a date, and none spells a word.
_LETTERS = "BCDFGHJKMNPQRSTV"
_PREFIXES = {"hypothesis": "H", "kill": "K", "transcript": "T"}
_TOKEN = re.compile(rf"[HKT]-[{_LETTERS}]{{12}}")


def token_of(kind: str, study: str, shown: object) -> str:
    """Made from what the rater sees and the study's name alone, so it cannot tell where the item came from."""
    return f"{_PREFIXES[kind]}-{''.join(_LETTERS[int(digit, 16)] for digit in short_id(kind, study, shown)[:12])}"


def kind_of_token(text: str) -> str | None:
    """None if the text is no token."""
    return next((kind for kind, prefix in _PREFIXES.items() if text[:1] == prefix and _TOKEN.fullmatch(text)), None)
