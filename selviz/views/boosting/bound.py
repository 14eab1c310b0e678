"""The share of margins up to θ, against equation (2) and its tighter product form."""

import numpy as np

from selviz.boosting.bounds import margin_error_bound, margin_error_product, theta_limit
from selviz.sample import Floats, Ints
from selviz.steps import Steps
from selviz.views.boosting.charts import round_axis, spaced_rounds
from selviz.views.boosting.round_frames import final_vote, states, vote_layer
from selviz.views.boosting.study import Study
from selviz.views.charts import Chart, axis, curve
from selviz.views.layers import rings
from selviz.views.numbers import counted, format_fraction
from selviz.views.palette import FOCUS, INK, NEGATIVE, TRUTH
from selviz.views.picture import Frame, Notice, Picture, Readout, Slider

SENTENCE = "Equation (2) limits the share of points whose margin is at most θ. Slide θ to test it."
STEPS_PER_UNIT = 200
THETAS = np.arange(STEPS_PER_UNIT + 1) / STEPS_PER_UNIT
PLOTTED_ROUNDS = 100
MOST_RINGED = 1000


def bound_view(study: Study) -> Picture:
    run = study.run
    frames = study.work("Counting small margins", lambda: _frames(study))
    now = frames[min(round(study.settings.margin_theta * STEPS_PER_UNIT), len(frames) - 1)]
    vote = study.context.remember("final vote", study.key, lambda: vote_layer(final_vote(study)))
    mode = "lines" if run.rounds > 1 else "markers"
    traces = [
        curve([], [], "measured", INK, uid="measured", mode=mode),
        curve([], [], "equation (2)", NEGATIVE, "dash", uid="equation", mode=mode),
        curve([], [], "product", TRUTH, "dashdot", uid="product", mode=mode),
    ]
    x, y = round_axis(run.rounds), axis("share with margin ≤ θ", (-0.02, 1.05))
    least_edge = float(run.edges.min())
    text = (
        f"Equation (2) uses the least edge (½ − error) of any round, here "
        f"{format_fraction(least_edge)}, so it shrinks for θ below "
        f"{format_fraction(theta_limit(least_edge))}."
    )
    return Picture(
        SENTENCE,
        study.board([vote]),
        notices=[Notice(text)],
        slider=Slider("margin_theta", 0, frames[-1].value, 1 / STEPS_PER_UNIT, now, frames),
        panels=[Chart("Margin error by round, and its bounds", traces, x, y)],
        code=lambda: study.code(
            "from selviz.boosting.bounds import margin_error_bound, margin_error_product",
            f'print("Margin error", np.mean(run.margins() <= {now.value}))',
            f'print("Equation (2)", margin_error_bound(run.edges.min(), {now.value}, run.rounds))',
            f'print("Product form", margin_error_product(run.errors, {now.value})[-1])',
        ),
    )


def _frames(study: Study) -> Steps[list[Frame]]:
    """One for each θ, up to the first that takes in every point."""
    run, stops = study.run, spaced_rounds(study.run.rounds, PLOTTED_ROUNDS)
    counts = []
    for number, state in enumerate(states(study, stops.tolist()), 1):
        if state:
            margins = state[1]
            counts.append(np.sort(margins).searchsorted(THETAS, side="right"))
        yield number / run.rounds / 2
    thetas, frames = THETAS[: max(THETAS.searchsorted(margins.max()), 20) + 1].tolist(), []
    for theta, small in zip(thetas, np.transpose(counts), strict=False):
        frames.append(_frame(study, theta, margins, stops, small))
        yield (1 + len(frames) / len(thetas)) / 2
    return frames


def _frame(study: Study, theta: float, margins: Floats, stops: Ints, small: Ints) -> Frame:
    """`small` counts the margins up to θ after each of the rounds `stops`."""
    run, m = study.run, len(study.y)
    curves = {
        "measured": small / m,
        "equation": margin_error_bound(np.minimum.accumulate(run.edges)[stops - 1], theta, stops),
        "product": margin_error_product(run.errors, theta)[stops - 1],
    }
    readouts = [
        Readout("Margin error", format_fraction(small[-1] / m), f"{small[-1]:,} of {m:,} points"),
        _bound("Equation (2)", curves["equation"][-1], "from least edge"),
        _bound("Product form", curves["product"][-1], "from all edges"),
    ]
    ringed = [rings(study.X[margins <= theta], FOCUS, "margin ≤ θ")] if m <= MOST_RINGED else []
    traces = {uid: (stops, np.minimum(values, 2).round(4)) for uid, values in curves.items()}
    caption = f"{theta:.3f}, after {counted(run.rounds, 'round')}"
    return Frame(theta, caption, ringed, readouts, traces=traces)


def _bound(label: str, value: float, meaning: str) -> Readout:
    if value < 1:
        return Readout(label, format_fraction(value), f"bound, {meaning}")
    return Readout(label, "vacuous", "it is 1 or more")
