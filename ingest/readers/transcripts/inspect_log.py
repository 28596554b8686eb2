"""An Inspect AI log: each sample is a transcript, and its scores are grades."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from ingest.errors import InputError
from ingest.parsing.keywords import config_name
from ingest.parsing.pairs import read_mention
from ingest.parsing.record import Record
from ingest.readers.cell import read_cutoff
from ingest.readers.judge_log import JUDGE_MARK, read_judged_sample
from ingest.readers.transcripts.inspect_archive import Log, Sample
from ingest.readers.transcripts.inspect_scores import read_scores
from ingest.readers.transcripts.json_values import as_list, as_name, as_object, as_text
from ingest.readers.transcripts.openai_chat import TEXT_KINDS
from ingest.readers.transcripts.transcriber import Message, Tokens, Transcriber, text_of

_USAGE_FIELDS = ("input_tokens", "input_tokens_cache_read", "input_tokens_cache_write", "output_tokens")
_JUDGE_ROLE = re.compile(r"grader|judge|scorer")
_ATTACHMENT = "attachment://"


def read_log(out: Transcriber, log: Log) -> None:
    spec = as_object(log.header.get("eval"))
    log_id = as_name(spec.get("eval_id") or spec.get("task_id") or spec.get("run_id"))
    if log_id is None:
        raise InputError("not an Inspect log: its header has no `eval.eval_id`", out.file)
    for sample in log.samples:
        if JUDGE_MARK in as_object(spec.get("metadata")):
            # The judge's own samples are grades of other things, and no transcripts.
            read_judged_sample(out.context, partial(out.origin, sample.line, sample.pointer), log.header, sample.fields)
            continue
        label = f"{as_name(sample.fields.get('id'))}/{as_name(sample.fields.get('epoch')) or 1}"
        session_id = f"{log_id}/{label}"
        whole = Message(session_id, session_id, session_id, "system", sample.line, sample.pointer)
        error = sample.fields.get("error")
        out.session(
            whole,
            label=label,
            log_id=log_id,
            sample_id=as_name(sample.fields.get("id")),
            log_status=as_name(log.header.get("status")),
            error=as_text(as_object(error).get("message") or error) or None,
            **_cell(out, log.header, sample),
        )
        _read_messages(out, whole, sample.fields)
        _read_usage(out, whole, sample.fields)
        read_scores(out, spec, sample, session_id)


def _cell(out: Transcriber, header: dict[str, Any], sample: Sample) -> dict[str, Any]:
    """A sample's metadata outranks the log's, which outranks the task's arguments."""
    spec = as_object(header.get("eval"))
    cell: dict[str, Any] = {"study": "default", "config": "full"}
    for layer in (spec.get("task_args"), spec.get("metadata"), header.get("metadata"), sample.fields.get("metadata")):
        # Metadata is free-form, so a field of another shape is someone else's.
        record = Record({key: it for key, it in as_object(layer).items() if isinstance(it, str | int | float)})
        record.file, record.line, record.pointer, record.is_wrapper = out.file, sample.line or 1, sample.pointer, False
        try:
            cutoff = read_cutoff(record)
        except InputError as error:
            raise InputError(f"in the metadata of {sample.pointer}, {error.cause}", out.file, sample.line) from None
        config, disease = record.prose("config", "arm"), read_mention(record, "disease", "disease_anchor")
        stated = {
            "study": record.prose("study"),
            "config": config and config_name(config),
            "version": record.prose("version"),
            "disease": disease and disease.name,
            "disease_key": disease and disease.key,
            "cutoff": cutoff,
            "is_synthetic": record.stated_flag("synthetic"),
        }
        cell |= {name: value for name, value in stated.items() if value is not None}
    return cell | {"model": as_name(spec.get("model"))}


def _resolved(value: Any, attachments: dict[str, Any]) -> Any:
    if isinstance(value, str) and value.startswith(_ATTACHMENT):
        return attachments.get(value.removeprefix(_ATTACHMENT), value)
    if isinstance(value, dict):
        return {key: _resolved(it, attachments) for key, it in value.items()}
    return [_resolved(it, attachments) for it in value] if isinstance(value, list) else value


def _read_messages(out: Transcriber, whole: Message, sample: dict[str, Any]) -> None:
    attachments = as_object(sample.get("attachments"))
    call_ids: set[str | None] = set()
    for index, stored in enumerate(as_list(sample.get("messages"))):
        fields, key = as_object(_resolved(stored, attachments)), f"{whole.session_id}:{index}"
        role = as_name(fields.get("role")) or "system"
        message = replace(whole, key=key, line_key=key, role=role, pointer=f"{whole.pointer}/messages/{index}")
        if role == "tool":
            error = as_object(fields.get("error"))
            content = text_of(fields.get("content")) or error.get("message")
            out.result(message, fields.get("tool_call_id"), content, bool(fields.get("error")))
            continue
        out.content(message, fields.get("content") or [""], TEXT_KINDS.get(role, "notice"))
        for call in map(as_object, as_list(fields.get("tool_calls"))):
            call_ids.add(as_name(call.get("id")))
            out.call(message, call.get("id"), call.get("function"), call.get("arguments"))
    # What a subagent looked up, or what compaction dropped from the messages, is only among the events.
    for index, event, is_scoring in _events(sample):
        if event.get("event") == "tool" and not is_scoring and as_name(event.get("id")) not in call_ids:
            key, pointer = f"{whole.session_id}:event-{index}", f"{whole.pointer}/events/{index}"
            message = replace(whole, key=key, line_key=key, role="tool", pointer=pointer, is_subagent=True)
            out.call(message, event.get("id"), event.get("function"), _resolved(event.get("arguments"), attachments))
            out.result(message, event.get("id"), _resolved(event.get("result"), attachments), bool(event.get("error")))


def _events(sample: dict[str, Any]) -> list[tuple[int, dict[str, Any], bool]]:
    """Each event, and whether scoring had begun by then."""
    events, is_scoring = [], False
    for index, event in enumerate(map(as_object, as_list(sample.get("events")))):
        is_scoring |= event.get("event") in ("span_begin", "step") and event.get("type") in ("scorers", "scorer")
        events.append((index, event, is_scoring))
    return events


def _read_usage(out: Transcriber, whole: Message, sample: dict[str, Any]) -> None:
    """`model_usage` includes the judge, who may be the same model as the agent."""
    total = Tokens.total([Tokens.of(it, *_USAGE_FIELDS) for it in as_object(sample.get("model_usage")).values()])
    scoring = [
        as_object(event.get("output")).get("usage")
        for _, event, is_scoring in _events(sample)
        if is_scoring and event.get("event") == "model" and event.get("cache") != "read"
    ]
    by_role = [usage for role, usage in as_object(sample.get("role_usage")).items() if _JUDGE_ROLE.search(role)]
    shares = [Tokens.total([Tokens.of(it, *_USAGE_FIELDS) for it in usages]) for usages in (by_role, scoring)]
    judge = max(shares, key=lambda share: share.input_tokens or 0)
    agent = Tokens(*(spent and max(spent - (share or 0), 0) for spent, share in zip(total, judge, strict=True)))
    placed = replace(whole, pointer=f"{whole.pointer}/model_usage")
    out.tokens(placed, "sample", agent)
    if judge.input_tokens is not None:
        out.tokens(placed, "judge", judge)
