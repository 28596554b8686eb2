"""`ranking.csv`, `.tsv` or `.xlsx`: any other system's scored list of pairs."""

from array import array
from typing import TYPE_CHECKING

from ingest.errors import InputError, quoted
from ingest.log.events.rankings import RankedName, RankedRow, Ranking
from ingest.parsing.columns import read_chosen_columns, read_columns
from ingest.parsing.numbers import read_numbers
from ingest.parsing.pairs import Mention, mention_of
from ingest.parsing.record import Record
from ingest.parsing.tables import Table
from ingest.readers.context import ReadingContext

if TYPE_CHECKING:
    import polars as pl

RANKING_FILE = "ranking"
_FIELDS = ("drug", "drug_id", "disease", "disease_id", "score", "rank")


def read_top_k(settings: Record) -> int | None:
    text = settings.text("top_k")
    if text is None or text.casefold() == "all":
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 18 and int(text) > 0):
        raise settings.refuse(f'`top_k` should be a whole number above 0, or "all"; found {quoted(text)}')
    return int(text)


def read_ranking_columns(settings: Record) -> dict[str, str]:
    if settings.find("columns") and not settings.child("columns"):
        raise settings.refuse('`columns` should be an object, such as {"score": "prediction"}')
    return read_chosen_columns(settings.child("columns"), _FIELDS)


def add_ranking(context: ReadingContext, top_k: int | None, chosen: dict[str, str], disease: Mention | None) -> None:
    import polars as pl

    source = context.sources[RANKING_FILE]
    # Once the user has said which column orders the list, no other is looked for.
    unwanted = {"score", "rank"} - chosen.keys() if chosen.keys() & {"score", "rank"} else set()
    fields = [field for field in _FIELDS if field not in unwanted]
    table, positions = read_columns(source.data, source.file, fields, chosen, "cell.json")
    texts: dict[str, list[str]] = {field: [] for field in ("score", "rank") if field in positions}
    if not texts:
        cause = f"no column of {quoted(table.header)} is a score or a rank; "
        cause += 'name it in cell.json: "columns": {"score": ...}'
        raise InputError(cause, source.file, table.header_line)
    names = _Names(context, table, positions, disease)
    lines, drugs, diseases = array("q"), array("q"), array("q")
    for line, cells in table.rows:
        lines.append(line)
        drugs.append(names.number("drug", line, cells))
        diseases.append(names.number("disease", line, cells))
        for field, column in texts.items():
            column.append(cells[positions[field]])
    values = {
        field: read_numbers(
            column,
            lines,
            source.file,
            table.header[positions[field]],
            separator=table.separator,
            are_whole=field == "rank",
        )
        for field, column in texts.items()
    }
    del texts
    numbers = {"line": lines, "drug_number": drugs, "disease_number": diseases}
    rows = pl.DataFrame(
        [pl.Series(name, column, pl.Int64) for name, column in numbers.items()]
        + [pl.Series(name, values.pop(name), pl.Float64) for name in list(values)]
    )
    if {"score", "rank"} <= set(rows.columns):
        _require_agreement(source.file, rows)
    merit = pl.col("score") if "score" in rows.columns else -pl.col("rank")
    context.add(Ranking(**context.origin_at(source.file, table.header_line), top_k=top_k))
    # Some engines would rank -0.0 and 0.0 apart.
    context.add_rows(
        RankedRow.table, source.file, rows.with_columns(merit=pl.when(merit == 0).then(0.0).otherwise(merit))
    )


class _Names:
    """Gives each distinct name a number, and records it when it first appears."""

    def __init__(self, context: ReadingContext, table: Table, positions: dict[str, int], disease: Mention | None):
        self._context, self._table, self._default_disease = context, table, disease
        self._positions = {kind: (positions.get(kind), positions.get(f"{kind}_id")) for kind in ("drug", "disease")}
        self._numbers: dict[tuple[str, str, str], int] = {}

    def number(self, kind: str, line: int, cells: list[str]) -> int:
        name_at, id_at = self._positions[kind]
        written = kind, "" if name_at is None else cells[name_at], "" if id_at is None else cells[id_at]
        if written not in self._numbers:
            self._numbers[written] = len(self._numbers)
            self._record(*written, self._table.record(line))
        return self._numbers[written]

    def _record(self, kind: str, name: str, identifier: str, record: Record) -> None:
        mention = mention_of(record, name, identifier) or (self._default_disease if kind == "disease" else None)
        if mention is None:
            remedy = "; add the column, or set `disease` in cell.json" if kind == "disease" else ""
            raise record.refuse(f"the row has no {kind}{remedy}")
        self._context.note_names(record, mention)
        self._context.add(
            RankedName(
                **self._context.origin(record),
                name_number=len(self._numbers) - 1,
                kind=kind,
                name=mention.name,
                name_key=mention.key,
                given_id=mention.id,
                label=mention.name.lower(),
            )
        )


def _require_agreement(file: str, rows: "pl.DataFrame") -> None:
    """The score may be one where lower is better, such as a p-value. Ranks may restart for each disease."""
    import polars as pl

    ordered = rows.sort("disease_number", "rank", "score", "line", descending=[False, False, True, False])
    disease, score = pl.col("disease_number"), pl.col("score")
    for line in ordered.filter(disease == disease.shift(), score > score.shift())["line"].head(1):
        raise InputError(
            "this row has a higher score than one with a better rank. Say which column orders the list in"
            ' cell.json: "columns": {"score": ...} if higher is better, or {"rank": ...} if lower is',
            file,
            line,
        )
