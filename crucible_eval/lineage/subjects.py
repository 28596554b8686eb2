"""Finding the run, cell or study that a user asks about."""

from dataclasses import dataclass

from crucible_eval.dbt.marts import Mart
from crucible_eval.lineage.sources import Source
from crucible_eval.lookup import listed, matching_runs, only_run
from crucible_eval.rows import Row, fetch_rows
from ingest.errors import CrucibleError, quoted
from ingest.log.tables import sql_name

RUN, CELL, STUDY = "run", "cell", "study"
_SHORTEST_CELL_PREFIX = 4


@dataclass(frozen=True)
class Subject:
    """`ids` holds, for each column that can tie a mart's row to the subject, the values that do; finest first."""

    level: str
    text: str
    ids: dict[str, set[str]]


def level_of(mart: Mart) -> str:
    return RUN if "run_name" in mart.columns else CELL if "cell_id" in mart.columns else STUDY


def find_subject(source: Source, given: str) -> Subject:
    """A whole name outranks the end of a name or the start of an id."""
    text, members = given.removeprefix("./").rstrip("/"), source.members
    runs = matching_runs(list({row["run_id"]: row for row in members}.values()), text)
    cells = _cells(source)
    if not any(run["run_name"] == text for run in runs):
        if any(row["study"] == text for row in cells):
            return Subject(STUDY, text, {"study": {text}})
        if found := [row for row in cells if f"{row['study']}/{row['config']}".casefold() == text.casefold()]:
            return _of_cells(text, found, members)
        if _is_log(source, text):
            return Subject(RUN, text, {"run_name": {text}})
    if runs:
        run_id = only_run(runs, text)["run_id"]
        own = [row for row in members if row["run_id"] == run_id]
        return Subject(RUN, text, _ids(own, "run_id", "cell_id", "ablation_id", "study", "config"))
    if len(text) >= _SHORTEST_CELL_PREFIX and (found := [row for row in cells if row["cell_id"].startswith(text)]):
        return _of_cells(text, found, members)
    raise CrucibleError(_why_not_found(source, text, members))


def _cells(source: Source) -> list[Row]:
    return fetch_rows(source.connection, "select * from cell_metrics where study = coalesce(?, study)", source.study)


def _of_cells(text: str, cells: list[Row], members: list[Row]) -> Subject:
    ids = _ids(cells, "cell_id", "ablation_id", "study", "config")
    runs = _ids([row for row in members if row["cell_id"] in ids["cell_id"]], "run_id")
    return Subject(CELL, text, runs | ids)


def _ids(rows: list[Row], *columns: str) -> dict[str, set[str]]:
    return {column: {row[column] for row in rows if row[column] is not None} for column in columns}


def _is_log(source: Source, text: str) -> bool:
    """A free-standing transcript has a name in place of a run."""
    return any(
        fetch_rows(
            source.connection,
            f"select 1 from {sql_name(mart.name)} where run_id is null and run_name = ?"
            " and (?::varchar is null or study = ?) limit 1",
            *(text, source.study, source.study),
        )
        for mart in source.marts
        if mart.holds == "figures" and {"run_id", "run_name", "study"} <= mart.columns.keys()
    )


def _why_not_found(source: Source, text: str, members: list[Row]) -> str:
    scope = f"the release {quoted(source.release)}" if source.release else "the present figures"
    for run in reversed(matching_runs(fetch_rows(source.connection, "select * from run_history"), text)):
        why = (
            f"in the study {quoted(run['study'])}"
            if run["status"] not in ("withdrawn", "superseded")
            else run["status"]
        )
        return (
            f"the run {quoted(text)} is {why}, and so is not in {scope}."
            " `explain --release NAME` answers for a release that holds it"
        )
    runs, studies = (listed(list(dict.fromkeys(row[name] for row in members))) for name in ("run_name", "study"))
    return f"no run, cell or study in {scope} has the name or id {quoted(text)}. Studies: {studies}. Runs: {runs}"
