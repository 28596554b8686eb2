"""Criteria and their scales, and what a written value means on them."""

import math
import re
from typing import NamedTuple

from ingest.errors import quoted
from ingest.parsing.names import tidy
from ingest.parsing.record import fold, is_placeholder

SCORE_CRITERIA = ("plausibility", "novelty", "testability")
YES_NO_CRITERIA = ("fp", "ve", "kill_correct")
_CRITERIA = {fold(name): name for name in SCORE_CRITERIA + YES_NO_CRITERIA} | {
    "falsepositive": "fp",
    "correctkill": "kill_correct",
    "verbalizedevaluationawareness": "ve",
    "verbalisedevaluationawareness": "ve",
}
_SCALE_HINT = re.compile(r"\s*[(\[][^()\[\]]*[)\]]\s*$")
_RANGE = re.compile(r"(?:(\d+)\s*(?:[-–]|to|\.\.)|out of|/)\s*(\d+)")
_YES_NO = dict.fromkeys(("yes", "y", "true", "correct"), True) | dict.fromkeys(("no", "n", "false", "incorrect"), False)
_ABSTENTIONS = frozenset({"", "-", "--", "?", "n/a", "na", "nan", "null", "unsure", "not sure", "skip", "abstain"})
_NUMBER = re.compile(r"[+-]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[+-]?[0-9]+)?")
# "4/5", "4 - likely" and "4 (likely)", but not "3-4" or "3 or 4".
_LABELLED_SCORE = re.compile(r"([1-5])\s*(?:(?:/|of|out of)\s*5|[-:=(]\s*[^\W\d][^\d]*)")


class OffScaleError(ValueError):
    """The message says what was expected and what was found."""


class Value(NamedTuple):
    text: str | None = None
    score: int | None = None
    is_yes: bool | None = None


def without_hint(heading: str) -> str:
    """`Plausibility (1-5)` is `Plausibility`."""
    return _SCALE_HINT.sub("", heading) or heading


def standard_criterion(written: str) -> str | None:
    return _CRITERIA.get(re.sub(r"(?:score|rating|grade)$", "", fold(without_hint(written))))


def require_usual_scale(written: str) -> None:
    """A 5 under `Plausibility (1-10)` must not count as the best grade."""
    scale = _RANGE.search(written) if standard_criterion(written) in SCORE_CRITERIA else None
    if scale and (scale[1] or "1", scale[2]) != ("1", "5"):
        raise OffScaleError(f"{quoted(written)} is on another scale than 1 to 5; convert it, or rename the criterion")


def criterion_name(written: str, kind: str | None = None) -> str:
    if kind == "kill" and fold(written) == "correct":
        return "kill_correct"
    return standard_criterion(written) or re.sub(r"[\s-]+", "_", tidy(written).casefold())


def read_value(criterion: str, written: object) -> Value:
    """A criterion of the user's own takes any value, because its scale shows only in all of its grades together."""
    text = "" if written is None else tidy(written if isinstance(written, str) else str(written)).casefold()
    # `tidy` takes a leading point for punctuation.
    text = f"0.{text}" if str(written).strip().startswith(".") and text.isdigit() else text
    is_standard = criterion in SCORE_CRITERIA + YES_NO_CRITERIA
    if text in _ABSTENTIONS or (is_standard and is_placeholder(text)):
        return Value()
    if labelled := _LABELLED_SCORE.fullmatch(text):
        text = labelled[1]
    number = as_number(text)
    score = int(number) if number is not None and number in (1, 2, 3, 4, 5) else None
    is_yes = number == 1 if number in (0, 1) else _YES_NO.get(text)
    if criterion in SCORE_CRITERIA:
        if score is None:
            raise OffScaleError(f"{criterion} should be a whole number from 1 to 5, found {quoted(written)}")
        return Value(str(score), score)
    if criterion in YES_NO_CRITERIA:
        # Of a false positive, "correct" could mean either.
        if is_yes is None or (text.endswith("correct") and criterion != "kill_correct"):
            raise OffScaleError(f"{criterion} should be yes or no, found {quoted(written)}")
        return Value("yes" if is_yes else "no", None, is_yes)
    return Value(text if number is None else f"{number:.15g}", score, is_yes)


def as_number(text: str) -> float | None:
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def read_probability(written: object) -> float | None:
    """`0.8`, `0,8` or `80%`. A bare 80 is refused, since a bare 1 could then mean two things."""
    text = "" if written is None else "".join(str(written).split()).casefold()
    if is_placeholder(text):
        return None
    number = as_number(text.removesuffix("%"))
    probability = math.nan if number is None else number / (100 if text.endswith("%") else 1)
    if not 0 <= probability <= 1:
        raise OffScaleError(f"probability should be from 0 to 1, or a percentage such as 80%; found {quoted(written)}")
    return probability + 0.0
