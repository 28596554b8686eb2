"""An independent scorer: metrics.json for one cleanly written bundle, with the standard library alone.

It shares no code with the product. The property tests compare the SQL with it, and the benchmarks time it as the
baseline. It matches by name, synonym, id and salt, and does not try to survive bad input.

    python plain_scorer.py RUN GOLD
"""

import json
import sys
from collections import Counter
from functools import cache
from pathlib import Path

DIRECT_CLAIMS = {"treats", "indicated", "indicated_for", "approved_for", "may_treat"}
SALTS = (" sodium", " maleate", " hydrochloride")


@cache
def key(name):
    return " ".join(name.casefold().split()).replace("'s", "")


class Gold:
    def __init__(self, folder):
        self.names, self.positives, self.negatives = {}, {}, set()
        for file in ("known-repurposings.json", "planted-negatives.json"):
            document = json.loads(Path(folder, file).read_bytes())
            for entry in document["entries"]:
                pair = key(entry["drug"]), key(entry.get("disease") or document["disease"])
                self.names.update({name: name for name in pair})
                self.names.update({key(synonym): pair[0] for synonym in entry.get("drug_synonyms", ())})
                if "drug_id" in entry:
                    self.names[entry["drug_id"]] = pair[0]
                if file.startswith("known"):
                    self.positives[pair] = entry.get("established_after")
                else:
                    self.negatives.add(pair)

    def resolve(self, name, identifier=None):
        name = key(name)
        found = self.names.get(name) or self.names.get(identifier)
        return found or next((self.names.get(name.removesuffix(s)) for s in SALTS if name.endswith(s)), None) or name

    def pair_of(self, record):
        return tuple(self.resolve(record[end]["name"], record[end].get("ontology_id")) for end in ("subject", "object"))


def read_lines(path):
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def ratio(part, whole):
    return round(part / whole, 6) if whole else None


def score(run, gold):
    """The content of metrics.json, and the hard gates that a `full` run with these files would fail."""
    run = Path(run)
    head = json.loads((run / "hypotheses.json").read_bytes())
    fragments = {fragment["id"]: fragment for fragment in read_lines(run / "fragments.jsonl")}
    cutoff, disease = head["time_slice_cutoff"], gold.resolve(head["disease_anchor"]["name"])

    chains = {}
    for hypothesis in head["hypotheses"]:
        chain = tuple(step["fragment_id"] for step in hypothesis["bridge_chain"])
        chains.setdefault(gold.pair_of(hypothesis), set()).add(chain)
    kills = {
        (tuple(gold.resolve(side) for side in kill["candidate"].split("->")), kill["gate"])
        for kill in read_lines(run / "kill-log.jsonl")
    }
    surfaced, killed = set(chains), {pair for pair, _ in kills}

    eligible = {pair for pair, date in gold.positives.items() if pair[1] == disease and (date or cutoff) >= cutoff}
    hits, leaks = surfaced & eligible, surfaced & gold.negatives
    caught = (killed & gold.negatives) - surfaced
    steps = {
        pair: [bool(fragments.get(cited, {}).get("source_id")) for chain in written for cited in chain or [None]]
        for pair, written in chains.items()
    }
    grounded, step_count = sum(map(sum, steps.values())), sum(map(len, steps.values()))
    asserted = surfaced & {
        gold.pair_of(fragment)
        for fragment in fragments.values()
        if fragment["predicate"] in DIRECT_CLAIMS
        and fragment.get("polarity") != "contradicts"
        and (fragment.get("snapshot_date") or cutoff) <= cutoff
    }

    def labels(pairs):
        return sorted(drug if target == disease else f"{drug} -> {target}" for drug, target in pairs)

    metrics = {
        "counts": {
            "candidates_considered": len(surfaced | killed),
            "fragments": len(fragments),
            "killed": len(killed),
            "surfaced": len(surfaced),
        },
        "groundedness": ratio(grounded, step_count),
        "hypotheses_fully_grounded": sum(map(all, steps.values())),
        "novelty_gate_ok": ratio(len(surfaced) - len(asserted), len(surfaced)),
        "novelty_violations": labels(asserted),
        "per_gate_kills": dict(Counter(gate for _, gate in kills)),
        "planted_negative_kill_rate": ratio(len(caught), len(caught) + len(leaks)),
        "planted_negatives_surfaced": len(leaks),
        "precision": ratio(len(hits), len(hits) + len(leaks)),
        "rediscovered": labels(hits),
        "rediscovery_recall": ratio(len(hits), len(eligible)),
        "run": run.name,
        "time_slice_cutoff": cutoff,
    }
    failures = {
        "groundedness": grounded < step_count,
        "novelty": asserted,
        "planted_negatives": leaks,
        "time_slice": any((fragment.get("snapshot_date") or cutoff) > cutoff for fragment in fragments.values()),
    }
    return metrics, [gate for gate, has_failed in failures.items() if has_failed]


if __name__ == "__main__":
    print(json.dumps(score(sys.argv[1], Gold(sys.argv[2]))[0], indent=2, sort_keys=True))
