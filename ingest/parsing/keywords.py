"""One spelling for each gate, configuration, predicate and polarity."""

import re
from functools import lru_cache

from ingest.parsing.names import tidy
from ingest.parsing.record import fold

GATES = {"G1": "novelty", "G2": "groundedness", "G3": "contradiction", "G4": "plausibility"}
UNGATED_CONFIGS = ("raw", "tournament-only")

_GATE_BY_SPELLING = {
    spelling: gate
    for gate, purpose in GATES.items()
    for number in (gate[1], f"g{gate[1]}", f"gate{gate[1]}", f"gateg{gate[1]}")
    for name in (purpose, f"{purpose}gate")
    for spelling in (number, name, number + name, name + number)
}
_CONFIG_BY_SPELLING = {
    "full": "full",
    "fullsystem": "full",
    "raw": "raw",
    "rawgeneration": "raw",
    "tournamentonly": "tournament-only",
    "ranking": "ranking",
}
_LEAVE_OUT = re.compile(r"(?:no|without|minus|leaveout)(.+)")
_CONTRADICTS = re.compile(r"contradict\w*|refut\w+|oppos\w+|disconfirm\w*|negat\w+|against")


@lru_cache(maxsize=1024)
def gate_name(text: str) -> str:
    """`G3` for `g3`, `Gate 3` or `G3 (contradiction)`. Any other gate keeps its own name."""
    return _GATE_BY_SPELLING.get(fold(tidy(text))) or tidy(text) or text


def config_name(text: str) -> str:
    """The protocol's name for one of its configurations. Any other keeps the user's name."""
    folded = fold(tidy(text))
    if (leave_out := _LEAVE_OUT.fullmatch(folded)) and leave_out[1] in _GATE_BY_SPELLING:
        return f"no-{_GATE_BY_SPELLING[leave_out[1]]}"
    return _CONFIG_BY_SPELLING.get(folded, text)


@lru_cache(maxsize=4096)
def predicate_key(text: str) -> str:
    """`indicatedfor` for `Indicated for`, `indicatedFor` and `biolink:indicated_for`."""
    return fold(re.sub(r"^\w+:(?=\w)|^https?://\S*[/#]", "", tidy(text)))


def is_contradiction(polarity: str) -> bool:
    return bool(_CONTRADICTS.fullmatch(fold(polarity)))
