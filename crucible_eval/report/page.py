"""Writing the page. Jinja escapes every value, and the page's policy forbids any script or request."""

from collections.abc import Sequence
from typing import Any

import jinja2
from markupsafe import Markup

from crucible_eval.lineage.sources import Source
from crucible_eval.report import charts
from crucible_eval.report.drilldowns import Drilldowns
from crucible_eval.report.facts import Facts
from crucible_eval.rows import Row, describe_ablation, pair_of, place_of
from crucible_eval.text import shortened

MAX_BYTES = 9_500_000
_LONGEST_TEXT = 600
_HIGHEST_SCORE = 5
_CELL_COLUMNS = ("config", "disease", "version", "model", "cutoff", "gold_set", "is_synthetic")


def report_page(source: Source, definitions: str, failures: Sequence[str] = ()) -> bytes:
    """`definitions` is the hash of the SQL. `failures` are those despite which a release was published."""
    facts, drilldowns, environment = Facts(source), Drilldowns(source), _environment()
    environment.globals |= {"drilldowns": drilldowns, "charts": charts, "cell_labels": _cell_labels}
    environment.globals |= {"place_of": place_of, "pair_of": pair_of, "describe_ablation": describe_ablation}
    head = source.commits[-1] if source.commits else None
    context = {"facts": facts, "source": source, "head": head, "definitions": definitions, "failures": failures}
    body = Markup(environment.get_template("body.html").render(context))
    # Very long names can make rows many times their usual size.
    for share in (1, 0.2, 0):
        page = (
            environment.get_template("page.html").render(context, body=body, evidence=drilldowns.each(share)).encode()
        )
        if len(page) <= MAX_BYTES:
            break
    return page


def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = _number
    return environment


def _shown(value: Any) -> Any:
    if value is None:
        return ""
    return shortened(value, _LONGEST_TEXT) if type(value) is str else value


def _number(value: float | None, sign: str = "") -> str:
    """Three decimals, or all six where three would pass a rate off as perfect or as none."""
    if value is None:
        return "–"
    if isinstance(value, int) or abs(value) >= 100:
        return f"{value:{sign},.0f}"
    if abs(value) > _HIGHEST_SCORE:
        return f"{value:{sign}.1f}"
    return f"{value:{sign}.6f}" if value not in (0, 1) and round(value, 3) in (0, 1) else f"{value:{sign},.3f}"


def _cell_labels(cells: Sequence[Row]) -> list[str]:
    """Each cell or arm by its config, and by whatever else differs among them."""
    telling = [name for name in _CELL_COLUMNS if name == "config" or len({cell.get(name) for cell in cells}) > 1]
    return [
        ", ".join("synthetic" if cell[name] is True else str(cell[name]) for name in telling if cell[name])
        for cell in cells
    ]
