"""The risk-coverage plane, drawn either way round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from selviz.sample import Floats
from selviz.scene import Settings
from selviz.selective.rivals import RULES
from selviz.selective.strategies import Tradeoff
from selviz.views import charts
from selviz.views.charts import Chart, Spec
from selviz.views.context import RenderContext
from selviz.views.palette import DASHES, INK, MUTED, PAPER, SKY, TRUTH, faded

RULE_COLORS = dict(zip(RULES, (INK, TRUTH, SKY, MUTED), strict=True))
MARKERS = ("marker", "marker-close")
ROUND_NUMBERS = np.array([1, 1.5, 2, 3, 4, 5, 6, 8, 10])
# An axis is refitted once its curves fill less than this share of it.
FULL_ENOUGH = 0.1


@dataclass(frozen=True)
class Plane:
    """The corner of the plane with risk up to `most_risk` and coverage from `least_coverage`."""

    least_coverage: float
    most_risk: float
    coverage_across: bool

    @classmethod
    def around(cls, settings: Settings, coverage: ArrayLike, risk: ArrayLike) -> "Plane":
        """The least round limits that hold these."""
        least = round(1 - _round_above(1 - float(np.min(coverage))), 12)
        return cls(least, _round_above(float(np.max(risk))), settings.coverage_across)

    def steadied(self, context: RenderContext, name: str) -> "Plane":
        """Each limit as it was last time while it suits, so an edit moves curves and not axes."""
        name = f"limits of {name}"
        earlier, plane = context.recall(name) or self, self
        if FULL_ENOUGH <= (1 - self.least_coverage) / (1 - earlier.least_coverage) <= 1:
            plane = replace(plane, least_coverage=earlier.least_coverage)
        if FULL_ENOUGH <= self.most_risk / earlier.most_risk <= 1:
            plane = replace(plane, most_risk=earlier.most_risk)
        return context.remember(name, plane, lambda: plane)

    def place(self, coverage: ArrayLike, risk: ArrayLike) -> tuple[Floats, Floats]:
        up, across = np.asarray(coverage).round(9), np.asarray(risk).round(9)
        return (up, across) if self.coverage_across else (across, up)

    def line(self, curve: Tradeoff, name: str = "", color: str = INK, **more: Any) -> Spec:
        # With nothing answered the risk is 0 by convention only, so no line leads there.
        some = curve.coverage > 0
        x, y = self.place(curve.coverage[some], curve.risk[some])
        return charts.curve(x, y, name, color, **more)

    def rule_lines(self, curves: Mapping[str, Tradeoff], chosen: str) -> list[Spec]:
        return [
            self.line(curve, rule, RULE_COLORS[rule], dash=dash, width=4 if rule == chosen else 2)
            for (rule, curve), dash in zip(curves.items(), DASHES, strict=False)
        ]

    def label(self, coverage: float, risk: float, text: str, color: str = INK, **more: Any) -> Spec:
        """An annotation, for a chart's layout."""
        x, y = map(float, self.place(coverage, risk))
        look = {"showarrow": False, "font": {"color": color}}
        return {"x": x, "y": y, "text": text, "bgcolor": faded(PAPER, 0.6)} | look | more

    def chart(self, title: str, traces: Sequence[Spec], labels: Sequence[Spec] = ()) -> Chart:
        # A margin shows the whole width of a line that runs along an edge.
        span, most = 1 - self.least_coverage, self.most_risk
        coverage = charts.axis("coverage", (self.least_coverage - span / 40, 1 + span / 40))
        risk = charts.axis("risk", (-most / 40, most * 1.025), exponentformat="e")
        x, y = (coverage, risk) if self.coverage_across else (risk, coverage)
        return Chart(title, traces, x, y, {"annotations": list(labels)})

    def with_close_up(self, chart: Chart) -> Chart:
        """The chart, and beside it this plane's part of the same traces."""
        close = self.chart("", [])
        twins = [
            trace
            | {"xaxis": "x2", "yaxis": "y2", "showlegend": False}
            | ({"uid": f"{trace['uid']}-close"} if "uid" in trace else {})
            for trace in chart.traces
        ]
        title = {"text": f"{close.x['title']['text']}, close up", "standoff": 6}
        axes = {
            "xaxis2": close.x | {"domain": [0.68, 1], "anchor": "y2", "title": title, "nticks": 3},
            "yaxis2": close.y | {"anchor": "x2", "title": None},
        }
        traces, x = [*chart.traces, *twins], chart.x | {"domain": [0, 0.54], "nticks": 5}
        return replace(chart, traces=traces, x=x, layout=chart.layout | axes)


def _round_above(value: float) -> float:
    if value <= 0:
        return 0.01
    unit = 10 ** np.floor(np.log10(value))
    steps = ROUND_NUMBERS[min(ROUND_NUMBERS.searchsorted(value / unit), len(ROUND_NUMBERS) - 1)]
    return min(1.0, float(f"{steps * unit:.2g}"))
