"""A gold set's `vocabulary/`: SSSOM, the DrugBank open vocabulary, cross-references, and tables of two columns."""

import re
from collections.abc import Collection, Sequence
from itertools import chain

from ingest.errors import InputError
from ingest.log.events.vocabularies import VocabularyTerm
from ingest.parsing.names import id_key, name_key
from ingest.parsing.record import Record, fold, is_placeholder
from ingest.parsing.tables import NoHeaderError, Table, read_table
from ingest.readers.concepts import LABEL, SYNONYM, Concepts
from ingest.readers.context import ReadingContext, Source

VOCABULARY_FOLDER = "vocabulary"

_SSSOM, _DRUGBANK = {"subjectid", "predicateid", "objectid"}, {"drugbankid", "commonname"}
_CROSS_REFERENCES = {"resource", "resourceid"}
_EQUIVALENCE = re.compile(r"(?i)(?:exact_?match|equivalent_?class|same_?as)$")
_ALIAS_HEADING = re.compile(
    r"(?:drug|disease)?(?:synonym|alias|brand|trade|variant|abbreviation|xref|other)(?:name)?e?s?"
)
_PLAIN_HEADING = re.compile(r"(?:drug|disease|compound|generic|preferred|canonical|common)?(?:name|label|term|id)?")
# Any other further column could say that the two are not the same thing, so it is not passed over.
_REMARK_HEADING = re.compile(r"(?:note|comment|remark|source|reference|curator|added(?:by|on)?|date)s?")
_LOOKS_LIKE_ID = re.compile(r"(?i)[a-z][\w.]*[:_][a-z]{0,2}\d[\w.-]*|(?:chembl|db|c)\d{2,}|https?://\S+")


def add_vocabulary(context: ReadingContext, gold_names: Collection[str]) -> None:
    concepts = Concepts()
    for role, source in sorted(context.sources.items()):
        if role.startswith(f"{VOCABULARY_FOLDER}/"):
            _read_file(concepts, source, gold_names)
    for term, concept, record in concepts.terms():
        context.add(VocabularyTerm(**context.origin(record), term=term, concept=concept))


def _is_known_layout(cells: Sequence[str]) -> bool:
    names = set(map(fold, cells))
    return any(names >= layout for layout in (_SSSOM, _DRUGBANK, _CROSS_REFERENCES))


def _read_file(concepts: Concepts, source: Source, gold_names: Collection[str]) -> None:
    try:
        table = read_table(source.data, source.file, _is_known_layout)
    except NoHeaderError:
        _read_two_columns(concepts, source, gold_names)
        return
    header = [fold(name) for name in table.header]
    read = _sssom_row if set(header) >= _SSSOM else _drugbank_row if set(header) >= _DRUGBANK else _reference_row
    for line, cells in table.rows:
        read(concepts, dict(zip(header, cells, strict=True)), table.record(line))


def _add_names(concepts: Concepts, entry: str, text: str, rank: int, record: Record) -> None:
    for key in map(name_key, text.split("|")):
        if not is_placeholder(key):
            concepts.add_name(entry, key, rank, record)


def _add_ids(concepts: Concepts, entry: str, text: str, record: Record) -> None:
    for identifier in filter(None, map(id_key, text.split("|"))):
        concepts.add_id(entry, identifier, record)


def _entry(concepts: Concepts, text: str, record: Record) -> str:
    if (entry := id_key(text)) is None:
        raise record.refuse("the row has no id of its own")
    concepts.add_id(entry, entry, record)
    return entry


def _sssom_row(concepts: Concepts, row: dict[str, str], record: Record) -> None:
    entry = _entry(concepts, row["subjectid"], record)
    _add_names(concepts, entry, row.get("subjectlabel", ""), LABEL, record)
    # A broader, narrower or negated match is not the same thing.
    if _EQUIVALENCE.search(row["predicateid"]) and not row.get("predicatemodifier"):
        _add_ids(concepts, entry, row["objectid"], record)
        _add_names(concepts, entry, row.get("objectlabel", ""), SYNONYM, record)


def _drugbank_row(concepts: Concepts, row: dict[str, str], record: Record) -> None:
    entry = _entry(concepts, row["drugbankid"], record)
    _add_names(concepts, entry, row["commonname"], LABEL, record)
    _add_names(concepts, entry, row.get("synonyms", ""), SYNONYM, record)
    _add_ids(concepts, entry, row.get("accessionnumbers", ""), record)
    for scheme in ("cas", "unii"):
        if row.get(scheme):
            _add_ids(concepts, entry, f"{scheme}:{row[scheme]}", record)


def _reference_row(concepts: Concepts, row: dict[str, str], record: Record) -> None:
    """An id, perhaps its name, then `resource` and `resource_id`, as the Disease Ontology's tables are laid out."""
    own_id, *label = [cell for name, cell in row.items() if name not in _CROSS_REFERENCES] or [""]
    entry = _entry(concepts, own_id, record)
    _add_names(concepts, entry, "".join(label[:1]), LABEL, record)
    prefix = "" if ":" in row["resourceid"] else f"{row['resource']}:"
    if row["resourceid"]:
        _add_ids(concepts, entry, prefix + row["resourceid"], record)


def _is_two_headings(cells: Sequence[str]) -> bool:
    known = [
        _ALIAS_HEADING.fullmatch(fold(cell)) or _PLAIN_HEADING.fullmatch(fold(cell)) or re.search(r"(?i)[_ ]id$", cell)
        for cell in cells
        if cell and not _REMARK_HEADING.fullmatch(fold(cell))
    ]
    return len(known) == 2 and all(known)


def _read_two_columns(concepts: Concepts, source: Source, gold_names: Collection[str]) -> None:
    try:
        table, first_rows = read_table(source.data, source.file, _is_two_headings), []
    except NoHeaderError:
        expected = "two columns, or those of SSSOM or the DrugBank vocabulary"
        table = read_table(source.data, source.file, lambda cells: sum(map(bool, cells)) == 2, expected)
        first_rows = [(table.header_line, table.header)]
    at = [
        index
        for index, name in enumerate(table.header)
        if name and (first_rows or not _REMARK_HEADING.fullmatch(fold(name)))
    ]
    headings = [fold(table.header[index]) for index in at]
    written = [(line, cells[at[0]], cells[at[1]]) for line, cells in chain(first_rows, table.rows)]
    rows = [row for row in written if all(row)]
    # Without headings, a title with a comma in it can pass for the first row of a table that is split otherwise.
    if first_rows and (odd := next((row for row in written if not all(row)), None)):
        raise InputError("expected two cells; head the table with `name` and `synonym`", source.file, odd[0])
    if _is_preferred_last(table, headings, rows, gold_names):
        rows = [(line, right, left) for line, left, right in rows]
    for line, preferred, aliases in rows:
        record = table.record(line)
        is_id = bool(_LOOKS_LIKE_ID.fullmatch(preferred))
        entry = _entry(concepts, preferred, record) if is_id else name_key(preferred)
        if not is_id:
            _add_names(concepts, entry, preferred, LABEL, record)
        for alias in map(str.strip, aliases.split("|")):
            if _LOOKS_LIKE_ID.fullmatch(alias):
                _add_ids(concepts, entry, alias, record)
            else:
                _add_names(concepts, entry, alias, LABEL if is_id else SYNONYM, record)


def _is_preferred_last(
    table: Table, headings: Sequence[str], rows: Sequence[tuple[int, str, str]], gold_names: Collection[str]
) -> bool:
    """Read backwards, one abbreviation of two diseases would make them one disease. So this is never a guess."""
    columns = [[left for _, left, _ in rows], [right for _, _, right in rows]]
    clues = (
        [not _ALIAS_HEADING.fullmatch(name) for name in headings],
        [all(map(_LOOKS_LIKE_ID.fullmatch, column)) for column in columns],
        [len({key for key in map(name_key, column) if key in gold_names}) for column in columns],
    )
    for first, last in clues:
        if first != last:
            return last > first
    if any(clues[1]) or all(len(set(map(name_key, column))) == len(rows) for column in columns):
        return False
    cause = "it is not clear which column holds the synonyms; head the columns `name` and `synonym`"
    raise InputError(cause, table.file, table.header_line)
