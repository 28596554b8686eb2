"""The plots, as SVG. Shapes, dashes and labels tell things apart, so none of them needs its colour."""

import re
from collections.abc import Sequence
from typing import Any

import altair as alt
import vl_convert
from markupsafe import Markup

from crucible_eval.rows import Row
from crucible_eval.text import shortened

_WIDTH, _HEIGHT, _ROW_HEIGHT = 270, 220, 20
_INK, _COLOURS = "#1f2933", ["#0b5cad", "#b3401b", "#52606d", "#1b7a4b", "#7b3fa0", "#8a6d00", "#00798c"]
_SHAPES = ["circle", "square", "triangle-up", "diamond", "cross", "triangle-down", "triangle-right"]
_SHARE = alt.Scale(domain=[0, 1], padding=8)
_LEGEND = alt.Legend(orient="bottom", columns=3, title=None, symbolOpacity=1, labelFontSize=11)


def _svg(chart: Any) -> Markup:
    # vl-convert carries this font, so the layout is the same on every machine.
    styled = chart.configure(font="Liberation Sans, Arial, sans-serif", background="transparent")
    styled = styled.configure_axis(labelFontSize=11, titleFontSize=11, gridColor="#e4e7eb", labelLimit=150)
    spec = styled.configure_view(stroke=None).to_dict(validate=False)
    # The library escapes every text. Its labels for screen readers repeat the tables at ten times their size.
    svg = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])
    return Markup(re.sub(r' (?:aria-[a-z]+|role|xmlns(?::xlink)?)="[^"]*"(?=[^<>]*>)', "", svg))


def _chart(rows: Sequence[Row]) -> Any:
    return alt.Chart(alt.InlineData(values=list(rows)))


def _series(names: Sequence[str], legend: Any = _LEGEND) -> dict[str, Any]:
    domain = list(dict.fromkeys(names))
    return {
        "color": alt.Color("series:N", scale=alt.Scale(domain=domain, range=_COLOURS), legend=legend),
        "shape": alt.Shape("series:N", scale=alt.Scale(domain=domain, range=_SHAPES), legend=legend),
    }


def _estimate(row: Row, column: str) -> Row:
    return {"value": row[column], "low": row[f"{column}_low"], "high": row[f"{column}_high"]}


def precision_against_recall(arms: Sequence[Row]) -> Markup | None:
    columns = [f"{name}{end}" for name in ("precision", "rediscovery_recall") for end in ("", "_low", "_high")]
    rows = [
        {"series": arm["config"]} | {column: arm[column] for column in columns}
        for arm in arms
        if arm["precision"] is not None and arm["rediscovery_recall"] is not None
    ]
    if not rows:
        return None
    marks, base = _series([row["series"] for row in rows]), _chart(rows)
    reach = alt.Scale(zero=True, padding=8, nice=False)
    x, y = alt.X("rediscovery_recall:Q", title="recall", scale=reach), alt.Y("precision:Q", scale=_SHARE)
    lines = base.mark_rule(opacity=0.55).encode(color=marks["color"])
    across = lines.encode(x=alt.X("rediscovery_recall_low:Q", title="recall"), x2="rediscovery_recall_high:Q", y=y)
    upright = lines.encode(x=x, y=alt.Y("precision_low:Q", title="precision"), y2="precision_high:Q")
    points = base.mark_point(size=80, filled=True, opacity=1).encode(x=x, y=y, **marks)
    return _svg(alt.layer(across, upright, points).properties(width=_WIDTH, height=_HEIGHT))


def _intervals(rows: Sequence[Row], title: str, scale: Any, *extra: Any) -> Markup | None:
    """A line for each row, in their order: its `label`, `series`, `value`, `low` and `high`."""
    rows = [row for row in rows if row["value"] is not None]
    if not rows:
        return None
    # Labels may repeat, so a row's number places it.
    numbered = [row | {"place": f"{number:03d}{shortened(row['label'], 60)}"} for number, row in enumerate(rows)]
    y = alt.Y("place:N", title=None, axis=alt.Axis(labelExpr="slice(datum.label, 3)", ticks=False, grid=True))
    base, marks = _chart(numbered).encode(y=y), _series(sorted(row["series"] for row in rows))
    spans = base.mark_rule(strokeWidth=1.5).encode(
        x=alt.X("low:Q", title=title, scale=scale), x2="high:Q", color=marks["color"]
    )
    points = base.mark_point(size=65, filled=True, opacity=1).encode(x=alt.X("value:Q", title=title), **marks)
    layers = [spans, points, *(layer(base) for layer in extra)]
    return _svg(alt.layer(*layers).properties(width=_WIDTH - 50, height=_ROW_HEIGHT * len(rows)))


def forest(conditions: Sequence[Row]) -> Markup | None:
    rows = [
        {"label": f"{it['measure']} vs {it['comparator']}", "series": it["status"], "value": it["estimate"]}
        | {name: it[name] for name in ("low", "high", "threshold")}
        for it in conditions
    ]

    def thresholds(base: Any) -> Any:
        return base.mark_tick(color=_INK, thickness=2, size=_ROW_HEIGHT).encode(x="threshold:Q")

    return _intervals(rows, "full minus the other arm", alt.Scale(zero=True, padding=8), thresholds)


def cell_rates(cells: Sequence[Row], labels: Sequence[str], rate: str, title: str) -> Markup | None:
    graders = f"{rate.removesuffix('_rate')}_graded_by"
    rows = [
        {"label": label, "series": f"with {cell[graders]} grades" if cell[graders] else "by gold alone"}
        | _estimate(cell, rate)
        for cell, label in zip(cells, labels, strict=True)
    ]
    return _intervals(rows, title, _SHARE)


def rubric_scores(scores: Sequence[Row], arms: Sequence[str]) -> Markup | None:
    rows = [
        {"label": f"{it['criterion']}, {arm}", "series": f"{it['rater_kind']} grades"} | _estimate(it, "mean_score")
        for it, arm in zip(scores, arms, strict=True)
    ]
    return _intervals(rows, "mean score, 1 to 5", alt.Scale(domain=[1, 5], padding=8))


def funnel(stages: Sequence[Row]) -> Markup | None:
    if not stages:
        return None
    rows = [{"series": it["label"], "stage": it["stage"], "count": it["pair_count"]} for it in stages]
    order, marks = list(dict.fromkeys(it["stage"] for it in stages)), _series(["positive", "negative", "unlabelled"])
    base = _chart(rows).encode(
        x=alt.X("stage:N", sort=order, title="alive after this stage", axis=alt.Axis(labelAngle=-30)),
        y=alt.Y("count:Q", title="candidates", axis=alt.Axis(tickMinStep=1), scale=alt.Scale(padding=8)),
    )
    lines, points = base.mark_line().encode(color=marks["color"]), base.mark_point(size=65, filled=True, opacity=1)
    return _svg(alt.layer(lines, points.encode(**marks)).properties(width=_WIDTH, height=_HEIGHT))


def trend(runs: Sequence[Row]) -> Markup | None:
    names = {"precision": "precision", "rediscovery_recall": "recall"}
    rows = [
        {"series": name, "arrival": run["arrival"], "value": run[column]}
        for run in runs
        for column, name in names.items()
        if run[column] is not None
    ]
    if not rows:
        return None
    axis = alt.Axis(tickMinStep=1, format="d")
    x = alt.X("arrival:Q", title="run, in order of arrival", axis=axis, scale=alt.Scale(zero=False, padding=12))
    points = _chart(rows).mark_point(size=50 if len(runs) < 50 else 14, filled=True, opacity=0.9)
    encoded = points.encode(x=x, y=alt.Y("value:Q", title=None, scale=_SHARE), **_series(list(names.values())))
    return _svg(encoded.properties(width=_WIDTH, height=_HEIGHT - 60))
