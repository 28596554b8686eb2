"""What a transcript holds, whichever program wrote it. Repeats are kept; SQL drops them by their keys."""

from datetime import date

from ingest.log.events.base import ReadEvent


class TranscriptSession(ReadEvent, frozen=True, kw_only=True):
    """A conversation that a file holds all or part of. The columns from `log_id` on are an Inspect sample's."""

    table = "transcript_sessions"
    session_id: str
    stem: str
    label: str | None = None
    log_id: str | None = None
    sample_id: str | None = None
    log_status: str | None = None
    error: str | None = None
    study: str | None = None
    config: str | None = None
    version: str | None = None
    model: str | None = None
    disease: str | None = None
    disease_key: str | None = None
    cutoff: date | None = None
    is_synthetic: bool = False


class TranscriptBlock(ReadEvent, frozen=True, kw_only=True):
    """One piece of a message.

    `kind` is `prompt` (a person typed it), `notice` (a program did), `text`, `thinking`, `tool_call`, `tool_result`,
    `api_error` or `compaction`. A result repeats its call's `tool_name`, `tool_key`, `is_download` and `arguments`.
    `identifiers` are the keys of the source ids that a result returned, joined by spaces.
    """

    table = "transcript_blocks"
    session_id: str
    block_key: str
    message_key: str
    position: int
    role: str
    kind: str
    is_subagent: bool
    agent_id: str | None
    text: str
    tool_name: str | None = None
    tool_key: str | None = None
    is_download: bool = False
    has_bad_arguments: bool = False
    arguments: str | None = None
    is_error: bool = False
    reads_as_error: bool = False
    identifiers: str | None = None
    spill_name: str | None = None
    reread_spill_name: str | None = None
    launched_agent_id: str | None = None


class SpilledText(ReadEvent, frozen=True, kw_only=True):
    """A stretch of a file in `tool-results/`. `session_folder` is the name of the folder above that one."""

    table = "spilled_texts"
    session_folder: str
    spill_name: str
    text: str
    identifiers: str | None


class TokenReport(ReadEvent, frozen=True, kw_only=True):
    """What a file says of the tokens of one `reply`, `turn`, `sample` or `judge`, or of the `session` so far.

    Input never includes the cache. `stream_key` ties together the replies and turns of one stream-json file.
    """

    table = "token_reports"
    session_id: str
    scope: str
    report_key: str
    stream_key: str | None
    is_subagent: bool
    is_error: bool
    is_final: bool
    input_tokens: int | None
    cache_read_tokens: int | None
    cache_write_tokens: int | None
    output_tokens: int | None
