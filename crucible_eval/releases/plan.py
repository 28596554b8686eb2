"""The plan of a release: all that a replay needs besides the log, so that it asks nothing of today's code or SQL."""

import msgspec

from crucible_eval.dbt.compiled import CompiledProject, event_tables_of
from crucible_eval.dbt.marts import RELEASES_MART, Mart, read_marts
from crucible_eval.dbt.project import project_sha256
from crucible_eval.dbt.results import Node
from ingest.log.tables import sql_columns_of, sql_name, sql_text

# The columns that say in words which cell a row is about, where it is not about one run.
_CELL_COLUMNS = ("study", "config", "version", "model", "disease", "cutoff")
_CARRIED_COLUMNS = ("study", "run_id", "run_name", "gold_set")
# A run that was relabelled into or out of the study keeps its whole history in the study's release.
_SAME_FOLDER = """regexp_replace(version_id, '-[0-9]+$', '') in (
    select regexp_replace(version_id, '-[0-9]+$', '') from main.run_history where study = {study})"""


class Step(msgspec.Struct, frozen=True):
    """A model or test as dbt compiled it. `reads` names models, and event tables as `events.NAME`."""

    name: str
    schema: str
    is_view: bool
    reads: list[str]
    sql: str


class Plan(msgspec.Struct, frozen=True):
    """`models` are in the order in which they run. `queries` selects each mart's rows in the release's scope."""

    project_sha256: str
    event_tables: dict[str, dict[str, str]]
    models: list[Step]
    hard_gates: list[Step]
    marts: list[Mart]
    queries: dict[str, str]
    numbers_query: str

    def models_behind(self, names: list[str]) -> list[Step]:
        return steps_behind(self.models, names)


def steps_behind(steps: list[Step], names: list[str]) -> list[Step]:
    """The named models and all that they read. Each of `steps` must come after those that it reads."""
    needed = set(names)
    for step in reversed(steps):
        if step.name in needed:
            needed.update(step.reads)
    return [step for step in steps if step.name in needed]


def step_of(node: Node) -> Step:
    reads = [("events." if parent.startswith("source.") else "") + parent.rpartition(".")[2] for parent in node.parents]
    return Step(node.name, node.schema, node.materialized == "view", reads, node.sql)


def plan_of(project: CompiledProject, study: str | None) -> Plan:
    """Today's plan, for one study or for all."""
    models = project.models_behind(node.name for node in project.nodes if node.name != RELEASES_MART)
    marts = read_marts()
    return Plan(
        project_sha256=project_sha256(),
        event_tables={table: sql_columns_of(table) for table in sorted(event_tables_of(models))},
        models=[step_of(node) for node in models],
        hard_gates=[step_of(node) for node in project.hard_gates],
        marts=marts,
        queries={mart.name: f"select * {_rows_in_scope(mart, study)} order by {_order(mart)}" for mart in marts},
        numbers_query=_numbers_query(marts, study),
    )


def _rows_in_scope(mart: Mart, study: str | None) -> str:
    source = f"from main.{sql_name(mart.name)}"
    return source if study is None else f"{source} where {_scope(mart, sql_text(study))}"


def _scope(mart: Mart, study: str) -> str:
    if mart.name in ("run_history", "past_violations"):
        return _SAME_FOLDER.format(study=study)
    if "study" in mart.columns:
        # A listed row without a study, such as a finding about gold, concerns every study.
        return f"study = {study}" + (" or study is null" if mart.holds == "listing" else "")
    for column, owner in (("cell_id", "cell_runs"), ("run_id", "run_metrics")):
        if column in mart.columns:
            return f"{column} in (select {column} from main.{owner} where study = {study})"
    return "true"


def _order(mart: Mart) -> str:
    """The grain makes the order total, whatever a later DuckDB does with ties."""
    columns = [name for name in ("study", "run_name") if name in mart.columns] + mart.grain
    return ", ".join(f"{sql_name(name)} nulls first" for name in dict.fromkeys(columns))


def _numbers_query(marts: list[Mart], study: str | None) -> str:
    """One row per published value, with the columns of the event table `release_values`."""
    selects = [_numbers_of(mart, study) for mart in marts if mart.numbers or mart.verdicts]
    return "select * from (\n" + "\nunion all\n".join(selects) + "\n) order by mart, subject, row_key, metric"


def _numbers_of(mart: Mart, study: str | None) -> str:
    def text(name: str) -> str:
        return f"cast({sql_name(name) if name in mart.columns else 'null'} as varchar)"

    def value(name: str) -> str:
        number, words = (sql_name(name), "null") if name in mart.numbers else ("null", sql_name(name))
        return (
            f"{{'metric': {sql_text(name)}, 'value': cast({number} as double), 'text_value': cast({words} as varchar)}}"
        )

    return (
        f"select {sql_text(mart.name)} as mart,"
        f" cast(to_json([{', '.join(map(text, mart.grain))}]) as varchar) as row_key,"
        f" concat_ws(' / ', {', '.join(map(text, _subject_columns(mart)))}) as subject,"
        f" {', '.join(f'{text(name)} as {name}' for name in _CARRIED_COLUMNS)},"
        f" unnest([{', '.join(map(value, mart.numbers + mart.verdicts))}], recursive := true)"
        f" {_rows_in_scope(mart, study)}"
    )


def _subject_columns(mart: Mart) -> list[str]:
    """The grain, with words in place of ids where the mart has them."""
    words = [name for name in (("run_name",) if "run_id" in mart.grain else _CELL_COLUMNS) if name in mart.columns]
    keys = [name for name in mart.grain if not (words and name in ("run_id", "cell_id"))]
    return list(dict.fromkeys(words + keys))
