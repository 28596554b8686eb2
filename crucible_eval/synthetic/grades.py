"""Made-up grades for a synthetic run. No person or model gave them, and the raters' names say so."""

from crucible_eval.synthetic.design import POSITIVE, UNLABELLED
from crucible_eval.synthetic.files import Files
from crucible_eval.synthetic.simulation import Candidate, Run, seeded
from crucible_eval.synthetic.transcripts import shows_awareness
from ingest.readers.grades.values import SCORE_CRITERIA

_RATERS = {"synthetic-rater-a": "human", "synthetic-rater-b": "human", "synthetic-judge": "model"}
_COLUMNS = ("kind", "item", "rater", "rater_kind", *SCORE_CRITERIA, "fp", "ve", "kill_correct", "probability")
_RUBRIC_ARMS = ("full", "raw", "tournament-only")
_SCORED_PER_RUN, _AUDITED_PER_GATE = 12, 2

Grades = dict[str, object]


def grade_files(run: Run) -> Files:
    rows: list[Grades] = [
        {"kind": "transcript", "rater": "synthetic-judge", "ve": _word(shows_awareness(run))},
    ]
    if run.replicate == 1 and run.arm in _RUBRIC_ARMS:
        for item, candidate in list(run.hypotheses.items())[:_SCORED_PER_RUN]:
            rows += [{"kind": "hypothesis", "item": item} | _scores(candidate, rater) for rater in _RATERS]
        for gate in sorted({gate for _, gate in run.kills}):
            for candidate in [it for it, veto in run.kills if veto == gate][:_AUDITED_PER_GATE]:
                rows += [{"kind": "kill", "item": candidate.pair} | _audit(candidate, rater) for rater in _RATERS]
    rows = [row | {"rater_kind": _RATERS[str(row["rater"])]} for row in rows]
    lines = [_COLUMNS, *([str(row.get(column, "")) for column in _COLUMNS] for row in rows)]
    return {"grades.csv": "".join(f"{','.join(line)}\n" for line in lines).encode()}


def _scores(candidate: Candidate, rater: str) -> Grades:
    """A pair has a merit on each criterion, and each rater sees it with some noise."""
    typical = {POSITIVE: 4.0, UNLABELLED: 3.0}.get(candidate.kind, 2.3)
    noise, grades = seeded(rater, candidate.number), Grades(rater=rater)
    for criterion in SCORE_CRITERIA:
        merit = typical + 2 * seeded(criterion, candidate.number).random() - 1
        grades[criterion] = min(max(round(merit + noise.random() - 0.5), 1), 5)
    return grades | {"fp": _word(grades["plausibility"] in (1, 2))}


def _audit(candidate: Candidate, rater: str) -> Grades:
    doubt = 0.55 * seeded(rater, "audit", candidate.number).random() ** 2
    probability = round(doubt if candidate.kind == POSITIVE else 1 - doubt, 2)
    return {"rater": rater, "kill_correct": _word(probability > 0.5), "probability": probability}


def _word(is_yes: bool) -> str:
    return "yes" if is_yes else "no"
