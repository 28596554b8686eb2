"""Studies written by hand, pair by pair, for the decision's tests."""

import math

from tests.support.bundles import write_files

Z = 1.959964


class Study:
    """Drugs are `p0`, `p1`, ... for positives and `n0`, `n1`, ... for negatives; any other name is unlabelled."""

    def __init__(self, project, name, positives, negatives, diseases=("gout",)):
        self.project, self.name = project, name
        self.positives = [f"p{number}" for number in range(positives)]
        self.negatives = [f"n{number}" for number in range(negatives)]
        files = {
            file: {"entries": [{"drug": drug, "disease": it} | extra for it in diseases for drug in drugs]}
            for file, drugs, extra in [
                ("known-repurposings.json", self.positives, {"established_after": "2021-01-01"}),
                ("planted-negatives.json", self.negatives, {}),
            ]
            if drugs
        }
        write_files(project.gold / name, files)

    def run(self, config, surfaced, kills=None, disease="gout", replicate=1, **cell):
        """`kills` maps drugs to gates. Writing the same config, disease and replicate again overwrites the run."""
        chain = [{"step": 1, "claim": "made up", "fragment_id": "f1"}]
        hypotheses = [
            {"id": drug, "subject": {"name": drug}, "object": {"name": disease}, "bridge_chain": chain}
            for drug in surfaced
        ]
        fragment = {"id": "f1", "subject": "a", "predicate": "binds", "object": "b", "source_id": "s1"}
        head = {"time_slice_cutoff": "2019-12-31", "disease_anchor": disease, "hypotheses": hypotheses}
        cell = {"study": self.name, "gold": self.name, "config": config, "replicate": replicate} | cell
        files = {
            "hypotheses.json": head,
            "fragments.jsonl": [fragment | {"snapshot_date": "2019-01-01"}],
            "kill-log.jsonl": [{"candidate": f"{it} -> {disease}", "gate": gate} for it, gate in (kills or {}).items()],
            "cell.json": cell,
        }
        write_files(self.project.runs / self.name / f"{config}-{disease}-{replicate}{cell.get('version', '')}", files)
        return self

    def seven_arms(self, found, lost=0, **options):
        """The first `found` positives are proposed, and G3 kills `lost` of them. The gates share the negatives."""
        vetoes = {drug: f"G{number % 4 + 1}" for number, drug in enumerate(self.negatives)}
        vetoes |= dict.fromkeys(self.positives[:lost], "G3")
        proposed = self.positives[:found] + self.negatives
        for config in ("full", "raw", "tournament-only", "no-G1", "no-G2", "no-G3", "no-G4"):
            is_gated = config not in ("raw", "tournament-only")
            kills = {drug: gate for drug, gate in vetoes.items() if is_gated and config != f"no-{gate}"}
            self.run(config, [drug for drug in proposed if drug not in kills], kills, **options)
        return self


def tango_limits(gained, lost, count, z=Z):
    """Tango's interval by plain bisection, written apart from the SQL."""

    def excess(t, sign):
        slope = (2 * count - gained + lost) * t - gained - lost
        q = (math.sqrt(max(0, slope**2 + 8 * count * lost * t * (1 - t))) - slope) / (4 * count)
        return gained - lost - count * t - sign * z * math.sqrt(max(0, count * (2 * q + t * (1 - t))))

    def solve(low, high, sign):
        for _ in range(60):
            middle = (low + high) / 2
            low, high = (middle, high) if excess(middle, sign) > 0 else (low, middle)
        return low

    estimate = (gained - lost) / count
    return solve(-1, estimate, 1), solve(estimate, 1, -1)
