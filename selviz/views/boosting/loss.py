"""The points on the exponential loss, beside the 0-1 loss."""

import math

import numpy as np

from selviz.boosting import Run
from selviz.picture.charts import Chart, Spec, axis, curve, dots
from selviz.picture.palette import CLASS_COLORS, CLASS_SYMBOLS, INK, VIOLET
from selviz.sample import Bools, Floats
from selviz.views.boosting.round_frames import RoundState

# Points further right are drawn here, where the loss is already too small to see.
RIGHTMOST = 6
MOST_DOTS = 100


def loss_chart(run: Run, least_margins: Floats, *pinned: Spec) -> Chart:
    """Its axes hold every round's points, which `loss_dots` moves."""
    top = max(3, math.ceil(math.exp(-(least_margins * run.totals[1:]).min())))
    left = -math.log(1.5 * top)
    right = RIGHTMOST if run.stop == "perfect" else min(math.ceil(run.totals[-1]), RIGHTMOST)
    size = 14 if len(run.y) <= 30 else 9
    along = np.linspace(-math.log(1.1 * top), right, 80).round(3)
    traces = [
        curve([left, 0, 0, right], [1, 1, 0, 0], "0-1 loss", INK, width=2, id="zero-one-loss"),
        curve(along, np.exp(-along).round(4), "exp(−y F)", VIOLET, "dash", 2, id="loss"),
        *pinned,
        *(
            dots([], [], "", color, size, CLASS_SYMBOLS[label], uid=f"loss{label}")
            for label, color in CLASS_COLORS.items()
        ),
    ]
    last = {f"{RIGHTMOST}": f"≥ {RIGHTMOST}"}
    x = axis("margin before scaling: label y × the sum F", (left, 1.03 * right), labelalias=last)
    y = axis("loss", (-0.04 * top, 1.04 * top))
    return Chart("A point's exponential loss sets its next weight", traces, x, y, id="losses")


def loss_dots(run: Run, state: RoundState, rows: Bools) -> tuple[Floats, Floats]:
    """These points after the round. Of many, those at evenly spaced ranks."""
    total = math.inf if run.is_perfect(state.number) else run.totals[state.number]
    sums = np.sort(state.margins[rows] * total)
    sums = sums[np.linspace(0, len(sums) - 1, min(len(sums), MOST_DOTS)).round().astype(int)]
    return sums.clip(max=RIGHTMOST).round(4), np.exp(-sums).round(4)
