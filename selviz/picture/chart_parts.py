"""Pieces that the charts of several pages share."""

import re

from selviz.picture.charts import Spec, axis, dots
from selviz.picture.palette import FOCUS, PAPER

# Left to itself, plotly labels the 2s and 5s of a log axis with bare digits.
DECADES = {
    10.0**power: f"{10**power:,g}" if abs(power) <= 3 else f"10<sup>{power}</sup>".replace("-", "−")
    for power in range(-12, 13)
}
# A risk-coverage curve with no more thresholds than this shows each of them.
MOST_DOTS = 40
# The risk of the very surest swings wildly, so a chart's height is fitted from this coverage on.
LEAST_FITTED_COVERAGE = 0.05
NAMES = "Corollary|Definition|Lemma|Remark|Theorem|Wiener"


def lowered(text: str) -> str:
    """An axis title or a legend entry. They start in lower case, but for names and symbols."""
    return re.sub(f"^(?!{NAMES})[A-Z](?=[a-z])", lambda first: first[0].lower(), text)


def marker(uid: str = "marker") -> Spec:
    """The dot that a slider's frames move."""
    style = {"color": FOCUS, "size": 14, "line": {"color": PAPER, "width": 2}}
    return dots([], [], uid=uid, marker=style)


def log_axis(title: str, limits: tuple[float, float] | None = None) -> Spec:
    return axis(title, limits, log=True, tickvals=[*DECADES], ticktext=[*DECADES.values()])
