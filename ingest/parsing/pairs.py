"""Drugs, diseases and drug -> disease pairs, written as text or as objects."""

import re
from functools import lru_cache
from typing import NamedTuple

from ingest.errors import quoted
from ingest.limits import MAX_NAME_CHARACTERS
from ingest.parsing.names import id_key, name_key, split_id, tidy
from ingest.parsing.record import Record, is_placeholder, kind_of

_ID_FIELDS = ("ontology_id", "id", "curie", "identifier")
_ARROW = re.compile(
    r"((?:[-=~‐-―−]+(?:>|&gt;)+|[→↝↠↣↦⇀⇉⇒⇛⇝⇢⇨⇾⟶⟹⟼⟿⭢⮕➔➙-➿►▶⤳⤍⤏￫]\ufe0f?|\$?\\(?:to|rightarrow)\b\$?|(?<=\s)[>»›]+(?=\s))"
    r"|(?:<[-=‐-―−]+|[←⇐⟵⟸⬅]\ufe0f?))"
)
_BACKWARDS = tuple("<←⇐⟵⟸⬅")


class Mention(NamedTuple):
    """A drug, disease or other entity, as one input names it."""

    name: str
    key: str
    id: str | None


def mention_of(record: Record, name: str | None, identifier: str | None = None) -> Mention | None:
    if len(name or "") + len(identifier or "") > MAX_NAME_CHARACTERS:
        raise record.refuse(f"a name is longer than {MAX_NAME_CHARACTERS:,} characters")
    return _mention(name, identifier)


@lru_cache(maxsize=65536)
def _mention(name: str | None, identifier: str | None) -> Mention | None:
    given_id = id_key(identifier) if identifier else None
    text = tidy(name or "")
    if is_placeholder(text):
        return Mention(tidy(identifier or ""), name_key(given_id), given_id) if given_id else None
    text, id_in_name = split_id(text)
    return Mention(tidy(text), name_key(text), given_id or id_in_name)


def read_mention(record: Record, *names: str) -> Mention | None:
    """A field that holds a name, with its id in `<field>_id`, or an object with `name` and `ontology_id`."""
    if record.lacks(names):
        return None
    if child := record.child(*names):
        mention = mention_of(child, child.text("name", "label"), child.text(*_ID_FIELDS))
        if mention is None and not {"name", "label", *_ID_FIELDS}.issuperset(child):
            raise child.refuse(f"`{names[0]}` needs a `name`; it has {quoted(list(child))}")
        return mention
    if record.find(*names) == {}:
        return None
    text = record.text(*names, *(f"{name}_name" for name in names))
    return mention_of(record, text, record.text(*(f"{name}_id" for name in names)))


def read_pair(record: Record) -> tuple[Mention, Mention | None]:
    """The drug and, if it is given, the disease of a hypothesis or a kill."""
    source = record.child("candidate") or record
    drug, disease = read_mention(source, "subject", "drug"), read_mention(source, "object", "disease")
    if drug is None and source is record:
        drug, written_disease = _read_candidate(record)
        disease = written_disease or disease
    if drug is None:
        raise record.refuse("no drug is named: expected a `subject`, or a `candidate` such as 'drug -> disease'")
    return drug, disease


def _read_candidate(record: Record) -> tuple[Mention | None, Mention | None]:
    candidate = record.find("candidate")
    if isinstance(candidate, list):
        if len(candidate) != 2:
            raise record.refuse(f"`candidate` should be one drug and one disease, found {kind_of(candidate)}")
        sides = Record.around("drug", candidate[0], record.file, record.line, record.pointer)
        sides["disease"] = candidate[1]
        return read_mention(sides, "drug"), read_mention(sides, "disease")
    text = record.text("candidate") or ""
    if len(text) > 2 * MAX_NAME_CHARACTERS:
        raise record.refuse(f"a name is longer than {MAX_NAME_CHARACTERS:,} characters")
    match _ARROW.split(text):
        case [drug]:
            return mention_of(record, drug), None
        case [left, arrow, right]:
            drug, disease = (right, left) if arrow.startswith(_BACKWARDS) else (left, right)
            return mention_of(record, drug), mention_of(record, disease)
    raise record.refuse(f"`candidate` {quoted(text)} has more than one arrow; write 'drug -> disease'")
