"""One attachment's bytes to events, by its role."""

from ingest.readers.context import Source
from ingest.readers.grades import read_grades
from ingest.readers.transcripts.formats import Summary, read_inspect_log, read_transcript
from ingest.readers.transcripts.spills import read_spill
from ingest.readers.transcripts.transcriber import Transcriber

LOG_SUFFIXES = (".eval", ".json")


def read_attachment(role: str, source: Source, out: Transcriber) -> Summary | None:
    """None for a file that only might have been ours, and is not."""
    if role == "transcript":
        return read_transcript(out, source.data)
    if role == "spill":
        read_spill(out, source.data)
        return Summary("spill")
    if role == "unknown" and source.file.lower().endswith(LOG_SUFFIXES):
        return read_inspect_log(out, source.data)
    if role == "grades" and source.file.lower().endswith(".json") and (summary := read_inspect_log(out, source.data)):
        return summary
    return Summary("grades") if read_grades(out.context, source, role == "grades") else None
