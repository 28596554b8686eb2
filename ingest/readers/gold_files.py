"""The entries of one gold file, whether it is JSON or a table."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ingest.errors import quoted
from ingest.parsing.columns import read_chosen_columns, read_columns
from ingest.parsing.pairs import Mention, mention_of
from ingest.parsing.record import Record, fold
from ingest.readers.context import ReadingContext

PAIR_FIELDS = (
    *("drug", "drug_id", "drug_synonyms", "disease", "disease_id", "disease_synonyms"),
    *("established_after", "expected_gate"),
)
ANCHOR_FIELDS = ("a", "b", "c", "a_synonyms", "c_synonyms", "discovered")


class GoldFile(NamedTuple):
    """`head` is where the file's default disease may stand."""

    head: Record
    entries: Iterator[Record]


def read_gold_file(context: ReadingContext, role: str, fields: Sequence[str], settings: Record) -> GoldFile:
    source = context.sources[role]
    if fold(source.file).endswith("json"):
        document = context.document(role, list_key="entries")
        if document.key_for("entries") is None:
            raise document.refuse(f"expected a list under the key `entries`; the keys are {quoted(list(document))}")
        head = document if document.key_for("disease", "disease_id") else settings
        return GoldFile(head, document.records("entries", bare_key=fields[0]))
    chosen = _chosen_columns(settings, (role, source.file), fields)
    table, positions = read_columns(source.data, source.file, fields, chosen, "set.json")
    rows = (table.record(line, ((field, cells[at]) for field, at in positions.items())) for line, cells in table.rows)
    return GoldFile(settings, rows)


def _chosen_columns(settings: Record, file_names: Sequence[str], fields: Sequence[str]) -> dict[str, str]:
    """`columns` in set.json speaks for one file under that file's name, and otherwise for every table of pairs."""
    columns = settings.child("columns")
    if columns is None:
        if settings.find("columns"):
            raise settings.refuse('`columns` should be an object, such as {"drug": "compound"}')
        return {}
    if any(isinstance(value, Record) for value in columns.values()):
        return read_chosen_columns(columns.child(*file_names), fields)
    return read_chosen_columns(columns, fields) if fields == PAIR_FIELDS else {}


def read_synonyms(record: Record, field: str) -> list[Mention]:
    child = record.child(field)
    texts = record.texts(f"{field}_synonyms") + (child.texts("synonyms") if child else [])
    return [synonym for text in texts for part in re.split("[|;]", text) if (synonym := mention_of(record, part))]
