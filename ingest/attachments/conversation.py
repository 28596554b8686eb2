"""A transcript's text, as the log keeps it."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ingest.log.commits import read_commits
from ingest.log.events.transcripts import TranscriptBlock
from ingest.log.tables import AMONG, connect_in_memory, mount_commits


class Passage(NamedTuple):
    """One piece of a message; see `TranscriptBlock` for the kinds."""

    role: str
    kind: str
    is_subagent: bool
    tool_name: str | None
    text: str
    file: str
    line: int | None


def messages_of(log: Path, parts: Sequence[tuple[str, str]]) -> list[Passage]:
    """`parts` are one transcript's `(reading_id, session_id)` in `int_transcript_parts`, by `part_number`.

    Files follow each other in that order, and a line that a continuation repeats comes once.
    """
    with connect_in_memory() as connection:
        mount_commits(connection, read_commits(log), [TranscriptBlock.table])
        rows = connection.execute(
            f"select reading_id, session_id, position, block_key, {', '.join(Passage._fields)}"
            f" from events.transcript_blocks where reading_id {AMONG}",
            [json.dumps([reading_id for reading_id, _ in parts])],
        ).fetchall()
    numbers = {tuple(part): number for number, part in enumerate(parts)}
    passages: dict[str, Passage] = {}
    for row in sorted((it for it in rows if it[:2] in numbers), key=lambda it: (numbers[it[:2]], it[2])):
        passages.setdefault(row[3], Passage(*row[4:]))
    return list(passages.values())
