"""The models' risk-coverage curves in one chart, over the best possible."""

from collections.abc import Mapping

import numpy as np

from selviz.models.catalogue import KINDS
from selviz.models.fitting import Candidate, Fit, entry_at
from selviz.picture import charts
from selviz.picture.chart_parts import (
    LEAST_FITTED_COVERAGE,
    MOST_DOTS,
    legend_inside,
    lowered,
    marker,
)
from selviz.picture.charts import Chart, axis
from selviz.picture.palette import ALARM, INK, MUTED, NEGATIVE, POSITIVE, SKY, TRUTH, faded
from selviz.sample import Floats
from selviz.selective.curve import Curve
from selviz.sources.quadrature import SourceCurve

# Each model's colour, and its dash while it is not the one on the board.
STYLES = dict(
    zip(
        [*KINDS, "own"],
        zip(
            (NEGATIVE, POSITIVE, ALARM, MUTED, SKY, INK),
            ("dash", "longdashdot", "dot", "dashdot", "longdash", "dash"),
            strict=True,
        ),
        strict=True,
    )
)
DRAWN_SHARES = np.linspace(0.01, 1, 199)


def thinned(curve: Curve | SourceCurve) -> tuple[Floats, Floats, Floats]:
    """Thresholds, coverage and risk at about 200 of the curve's own entries."""
    entries = np.unique(entry_at(curve, DRAWN_SHARES))
    return curve.thresholds[entries], curve.coverage[entries], curve.risk[entries]


def models_chart(
    fits: Mapping[Candidate, Fit],
    stale: Mapping[Candidate, Fit],
    chosen: Candidate,
    best: SourceCurve | None,
) -> Chart:
    """Curves that are not yet refitted to the present points are drawn faintly."""
    traces, highest, everything = [], 0.01, {**stale, **fits}
    if best:
        least = best.risk_at(DRAWN_SHARES).round(6)
        traces.append(
            charts.curve(
                DRAWN_SHARES,
                least,
                "best possible (Chow's rule)",
                TRUTH,
                width=3,
                id="best-possible",
            )
        )
    for model in sorted(everything, key=lambda model: list(STYLES).index(model.key)):
        _, coverage, risk = thinned(everything[model].curve)
        color, dash = STYLES[model.key]
        color = color if model in fits else faded(color, 0.25)
        width, dash = (4, "solid") if model == chosen else (1.7, dash)
        line = charts.curve(
            coverage.round(6), risk.round(6), lowered(model.title), color, dash, width, id="model"
        )
        if len(coverage) <= MOST_DOTS:
            line |= {"mode": "lines+markers", "marker": {"size": 3 + width}}
        traces.append(line)
        highest = max(highest, risk[coverage >= LEAST_FITTED_COVERAGE].max())
    point = marker()
    point["marker"]["line"] = {"color": INK, "width": 1.5}
    return Chart(
        "Risk against coverage",
        [*traces, point],
        axis("coverage: share of points answered", (0, 1.01)),
        axis("risk", (-0.015 * highest, 1.08 * highest)),
        {"legend": legend_inside(0.01, 1)["legend"] | {"font": {"size": 12}}},
        id="risk-coverage",
    )
