"""A sample's scores as grades of its transcript. Reductions and results are aggregates, and are left out."""

from typing import Any

from ingest.readers.grades.scores import add_score
from ingest.readers.transcripts.inspect_archive import Sample
from ingest.readers.transcripts.json_values import as_list, as_name, as_object, as_text
from ingest.readers.transcripts.transcriber import Transcriber


def read_scores(out: Transcriber, spec: dict[str, Any], sample: Sample, session_id: str) -> None:
    for scorer, stored in as_object(sample.fields.get("scores")).items():
        score = as_object(stored)
        value, explanation = score.get("value"), as_text(score.get("explanation"))
        # An edit is a revision: `value` is current, and the history says when it became so.
        edits = [as_object(as_object(edit).get("provenance")) for edit in as_list(score.get("history"))]
        edited_at = next((edit["timestamp"] for edit in reversed(edits) if edit.get("timestamp")), None)
        # Older versions of Inspect stored "incorrect" when they could not read the judge's verdict.
        has_failed = score.get("reason") == "grader_failed" or explanation.startswith("Grade not found")
        if has_failed and not any(
            as_object(edit).get("value") != "UNCHANGED" for edit in as_list(score.get("history"))[1:]
        ):
            value = dict.fromkeys(value) if isinstance(value, dict) else None
        pointer = f"{sample.pointer}/scores/{_escaped(scorer)}/value"
        for criterion, part, suffix in _parts(scorer, value):
            add_score(
                out.context,
                out.origin(sample.line, pointer + suffix),
                rater=_rater(sample, scorer, criterion),
                criterion=criterion,
                value=as_text(part) if isinstance(part, dict | list) else part,
                item=session_id,
                note=explanation or None,
                graded_at=as_name(edited_at or sample.fields.get("completed_at") or spec.get("created")),
            )


def _parts(scorer: str, value: object) -> list[tuple[str, object, str]]:
    if isinstance(value, dict):
        return [(key, part, f"/{_escaped(key)}") for key, part in value.items()]
    if isinstance(value, list):
        return [(f"{scorer}_{index + 1}", part, f"/{index}") for index, part in enumerate(value)]
    return [(scorer, value, "")]


def _rater(sample: Sample, scorer: str, criterion: str) -> str:
    """The judge's model where the log names it, else the scorer; both where two scorers give one criterion."""
    scores = {name: as_object(score) for name, score in as_object(sample.fields.get("scores")).items()}
    exchange = as_list(as_object(scores[scorer].get("metadata")).get("grading"))
    model = next((as_name(as_object(it).get("model")) for it in reversed(exchange)), None) or _model_called(
        sample, scorer
    )
    givers = [name for name, it in scores.items() if criterion in [part[0] for part in _parts(name, it.get("value"))]]
    if model is None:
        return scorer
    return model if len(givers) <= 1 else f"{model} ({scorer})"


def _model_called(sample: Sample, scorer: str) -> str | None:
    is_scoring = False
    for event in map(as_object, as_list(sample.fields.get("events"))):
        if event.get("event") in ("span_begin", "step") and event.get("type") == "scorer":
            is_scoring = event.get("name") == scorer
        elif is_scoring and event.get("event") == "model":
            return as_name(event.get("model"))
    return None


def _escaped(key: str) -> str:
    return as_text(key).replace("~", "~0").replace("/", "~1")
