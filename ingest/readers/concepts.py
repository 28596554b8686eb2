"""Joining the rows of a vocabulary into concepts, without joining what it lists apart."""

from collections import defaultdict
from collections.abc import Iterator

from ingest.parsing.record import Record

# A name means what its best-ranked listing says.
LABEL, SYNONYM = 0, 1


def _scheme(identifier: str) -> str:
    return identifier.partition(":")[0] if ":" in identifier else ""


class Concepts:
    """An entry is an id or a preferred name with a row of its own. Cross-references join entries, over any hops."""

    def __init__(self) -> None:
        self._entries: dict[str, Record] = {}
        self._references: dict[str, dict[str, Record]] = defaultdict(dict)
        self._names: dict[str, dict[tuple[int, str], Record]] = defaultdict(dict)
        self._parents: dict[str, str] = {}
        self._schemes: dict[str, set[str]] = {}

    def add_id(self, entry: str, identifier: str, record: Record) -> None:
        self._entries.setdefault(entry, record)
        self._references[identifier].setdefault(entry, record)

    def add_name(self, entry: str, key: str, rank: int, record: Record) -> None:
        self._entries.setdefault(entry, record)
        self._names[key].setdefault((rank, entry), record)

    def terms(self) -> Iterator[tuple[str, str, Record]]:
        """Each term with each concept that it may mean, and a row that says so."""
        self._join_all()
        for identifier, listings in self._references.items():
            yield from self._meanings(identifier, self._own(identifier) or listings)
        for key, named in self._names.items():
            best = min(rank for rank, _ in named)
            yield from self._meanings(key, {entry: record for (rank, entry), record in named.items() if rank == best})

    def _own(self, identifier: str) -> dict[str, Record]:
        return {identifier: self._entries[identifier]} if identifier in self._entries else {}

    def _meanings(self, term: str, listings: dict[str, Record]) -> Iterator[tuple[str, str, Record]]:
        concepts = {self._root(entry): record for entry, record in sorted(listings.items(), reverse=True)}
        return ((term, concept, record) for concept, record in concepts.items())

    def _join_all(self) -> None:
        """Sorted, and from the surest links to the least sure, so that the order of rows changes nothing."""
        by_id = [
            (term not in self._entries, term, {*named, *self._own(term)}) for term, named in self._references.items()
        ]
        by_label = [
            (True, key, {entry for rank, entry in named if rank == LABEL}) for key, named in self._names.items()
        ]
        for _, _, entries in [*sorted(by_id), *sorted(by_label)]:
            if len(entries) > 1:
                self._join({self._root(entry) for entry in entries})

    def _join(self, roots: set[str]) -> None:
        """Two entries of one scheme are different things, so a term that would join them joins nothing."""
        schemes = [scheme for root in roots for scheme in self._schemes.get(root, {_scheme(root)})]
        if len(roots) > 1 and len(schemes) == len(set(schemes)):
            self._parents.update(dict.fromkeys(roots - {min(roots)}, min(roots)))
            self._schemes[min(roots)] = set(schemes)

    def _root(self, entry: str) -> str:
        while entry in self._parents:
            entry = self._parents[entry]
        return entry
