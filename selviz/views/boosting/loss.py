"""The points on the exponential loss, beside the 0-1 loss."""

import math

import numpy as np

from selviz.boosting import Run
from selviz.picture.charts import Chart, axis, curve, dots
from selviz.picture.palette import CLASS_COLORS, CLASS_SYMBOLS, INK, VIOLET
from selviz.sample import Floats

# Points further right are drawn here, where the loss is already too small to see.
RIGHTMOST = 6
MOST_DOTS = 100


def loss_chart(run: Run, least_margins: Floats) -> Chart:
    """Its axes hold every round's points, which `loss_dots` moves."""
    top = max(3, math.ceil(math.exp(-(least_margins * run.totals[1:]).min())))
    left = -math.log(1.5 * top)
    right = RIGHTMOST if run.stop == "perfect" else min(math.ceil(run.totals[-1]), RIGHTMOST)
    size = 14 if len(run.y) <= 30 else 9
    along = np.linspace(-math.log(1.1 * top), right, 80).round(3)
    traces = [
        curve([left, 0, 0, right], [1, 1, 0, 0], "0-1 loss", INK, width=2, id="zero-one-loss"),
        curve(along, np.exp(-along).round(4), "exp(−y F)", VIOLET, "dash", 2, id="loss"),
        *(
            dots([], [], "", color, size, CLASS_SYMBOLS[label], uid=f"loss{label}")
            for label, color in CLASS_COLORS.items()
        ),
    ]
    last = {f"{RIGHTMOST}": f"≥ {RIGHTMOST}"}
    x = axis("margin before scaling: label y × the sum F", (left, 1.03 * right), labelalias=last)
    y = axis("loss", (-0.04 * top, 1.04 * top))
    return Chart("A point's exponential loss sets its next weight", traces, x, y, id="losses")


def loss_dots(run: Run, number: int, margins: Floats) -> dict[str, tuple[Floats, Floats]]:
    """Each class's points after that round. Of a large class, those at evenly spaced ranks."""
    sums = margins * (math.inf if run.is_perfect(number) else run.totals[number])
    found = {}
    for label in CLASS_COLORS:
        own = np.sort(sums[run.y == label])
        own = own[np.linspace(0, len(own) - 1, min(len(own), MOST_DOTS)).round().astype(int)]
        found[f"loss{label}"] = own.clip(max=RIGHTMOST).round(4), np.exp(-own).round(4)
    return found
