"""The weights that Lemma 1 is tried on: a pattern, and any that the user set by hand."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from selviz.boosting import adaboost_steps
from selviz.picture import DragHandle
from selviz.picture.controls import Control, control
from selviz.picture.palette import INK
from selviz.sample import Floats, Ints
from selviz.scene import Data, Point, Scene, drawing
from selviz.scene.settings.weak_learners import HEAVIEST, LIGHTEST, MAX_WEIGHED, Weighed
from selviz.sources import uniforms
from selviz.steps import Steps

BOOSTED_ROUNDS = 10
# Keeps the weights independent of a sample that was drawn with the same seed.
_WEIGHT_STREAM = 72


def pattern_steps(data: Data, weighting: str, seed: int, rows: Ints) -> Steps[Floats]:
    """One weight for each point, about 1 on average. A random one goes by its original row."""
    count = len(data.y)
    if weighting == "boosted":
        run = yield from adaboost_steps(data.X, data.y, BOOSTED_ROUNDS, "stump")
        return run.weights() * count
    if weighting == "random":
        return 0.2 + 3.2 * uniforms(seed, rows[-1] + 1, _WEIGHT_STREAM)[rows] ** 3
    return np.ones(count)


def by_hand(scene: Scene) -> dict[int, float]:
    """The weight of each row that was given one, the latest last."""
    given: dict[int, float] = {}
    for x, y, weight in scene.settings.weighed:
        for row in np.flatnonzero(np.equal(scene.data.X, (x, y)).all(axis=1))[:1].tolist():
            given.pop(row, None)
            given[row] = weight
    return given


def with_weight(scene: Scene, row: int, weight: float) -> Scene:
    """A weight is stored with its point's coordinates, so erasing other points cannot shift it."""
    place = scene.data.X[row].tolist()
    others = [weighed for weighed in scene.settings.weighed if [*weighed[:2]] != place]
    latest = Weighed(place[0], place[1], min(max(weight, LIGHTEST), HEAVIEST))
    return scene.with_settings(weighed=(*others, latest)[-MAX_WEIGHED:])


def weight_handles(scene: Scene) -> list[DragHandle]:
    """A handle on each point weighted by hand, which moves the point and its weight together."""

    def move(row: int, weight: float, before: Scene, to: Point) -> Scene:
        return with_weight(before.with_data(drawing.moved(before.data, row, to)), row, weight)

    return [
        DragHandle(tuple(scene.data.X[row].tolist()), partial(move, row, weight), INK)
        for row, weight in by_hand(scene).items()
    ]


def weight_controls(scene: Scene) -> Iterator[Control]:
    yield control(scene, "weighting", kind="menu")
    if given := by_hand(scene):
        yield Control(
            "weighting:latest",
            "number",
            "Weight of the point last doubled",
            given.popitem()[1],
            with_latest_weight,
            least=LIGHTEST,
            most=HEAVIEST,
            step=1.0,
        )
        yield Control(
            "weighting:reset",
            "button",
            "Reset the weights",
            None,
            lambda scene, _: scene.with_settings(weighed=()),
        )


def with_latest_weight(scene: Scene, weight: float) -> Scene:
    """With another weight on the point that was last given one, if it is still there."""
    rows = list(by_hand(scene))
    return with_weight(scene, rows[-1], weight) if rows else scene


def doubled(weights: Floats, scene: Scene, at: Point) -> Scene:
    """With twice the weight on the point nearest to `at`."""
    row = scene.data.window.nearest(scene.data.X, at)
    return with_weight(scene, row, float(f"{2 * weights[row]:.6g}"))
