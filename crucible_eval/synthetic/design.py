"""What a synthetic study is like, and the true rates that follow from that."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import prod

from ingest.parsing.keywords import GATES, UNGATED_CONFIGS

ARMS = ("full", "raw", "tournament-only", *(f"no-{gate}" for gate in GATES))
CUTOFF = "2019-12-31"
NOTICE = "SYNTHETIC. Every drug, disease, source and date is made up."

# A candidate's kind is one of these two, or the gate that it is a planted negative for.
POSITIVE, UNLABELLED = "positive", "unlabelled"


@dataclass(frozen=True)
class GateSkill:
    """The chances that a gate kills a negative that was planted for it, and any other candidate."""

    catch_rate: float = 1.0
    stray_kill_rate: float = 0.005


@dataclass(frozen=True)
class BundleSize:
    """Unlabelled candidates and background fragments pad each bundle up to these counts."""

    hypotheses: int = 0
    kills: int = 0
    fragments: int = 0


@dataclass(frozen=True)
class Design:
    """Counts are per disease. The study is also the name of its gold set."""

    study: str = "synthetic-study"
    seed: int = 0
    arms: tuple[str, ...] = ARMS
    disease_count: int = 1
    replicate_count: int = 5
    positive_count: int = 100
    negatives_per_gate: int = 12
    unlabelled_count: int = 6
    # Only so many positives can be reached at all, the same ones in every run: replicates are not independent trials.
    reachable_share: float = 0.5
    proposal_rate: float = 0.9
    gates: Mapping[str, GateSkill] = field(default_factory=lambda: dict.fromkeys(GATES, GateSkill()))
    # The chances that the tournament drops a positive, and any other survivor.
    positive_prune_rate: float = 0.005
    other_prune_rate: float = 0.1
    padding: BundleSize = BundleSize()

    @property
    def reachable_count(self) -> int:
        return round(self.reachable_share * self.positive_count)

    def with_gate(self, gate: str, skill: GateSkill) -> "Design":
        return replace(self, gates={**self.gates, gate: skill})

    def kill_rate(self, gate: str, kind: str) -> float:
        return self.gates[gate].catch_rate if kind == gate else self.gates[gate].stray_kill_rate

    def prune_rate(self, arm: str, kind: str) -> float:
        if arm == "raw":
            return 0.0
        return self.positive_prune_rate if kind == POSITIVE else self.other_prune_rate

    def true_recall(self, arm: str) -> float | None:
        """What recall tends to as replicates are added."""
        return self._expected_hits(arm) / self.positive_count if self.positive_count else None

    def true_precision(self, arm: str) -> float | None:
        """What precision tends to as replicates are added."""
        hits = self._expected_hits(arm)
        leaks = self.negatives_per_gate * sum(self._surfacing_rate(arm, gate) for gate in GATES)
        return hits / (hits + leaks) if hits + leaks else None

    def _expected_hits(self, arm: str) -> float:
        return self.reachable_count * self._surfacing_rate(arm, POSITIVE)

    def _surfacing_rate(self, arm: str, kind: str) -> float:
        passing = prod(1 - self.kill_rate(gate, kind) for gate in gates_of(arm))
        return self.proposal_rate * passing * (1 - self.prune_rate(arm, kind))


def gates_of(arm: str) -> tuple[str, ...]:
    return () if arm in UNGATED_CONFIGS else tuple(gate for gate in GATES if arm != f"no-{gate}")


def benchmark_design(replicate_count: int) -> Design:
    """20 diseases and 2,000 gold pairs. Each replicate is 20 bundles of 20 hypotheses, 100 kills and 500 fragments."""
    return Design(
        study="benchmark",
        arms=("full",),
        disease_count=20,
        replicate_count=replicate_count,
        positive_count=40,
        negatives_per_gate=15,
        unlabelled_count=0,
        reachable_share=0.4,
        padding=BundleSize(hypotheses=20, kills=100, fragments=500),
    )
