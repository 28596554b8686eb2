"""Reading an attachment's bytes, without reading all of every table and JSON file that lies about."""

from contextlib import suppress

from ingest.attachments.finding import FoundFile
from ingest.attachments.reading import LOG_SUFFIXES
from ingest.errors import InputError
from ingest.limits import MAX_FILE_BYTES, MAX_TRANSCRIPT_BYTES
from ingest.parsing.text import storable
from ingest.readers.context import Source
from ingest.readers.transcripts.inspect_archive import HEAD_BYTES, looks_like_log
from ingest.snapshot import read_file

# Stands for a hash in the stamp cache.
NOT_OURS = "not ours"


def load(found: FoundFile, is_known: bool) -> Source | None:
    """None for a file of no known role that cannot be ours."""
    name, lower_name = storable(found.file), found.file.lower()
    may_be_log = found.role == "unknown" and lower_name.endswith(LOG_SUFFIXES)
    is_stranger = found.role == "unknown" and not is_known and not lower_name.endswith(".eval")
    if is_stranger and may_be_log and not _starts_like_log(found):
        return None
    limit = MAX_TRANSCRIPT_BYTES if may_be_log or found.role in ("transcript", "spill") else MAX_FILE_BYTES
    try:
        return Source.of(name, read_file(found.path, name, limit))
    except InputError:
        if is_stranger and not may_be_log:
            return None
        raise


def _starts_like_log(found: FoundFile) -> bool:
    with suppress(OSError):
        if found.path.is_file():
            with found.path.open("rb") as stream:
                return looks_like_log(stream.read(HEAD_BYTES))
    return False
