"""Turning messages into events: all that the formats have in common."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ingest.log.events.transcripts import TokenReport, TranscriptBlock, TranscriptSession
from ingest.parsing.record import fold
from ingest.readers.context import Origin, ReadingContext
from ingest.readers.transcripts.json_values import as_name, as_object, as_text, parse
from ingest.readers.transcripts.retrieval import reads_as_error, returned_identifiers

_SPILL_NOTICE = re.compile(
    r"\s*(?:<persisted-output>|Error: result \([^\n]*exceeds maximum allowed tokens).{0,300}?saved to:? ([^\n]+)",
    re.DOTALL,
)
_SPILL_PATH = re.compile(r"tool-results[/\\]+([\w.-]*\w)")
_DOWNLOAD = re.compile(
    r"\b(?:curl|wget)\s|\b(?:esearch|efetch|esummary|urlopen|Invoke-WebRequest|(?:requests|httpx)\.(?:get|post))\b"
)
# A command that also touches the bundle may print what the agent wrote there.
_OWN_FILES = re.compile(r"fragments\.jsonl|hypotheses\.json|kill-log")
_MEDIA = ("image", "image_url", "input_image", "audio", "input_audio", "video", "file", "document", "redacted_thinking")
_KEPT_ARGUMENTS = 2000
_MAX_TOKENS = 10**12


@dataclass
class Message:
    """A message's place and owner. The lines of one reply share a `key`, and a line's copies a `line_key`."""

    session_id: str
    key: str
    line_key: str
    role: str
    line: int | None
    pointer: str | None = None
    is_subagent: bool = False
    agent_id: str | None = None
    block_count: int = 0


class Tokens(NamedTuple):
    input_tokens: int | None
    cache_read_tokens: int | None
    cache_write_tokens: int | None
    output_tokens: int | None

    @classmethod
    def of(cls, usage: object, *names: str) -> "Tokens":
        """`names` are the format's words for the four fields."""
        values = [as_object(usage).get(name) for name in names]
        values = [int(it) if isinstance(it, str) and re.fullmatch("[0-9]{1,12}", it) else it for it in values]
        counts = [int(it) if isinstance(it, int | float) and 0 <= it < _MAX_TOKENS else None for it in values]
        # A usage that names its input and no cache used none.
        cached = counts[1:3] if counts[0] is None else [count or 0 for count in counts[1:3]]
        return cls(counts[0], cached[0], cached[1], counts[3])

    @classmethod
    def total(cls, parts: "list[Tokens]") -> "Tokens":
        columns = [[part[index] for part in parts if part[index] is not None] for index in range(4)]
        return cls(*(sum(filter(None, column)) if column else None for column in columns))


class _Call(NamedTuple):
    name: str
    arguments: str


def text_of(content: object) -> str:
    """A result's content, which may be a text, a list of parts or any JSON."""
    if isinstance(content, list):
        return "\n".join(text_of(part) for part in content)
    part = as_object(content)
    if part.get("type") in _MEDIA:
        return f"[{part['type']}]"
    return as_text(part["text"] if "type" in part and "text" in part else content)


class Transcriber:
    """Lines up to `after_line` are in the log already. They are walked for their calls, but give no events."""

    def __init__(self, context: ReadingContext, file: str, after_line: int, on_text: Callable[[int], None]) -> None:
        self.context, self.file = context, file
        self._after_line, self.on_text = after_line, on_text
        self._session_ids: set[str] = set()
        self._unanswered: dict[tuple[str, str], list[_Call]] = defaultdict(list)
        self._position = 0
        self.other_record_count = 0

    def origin(self, line: int | None, pointer: str | None) -> Origin:
        return self.context.origin_at(self.file, line, pointer)

    def _is_new(self, message: Message) -> bool:
        return message.line is None or message.line > self._after_line

    def session(self, message: Message, **details: Any) -> None:
        """Each reading names its sessions, at the first message that it holds of each."""
        if self._is_new(message) and message.session_id not in self._session_ids:
            self._session_ids.add(message.session_id)
            stem = re.sub(r"(?i)^transcripts?/|\.\w+$", "", self.file)
            origin = self.origin(message.line, message.pointer)
            self.context.add(TranscriptSession(**origin, session_id=message.session_id, stem=stem, **details))

    def block(self, message: Message, kind: str, text: str, **details: Any) -> None:
        self._position += 1
        message.block_count += 1
        if not self._is_new(message):
            return
        self.session(message)
        self.context.add(
            TranscriptBlock(
                **self.origin(message.line, message.pointer),
                session_id=message.session_id,
                block_key=f"{message.line_key}:{message.block_count}",
                message_key=message.key,
                position=self._position,
                role="tool" if kind == "tool_result" else message.role,
                kind=kind,
                is_subagent=message.is_subagent,
                agent_id=message.agent_id,
                text=text,
                **details,
            )
        )
        self.on_text(len(text) + len(details.get("identifiers") or ""))

    def content(self, message: Message, content: object, kind: str, launched_agent_id: str | None = None) -> None:
        """A message's text or parts. `kind` is what its plain text counts as."""
        for part in content if isinstance(content, list) else [content] if content else []:
            fields = as_object(part)
            part_type = as_name(fields.get("type")) or ""
            if part_type.endswith("tool_use"):
                self.call(message, fields.get("id"), fields.get("name"), fields.get("input", fields.get("arguments")))
                if "result" in fields:  # Inspect keeps a tool that the provider ran in one part.
                    self.result(message, fields.get("id"), fields["result"], bool(fields.get("error")))
            elif part_type.endswith("tool_result"):
                is_error = bool(fields.get("is_error"))
                self.result(message, fields.get("tool_use_id"), fields.get("content"), is_error, launched_agent_id)
            elif part_type in ("thinking", "reasoning"):
                thought = fields.get("summary") if fields.get("redacted") else fields.get(part_type)
                self.block(message, "thinking", as_text(thought))
            else:
                self.block(message, kind, text_of(part))

    def call(self, message: Message, call_id: object, name: object, arguments: object) -> None:
        call = _Call(as_name(name) or "", as_text(arguments))
        self._unanswered[message.session_id, as_name(call_id) or call.name].append(call)
        has_bad_arguments = not _is_object(arguments)
        self.block(message, "tool_call", call.arguments, has_bad_arguments=has_bad_arguments, **_tool_columns(call))

    def result(
        self, message: Message, call_id: object, content: object, is_error: bool, launched_agent_id: str | None = None
    ) -> None:
        """Ids need not be unique, so a result answers the nearest earlier call of its id that has no answer yet."""
        key = message.session_id, as_name(call_id) or ""
        call = self._unanswered[key].pop() if self._unanswered[key] else _Call("", "")
        if not self._unanswered[key]:
            del self._unanswered[key]
        if not self._is_new(message):
            self.block(message, "tool_result", "")
            return
        text = text_of(content)
        notice, reread = _SPILL_NOTICE.match(text), _SPILL_PATH.search(call.arguments)
        self.block(
            message,
            "tool_result",
            text,
            arguments=call.arguments[:_KEPT_ARGUMENTS],
            is_error=is_error,
            reads_as_error=not notice and reads_as_error(text),
            identifiers=None if is_error else returned_identifiers(text, call.name, call.arguments),
            spill_name=re.split(r"[/\\]", notice[1].strip().removesuffix("."))[-1] if notice else None,
            reread_spill_name=reread[1] if reread else None,
            launched_agent_id=launched_agent_id,
            **_tool_columns(call),
        )

    def tokens(
        self,
        message: Message,
        scope: str,
        tokens: Tokens,
        stream_key: str | None = None,
        is_error: bool = False,
        is_final: bool = True,
    ) -> None:
        if self._is_new(message):
            self.session(message)
            self.context.add(
                TokenReport(
                    **self.origin(message.line, message.pointer),
                    session_id=message.session_id,
                    scope=scope,
                    report_key=message.key,
                    stream_key=stream_key,
                    is_subagent=message.is_subagent,
                    is_error=is_error,
                    is_final=is_final,
                    **tokens._asdict(),
                )
            )


def _tool_columns(call: _Call) -> dict[str, Any]:
    command = call.arguments.replace("\\n", "\n")
    return {
        "tool_name": call.name or None,
        "tool_key": fold(call.name.rpartition("__")[2]) or None,
        "is_download": bool(_DOWNLOAD.search(command)) and not _OWN_FILES.search(command),
    }


def _is_object(arguments: object) -> bool:
    try:
        return isinstance(parse(as_text(arguments).encode()) if isinstance(arguments, str) else arguments, dict)
    except ValueError:
        return False
