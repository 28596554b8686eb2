"""Finding the run or study that a user means."""

from duckdb import DuckDBPyConnection

from crucible_eval.rows import Row, fetch_rows
from ingest.errors import CrucibleError, quoted

_LISTED_CHOICES = 20


def listed(choices: list[str]) -> str:
    more = f" and {len(choices) - _LISTED_CHOICES} more" if len(choices) > _LISTED_CHOICES else ""
    return (", ".join(choices[:_LISTED_CHOICES]) or "none") + more


def find_run(connection: DuckDBPyConnection, text: str, study: str | None = None) -> Row:
    """The current run with this name, else this folder or last part of a name, else this id prefix."""
    runs = fetch_rows(
        connection,
        "select * from run_history where status not in ('superseded', 'withdrawn') and study = coalesce(?, study)",
        study,
    )
    matches = matching_runs(runs, text)
    if not matches:
        names = listed([run["run_name"] for run in runs])
        raise CrucibleError(f"no current run has the name or id {quoted(text)}. The runs are: {names}")
    return only_run(matches, text)


def matching_runs(runs: list[Row], text: str) -> list[Row]:
    name = text.rstrip("/")
    return (
        [run for run in runs if run["run_name"] == name]
        or [run for run in runs if run["folder"] == name or run["run_name"].endswith(f"/{name}")]
        or [run for run in runs if name and run["run_id"].startswith(name)]
    )


def only_run(matches: list[Row], text: str) -> Row:
    if len(matches) > 1:
        choices = listed([f"{run['run_id']} ({run['folder']})" for run in matches])
        raise CrucibleError(f"{quoted(text)} fits several runs. Give one of these ids: {choices}")
    return matches[0]


def require_study(connection: DuckDBPyConnection, study: str) -> None:
    studies = [row["study"] for row in fetch_rows(connection, "select distinct study from run_metrics order by study")]
    if study not in studies:
        raise CrucibleError(f"no current run is in the study {quoted(study)}. The studies are: {listed(studies)}")


def require_cells(connection: DuckDBPyConnection, study: str) -> None:
    """Such a study may be one of Inspect logs alone, without any run."""
    studies = [row["study"] for row in fetch_rows(connection, "select distinct study from cell_metrics order by study")]
    if study not in studies:
        raise CrucibleError(f"there is no study {quoted(study)}. The studies are: {listed(studies)}")
