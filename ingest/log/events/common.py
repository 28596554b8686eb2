"""What a reading of any kind of input may hold."""

from ingest.log.events.base import ReadEvent


class InputFile(ReadEvent, frozen=True, kw_only=True):
    """One file of the folder. `role` is its standard name, which `file` may spell otherwise."""

    table = "input_files"
    role: str
    byte_count: int


class Remark(ReadEvent, frozen=True, kw_only=True):
    """Something odd that a reader met and could read past."""

    table = "remarks"
    topic: str
    message: str


class ShortName(ReadEvent, frozen=True, kw_only=True):
    """What is left of a name's key without its trailing bracket or salt words."""

    table = "short_names"
    name_key: str
    short_key: str
    is_desalted: bool
