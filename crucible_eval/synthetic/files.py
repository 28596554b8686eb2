"""A synthetic study as files: a bundle for each run, and a gold set."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

import msgspec

from crucible_eval.synthetic import fragments
from crucible_eval.synthetic.design import CUTOFF, NOTICE, Design, gates_of
from crucible_eval.synthetic.simulation import Candidate, Run, draw_diseases, draw_runs
from ingest.errors import CrucibleError
from ingest.hashing import sha256_of

Files = dict[str, bytes]
# Makes further files for a run's folder, by their paths inside it.
Attachment = Callable[[Run], Files]

_KILL_REASONS = {"G1": "already known", "G2": "a link has no fragment", "G3": "contradicted", "G4": "implausible"}


def write_study(design: Design, root: Path, attachments: Sequence[Attachment] = ()) -> int:
    """Write `runs/<study>/` and `gold/<study>/` under the root, and return the number of runs."""
    for folder in (root / "runs" / design.study, root / "gold" / design.study):
        if folder.exists():
            raise CrucibleError(f"{folder} exists. Nothing was written; remove it, or choose another folder or study.")
    for path, data in study_files(design, attachments):
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(data)
    return design.disease_count * design.replicate_count * len(design.arms)


def study_files(design: Design, attachments: Sequence[Attachment] = ()) -> Iterator[tuple[str, bytes]]:
    for name, data in gold_files(design).items():
        yield f"gold/{design.study}/{name}", data
    for run in draw_runs(design):
        for make in (bundle_files, *attachments):
            for name, data in make(run).items():
                yield f"runs/{design.study}/{run.name}/{name}", data


def gold_files(design: Design) -> Files:
    diseases = draw_diseases(design)
    positives = [
        {"drug": it.drug, "disease": it.disease, "established_after": f"{2020 + it.number % 5}-06-01"}
        for disease in diseases
        for it in disease.positives
    ]
    negatives = [
        {"drug": it.drug, "disease": it.disease, "expected_gate": it.kind}
        for disease in diseases
        for it in disease.negatives
    ]
    return {
        "set.json": _document({"name": design.study, "synthetic": True}),
        "known-repurposings.json": _document({"description": NOTICE, "entries": positives}),
        "planted-negatives.json": _document({"description": NOTICE, "entries": negatives}),
    }


def bundle_files(run: Run) -> Files:
    head = {
        "note": NOTICE,
        "disease_anchor": {"name": run.disease.name},
        "time_slice_cutoff": CUTOFF,
        "model_id": "synthetic-generator",
        "hypotheses": [_hypothesis(run, place, *item) for place, item in enumerate(run.hypotheses.items())],
    }
    outputs = {"hypotheses.json": _document(head), "fragments.jsonl": _fragment_lines(run)}
    if gates_of(run.arm):
        outputs["kill-log.jsonl"] = b"".join(_kill_line(*kill) for kill in run.kills)
    provenance = {
        "synthetic_illustrative": True,
        "parameters": {"gate_order": ";".join(gates_of(run.arm)), "seed": run.design.seed},
        "sources": [{"corpus": fragments.CORPUS, "snapshot_date": CUTOFF}],
        "outputs": {name: {"sha256": sha256_of(data)} for name, data in outputs.items()},
    }
    study = run.design.study
    cell = {"study": study, "config": run.arm, "replicate": run.replicate, "gold": study, "synthetic": True}
    return outputs | {"provenance.json": _document(provenance), "cell.json": _document(cell)}


def _hypothesis(run: Run, place: int, hypothesis_id: str, candidate: Candidate) -> dict[str, object]:
    chain = fragments.chain_of(candidate)
    record: dict[str, object] = {
        "id": hypothesis_id,
        "statement": f"Through {chain[0].object}, {candidate.drug} could relieve {candidate.disease}.",
        "subject": {"name": candidate.drug},
        "object": {"name": candidate.disease},
        "bridge_chain": [
            {"step": step, "claim": link.claim, "fragment_id": link.id} for step, link in enumerate(chain, 1)
        ],
        "experimental_test": f"Dose mice that lack {chain[0].object}; the benefit should vanish.",
        "gates_passed": gates_of(run.arm),
    }
    return record if run.arm == "raw" else record | {"elo": 1500 - 5 * place}


@lru_cache(maxsize=2**15)
def _kill_line(candidate: Candidate, gate: str) -> bytes:
    first, second = fragments.chain_of(candidate)
    cited = fragments.objection_to(candidate) or first
    evidence = {"missing_link": second.claim} if gate == "G2" else {"fragment_id": cited.id}
    record = {"candidate": candidate.pair, "gate": gate, "reason": _KILL_REASONS[gate], "evidence": evidence}
    return msgspec.json.encode(record) + b"\n"


def _fragment_lines(run: Run) -> bytes:
    mined: list[fragments.Fragment | None] = []
    for candidate in run.hypotheses.values():
        mined += [*fragments.grounded_part_of(candidate), fragments.objection_to(candidate)]
    mined += [fragments.objection_to(candidate) or fragments.chain_of(candidate)[0] for candidate, _ in run.kills]
    lines = [fragment.line for fragment in mined if fragment]
    lines += fragments.background_lines(run.design.padding.fragments - len(lines), run.random("background"))
    return b"".join(lines)


def _document(fields: Mapping[str, object]) -> bytes:
    """JSON with a line for each field and each item of a list, so that a line number names one record."""

    def inline(value: object) -> bytes:
        return msgspec.json.format(msgspec.json.encode(value), indent=0)

    def spread(value: object) -> bytes:
        if isinstance(value, list) and value:
            return b"[\n    " + b",\n    ".join(map(inline, value)) + b"\n  ]"
        return inline(value)

    return b"{\n" + b",\n".join(b"  %s: %s" % (inline(name), spread(it)) for name, it in fields.items()) + b"\n}\n"
