"""The made-up literature: what supports each candidate, what speaks against it, and what has nothing to do with it."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from random import Random

import msgspec

from crucible_eval.synthetic.names import protein_name
from crucible_eval.synthetic.simulation import Candidate, seeded

CORPUS = "synthetic"
_BACKGROUND_COUNT = 50_000
_PROTEIN_COUNT = 4_000
_ACTIONS = ("inhibits", "activates", "binds", "stabilises", "degrades", "upregulates", "phosphorylates")
_SETTINGS = ("knockout mice", "patient organoids", "a binding panel", "cultured neurons", "a biobank cohort")
_READOUTS = ("protein level", "transcript count", "pathway activity", "membrane occupancy")


@dataclass(frozen=True)
class Fragment:
    id: str
    subject: str
    predicate: str
    object: str
    detail: str = ""
    polarity: str = "supports"

    @property
    def claim(self) -> str:
        return f"{self.subject} {self.predicate} {self.object}"

    @property
    def source_id(self) -> str:
        return f"SYNTHETIC:{self.id}"

    @cached_property
    def line(self) -> bytes:
        """Its line of fragments.jsonl, the same in every bundle."""
        random = seeded(self.id)
        year, month, day = (first + int(random.random() * span) for first, span in ((2005, 15), (1, 12), (1, 28)))
        record = {
            "id": self.id,
            "subject": {"name": self.subject},
            "predicate": self.predicate,
            "object": {"name": self.object},
            "evidence_span": f"Made up: {self.claim}{self.detail}.",
            "source_id": self.source_id,
            "source_corpus": CORPUS,
            "confidence": round(0.5 + random.random() / 2, 2),
            "snapshot_date": f"{year}-{month:02d}-{day:02d}",
            "polarity": self.polarity,
        }
        return msgspec.json.encode(record) + b"\n"


@lru_cache(maxsize=2**14)
def chain_of(candidate: Candidate) -> tuple[Fragment, Fragment]:
    """From the drug to a protein, and on to the disease."""
    protein = protein_name(candidate.number % _PROTEIN_COUNT)
    return (
        Fragment(f"f{candidate.number}a", candidate.drug, _ACTIONS[candidate.number % len(_ACTIONS)], protein),
        Fragment(f"f{candidate.number}b", protein, "is altered in", candidate.disease),
    )


def grounded_part_of(candidate: Candidate) -> tuple[Fragment, ...]:
    """The second link of a negative for G2 exists in no source."""
    return chain_of(candidate)[:1] if candidate.kind == "G2" else chain_of(candidate)


@lru_cache(maxsize=2**14)
def objection_to(candidate: Candidate) -> Fragment | None:
    """What is wrong with a negative for G1, G3 or G4."""
    objections = {
        "G1": ("treats", candidate.disease, "supports"),
        "G3": ("treats", candidate.disease, "contradicts"),
        "G4": ("does not reach", "the affected tissue", "supports"),
    }
    if candidate.kind not in objections:
        return None
    predicate, target, polarity = objections[candidate.kind]
    detail = ", a claim that its trial refuted" if polarity == "contradicts" else ""
    return Fragment(f"f{candidate.number}c", candidate.drug, predicate, target, detail, polarity)


def background_lines(count: int, random: Random) -> list[bytes]:
    """Distinct fragments that no chain cites. Bundles draw them from one literature, as real runs do."""
    numbers: dict[int, None] = {}
    while len(numbers) < min(count, _BACKGROUND_COUNT):
        numbers[int(random.random() * _BACKGROUND_COUNT)] = None
    return list(map(_background_line, numbers))


@cache
def _background_line(number: int) -> bytes:
    """Its span is as long as a sentence of an abstract."""
    random = seeded("background", number)

    def below(count: int) -> int:
        return int(random.random() * count)

    setting, readout = _SETTINGS[below(len(_SETTINGS))], _READOUTS[below(len(_READOUTS))]
    detail = (
        f" in {setting} (n = {6 + below(400)}), where its {readout} changed {1 + below(900) / 100:.2f}-fold within"
        f" {2 + below(70)} hours (p = 0.{1 + below(499):04d}), and the effect was lost after"
        f" {protein_name(below(_PROTEIN_COUNT))} or {protein_name(below(_PROTEIN_COUNT))} had been silenced"
        f" in {_SETTINGS[below(len(_SETTINGS))]} (95% interval of the rest: -0.{below(100):02d} to 0.{below(100):02d})"
    )
    subject, target = protein_name(below(_PROTEIN_COUNT)), protein_name(below(_PROTEIN_COUNT))
    return Fragment(f"b{number}", subject, _ACTIONS[below(len(_ACTIONS))], target, detail).line
