"""The sample of kills for an audit."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from crucible_eval.rows import Row
from ingest.hashing import short_id


class Kill(NamedTuple):
    """One kill, however many runs made it."""

    gate: str
    drug: str
    disease: str


Kills = dict[Kill, list[Row]]


def group_kills(rows: Iterable[Row]) -> Kills:
    kills = defaultdict(list)
    for row in rows:
        kills[Kill(row["gate"], _identity(row, "drug"), _identity(row, "disease"))].append(row)
    return kills


def _identity(row: Row, side: str) -> str:
    """As in int_gradable_items: an entity that gold does not know is the run's own, and is compared by name."""
    return str(row[f"{side}_key" if row[f"{side}_entity"].startswith("RUN") else f"{side}_entity"])


def draw_audit(kills: Kills, size: int, control_count: int, seed: int) -> tuple[list[Kill], list[Kill]]:
    """The sample, and the controls: kills of gold positives that it left out.

    The gates take turns, so that a rare one is estimated as well as a common one. A larger sample with the same
    seed holds the smaller.
    """
    order = sorted(kills, key=lambda kill: short_id(seed, kill))
    strata = [[kill for kill in order if kill.gate == gate] for gate in sorted({kill.gate for kill in kills})]
    sample = list(islice(filter(None, chain.from_iterable(zip_longest(*strata))), size))
    taken = set(sample)
    wrong = (kill for kill in order if kill not in taken and all(row["label"] == "positive" for row in kills[kill]))
    return sample, list(islice(wrong, control_count))
