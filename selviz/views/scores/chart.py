"""Risk-coverage curves, thinned to what a screen can show, beside the ideal and the random one."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from selviz.picture import charts
from selviz.picture.chart_parts import LEAST_FITTED_COVERAGE, MOST_DOTS, marker
from selviz.picture.charts import Chart, Spec, axis, dots
from selviz.picture.palette import MUTED, TRUTH, series_style
from selviz.sample import Floats
from selviz.selective.curve import Curve

LONGEST_NAME = 32


def curves_chart(curves: Sequence[tuple[str, Curve]], chosen: int) -> Chart:
    """The ideal and random curves are those of the chosen model."""
    traces, highest = [], 0.01
    for index, (name, curve) in enumerate(curves):
        coverage, risk = outline(curve)
        color, dash = series_style(index)
        width = 3.5 if index == chosen else 2
        traces.append(charts.curve(coverage, risk, shortened(name), color, dash, width, id="model"))
        if len(curve.thresholds) <= MOST_DOTS:
            traces.append(dots(curve.coverage, curve.risk, color=color, size=6))
        highest = max(highest, risk[coverage >= LEAST_FITTED_COVERAGE].max())
    curve = curves[chosen][1]
    knee = max(1 - curve.random_risk, 1 / curve.rows)
    coverage = np.append(1 / curve.rows, np.linspace(knee, 1, 40))
    ideal, random = curve.ideal_risk(coverage), [curve.random_risk] * 2
    baselines = (
        charts.curve(coverage, ideal, "ideal", TRUTH, "dot", 2, id="ideal"),
        charts.curve([0, 1], random, "reject at random", MUTED, "longdash", 1.5, id="random"),
    )
    # A figure has no glossary to say whose these are, so it adds the group to their names.
    whose = charts.escape_plotly(shortened(curves[chosen][0], 20)) * (len(curves) > 1)
    traces += [trace | {"legendgroup": whose} for trace in baselines]
    return Chart(
        "Risk against coverage: the lower, the better",
        traces,
        axis("coverage: share of rows answered", (0, 1.01)),
        axis("risk: share wrong", (-0.015 * highest, 1.15 * highest)),
        id="risk-coverage",
    )


def with_traces(chart: Chart, *traces: Spec) -> Chart:
    return replace(chart, traces=[*chart.traces, *traces])


def reaching(chart: Chart, risk: float) -> Chart:
    """The chart, with this risk in view."""
    top = max(chart.y["range"][1], 1.15 * risk)
    return replace(chart, y=chart.y | {"range": (-0.013 * top, top)})


def chosen_point(name: str = "", id: str = "") -> Spec:
    """Frames move it by the uid "point"."""
    return marker("point") | {"name": name, "showlegend": bool(name), "meta": id}


def shortened(text: str, longest: int = LONGEST_NAME) -> str:
    """The text with its middle left out, if it is too long."""
    half = longest // 2
    return text if len(text) <= longest else f"{text[:half]}…{text[1 - half :]}"


def outline(curve: Curve) -> tuple[Floats, Floats]:
    spread = np.append(np.linspace(1, curve.rows, 500), np.geomspace(1, curve.rows, 60))
    next_threshold = curve.accepted[np.searchsorted(curve.accepted, spread.round())]
    counts = np.union1d(spread.round(), next_threshold)
    return (counts / curve.rows).round(7), curve.risk_of_surest(counts).round(8)
