"""OpenAI-style chats: a list of messages, an object that holds one, or a line for each conversation or message."""

from collections.abc import Sequence
from typing import Any

from ingest.readers.transcripts.json_values import Item, as_list, as_name, as_object, as_text
from ingest.readers.transcripts.transcriber import Message, Tokens, Transcriber

_ROLES = ("system", "developer", "user", "assistant", "tool", "function")
_RESPONSE_ITEMS = ("function_call", "function_call_output")
TEXT_KINDS = {"assistant": "text", "user": "prompt"}

_Placed = tuple[dict[str, Any], int, str]


def is_chat_message(value: object) -> bool:
    return as_object(value).get("role") in _ROLES or as_object(value).get("type") in _RESPONSE_ITEMS


def is_chat(value: object) -> bool:
    return is_chat_message(value) or bool(_messages(Item(value, 1)))


def _messages(item: Item) -> list[_Placed]:
    """Also those of a saved request and its response."""
    record = as_object(item.value)
    listing, pointer = (item.value, "") if isinstance(item.value, list) else (record.get("messages"), "/messages")
    lines: Sequence[int] = item.message_lines or ()
    if "request" in record and listing is None:
        listing, pointer, lines = as_object(record["request"]).get("messages"), "/request/messages", ()
    placed = [
        (message, lines[index] if index < len(lines) else item.line, f"{pointer}/{index}")
        for index, message in enumerate(as_list(listing))
    ]
    response, pointer = (as_object(record["response"]), "/response") if "response" in record else (record, "")
    for choice in as_list(response.get("choices"))[:1]:
        placed.append((as_object(choice).get("message"), item.line, f"{pointer}/choices/0/message"))
    return [it for it in placed if is_chat_message(it[0])]


def _gist(message: dict[str, Any]) -> tuple[object, ...]:
    """What stays the same when a reply is sent back as part of the next request."""
    calls = [as_object(call).get("function") for call in as_list(message.get("tool_calls"))]
    return message.get("role"), message.get("content") or None, calls, message.get("arguments"), message.get("output")


def _tokens(usage: object) -> Tokens:
    fields = as_object(usage)
    details = as_object(fields.get("prompt_tokens_details") or fields.get("input_tokens_details"))
    names = ("prompt_tokens", "completion_tokens") if "prompt_tokens" in fields else ("input_tokens", "output_tokens")
    if "cache_read_input_tokens" in fields and "prompt_tokens" not in fields:
        return Tokens.of(fields, names[0], "cache_read_input_tokens", "cache_creation_input_tokens", names[1])
    tokens = Tokens.of(fields | details, names[0], "cached_tokens", "cache_write_tokens", names[1])
    cached = (tokens.cache_read_tokens or 0) + (tokens.cache_write_tokens or 0)
    return tokens._replace(input_tokens=tokens.input_tokens and max(tokens.input_tokens - cached, 0))


class ChatReader:
    def __init__(self, out: Transcriber) -> None:
        self._out = out
        self._number = 0
        self._so_far: list[tuple[object, ...]] = []
        self._is_numbered = False

    def read(self, item: Item) -> None:
        if is_chat_message(item.value):
            self._number = self._number or 1
            self._read_message(item.value, item.line, None, item.value.get("usage"))
        elif messages := _messages(item):
            self._read_conversation(item, messages)
        else:
            self._out.other_record_count += 1

    def _read_conversation(self, item: Item, messages: list[_Placed]) -> None:
        # A log of requests repeats the conversation so far in each, and a bare response follows its request.
        known = len(self._so_far)
        if not (0 < known < len(messages) and [_gist(it[0]) for it in messages[:known]] == self._so_far):
            known = 0
            if not (self._so_far and messages[0][2].endswith("/choices/0/message")):
                self._number, self._so_far = self._number + 1, []
        self._is_numbered = self._number > 1 or self._out.file.lower().endswith((".jsonl", ".ndjson"))
        record = as_object(item.value)
        usage = record.get("usage") or as_object(record.get("response")).get("usage")
        for message, line, pointer in messages[known:]:
            is_response = pointer.endswith("/choices/0/message")
            self._read_message(message, line, pointer, usage if is_response else message.get("usage"))
        if usage and not messages[-1][2].endswith("/choices/0/message"):
            self._out.tokens(self._message("system", item.line, "/usage"), "sample", _tokens(usage))

    def _message(self, role: str, line: int, pointer: str | None) -> Message:
        session_id = f"{self._out.file}#{self._number}"
        key = f"{session_id}:{len(self._so_far)}"
        message = Message(session_id, key, key, role, line, pointer)
        self._out.session(message, label=str(self._number) if self._is_numbered else None)
        return message

    def _read_message(self, fields: dict[str, Any], line: int, pointer: str | None, usage: object) -> None:
        self._so_far.append(_gist(fields))
        role = as_name(fields.get("role")) or ("assistant" if fields["type"] == "function_call" else "tool")
        message, out = self._message({"developer": "system"}.get(role, role), line, pointer), self._out
        if role in ("tool", "function"):
            call_id = fields.get("tool_call_id") or fields.get("call_id") or fields.get("name")
            is_error = bool(fields.get("is_error") or fields.get("error")) or fields.get("status") == "error"
            out.result(message, call_id, fields.get("content", fields.get("output")), is_error)
            return
        if thought := fields.get("reasoning_content") or fields.get("reasoning"):
            out.block(message, "thinking", as_text(thought))
        out.content(message, fields.get("content") or fields.get("refusal"), TEXT_KINDS.get(role, "notice"))
        legacy = fields if fields.get("type") == "function_call" else fields.get("function_call")
        for call in map(as_object, [*as_list(fields.get("tool_calls")), *([legacy] if legacy else [])]):
            function = as_object(call.get("function")) or call
            name = function.get("name") or call.get("function")
            out.call(message, call.get("call_id") or call.get("id"), name, function.get("arguments", call.get("args")))
        if not message.block_count:
            out.block(message, TEXT_KINDS.get(role, "notice"), "")
        if role == "assistant" and usage:
            out.tokens(message, "reply", _tokens(usage))
