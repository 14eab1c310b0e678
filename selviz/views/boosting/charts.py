"""Charts of a run, and the traces that the page's charts share."""

from typing import Any

import numpy as np

from selviz.boosting import Run
from selviz.picture.charts import Chart, Spec, axis, curve
from selviz.picture.palette import INK, MUTED, VIOLET
from selviz.sample import Floats, Ints
from selviz.steps import finish

EVERY_ROUND_UP_TO = 100
CURVE_POINTS = 600
MARGIN_STEPS = 200


def spaced_rounds(rounds: int, most: int) -> Ints:
    """At most that many of the rounds: each of the first, then evenly on a log scale."""
    if rounds <= most:
        return np.arange(1, rounds + 1)
    first = min(EVERY_ROUND_UP_TO, most // 3)
    later = np.geomspace(first, rounds, most - first + 1).round().astype(int)
    return np.union1d(np.arange(1, first), later)


def round_axis(rounds: int) -> Spec:
    ticks = [1, 3, 10, 30, 100, 300, 1000, 3000, 10_000]
    labels: Spec = {"tickvals": ticks, "tickformat": ",d", "ticklabeloverflow": "allow"}
    return axis("round", (1, 1.001 * max(rounds, 3)), log=True, **labels)


def by_round(values: Floats, name: str, color: str = INK, dash: str = "solid", **more: Any) -> Spec:
    """A curve of one value for each round, from the first."""
    rounds = spaced_rounds(len(values), CURVE_POINTS)
    mode = "lines" if len(values) > 1 else "markers"
    return curve(rounds, values[rounds - 1], name, color, dash, 2, mode=mode, **more)


def error_axis(*curves: Floats) -> Spec:
    """It reaches just past ½ where that is enough, so that an edit seldom changes it."""
    top = 0.55 if max(map(np.max, curves)) <= 0.55 else 1.03
    return axis("share wrong", (-0.02 * top, top))


def margin_steps(margins: Floats) -> tuple[Floats, Floats]:
    """The steps of the curve "share of margins <= x", thinned when there are many."""
    ranks = np.linspace(0, len(margins) - 1, min(len(margins), MARGIN_STEPS)).round().astype(int)
    x = np.concatenate([[-1], np.sort(margins)[ranks], [1]])
    return x.round(4), np.concatenate([[0], (ranks + 1) / len(margins), [1]]).round(4)


def margin_chart(*pinned: Spec) -> Chart:
    """The cumulative margin distribution, which the frames of the Round slider move."""
    traces = [*pinned, curve([], [], shape="hv", uid="margins")]
    x = axis("margin", (-1.02, 1.02), zeroline=True, zerolinecolor=MUTED)
    y = axis("share of points", (-0.02, 1.03))
    return Chart("Points with at most this margin", traces, x, y, id="margins")


def error_chart(run: Run, errors: Floats, *others: Spec) -> Chart:
    traces = [
        by_round(errors, "training error", id="measured"),
        by_round(run.losses, "exponential loss", VIOLET, "dash", id="upper-bound"),
        *others,
    ]
    x, y = round_axis(run.rounds), axis("error and loss", (-0.02, 1.03))
    return Chart("The loss falls, and pushes the error down", traces, x, y, id="training-error")


def run_chart(run: Run) -> Chart:
    """Training error by round, under the exponential loss."""
    return error_chart(run, finish(run.training_history_steps()).errors)
