"""Comparing two sets of published values."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from crucible_eval.rows import Row

RowKey = tuple[str, str]


@dataclass(frozen=True)
class Change:
    """`how` is `moved`, `added` or `removed`. Without a `metric`, the change is that of the whole row."""

    how: str
    mart: str
    subject: str
    metric: str | None = None
    before: object = None
    after: object = None

    def __str__(self) -> str:
        place = " ".join(part for part in (self.mart, self.metric) if part) + f" of {self.subject}"
        if self.how != "moved":
            return f"{place} is {self.how}"
        before, after = ("null" if value is None else value for value in (self.before, self.after))
        return f"{place} is {after}, and was {before}"


@dataclass
class _MartRow:
    subject: str
    values: dict[str, object]


def changes(before: Sequence[Row], after: Sequence[Row], by_subject: bool = False) -> list[Change]:
    """With `by_subject`, a row that took the place of one of the same name, as a changed run does, is that row."""
    old, new = _by_row(before), _by_row(after)
    successors = {key: key for key in old if key in new} | (_namesakes(old, new) if by_subject else {})
    found = [Change("removed", key[0], row.subject) for key, row in old.items() if key not in successors]
    taken = set(successors.values())
    found += [Change("added", key[0], row.subject) for key, row in new.items() if key not in taken]
    for old_key, new_key in successors.items():
        found += _value_changes(old_key[0], old[old_key], new[new_key])
    return sorted(found, key=lambda change: (change.mart, change.subject, change.metric or "", change.how))


def _by_row(numbers: Sequence[Row]) -> dict[RowKey, _MartRow]:
    rows: dict[RowKey, _MartRow] = {}
    for number in numbers:
        key, value = (number["mart"], number["row_key"]), number["value"]
        if key not in rows:
            rows[key] = _MartRow(number["subject"], {})
        rows[key].values[number["metric"]] = number["text_value"] if value is None else _plain(value)
    return rows


def _plain(value: float) -> object:
    """Counts read as integers. NaN becomes text, since as a number it would differ from itself."""
    return str(value) if math.isnan(value) else int(value) if value.is_integer() else value


def _namesakes(old: dict[RowKey, _MartRow], new: dict[RowKey, _MartRow]) -> dict[RowKey, RowKey]:
    left: dict[tuple[str, str], tuple[list[RowKey], list[RowKey]]] = defaultdict(lambda: ([], []))
    for side, (rows, others) in enumerate(((old, new), (new, old))):
        for key in rows.keys() - others.keys():
            left[key[0], rows[key].subject][side].append(key)
    return {gone[0]: come[0] for gone, come in left.values() if len(gone) == len(come) == 1}


def _value_changes(mart: str, old: _MartRow, new: _MartRow) -> Iterator[Change]:
    for metric in old.values.keys() | new.values.keys():
        before, after = old.values.get(metric), new.values.get(metric)
        how = "added" if metric not in old.values else "removed" if metric not in new.values else "moved"
        if how != "moved" or before != after:
            yield Change(how, mart, new.subject, metric, before, after)
