"""A result that was too large for its transcript, from the session's own `tool-results/` folder."""

from ingest.limits import MIB
from ingest.log.events.transcripts import SpilledText
from ingest.readers.transcripts.json_values import as_utf8
from ingest.readers.transcripts.retrieval import returned_identifiers
from ingest.readers.transcripts.transcriber import Transcriber

SPILL_FOLDER = "tool-results"


def read_spill(out: Transcriber, data: bytes) -> None:
    """Stretches end at line breaks, so that no id is cut in two. An empty file gives one empty stretch."""
    parts = out.file.split("/")
    session_folder, data, start, line = parts[parts.index(SPILL_FOLDER) - 1], as_utf8(data), 0, 1
    while True:
        end = data.find(b"\n", start + MIB) + 1 or len(data)
        text = data[start:end].decode("utf-8", "replace")
        # Claude Code names most of these files after the tool.
        identifiers = returned_identifiers(text, tool_name=parts[-1])
        where = out.origin(line, None)
        out.context.add(
            SpilledText(
                **where, session_folder=session_folder, spill_name=parts[-1], text=text, identifiers=identifiers
            )
        )
        out.on_text(len(text))
        start, line = end, line + text.count("\n")
        if start == len(data):
            return
