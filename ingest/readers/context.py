"""What every reader works with: the folder's bytes, and the list of events read from them so far."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypedDict

from ingest.brand_names import DICTIONARY, generic_name
from ingest.hashing import sha256_of, short_id
from ingest.log.blocks import Block
from ingest.log.events.base import Event
from ingest.log.events.common import InputFile, Remark, ShortName
from ingest.log.events.history import Reading
from ingest.log.events.vocabularies import BrandName
from ingest.log.tables import columns_of
from ingest.parsing.json_records import parse_document, parse_lines
from ingest.parsing.names import shorter_keys
from ingest.parsing.pairs import Mention
from ingest.parsing.record import Record
from ingest.parsing.text import decode

if TYPE_CHECKING:
    import polars as pl

# Raise this whenever a reader would give other events for the same bytes. `refresh` then reads every stored
# content again, and the new readings count from there on.
READER_VERSION = 1


class Source(NamedTuple):
    """One file's bytes. They are read once, so the bytes that are hashed are the bytes that are parsed."""

    file: str
    data: bytes
    sha256: str

    @classmethod
    def of(cls, file: str, data: bytes) -> "Source":
        return cls(file, data, sha256_of(data))


@lru_cache(maxsize=65536)
def has_other_names(key: str) -> bool:
    """Whether `note_names` has anything to record for a name."""
    return bool(shorter_keys(key) or generic_name(key))


class Origin(TypedDict):
    event_id: str
    reading_id: str
    reader_version: int
    file: str
    sha256: str
    line: int | None
    pointer: str | None


class ReadingContext:
    def __init__(self, kind: str, content_id: str, sources: Mapping[str, Source]) -> None:
        """`sources` are keyed by role, which is a file's standard name."""
        self.sources = sources
        self.reading_id = short_id(content_id, READER_VERSION)
        self._hashes = {source.file: source.sha256 for source in sources.values()}
        self._id_count = 0
        self._noted: set[str] = set()
        self._looked_up: set[str] = set()
        self.events: list[Event] = [
            Reading(
                event_id=f"{self.reading_id}-0",
                reading_id=self.reading_id,
                content_id=content_id,
                kind=kind,
                reader_version=READER_VERSION,
            )
        ]
        self.add = self.events.append
        self.blocks: list[Block] = []
        for role, source in sorted(sources.items()):
            self.add(InputFile(**self.origin_at(source.file), role=role, byte_count=len(source.data)))

    def document(self, role: str, list_key: str | None = None) -> Record:
        source = self.sources[role]
        return parse_document(decode(source.data, source.file), source.file, list_key)

    def optional_document(self, role: str) -> Record:
        """An absent file reads as an empty object."""
        return self.document(role) if role in self.sources else Record()

    def lines(self, role: str) -> Iterator[Record]:
        source = self.sources[role]
        return parse_lines(decode(source.data, source.file), source.file)

    def origin(self, record: Record) -> Origin:
        """The envelope of a new event that was read from this record."""
        return self.origin_at(record.file, record.line, record.pointer)

    def origin_at(self, file: str, line: int | None = None, pointer: str | None = None) -> Origin:
        return {
            "event_id": self.next_event_id(),
            "reading_id": self.reading_id,
            "reader_version": READER_VERSION,
            "file": file,
            "sha256": self._hashes[file],
            "line": line,
            "pointer": pointer,
        }

    def next_event_id(self) -> str:
        self._id_count += 1
        return f"{self.reading_id}-{self._id_count}"

    def add_rows(self, table: str, file: str, rows: "pl.DataFrame") -> None:
        """Events by the million. `rows` holds `line` and the table's own columns."""
        import polars as pl

        numbers = pl.int_range(self._id_count + 1, self._id_count + 1 + len(rows))
        self._id_count += len(rows)
        shared = {name: pl.lit(value) for name, value in self.origin_at(file).items() if name != "line"}
        frame = rows.with_columns(**shared | {"event_id": pl.format(f"{self.reading_id}-{{}}", numbers)})
        self.blocks.append(Block(table, frame.select(pl.col(name).cast(it) for name, it in columns_of(table).items())))

    def remark(self, record: Record, topic: str, message: str) -> None:
        self.add(Remark(**self.origin(record), topic=topic, message=message))

    def note_names(self, record: Record, *mentions: Mention | None) -> None:
        """Record, once, each name's shorter forms and what the built-in dictionary says. SQL does the matching."""
        for mention in mentions:
            if mention is None or not has_other_names(mention.key) or mention.key in self._noted:
                continue
            self._noted.add(key := mention.key)
            self._note_brand_name(record, key)
            for short_key, is_desalted in shorter_keys(key):
                self.add(ShortName(**self.origin(record), name_key=key, short_key=short_key, is_desalted=is_desalted))
                self._note_brand_name(record, short_key)

    def _note_brand_name(self, record: Record, key: str) -> None:
        if key not in self._looked_up and (generic := generic_name(key)):
            self._looked_up.add(key)
            self.add(BrandName(**self.origin(record), term=key, generic_name=generic, dictionary=DICTIONARY))
