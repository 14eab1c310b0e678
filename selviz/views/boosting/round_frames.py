"""The Round slider. Its frames show the weights a round was given, its rule, and the new vote."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from selviz.boosting import Run
from selviz.boosting.run import weights_from_logs
from selviz.boosting.shading import vote_grids
from selviz.picture import Frame, Slider
from selviz.sample import Floats
from selviz.steps import Steps
from selviz.views.boosting.boosted import BoostedScene
from selviz.views.boosting.charts import spaced_rounds
from selviz.views.boosting.layers import rule_layer, vote_layer
from selviz.views.boosting.training_set import TrainingSet
from selviz.views.context import RenderContext

MAX_FRAMES = 300
# Large samples get fewer frames, so that their weights stay within this many numbers.
MAX_FRAME_WEIGHTS = 4_000_000
# The side of the vote's grid while the slider or a point moves, and at rest.
MOVING_PIXELS, RESTING_PIXELS = 96, 400

Made = TypeVar("Made")


class RoundState(NamedTuple):
    number: int  # counted from 1
    weights: Floats  # that the round was given
    margins: Floats  # with its rule added


# A view's own fields of a round's Frame: its readouts, traces and tables.
Details = dict[str, Any]


def round_slider(
    boosted: BoostedScene, details: Callable[[RoundState], Details], rounds: int | None = None
) -> Slider:
    """`details` is part of a cache key, so it is a partial and not a closure."""
    context, points, rounds = boosted.context, boosted.points, rounds or boosted.run.rounds
    arguments, number = (boosted.run, points, details, rounds), min(boosted.settings.round, rounds)
    (now,) = context.run("Drawing this round", _frames, *arguments, [number], pixels(context))
    slider = Slider("round", 1, rounds, 1, now, pace=0.6 if rounds <= 20 else 0.15)
    if context.dragging:
        return slider
    numbers = spaced_rounds(rounds, min(MAX_FRAMES, MAX_FRAME_WEIGHTS // len(points.held))).tolist()
    frames = context.run("Drawing the rounds", _frames, *arguments, numbers, MOVING_PIXELS)
    return replace(slider, frames=frames)


def pixels(context: RenderContext) -> int:
    return MOVING_PIXELS if context.dragging else RESTING_PIXELS


def at_rounds(
    run: Run, numbers: Sequence[int], make: Callable[[RoundState], Made]
) -> Steps[list[Made]]:
    """What `make` gives at each of these ascending rounds. Past its end, a run stays as it is."""
    sums, done, made = run.running_sums(run.X), 0, []
    before = after = next(sums)
    for number in numbers:
        while done < min(number, run.rounds):
            before, after, done = after, next(sums), done + 1
            yield done / numbers[-1]
        margins = run.y * run.normalise(after, done) + 0.0
        made.append(make(RoundState(number, weights_from_logs(-run.y * before), margins)))
    return made


def _frames(
    run: Run,
    points: TrainingSet,
    details: Callable[[RoundState], Details],
    rounds: int,
    numbers: list[int],
    size: int,
) -> Steps[list[Frame]]:
    data = points.data
    grids = vote_grids(run, data.window, size, [min(number, run.rounds) for number in numbers])

    def frame(state: RoundState) -> Frame:
        rule, caption = run.rules[: state.number][-1], f"{state.number:,} of {rounds:,}"
        if state.number > run.rounds:
            caption += f": the board's run ended at round {run.rounds:,}"
        elif not (rule.a or rule.b):
            caption += f": this round's rule says {data.class_names[rule.c > 0]} everywhere"
        layers = vote_layer(next(grids)), rule_layer(rule, data.window)
        sizes = points.marker_weights(state.weights)
        return Frame(state.number, caption, layers, weights=sizes, **details(state))

    return at_rounds(run, numbers, frame)
