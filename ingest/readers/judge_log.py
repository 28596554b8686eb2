"""The Inspect log that `judge` writes. Each sample is one blinded item, and its score holds the item's grades."""

from collections.abc import Callable, Mapping
from typing import Any

from ingest.errors import InputError
from ingest.readers.context import Origin, ReadingContext
from ingest.readers.grades.scores import add_score
from ingest.readers.grades.tokens import kind_of_token

# In the log's metadata; it holds the name of the rater.
JUDGE_MARK = "crucible_judge"
SCORER = "judge"


def read_judged_sample(
    context: ReadingContext, origin: Callable[[], Origin], header: Mapping[str, Any], sample: Mapping[str, Any]
) -> None:
    """A sample without a score, such as one whose call failed, gives an ungraded attempt for each criterion."""
    about, score = _child(sample, "metadata"), _child(sample, "scores", SCORER)
    token, criteria = str(sample.get("id")), about.get("criteria")
    rater = _child(header, "eval", "metadata").get(JUDGE_MARK)
    kind = kind_of_token(token)
    if kind is None or not isinstance(criteria, list) or not isinstance(rater, str):
        where = origin()
        cause = f"the log is marked as a judge's, but {where['pointer']} is no item that `judge` wrote"
        raise InputError(cause, where["file"], where["line"])
    for criterion in map(str, criteria):
        add_score(
            context,
            origin(),
            kind=kind,
            token=token,
            rater=rater,
            criterion=criterion,
            value=_child(score, "value").get(criterion),
            probability=_child(score, "metadata").get("probability"),
            note=_text(score.get("explanation") or _child(sample, "error").get("message")),
            rubric_sha256=_text(about.get("rubric_sha256")),
            graded_at=_text(sample.get("completed_at") or _child(header, "eval").get("created")),
        )


def _child(parent: Mapping[str, Any], *keys: str) -> Mapping[str, Any]:
    for key in keys:
        parent = child if isinstance(child := parent.get(key), Mapping) else {}
    return parent


def _text(value: object) -> str | None:
    return value if isinstance(value, str) else None
