"""The share of margins up to θ, against equation (2) and its tighter product form."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from selviz.boosting import Run
from selviz.boosting.bounds import margin_error_bound, margin_error_product, theta_limit
from selviz.picture import Frame, Notice, Picture, Readout, Slider
from selviz.picture.charts import Chart, axis, curve
from selviz.picture.layers import rings
from selviz.picture.numbers import counted, format_fraction
from selviz.picture.palette import FOCUS, INK, OLIVE, VIOLET
from selviz.sample import Floats, Ints
from selviz.scene import Scene
from selviz.steps import Steps, mapped
from selviz.views.boosting.boosted import BoostedScene
from selviz.views.boosting.charts import round_axis, spaced_rounds
from selviz.views.boosting.layers import vote_grid, vote_layer
from selviz.views.boosting.readouts import share_readout
from selviz.views.boosting.round_frames import pixels

SENTENCE = (
    "If every rule beats a coin flip, few points keep a small margin. "
    "Slide θ to choose what counts as small."
)
STEPS_PER_UNIT = 200
THETAS = np.arange(STEPS_PER_UNIT + 1) / STEPS_PER_UNIT
FEWEST_STEPS = 20
PLOTTED_ROUNDS = 100
MOST_RINGED = 1000


@dataclass(frozen=True, eq=False)
class SmallMargins:
    run: Run
    rounds: Ints  # those that are plotted
    counts: Ints  # (rounds, THETAS): how many margins are at most θ
    margins: Floats  # after the last round

    @property
    def last_step(self) -> int:
        """The slider ends at the first θ that takes in every point."""
        return max(int(THETAS.searchsorted(self.margins.max())), FEWEST_STEPS)


def equation(_: Scene) -> str:
    factor = r"(1 - 2\gamma)^{1 - \theta} (1 + 2\gamma)^{1 + \theta}"
    return r"\text{share}(\text{margin} \le \theta) \le (" + factor + r")^{T/2}"


def bound_view(boosted: BoostedScene) -> Picture:
    run, context = boosted.run, boosted.context
    small = context.run("Counting small margins", _count_steps, run)
    frame, steps = partial(_frame, small), range(small.last_step + 1)
    frames = () if context.dragging else context.run("Drawing the bounds", mapped, frame, steps)
    now = frame(min(round(boosted.settings.margin_theta * STEPS_PER_UNIT), small.last_step))
    vote = context.cached("final vote", vote_grid, run, boosted.data.window, pixels(context))
    least_edge = float(run.edges.min())
    text = (
        "T is the number of rounds, and γ the least edge (½ − error) of any rule so far. Here γ is "
        f"{format_fraction(least_edge)}, so the bound falls for θ below "
        f"{format_fraction(theta_limit(least_edge))}. The product form uses each rule's own edge."
    )
    return Picture(
        SENTENCE,
        boosted.board([vote_layer(vote)]),
        notices=[Notice(text)],
        slider=Slider("margin_theta", 0, THETAS[small.last_step], 1 / STEPS_PER_UNIT, now, frames),
        panels=[_chart(run.rounds)],
        code=lambda: boosted.code(
            "from selviz.boosting.bounds import margin_error_bound, margin_error_product",
            f'print("Small margins", np.mean(run.margins() <= {now.value}))',
            f'print("Equation (2)", margin_error_bound(run.edges.min(), {now.value}, run.rounds))',
            f'print("Product form", margin_error_product(run.errors, {now.value})[-1])',
        ),
    )


def _chart(rounds: int) -> Chart:
    mode = "lines" if rounds > 1 else "markers"
    traces = [
        curve([], [], "measured", INK, uid="measured", mode=mode, id="measured"),
        curve([], [], "equation (2)", VIOLET, "dash", uid="equation", mode=mode, id="equation-2"),
        curve([], [], "product form", OLIVE, "dot", uid="product", mode=mode, id="product-form"),
    ]
    x, y = round_axis(rounds), axis("share with margin ≤ θ", (-0.02, 1.05))
    return Chart("Points with a small margin, and two bounds", traces, x, y, id="margin-bounds")


def _count_steps(run: Run) -> Steps[SmallMargins]:
    rounds, counts = spaced_rounds(run.rounds, PLOTTED_ROUNDS), []
    plotted = set(rounds.tolist())
    for number, margins in enumerate(run.running_margins(run.X, run.y), 1):
        if number in plotted:
            counts.append(np.sort(margins).searchsorted(THETAS, side="right"))
        yield number / run.rounds
    return SmallMargins(run, rounds, np.array(counts), margins)


def _frame(small: SmallMargins, step: int) -> Frame:
    run, rounds, counts = small.run, small.rounds, small.counts[:, step]
    theta, m = THETAS.item(step), len(run.y)
    curves = {
        "measured": counts / m,
        "equation": margin_error_bound(np.minimum.accumulate(run.edges)[rounds - 1], theta, rounds),
        "product": margin_error_product(run.errors, theta)[rounds - 1],
    }
    count = f"{counts[-1]:,} of {m:,} points"
    readouts = [
        share_readout("Small margins", counts[-1] / m, count, "small-margins"),
        _bound("Equation (2)", curves["equation"][-1], "equation-2"),
        _bound("Product form", curves["product"][-1], "product-form"),
    ]
    ringed = []
    if m <= MOST_RINGED:
        ringed.append(rings(run.X[small.margins <= theta], FOCUS, "margin ≤ θ", id="small-margin"))
    traces = {uid: (rounds, np.minimum(values, 2).round(4)) for uid, values in curves.items()}
    caption = f"{theta:.3f}, after {counted(run.rounds, 'round')}"
    return Frame(theta, caption, ringed, readouts, traces=traces)


def _bound(label: str, value: float, id: str) -> Readout:
    if value < 1:
        return share_readout(label, value, "bound on that share", id)
    return Readout(label, "vacuous", "1 or more, so it says nothing", id=id)
