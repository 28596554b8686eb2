"""`provenance.json` and `run.bco.json`: what a run says about its sources, gates and outputs."""

import json
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from ingest.hashing import sha256_of
from ingest.log.events.runs import GateOrder, HashClaim, SourceSnapshot
from ingest.parsing.dates import read_period
from ingest.parsing.keywords import GATES, gate_name
from ingest.parsing.record import Record
from ingest.parsing.text import storable
from ingest.readers.context import ReadingContext
from ingest.readers.ranking import RANKING_FILE

SCORED_FILES = ("hypotheses.json", "fragments.jsonl", "kill-log.jsonl", RANKING_FILE)


def read_provenance(context: ReadingContext, record: Record) -> None:
    for corpus, source in _named_items(record, "sources", ("corpus", "name"), "snapshot_date"):
        snapshot = read_period(source, "snapshot_date", "date")
        context.add(
            SourceSnapshot(
                **context.origin(source),
                corpus=corpus,
                snapshot_date=snapshot.first if snapshot else None,
                snapshot_last_date=snapshot.last if snapshot else None,
            )
        )
    actual = {name: source.sha256 for role, source in context.sources.items() for name in (role, source.file)}
    for path, output in _named_items(record, "outputs", ("file", "filename", "path", "name"), "sha256"):
        name, stated = PurePosixPath((path or "").replace("\\", "/")).name, output.prose("sha256")
        if stated and (name in SCORED_FILES or name in actual):
            stated = stated.strip().lower().removeprefix("sha256:")
            context.add(
                HashClaim(**context.origin(output), subject=name, stated_hash=stated, actual_hash=actual.get(name))
            )
    parameters = record.child("parameters")
    if parameters and (order := parameters.prose("gate_order")) is not None:
        words = re.findall(r"(?i)gate\W*\d|[^\W_]+", order)
        gates = sorted({gate_name(word) for word in words} & GATES.keys())
        context.add(GateOrder(**context.origin(parameters), gates=";".join(gates)))


def read_biocompute_object(context: ReadingContext, record: Record) -> None:
    if (etag := record.prose("etag")) is not None:
        actual = sha256_of(json.dumps({**record, "etag": ""}, indent=2, sort_keys=True).encode())
        stated = etag.strip().lower()
        context.add(HashClaim(**context.origin(record), subject="etag", stated_hash=stated, actual_hash=actual))


def _named_items(
    record: Record, field: str, name_fields: tuple[str, ...], value_field: str
) -> Iterator[tuple[str | None, Record]]:
    """The items of a field that is a list of objects, or an object from names to objects or bare values."""
    mapping = record.child(field)
    if mapping is None:
        for item in record.records(field, bare_key=name_fields[0]):
            yield item.prose(*name_fields), item
        return
    for name, value in mapping.items():
        bare = Record.around(value_field, value, mapping.file, mapping.line, mapping.pointer)
        yield storable(name), (mapping.child(name) or bare) if isinstance(value, Record) and value else bare
