"""The models' risk-coverage curves in one chart, over the best possible."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np

from selviz.models.catalogue import KINDS
from selviz.models.fitting import Candidate, Fit, entry_at
from selviz.picture import charts
from selviz.picture.chart_parts import (
    LEAST_FITTED_COVERAGE,
    MOST_DOTS,
    lowered,
    marker,
)
from selviz.picture.charts import Chart, axis
from selviz.picture.palette import DASHES, SERIES, TRUTH, VIOLET, faded
from selviz.sample import Floats
from selviz.selective.curve import Curve
from selviz.sources.quadrature import SourceCurve

OTHER_COLORS = [color for color in SERIES if color != VIOLET]
# While it is not the one on the board, which is violet, each model has a look of its own.
STYLES = dict(zip([*KINDS, "own"], zip(OTHER_COLORS, cycle(DASHES[1:])), strict=True))
# The chart's height is one of these, so that it stands still through most of a drag.
HEIGHTS = np.outer([0.01, 0.1, 1], [1, 1.5, 2, 3, 4, 5, 7]).ravel()
DRAWN_SHARES = np.linspace(0.01, 1, 199).round(3)


def thinned(curve: Curve | SourceCurve) -> tuple[Floats, Floats, Floats]:
    """Thresholds, coverage and risk at about 200 of the curve's own entries."""
    entries = np.unique(entry_at(curve, DRAWN_SHARES))
    return curve.thresholds[entries], curve.coverage[entries], curve.risk[entries]


def models_chart(
    fits: Mapping[Candidate, Fit],
    stale: Mapping[Candidate, Fit],
    chosen: Candidate,
    best: SourceCurve | None,
    turned: bool,
) -> Chart:
    """Curves that are not yet refitted to the present points are drawn faintly."""
    traces, highest, everything = [], 0.0, {**stale, **fits}
    if best:
        least, name = best.risk_at(DRAWN_SHARES).round(6), "best possible"
        traces.append(charts.curve(DRAWN_SHARES, least, name, TRUTH, width=3, id="best-possible"))
    for model in sorted(everything, key=lambda model: list(STYLES).index(model.key)):
        _, coverage, risk = thinned(everything[model].curve)
        color, dash, width = (VIOLET, "solid", 4) if model == chosen else (*STYLES[model.key], 1.7)
        look = lowered(model.title), color if model in fits else faded(color, 0.25), dash, width
        line = charts.curve(coverage.round(6), risk.round(6), *look, id="model")
        if len(coverage) <= MOST_DOTS:
            line |= {"mode": "lines+markers", "marker": {"size": 3 + width}}
        traces.append(line)
        highest = max(highest, risk[coverage >= LEAST_FITTED_COVERAGE].max())
    top = HEIGHTS[np.searchsorted(HEIGHTS, highest)]
    return Chart(
        "Risk against coverage",
        [*traces, marker()],
        axis("coverage: share of points answered", (0, 1.01)),
        axis("risk", (-0.015 * top, 1.02 * top)),
        turned=turned,
        id="risk-coverage",
    )
