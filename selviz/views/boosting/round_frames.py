"""The Round slider. Its frames show the weights a round was given, its rule, and the new vote."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from selviz.boosting.run import weights_from_logs
from selviz.boosting.shading import vote_grids
from selviz.geometry.line import Line
from selviz.sample import Floats
from selviz.scene import Data
from selviz.steps import Steps
from selviz.views.boosting.charts import margin_steps, spaced_rounds
from selviz.views.boosting.study import Study
from selviz.views.layers import Raster, Shape
from selviz.views.numbers import format_fraction
from selviz.views.palette import INK
from selviz.views.picture import Frame, Readout, Slider

MAX_FRAMES = 300
# Large samples get fewer frames, so that their weights stay within this many numbers.
MAX_FRAME_WEIGHTS = 4_000_000
MOVING_PIXELS, RESTING_PIXELS = 96, 400

# A view's own readouts and traces for a round.
Detail = tuple[Sequence[Readout], Mapping[str, tuple[ArrayLike, ArrayLike]]]


def round_slider(study: Study, details: Callable[[int], Detail], *reads: Hashable) -> Slider:
    """`reads` are the settings that `details` depends on."""
    rounds = study.run.rounds
    stops = spaced_rounds(rounds, min(MAX_FRAMES, MAX_FRAME_WEIGHTS // len(study.held))).tolist()
    film = study.work("Drawing the rounds", lambda: _frames(study, stops, MOVING_PIXELS))
    (now,) = study.work(
        "Drawing this round", lambda: _frames(study, [study.round], RESTING_PIXELS), study.round
    )

    def detailed(frame: Frame) -> Frame:
        readouts, traces = details(int(frame.value))
        return replace(frame, readouts=readouts, traces={**frame.traces, **traces})

    key = study.key, study.settings.boosting_view, reads
    frames = study.context.remember("round frames", key, lambda: [*map(detailed, film)])
    pace = 0.6 if rounds <= 20 else 0.15
    return Slider("round", 1, rounds, 1, detailed(now), frames, pace)


def final_vote(study: Study, pixels: int = RESTING_PIXELS) -> Floats:
    return next(vote_grids(study.run, study.data.window, pixels, [study.run.rounds]))


def states(study: Study, stops: Sequence[int]) -> Iterator[tuple[Floats, Floats] | None]:
    """For each round up to the last stop: None, or at a stop its weights and the new margins."""
    run, wanted = study.run, set(stops)
    rounds = range(1, max(stops) + 1)
    for number, (before, after) in zip(rounds, pairwise(run.tallies(run.X)), strict=False):
        if number in wanted:
            yield weights_from_logs(-run.y * before), run.y * run.normalise(after, number) + 0.0
        else:
            yield None


def state_steps(study: Study, number: int) -> Steps[tuple[Floats, Floats]]:
    """The weights going into one round, and the margins coming out."""
    for done, state in enumerate(states(study, [number])):
        if state:
            return state
        yield done / number
    raise ValueError(f"The run has no round {number}.")


def vote_layer(grid: Floats) -> Raster:
    """Shaded by square root, as the votes of a long run are all small."""
    shades = np.sign(grid) * np.sqrt(np.abs(grid))
    return Raster(shades.astype(np.float16), "the vote: stronger colour is surer")


def rule_layer(rule: Line, data: Data) -> Shape:
    return Shape(rule.boundary(data.window), stroke=INK, width=3, name="this round's rule")


def training_readout(study: Study, number: int) -> Readout:
    error = study.training.errors[number - 1]
    return Readout(
        "Training error",
        format_fraction(error),
        f"{round(error * len(study.y)):,} of {len(study.y):,} wrong",
    )


def least_margin_readout(study: Study, number: int) -> Readout:
    return Readout(
        "Least margin", format_fraction(study.training.least_margins[number - 1]), "1 is unanimous"
    )


def _frames(study: Study, stops: Sequence[int], pixels: int) -> Steps[list[Frame]]:
    run, frames = study.run, []
    grids = vote_grids(run, study.data.window, pixels, stops)
    for number, state in enumerate(states(study, stops), 1):
        if state:
            (weights, margins), rule = state, run.rules[number - 1]
            caption = f"{number:,} of {run.rounds:,}"
            if not (rule.a or rule.b):
                caption += f": the rule says {study.data.class_names[rule.c > 0]} everywhere"
            layers = vote_layer(next(grids)), rule_layer(rule, study.data)
            sizes, traces = study.marker_weights(weights), {"margins": margin_steps(margins)}
            frames.append(Frame(number, caption, layers, weights=sizes, traces=traces))
        yield number / stops[-1]
    return frames
