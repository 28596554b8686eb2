"""Keeping from raters whatever would tell them which arm an item came from."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

MASK = "[…]"
# An arm that leaves a field blank this much more often than another could be told by the blanks.
_TOLERATED_BLANK_SHARE = 0.1
# A bare G1 or G2 is also a phase of the cell cycle, and G4 a DNA structure, so those go only where they read as gates.
_GATE = r"G-?[1-4]"
_GATES = rf"{_GATE}(?:\s*(?:[-–,/&]|and|to|through|,\s*and)\s*{_GATE})*"
_GATE_NAME = r"(?:novelty|groundedness|contradiction|plausibility)"
_TELLS = (
    rf"(?:(?:passed|survived|cleared|failed|(?:killed|vetoed|rejected) (?:by|at)) )(?:(?:all|the|four|every) )*"
    rf"(?:(?:gates?:? ?)?{_GATES}|gates? ?[1-4]|(?:{_GATE_NAME} |veto )?gates?|(?:falsification )?gauntlet|tournament)",
    rf"gates?[ _]passed:?(?: ?{_GATES})?",
    rf"gates?:? ?(?:{_GATES}|[1-4])",
    rf"{_GATES}[ :(]+(?:gates?|veto|passed|failed|{_GATE_NAME})\)?",
    rf"^{_GATE}(?=:)",
    rf"{_GATE_NAME} gate",
    r"elo(?: (?:rating|score))?(?: ?(?:of|is|[:=]))?(?: ?[0-9][0-9,]*(?:\.[0-9]+)?)?",
    rf"no[-_]{_GATE}|tournament[-_ ]only|(?:full|raw) (?:config(?:uration)?|arm|baseline|generation|pipeline)",
    r"config(?:uration)? ?[:=] ?[\w-]+",
    r"planted[- ]negatives?|gold (?:positive|negative|set)s?",
)


class Blinder:
    """Masks the names of runs, configs and models, and talk of gates and Elo, in the text that runs wrote."""

    def __init__(self, names: Iterable[str | None]) -> None:
        # A name that is a plain word or a number, such as `full` or `2`, is ordinary prose far more often than not.
        telling = {name for name in names if name and not re.fullmatch(r"[^\W\d_]{1,6}|[\d.]+|.{1,2}", name)}
        patterns = [*map(re.escape, sorted(telling, key=lambda name: (-len(name), name))), *_TELLS]
        self._tells = re.compile(rf"(?<!\w)(?:{'|'.join(patterns)})(?!\w)", re.IGNORECASE)
        self.masked_count = 0

    def mask(self, text: str | None) -> str:
        masked, count = self._tells.subn(MASK, (text or "").strip())
        self.masked_count += count > 0
        return masked


def uneven_fields(rows: Sequence[tuple[object, Mapping[str, str]]]) -> list[str]:
    """The fields that some arms fill in and others do not, or none does. `rows` pair an arm with an item's fields."""
    totals = Counter(arm for arm, _ in rows)
    blanks = Counter((arm, name) for arm, fields in rows for name, text in fields.items() if not text)
    uneven = []
    for name in rows[0][1] if rows else ():
        shares = [blanks[arm, name] / total for arm, total in totals.items()]
        if min(shares) == 1 or max(shares) - min(shares) > _TOLERATED_BLANK_SHARE:
            uneven.append(name)
    return uneven
