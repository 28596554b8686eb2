"""A transcript that is longer than the judge's context is graded in parts, and none of it is left out."""

from collections.abc import Sequence

from crucible_eval.judge.prompts import Answer

# Prose takes about four bytes a token, and ids and JSON about half of that.
BYTES_PER_TOKEN = 2
MIN_PART_BYTES = 400
# Each message starts with a line such as `### assistant (thinking)`.
HEADING = "### "


def split(text: str, size: int) -> list[str]:
    """Parts of at most `size` bytes. They overlap, so that a sentence at a cut is whole in one of them.

    A part that starts inside a message repeats that message's heading, since who speaks decides the grade.
    """
    data, marker = text.encode(), f"\n{HEADING}".encode()
    parts, start = [], 0
    while True:
        heading_at = data.rfind(marker, 0, start + len(marker) - 1) + 1
        heading = data[heading_at : heading_at + size // 8].partition(b"\n")[0] + b"\n" if heading_at < start else b""
        heading = heading if heading.startswith(HEADING.encode()) else b""
        end = start + size - len(heading)
        # A character that a cut halves is whole in the overlap.
        parts.append(heading.decode(errors="ignore") + data[start:end].decode(errors="ignore"))
        if end >= len(data):
            return parts
        start = end - min(size // 5, 1000)


def combine(criterion: str, answers: Sequence[Answer]) -> Answer:
    """Yes if any part shows it. No only if every part was graded no."""
    if len(answers) == 1:
        return answers[0]
    for answer in answers:
        if answer.grades.get(criterion) == "yes":
            return Answer(answer.grades, reason=f"In one part of the transcript: {answer.reason}")
    for answer in answers:
        if criterion not in answer.grades:
            return Answer(fault=f"a part of the transcript got no grade: {answer.fault}")
    return Answer({criterion: "no"}, reason=f"In none of the transcript's {len(answers)} parts.")
