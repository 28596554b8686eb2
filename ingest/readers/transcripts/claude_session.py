"""Claude Code's session files: the main thread's, and each subagent's."""

import re
from collections import Counter
from typing import Any

from ingest.hashing import short_id
from ingest.readers.transcripts.json_values import as_list, as_name, as_object, as_text
from ingest.readers.transcripts.transcriber import Message, Tokens, Transcriber, text_of

USAGE_FIELDS = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens", "output_tokens")
_MODEL_USAGE_FIELDS = ("inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens", "outputTokens")
_MACHINE_MADE = re.compile(
    r"\s*(?:<(?:local-command-\w+|task-notification|bash-std\w+)>|\[Request interrupted"
    r"|<system-reminder>.*</system-reminder>\s*$)",
    re.DOTALL,
)


def is_claude_message(record: dict[str, Any]) -> bool:
    return record.get("type") in ("user", "assistant") and isinstance(record.get("message"), dict)


def session_total(record: dict[str, Any]) -> Tokens:
    """The running total that `result` and `cost-state` records give for each model."""
    if record.get("modelUsage") == {}:
        return Tokens(0, 0, 0, 0)
    return Tokens.total([Tokens.of(it, *_MODEL_USAGE_FIELDS) for it in as_object(record.get("modelUsage")).values()])


class SessionReader:
    def __init__(self, out: Transcriber) -> None:
        self._out = out
        self._session_id = out.file
        self._times_seen: Counter[str] = Counter()

    def read(self, record: dict[str, Any], line: int, pointer: str | None) -> None:
        if is_claude_message(record):
            message = self._message(record, line, pointer)
            (self._read_reply if message.role == "assistant" else self._read_user)(record, message)
        elif record.get("subtype") == "compact_boundary":
            self._out.block(self._message(record, line, pointer), "compaction", "")
        elif record.get("type") == "cost-state" and record.get("modelUsage"):
            self._out.tokens(self._message(record, line, pointer), "session", session_total(record))
        else:
            self._out.other_record_count += 1

    def _message(self, record: dict[str, Any], line: int, pointer: str | None) -> Message:
        self._session_id = as_name(record.get("sessionId") or record.get("session_id")) or self._session_id
        line_key = as_name(record.get("uuid")) or self._made_up_key(record)
        role, key = as_name(record.get("type")) or "system", line_key
        if role == "assistant":
            key = as_name(record["message"].get("id") or record.get("requestId")) or line_key
        is_subagent = bool(record.get("isSidechain") or record.get("parent_tool_use_id"))
        agent_id = as_name(record.get("agentId") or record.get("parent_tool_use_id"))
        return Message(self._session_id, key, line_key, role, line, pointer, is_subagent, agent_id)

    def _made_up_key(self, record: dict[str, Any]) -> str:
        """Equal for a record's copies in other files, but not for a person who says the same thing twice."""
        key = short_id(self._session_id, as_text(record))
        self._times_seen[key] += 1
        return f"{key}-{self._times_seen[key]}"

    def _read_reply(self, record: dict[str, Any], message: Message) -> None:
        reply = record["message"]
        if reply.get("model") == "<synthetic>":
            is_failure = record.get("isApiErrorMessage") or record.get("is_api_error_message") or record.get("error")
            message.role = "system"
            self._out.block(message, "api_error" if is_failure else "notice", text_of(reply.get("content")))
            return
        self._out.content(message, reply.get("content") or [""], "text")
        self._count_reply(message, Tokens.of(reply.get("usage"), *USAGE_FIELDS), reply.get("stop_reason") is not None)

    def _count_reply(self, message: Message, tokens: Tokens, is_final: bool) -> None:
        self._out.tokens(message, "reply", tokens, is_final=is_final)

    def _read_user(self, record: dict[str, Any], message: Message) -> None:
        content = record["message"].get("content")
        has_result = any(as_object(part).get("type") == "tool_result" for part in as_list(content))
        is_typed = not (
            has_result
            or message.is_subagent
            or any(record.get(flag) for flag in ("isMeta", "isCompactSummary", "isSynthetic"))
            or _MACHINE_MADE.match(text_of(content))
        )
        self._out.content(message, content, "prompt" if is_typed else "notice", self._launched_agent(record))

    def _launched_agent(self, record: dict[str, Any]) -> str | None:
        return as_name(as_object(record.get("toolUseResult")).get("agentId"))
