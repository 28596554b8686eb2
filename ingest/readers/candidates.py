"""The candidates of a run: the hypotheses that it surfaced and the lines of its kill log."""

import json
import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from ingest.hashing import short_id
from ingest.log.events.runs import ChainLink, Hypothesis, Kill, KillLink
from ingest.parsing.keywords import gate_name
from ingest.parsing.pairs import Mention, read_pair
from ingest.parsing.record import Record, is_placeholder
from ingest.parsing.text import storable
from ingest.readers.context import Origin, ReadingContext

_CITATION_FIELDS = ("fragment_id", "fragment_ids", "fragment", "fragments")


class Pair(NamedTuple):
    record: Record
    drug: Mention
    disease: Mention


class CandidateFields(Origin):
    drug: str
    drug_key: str
    drug_id: str | None
    drug_label: str
    disease: str
    disease_key: str
    disease_id: str | None
    disease_label: str


def read_pairs(records: Iterable[Record], run_disease: Mention | None) -> list[Pair]:
    """Each record's pair. A missing disease is the run's, or else the only one that its candidates name."""
    written = [(record, *read_pair(record)) for record in records]
    named = sorted({disease for _, _, disease in written if disease}, key=lambda it: (it.key, it.id or "", it.name))
    is_one_disease = len({it.key for it in named}) == 1 or (len({it.id for it in named}) == 1 and named[0].id)
    default = run_disease or (named[0] if is_one_disease else None)
    pairs = []
    for record, drug, disease in written:
        if (disease := disease or default) is None:
            raise record.refuse(
                "the candidate names no disease and the run has no single one: write 'drug -> disease',"
                " or set `disease` in cell.json"
            )
        pairs.append(Pair(record, drug, disease))
    return pairs


def add_hypothesis(context: ReadingContext, pair: Pair, fragment_ids: Collection[str]) -> None:
    record, fields = pair.record, _candidate_fields(context, pair)
    steps = [(step, _cited(step, fragment_ids)) for step in record.records("bridge_chain", bare_key="fragment_id")]
    novelty, falsification = record.child("novelty_evidence"), record.child("falsification_record")
    context.add(
        Hypothesis(
            **fields,
            hypothesis_id=record.prose("id"),
            statement=record.prose("statement"),
            experimental_test=record.prose("experimental_test"),
            elo=record.number("elo"),
            chain_key=short_id([cited for _, cited in steps]),
            reports_direct_claim=novelty.stated_flag("direct_claim_found") if novelty else None,
            reports_survival=falsification.stated_flag("survived") if falsification else None,
        )
    )
    for number, (step, cited) in enumerate(steps, 1):
        for fragment_id in cited or [""]:
            context.add(
                ChainLink(
                    **context.origin(step),
                    hypothesis_event_id=fields["event_id"],
                    step_number=number,
                    claim=step.prose("claim"),
                    fragment_id=fragment_id or None,
                )
            )


def add_kill(context: ReadingContext, pair: Pair, fragment_ids: Collection[str]) -> None:
    record, fields = pair.record, _candidate_fields(context, pair)
    gate = record.text("gate")
    if gate is None or is_placeholder(gate):
        raise record.refuse("the kill has no `gate`; expected one such as 'G3'")
    evidence = record.find("evidence")
    if evidence is not None:
        evidence = storable(evidence if isinstance(evidence, str) else json.dumps(evidence, ensure_ascii=False))
    context.add(Kill(**fields, gate=gate_name(gate), reason=record.prose("reason"), evidence=evidence))
    for fragment_id in _cited_by_kill(record, fragment_ids):
        context.add(KillLink(**context.origin(record), kill_event_id=fields["event_id"], fragment_id=fragment_id))


def _candidate_fields(context: ReadingContext, pair: Pair) -> CandidateFields:
    record, drug, disease = pair
    context.note_names(record, drug, disease)
    return {
        **context.origin(record),
        "drug": drug.name,
        "drug_key": drug.key,
        "drug_id": drug.id,
        "drug_label": drug.name.lower(),
        "disease": disease.name,
        "disease_key": disease.key,
        "disease_id": disease.id,
        "disease_label": disease.name.lower(),
    }


def _cited(record: Record, fragment_ids: Collection[str]) -> list[str]:
    """The fragments that a record cites: one id, a list, or several in one text such as "f1, f2"."""
    cited = set()
    for text in record.texts(*_CITATION_FIELDS):
        cited.update([text] if text in fragment_ids else [part.strip() for part in re.split("[,;]", text)])
    return sorted(it for it in cited if it in fragment_ids or not is_placeholder(it))


def _cited_by_kill(record: Record, fragment_ids: Collection[str]) -> list[str]:
    """No metric reads a kill's evidence, so it may have any shape."""
    evidence = record.find("evidence")
    cited = set()
    for item in (record, *(evidence if isinstance(evidence, list) else [evidence])):
        if isinstance(item, Record):
            value = item.find(*_CITATION_FIELDS)
            if all(type(it) in (str, int) for it in (value if isinstance(value, list) else [value])):
                cited.update(_cited(item, fragment_ids))
        elif isinstance(item, str):
            cited.update(word for word in re.findall(r"[\w:-]+", item) if word in fragment_ids)
    return sorted(cited)
