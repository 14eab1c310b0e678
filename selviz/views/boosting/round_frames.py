"""The Round slider. Its frames show the weights a round was given, its rule, and the new vote."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from selviz.boosting import Run
from selviz.boosting.run import History, weights_from_logs
from selviz.boosting.shading import vote_grids
from selviz.geometry.line import Line
from selviz.picture import Frame, Readout, Slider
from selviz.picture.layers import Raster, Shape
from selviz.picture.numbers import format_fraction
from selviz.picture.palette import INK
from selviz.sample import Floats, Window
from selviz.steps import Steps
from selviz.views.boosting.boosted import BoostedScene
from selviz.views.boosting.charts import margin_steps, spaced_rounds
from selviz.views.boosting.points import TrainingSet
from selviz.views.context import RenderContext

MAX_FRAMES = 300
# Large samples get fewer frames, so that their weights stay within this many numbers.
MAX_FRAME_WEIGHTS = 4_000_000
# The side of the vote's grid in a slider's frames, during a drag, and at rest.
FRAME_PIXELS, DRAG_PIXELS, RESTING_PIXELS = 96, 128, 400

# A view's own readouts and traces for a round.
Details = tuple[Sequence[Readout], Mapping[str, tuple[ArrayLike, ArrayLike]]]


class RoundState(NamedTuple):
    weights: Floats  # that the round was given
    margins: Floats  # with its rule added


@dataclass(frozen=True, eq=False)
class BoardFrames:
    """The part of the frames that all views share. Captions say only what is unusual."""

    frames: list[Frame]

    def with_details(self, details: Callable[[int], Details], rounds: int) -> list[Frame]:
        detailed = []
        for frame in self.frames:
            readouts, traces = details(int(frame.value))
            caption = f"{frame.value:,} of {rounds:,}{frame.caption}"
            traces = {**frame.traces, **traces}
            detailed.append(replace(frame, caption=caption, readouts=readouts, traces=traces))
        return detailed


def round_slider(
    boosted: BoostedScene, details: Callable[[int], Details], rounds: int | None = None
) -> Slider:
    """`details` is part of a cache key, so it is a partial and not a closure.

    Given more `rounds` than the run has, the board stays at the run's last round.
    """
    context, run, points = boosted.context, boosted.run, boosted.points
    rounds = rounds or run.rounds
    number = min(boosted.settings.round, rounds)
    this = context.run("Drawing this round", _frames, run, points, [number], pixels(context))
    (now,) = this.with_details(details, rounds)
    slider = Slider("round", 1, rounds, 1, now, pace=0.6 if rounds <= 20 else 0.15)
    if context.dragging:
        return slider
    numbers = spaced_rounds(rounds, min(MAX_FRAMES, MAX_FRAME_WEIGHTS // len(points.held)))
    plain = context.run("Drawing the rounds", _frames, run, points, numbers.tolist(), FRAME_PIXELS)
    frames = context.cached("round frames", plain.with_details, details, rounds)
    return replace(slider, frames=frames)


def pixels(context: RenderContext) -> int:
    return DRAG_PIXELS if context.dragging else RESTING_PIXELS


def vote_grid(run: Run, window: Window, size: int, rounds: int | None = None) -> Floats:
    return next(vote_grids(run, window, size, [rounds or run.rounds]))


def states_steps(run: Run, numbers: Sequence[int]) -> Steps[dict[int, RoundState]]:
    """The state at each of these rounds, counted from 1."""
    states = {}
    for number, state in _states(run, numbers):
        if state:
            states[number] = state
        yield number / max(numbers)
    return states


def vote_layer(grid: Floats) -> Raster:
    """Shaded by square root, as the votes of a long run are all small."""
    shades = np.sign(grid) * np.sqrt(np.abs(grid))
    return Raster(shades.astype(np.float16), "the vote: stronger colour is surer", id="vote")


def rule_layer(rule: Line, window: Window) -> Shape:
    return Shape(
        rule.boundary(window), stroke=INK, width=3, name="this round's rule", id="round-rule"
    )


def rule_error_readout(run: Run, number: int) -> Readout:
    error = format_fraction(run.errors[number - 1])
    return Readout("Rule's error", error, "share of the weight", id="rule-error")


def training_readout(history: History, count: int, number: int) -> Readout:
    error = history.errors[number - 1]
    wrong = f"{round(error * count):,} of {count:,} wrong"
    return Readout("Training error", format_fraction(error), wrong, id="training-error")


def least_margin_readout(history: History, number: int) -> Readout:
    least = format_fraction(history.least_margins[number - 1])
    return Readout("Least margin", least, "from −1 to 1", id="least-margin")


def _states(run: Run, numbers: Sequence[int]) -> Iterator[tuple[int, RoundState | None]]:
    """Every round up to the last of `numbers`, with its state if it is one of them."""
    wanted, sums = set(numbers), pairwise(run.running_sums(run.X))
    for number, (before, after) in enumerate(islice(sums, max(numbers, default=0)), 1):
        if number in wanted:
            margins = run.y * run.normalise(after, number) + 0.0
            yield number, RoundState(weights_from_logs(-run.y * before), margins)
        else:
            yield number, None


def _frames(run: Run, points: TrainingSet, numbers: list[int], size: int) -> Steps[BoardFrames]:
    data, frames = points.data, {}
    shown = sorted({min(number, run.rounds) for number in numbers})
    grids = vote_grids(run, data.window, size, shown)
    for number, state in _states(run, shown):
        if state:
            rule, remark = run.rules[number - 1], ""
            if not (rule.a or rule.b):
                remark = f": the rule says {data.class_names[rule.c > 0]} everywhere"
            layers = vote_layer(next(grids)), rule_layer(rule, data.window)
            sizes = points.marker_weights(state.weights)
            traces = {"margins": margin_steps(state.margins)}
            frames[number] = Frame(number, remark, layers, weights=sizes, traces=traces)
        yield number / shown[-1]
    ended = replace(frames[shown[-1]], caption=f": the board's run ended at round {run.rounds:,}")
    return BoardFrames([frames.get(number) or replace(ended, value=number) for number in numbers])
