"""Risk-coverage curves, thinned to what a screen can show, beside the ideal and the random one."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from selviz.picture import charts
from selviz.picture.chart_parts import LEAST_FITTED_COVERAGE, MOST_DOTS, legend_inside
from selviz.picture.charts import Chart, Spec, axis, dots
from selviz.picture.palette import (
    ALARM,
    DASHES,
    FOCUS,
    INK,
    MUTED,
    NEGATIVE,
    PAPER,
    POSITIVE,
    SKY,
    TRUTH,
    faded,
)
from selviz.sample import Floats
from selviz.selective.curve import Curve

# The other hues mark the ideal curve and the chosen point.
COLORS = (POSITIVE, NEGATIVE, ALARM, INK, SKY)
LONGEST_NAME = 32


def curves_chart(curves: Sequence[tuple[str, Curve]], chosen: int) -> Chart:
    """The ideal and random curves are those of the chosen model."""
    traces, highest, highest_on_left = [], 0.01, 0.0
    for index, (name, curve) in enumerate(curves):
        coverage, risk = outline(curve)
        color, dash = COLORS[index % len(COLORS)], DASHES[index % len(DASHES)]
        width = 3.5 if index == chosen else 2
        traces.append(charts.curve(coverage, risk, shortened(name), color, dash, width, id="model"))
        if len(curve.thresholds) <= MOST_DOTS:
            traces.append(dots(curve.coverage, curve.risk, color=color, size=6))
        highest = max(highest, risk[coverage >= LEAST_FITTED_COVERAGE].max())
        on_left = risk[(coverage >= LEAST_FITTED_COVERAGE) & (coverage <= 0.6)]
        highest_on_left = max(highest_on_left, on_left.max(initial=0))
    name, curve = curves[chosen]
    whose = f" ({shortened(name, 20)})" if len(curves) > 1 else ""
    knee = max(1 - curve.random_risk, 1 / curve.rows)
    coverage = np.append(1 / curve.rows, np.linspace(knee, 1, 40))
    traces += [
        charts.curve(
            coverage, curve.ideal_risk(coverage), f"ideal{whose}", TRUTH, "dot", 2, id="ideal"
        ),
        charts.curve(
            [0, 1],
            [curve.random_risk] * 2,
            f"random rejection{whose}",
            MUTED,
            "longdash",
            1.5,
            id="random",
        ),
    ]
    return Chart(
        "Risk against coverage: the lower, the better",
        traces,
        axis("coverage: share of rows answered", (0, 1.01)),
        axis("risk: share of answers wrong", (-0.015 * highest, 1.15 * highest)),
        _legend(len(curves), highest_on_left / highest),
        id="risk-coverage",
    )


def with_traces(chart: Chart, *traces: Spec) -> Chart:
    return replace(chart, traces=[*chart.traces, *traces])


def reaching(chart: Chart, risk: float) -> Chart:
    """The chart, with this risk in view."""
    top = max(chart.y["range"][1], 1.15 * risk)
    return replace(chart, y=chart.y | {"range": (-0.013 * top, top)})


def marker(coverage: Sequence[float] = (), risk: Sequence[float] = (), name: str = "") -> Spec:
    """The chosen point. Frames move it by the uid "point"."""
    style = {"color": FOCUS, "size": 14, "line": {"color": INK, "width": 1.5}}
    return dots(list(coverage), list(risk), name, uid="point", marker=style)


def shortened(text: str, longest: int = LONGEST_NAME) -> str:
    """The text with its middle left out, if it is too long."""
    half = longest // 2
    return text if len(text) <= longest else f"{text[:half]}…{text[1 - half :]}"


def _legend(models: int, height_on_left: float) -> Spec:
    """Beside the plot if it is long, and else inside if the curves leave room, or above."""
    if models > 2:
        return {"legend": {"x": 1.01, "y": 1, "font": {"size": 11}, "tracegroupgap": 0}}
    if height_on_left < 0.3:
        return {"legend": legend_inside(0.01, 0.84)["legend"] | {"bgcolor": faded(PAPER, 0.92)}}
    return {}


def outline(curve: Curve) -> tuple[Floats, Floats]:
    spread = np.append(np.linspace(1, curve.rows, 500), np.geomspace(1, curve.rows, 60))
    next_threshold = curve.accepted[np.searchsorted(curve.accepted, spread.round())]
    counts = np.union1d(spread.round(), next_threshold)
    return (counts / curve.rows).round(7), curve.risk_of_surest(counts).round(8)
