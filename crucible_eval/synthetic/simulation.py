"""Drawing a study's candidates, and what each run does with them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random

from crucible_eval.synthetic.design import POSITIVE, UNLABELLED, Design, gates_of
from crucible_eval.synthetic.names import disease_name, drug_name
from ingest.parsing.keywords import GATES


def seeded(*parts: object) -> Random:
    """A stream that depends on the parts alone. Draw with `random()`: only that is the same in every Python."""
    return Random("/".join(map(str, parts)))


@dataclass(frozen=True)
class Candidate:
    number: int
    disease: str
    kind: str

    @cached_property
    def drug(self) -> str:
        return drug_name(self.number)

    @property
    def pair(self) -> str:
        return f"{self.drug} -> {self.disease}"


@dataclass(frozen=True)
class Disease:
    """`universe` is what a run can propose, and `spare` what pads its bundle."""

    number: int
    name: str
    positives: list[Candidate]
    negatives: list[Candidate]
    universe: list[Candidate]
    spare: list[Candidate]


@dataclass(frozen=True)
class Run:
    """`hypotheses` are by id, best first. `kills` are each with the gate that vetoed it."""

    design: Design
    arm: str
    disease: Disease
    replicate: int
    hypotheses: dict[str, Candidate]
    kills: list[tuple[Candidate, str]]

    @property
    def name(self) -> str:
        """Its folder below the study's."""
        disease = f"disease-{self.disease.number + 1}/" if self.design.disease_count > 1 else ""
        return f"{disease}{self.arm}-r{self.replicate}"

    def random(self, purpose: str) -> Random:
        return seeded(self.design.seed, self.disease.number, self.arm, self.replicate, purpose)


def draw_diseases(design: Design) -> list[Disease]:
    counts = {POSITIVE: design.positive_count} | dict.fromkeys(GATES, design.negatives_per_gate)
    gold_kinds = [kind for kind, count in counts.items() for _ in range(count)]
    spare_count = 2 * (design.padding.hypotheses + design.padding.kills)
    kinds = gold_kinds + [UNLABELLED] * (design.unlabelled_count + spare_count)
    diseases = []
    for number in range(design.disease_count):
        name = disease_name(number)
        candidates = [Candidate(number * len(kinds) + place, name, kind) for place, kind in enumerate(kinds)]
        positives, negatives = candidates[: design.positive_count], candidates[design.positive_count : len(gold_kinds)]
        unlabelled = candidates[len(gold_kinds) :]
        universe = positives[: design.reachable_count] + negatives + unlabelled[: design.unlabelled_count]
        diseases.append(Disease(number, name, positives, negatives, universe, unlabelled[design.unlabelled_count :]))
    return diseases


def draw_runs(design: Design) -> Iterator[Run]:
    """One replicate's arms start from the same proposals; their gates and tournaments err independently."""
    diseases = draw_diseases(design)
    for replicate in range(1, design.replicate_count + 1):
        for disease in diseases:
            random = seeded(design.seed, disease.number, replicate)
            proposed = [it for it in _shuffled(disease.universe, random) if random.random() < design.proposal_rate]
            for arm in design.arms:
                yield _draw_run(design, arm, disease, replicate, proposed)


def _draw_run(design: Design, arm: str, disease: Disease, replicate: int, proposed: list[Candidate]) -> Run:
    random, gates = seeded(design.seed, disease.number, arm, replicate), gates_of(arm)
    surfaced, kills = [], []
    for candidate in proposed:
        if veto := next((gate for gate in gates if random.random() < design.kill_rate(gate, candidate.kind)), None):
            kills.append((candidate, veto))
        elif random.random() >= design.prune_rate(arm, candidate.kind):
            surfaced.append(candidate)
    spare = _shuffled(disease.spare, random)
    while len(surfaced) < design.padding.hypotheses:
        surfaced.append(spare.pop())
    while gates and len(kills) < design.padding.kills:
        kills.append((spare.pop(), gates[int(random.random() * len(gates))]))
    hypotheses = {f"H{place}": candidate for place, candidate in enumerate(surfaced, 1)}
    return Run(design, arm, disease, replicate, hypotheses, kills)


def _shuffled(candidates: list[Candidate], random: Random) -> list[Candidate]:
    return sorted(candidates, key=lambda _: random.random())
