"""The axes of a risk-coverage chart, either way round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import shapely
from numpy.typing import ArrayLike

from selviz.picture import charts
from selviz.picture.charts import Chart, Spec
from selviz.picture.palette import DASHES, INK, MUTED, PAPER, SKY, TRUTH, faded
from selviz.sample import Floats
from selviz.scene import Settings
from selviz.selective.rivals import RULES
from selviz.selective.strategies import Tradeoff
from selviz.views.context import RenderContext

RULE_COLORS = dict(zip(RULES, (INK, TRUTH, SKY, MUTED), strict=True))
ROUND_NUMBERS = np.array([1, 1.5, 2, 3, 4, 5, 6, 8, 10])
# An axis is refitted once its curves fill less than this share of it.
FULL_ENOUGH = 0.1
# A curve with more points than this is thinned before it is drawn.
MANY_POINTS = 500


@dataclass(frozen=True)
class RiskAxes:
    """Risk from 0 to `most_risk`, and coverage from `least_coverage` to 1."""

    least_coverage: float
    most_risk: float
    coverage_across: bool

    @classmethod
    def around(cls, settings: Settings, coverage: ArrayLike, risk: ArrayLike) -> "RiskAxes":
        """The least round limits that hold these."""
        least = round(1 - _round_above(1 - float(np.min(coverage))), 12)
        return cls(least, _round_above(float(np.max(risk))), settings.coverage_across)

    def joined(self, other: "RiskAxes") -> "RiskAxes":
        """The limits that hold both."""
        least = min(self.least_coverage, other.least_coverage)
        return replace(self, least_coverage=least, most_risk=max(self.most_risk, other.most_risk))

    def steadied(self, context: RenderContext, name: str) -> "RiskAxes":
        """Each limit as it was last time while it suits, so an edit moves curves and not axes."""
        name = f"axes of {name}"
        earlier, least, most = context.recall(name) or self, self.least_coverage, self.most_risk
        if FULL_ENOUGH <= (1 - least) / (1 - earlier.least_coverage) <= 1:
            least = earlier.least_coverage
        if FULL_ENOUGH <= most / earlier.most_risk <= 1:
            most = earlier.most_risk
        return context.cached(name, RiskAxes, least, most, self.coverage_across)

    def place(self, coverage: ArrayLike, risk: ArrayLike) -> tuple[Floats, Floats]:
        up, across = np.asarray(coverage).round(9), np.asarray(risk).round(9)
        return (up, across) if self.coverage_across else (across, up)

    def spot(self, coverage: float, risk: float) -> tuple[Floats, Floats]:
        """The place of one point. With nothing answered there is no risk, and so no place."""
        return self.place([coverage], [risk]) if coverage else self.place([], [])

    def line(self, curve: Tradeoff, name: str = "", color: str = INK, **more: Any) -> Spec:
        points = np.column_stack([curve.coverage, curve.risk])[curve.coverage > 0]
        if len(points) > MANY_POINTS:
            scale = 1 - self.least_coverage, self.most_risk
            thinned = shapely.linestrings(points / scale).simplify(1e-3, preserve_topology=False)
            points = shapely.get_coordinates(thinned) * scale
        return charts.curve(*self.place(*points.T), name, color, **more)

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

    def pointer(
        self, coverage: float, risk: float, text: str, color: str, lower: float, riskier: float
    ) -> Spec:
        """A label joined to a point by a line, and offset towards less coverage and more risk."""
        offset = {"ax": 70 * riskier, "ay": 40 * lower}
        if self.coverage_across:
            offset = {"ax": -100 * lower, "ay": -30 * riskier}
        line = {"showarrow": True, "arrowcolor": color, "arrowwidth": 1}
        return self.label(coverage, risk, text, color, **line, **offset)

    def chart(self, title: str, traces: Sequence[Spec], labels: Sequence[Spec] = ()) -> Chart:
        # A margin shows the whole width of a line that runs along an edge.
        span, most = 1 - self.least_coverage, self.most_risk
        coverage = charts.axis("coverage", (self.least_coverage - span / 40, 1 + span / 40))
        risk = charts.axis("risk", (-most / 40, most * 1.025), exponentformat="e")
        x, y = (coverage, risk) if self.coverage_across else (risk, coverage)
        return Chart(title, traces, x, y, {"annotations": list(labels)}, id="risk-coverage")


def _round_above(value: float) -> float:
    if value <= 0:
        return 0.01
    unit = 10 ** np.floor(np.log10(value))
    steps = ROUND_NUMBERS[min(ROUND_NUMBERS.searchsorted(value / unit), len(ROUND_NUMBERS) - 1)]
    return min(1.0, float(f"{steps * unit:.2g}"))
