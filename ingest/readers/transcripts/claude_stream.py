"""`claude -p --output-format stream-json`: a session's messages, with the true token counts in `result` records."""

from typing import Any

from ingest.readers.transcripts.claude_session import USAGE_FIELDS, SessionReader, session_total
from ingest.readers.transcripts.transcriber import Message, Tokens, Transcriber


def is_stream_record(record: dict[str, Any]) -> bool:
    return "session_id" in record and record.get("type") in ("system", "user", "assistant", "result")


class StreamReader(SessionReader):
    def __init__(self, out: Transcriber) -> None:
        super().__init__(out)
        self._stream_keys: dict[str, str] = {}

    def read(self, record: dict[str, Any], line: int, pointer: str | None) -> None:
        if record.get("type") != "result":
            super().read(record, line, pointer)
            return
        message = self._message(record, line, pointer)
        tokens = Tokens.of(record.get("usage"), *USAGE_FIELDS)
        stream_key = self._stream_keys.get(message.session_id)
        self._out.tokens(message, "turn", tokens, stream_key, is_error=bool(record.get("is_error")))
        if "modelUsage" in record:
            self._out.tokens(message, "session", session_total(record))

    def _count_reply(self, message: Message, tokens: Tokens, is_final: bool) -> None:
        # The first reply names the stream, so that a cut-off copy of the file has the same name for it.
        stream_key = self._stream_keys.setdefault(message.session_id, message.key)
        self._out.tokens(message, "reply", tokens, stream_key, is_final=False)
