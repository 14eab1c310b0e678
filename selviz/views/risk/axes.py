"""The axes of a risk-coverage chart, which keep still while its curves move."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from numpy.typing import ArrayLike

from selviz.picture import charts
from selviz.picture.charts import Chart, Spec
from selviz.picture.palette import INK, series_style
from selviz.picture.paper_axes import as_in_paper
from selviz.scene import Settings
from selviz.selective.rivals import RULES
from selviz.selective.strategies import Tradeoff
from selviz.views.context import RenderContext

RULE_STYLES = {rule: series_style(place) for place, rule in enumerate(RULES)}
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
    turned: bool

    @classmethod
    def around(cls, settings: Settings, coverage: ArrayLike, risk: ArrayLike) -> "RiskAxes":
        """The least round limits that hold these."""
        least = round(1 - _round_above(1 - float(np.min(coverage))), 12)
        return cls(least, _round_above(float(np.max(risk))), as_in_paper(settings, "risk-coverage"))

    def steadied(self, context: RenderContext, name: str) -> "RiskAxes":
        """Each limit as it was last time while it suits, so an edit moves curves and not axes."""
        name = f"axes of {name}"
        earlier, least, most = context.recall(name) or self, self.least_coverage, self.most_risk
        if FULL_ENOUGH <= (1 - least) / (1 - earlier.least_coverage) <= 1:
            least = earlier.least_coverage
        if FULL_ENOUGH <= most / earlier.most_risk <= 1:
            most = earlier.most_risk
        return context.cached(name, RiskAxes, least, most, self.turned)

    def line(self, curve: Tradeoff, name: str = "", color: str = INK, **more: Any) -> Spec:
        points = np.column_stack([curve.coverage, curve.risk])[curve.coverage > 0]
        if len(points) > MANY_POINTS:
            scale = 1 - self.least_coverage, self.most_risk
            thinned = shapely.linestrings(points / scale).simplify(1e-3, preserve_topology=False)
            points = shapely.get_coordinates(thinned) * scale
        coverage, risk = points.T.round(9)
        return charts.curve(coverage, risk, name, color, **more)

    def rule_lines(self, curves: Mapping[str, Tradeoff], chosen: str) -> list[Spec]:
        lines = []
        for rule, curve in curves.items():
            (color, dash), id = RULE_STYLES[rule], rule.replace(", by ", "-")
            width = 4 if rule == chosen else 2
            lines.append(self.line(curve, rule, color, dash=dash, width=width, id=id))
        return lines

    def chart(self, title: str, traces: Sequence[Spec]) -> Chart:
        # A margin shows the whole width of a line that runs along an edge.
        span, most = 1 - self.least_coverage, self.most_risk
        coverage = charts.axis("coverage", (self.least_coverage - span / 40, 1 + span / 40))
        risk = charts.axis("risk", (-most / 40, most * 1.025), exponentformat="none")
        return Chart(title, traces, coverage, risk, turned=self.turned, id="risk-coverage")


def spot(coverage: float, risk: float) -> tuple[list[float], list[float]]:
    """A trace of one point. With nothing answered there is no risk, and so no point."""
    return ([round(coverage, 9)], [round(risk, 9)]) if coverage else ([], [])


def _round_above(value: float) -> float:
    if value <= 0:
        return 0.01
    unit = 10 ** np.floor(np.log10(value))
    steps = ROUND_NUMBERS[min(ROUND_NUMBERS.searchsorted(value / unit), len(ROUND_NUMBERS) - 1)]
    return min(1.0, float(f"{steps * unit:.2g}"))
