"""Finding the one number that `[MART.]COLUMN[.KEY...]` means for a subject."""

import difflib
import json
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from crucible_eval.dbt.marts import Mart
from crucible_eval.lineage.sources import Source
from crucible_eval.lineage.subjects import CELL, RUN, STUDY, Subject, level_of
from crucible_eval.rows import Row, fetch_rows
from ingest.errors import CrucibleError, quoted
from ingest.log.tables import AMONG, sql_name

# The parts of a grain that say whose number it is. The others are its keys.
_OWNER_COLUMNS = ("run_id", "run_name", "owner_id", "cell_id", "ablation_id", "study", "gold_set")
_TELLING_COLUMNS = ("run_name", "study", "config", "version", "model", "disease", "cutoff", "gold_set", "is_synthetic")
_NEAREST_LEVELS = {RUN: (RUN, CELL, STUDY), CELL: (CELL, STUDY, RUN), STUDY: (STUDY, CELL, RUN)}
_MAIN_MARTS = ("run_metrics", "cell_metrics", "ship_decisions")
_LISTED_CHOICES = 20
# As metrics.json and the table of `refresh` name them.
_ALIASES = {
    "recall": "rediscovery_recall",
    "rediscovered": "rediscovered_count",
    "novelty_violations": "novelty_violation_count",
    "counts.candidates_considered": "candidates_considered",
    "counts.fragments": "fragment_count",
    "counts.killed": "killed_count",
    "counts.surfaced": "surfaced_count",
}


@dataclass(frozen=True)
class Figure:
    mart: Mart
    row: Row
    column: str

    @property
    def keys(self) -> dict[str, str]:
        """A flag is a key, by its name, only where it is set."""
        values = {name: self.row[name] for name in _key_columns(self.mart)}
        return {
            name: name if it is True else _text(it) for name, it in values.items() if it is not None and it is not False
        }

    @property
    def name(self) -> str:
        return ".".join([self.column, *self.keys.values()])

    @property
    def owner(self) -> Row:
        names = ("run_id", "run_name", "gold_set") if level_of(self.mart) == RUN else ("cell_id", *_TELLING_COLUMNS)
        return {name: self.row[name] for name in names if self.row.get(name) is not None}


def figures_of(source: Source, subject: Subject, where: Mapping[str, str]) -> Iterator[Figure]:
    """Every number at the subject's own level."""
    _require_columns(source, where)
    for mart in source.marts:
        if level_of(mart) == subject.level and (columns := mart.numbers + mart.verdicts):
            for row in _rows(source, mart, subject, where):
                yield from (Figure(mart, row, column) for column in mart.columns if column in columns)


def find_figure(source: Source, subject: Subject, metric: str, where: Mapping[str, str]) -> Figure:
    """Where several marts have the column, the plainest one at the subject's own level is meant."""
    _require_columns(source, where)
    marts, column, keys = _parse(source, metric)
    rows = [Figure(mart, row, column) for mart in marts for row in _rows(source, mart, subject, where)]
    found = [figure for figure in rows if _has_keys(figure, keys)]
    if not found:
        others = f" It has:{_choices(rows)}" if rows else ""
        narrowed = "".join(f" with {name} {quoted(value)}" for name, value in where.items())
        raise CrucibleError(f"{quoted(subject.text)} has no {quoted(metric)}{narrowed}.{others}")

    def distance(figure: Figure) -> tuple[object, ...]:
        mart = figure.mart
        level = _NEAREST_LEVELS[subject.level].index(level_of(mart))
        is_of_another_arm = figure.row.get("config") not in (None, *subject.ids.get("config", ()))
        return (
            bool(figure.keys),
            level,
            len(mart.grain),
            mart.name not in _MAIN_MARTS,
            is_of_another_arm,
            len(figure.keys),
        )

    best = distance(min(found, key=distance))
    found = [figure for figure in found if distance(figure) == best]
    if len(found) > 1:
        raise CrucibleError(
            f"{quoted(metric)} of {quoted(subject.text)} fits several numbers. Give one:{_choices(found)}"
        )
    return found[0]


def _parse(source: Source, metric: str) -> tuple[list[Mart], str, str]:
    first, _, rest = _ALIASES.get(metric.lower(), metric).partition(".")
    marts = [mart for mart in source.marts if mart.holds == "figures"]
    if rest and (named := [mart for mart in marts if mart.name == first.lower()]):
        marts = named
        first, _, rest = rest.partition(".")
    column = first.lower().replace("-", "_")
    if having := [mart for mart in marts if column in mart.numbers + mart.verdicts]:
        return having, column, rest
    known = sorted({name for mart in marts for name in mart.numbers + mart.verdicts})
    near = difflib.get_close_matches(column, known)
    hint = f" Did you mean {' or '.join(near)}?" if near else ""
    raise CrucibleError(f"there is no metric {quoted(metric)}.{hint} Without a metric, `explain` lists them all.")


def _require_columns(source: Source, where: Mapping[str, str]) -> None:
    for name in where:
        if not any(name in mart.columns for mart in source.marts if mart.holds == "figures"):
            raise CrucibleError(f"no mart has a column {quoted(name)}; try one of {', '.join(_TELLING_COLUMNS)}")


def _rows(source: Source, mart: Mart, subject: Subject, where: Mapping[str, str]) -> list[Row]:
    column = next((name for name in subject.ids if name in mart.columns), None)
    # A number that does not depend on gold holds for every gold set.
    if column is None or any(name not in mart.columns and name != "gold_set" for name in where):
        return []
    rows = fetch_rows(
        source.connection,
        f"select *{_ratio_columns(mart)} from main.{sql_name(mart.name)}"
        f" where {column} {AMONG}"
        f" order by {', '.join(map(sql_name, mart.grain))}",
        json.dumps(sorted(subject.ids[column])),
    )
    wanted = [(name, value.casefold()) for name, value in where.items() if name in mart.columns]
    return [row for row in rows if all(_text(row[name]).casefold() == value for name, value in wanted)]


def _ratio_columns(mart: Mart) -> str:
    return "".join(
        f', {top} as "{name} numerator", {bottom} as "{name} denominator"'
        for name, (top, bottom) in mart.ratios.items()
    )


def with_ratios(source: Source, figure: Figure) -> Figure:
    """For a row that was read straight from its mart."""
    mart = figure.mart
    if not mart.ratios:
        return figure
    is_same = " and ".join(f"{sql_name(name)} is not distinct from ?" for name in mart.grain)
    query = f"select *{_ratio_columns(mart)} from main.{sql_name(mart.name)} where {is_same}"
    (row,) = fetch_rows(source.connection, query, *(figure.row[name] for name in mart.grain))
    return Figure(mart, row, figure.column)


def _key_columns(mart: Mart) -> list[str]:
    return [name for name in mart.grain if name not in _OWNER_COLUMNS]


def _has_keys(figure: Figure, given: str) -> bool:
    """The keys may come in any order, and some may be left out. A key may itself hold dots."""
    rest = f".{given.casefold()}." if given else "."
    for key in sorted(figure.keys.values(), key=len, reverse=True):
        rest = rest.replace(f".{key.casefold()}.", ".", 1)
    return rest == "."


def _text(value: object) -> str:
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _choices(figures: list[Figure]) -> str:
    """What to type for each: its full name, and a `--where` for each column that tells it from its namesakes."""
    lines = []
    is_one_mart = len({figure.mart.name for figure in figures}) == 1
    for figure in figures[:_LISTED_CHOICES]:
        others = [it.row for it in figures if it is not figure and (it.mart, it.name) == (figure.mart, figure.name)]
        line = shlex.quote(figure.name if is_one_mart else f"{figure.mart.name}.{figure.name}")
        for name in (*_TELLING_COLUMNS, "cell_id", "run_id"):
            alike = [row for row in others if row.get(name) == figure.row.get(name)]
            if len(alike) < len(others):
                line, others = f"{line} --where {shlex.quote(f'{name}={_text(figure.row[name])}')}", alike
        lines.append(line)
    if len(figures) > _LISTED_CHOICES:
        lines.append(f"and {len(figures) - _LISTED_CHOICES:,} more")
    return "".join(f"\n  {line}" for line in lines)
