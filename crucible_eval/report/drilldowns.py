"""What opens behind each number on the page: the same rows that `explain` gives, as many as the page has room for."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass

from crucible_eval.lineage.explaining import Explanation, explain_figure
from crucible_eval.lineage.figures import Figure, with_ratios
from crucible_eval.lineage.sources import Source
from crucible_eval.rows import Row, place_of

_MOST_ROWS = 150
_ROWS_ON_THE_PAGE = 12_000


@dataclass(frozen=True)
class Drilldown:
    """`hashes` gives the sha256 of each file that a shown row is in."""

    found: Explanation
    rows: list[Row]
    left_out_count: int
    hashes: dict[str, str]
    command: str


class Drilldowns:
    """The page names its numbers as it is written, and their evidence follows at its end."""

    def __init__(self, source: Source) -> None:
        self._source, self._marts = source, {mart.name: mart for mart in source.marts}
        self._figures: list[Figure] = []

    def add(self, mart: str, row: Row, column: str) -> int:
        """Returns the drill-down's number."""
        self._figures.append(Figure(self._marts[mart], row, column))
        return len(self._figures)

    def each(self, share: float) -> Iterator[Drilldown]:
        """`share` scales the room that the rows get."""
        limit = int(share * min(_MOST_ROWS, _ROWS_ON_THE_PAGE // max(len(self._figures), 1)))
        for figure in self._figures:
            found = explain_figure(self._source, with_ratios(self._source, figure))
            evidence = _most_telling(figure, found.evidence)
            rows = evidence[:limit]
            hashes = {place_of(row | {"line": None}): row["sha256"] for row in rows if row["sha256"]}
            yield Drilldown(found, rows, len(evidence) - len(rows), hashes, self._command(figure))

    def _command(self, figure: Figure) -> str:
        row = figure.row
        words = ["crucible-eval", "explain", row.get("run_id") or row.get("cell_id") or row["study"]]
        words.append(f"{figure.mart.name}.{figure.name}")
        for column in ("ablation_id", "gold_set"):
            if column in figure.mart.grain and row[column] is not None:
                words += ["--where", f"{column}={row[column]}"]
        return shlex.join(words + (["--release", self._source.release] if self._source.release else []))


def _most_telling(figure: Figure, evidence: list[Row]) -> list[Row]:
    """A mart may rest on several metrics while this number rests on one. Rows that add to a sum come first."""
    measure = figure.row.get("measure") or figure.column
    own = [row for row in evidence if row["metric"].endswith(measure)] if figure.mart.rests_on else []
    return sorted(own or evidence, key=lambda row: not (row["numerator"] or row["denominator"]))
