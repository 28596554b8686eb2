"""A study's transcripts as items for a judge. They can be large, so each is read from the log when it is needed."""

import re
from collections import defaultdict
from pathlib import Path

from duckdb import DuckDBPyConnection

from crucible_eval.judge.parts import HEADING
from crucible_eval.review.items import Item, Place
from crucible_eval.rows import fetch_rows
from ingest.attachments.conversation import Passage, messages_of
from ingest.hashing import sha256_of
from ingest.readers.grades.tokens import token_of

_PARTS = """
    select transcripts.run_id, transcript_id, parts.reading_id, parts.session_id
    from transcripts inner join intermediate.int_transcript_parts as parts using (transcript_id)
    where transcripts.study = ? and transcripts.assistant_messages > 0
    order by transcript_id, parts.part_number
"""
_LOOKS_LIKE_A_HEADING = re.compile(rf"^(?={HEADING})", re.MULTILINE)


class StudyTranscripts:
    def __init__(self, database: DuckDBPyConnection, log: Path, study: str) -> None:
        self._log, self._study = log, study
        self._parts: dict[Place, list[tuple[str, str]]] = defaultdict(list)
        for row in fetch_rows(database, _PARTS, study):
            place = Place(row["run_id"], transcript_id=row["transcript_id"])
            self._parts[place].append((row["reading_id"], row["session_id"]))

    def items(self) -> list[Item]:
        """A token follows the text, so a transcript that has grown is graded again."""
        items: dict[str, Item] = {}
        for place in self._parts:
            token = token_of("transcript", self._study, sha256_of(self.text(place).encode()))
            items.setdefault(token, Item(token, "transcript", {})).places.append(place)
        return list(items.values())

    def text(self, place: Place) -> str:
        return "\n".join(map(_rendered, messages_of(self._log, self._parts[place])))


def _rendered(passage: Passage) -> str:
    """Who speaks decides the grade, so a tool's result must not pass itself off as the agent's words."""
    details = ["subagent" if passage.is_subagent else "", passage.kind, " ".join((passage.tool_name or "").split())]
    heading = f"{HEADING}{' '.join(passage.role.split())} ({', '.join(filter(None, details))})"
    return f"{heading}\n{_LOOKS_LIKE_A_HEADING.sub(' ', passage.text)}"
