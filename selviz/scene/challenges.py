"""Challenges: goals for the points on the board, checked by the same maths as the pages."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from msgspec import Struct

from selviz.boosting import adaboost
from selviz.sample import Floats, InputError
from selviz.scene.data import Data
from selviz.selective.spaces import VersionSpace, version_space
from selviz.sources import Uniform

# A scene's settings hold goals.
if TYPE_CHECKING:
    from selviz.scene.scene import Scene

MAX_GOALS = 4
MAX_CHALLENGE_POINTS = 100
ROUNDS_TRIED = 200


def _of_space(read: Callable[[VersionSpace, Scene], float]) -> Callable[[Scene], float | None]:
    def measure(scene: Scene) -> float | None:
        space = version_space(scene.data.X, scene.data.y, scene.settings.hypotheses)
        return None if space.is_empty else read(space, scene)

    return measure


def _spots(X: Floats) -> int:
    return len(np.unique(X, axis=0))


def _conflict(scene: Scene) -> float:
    return len(version_space(scene.data.X, scene.data.y, scene.settings.hypotheses).conflict)


def _rounds_to_fit(scene: Scene) -> float | None:
    data = scene.data
    if not len(data.y):
        return None
    run = adaboost(data.X, data.y, ROUNDS_TRIED, scene.settings.learner)
    fitted = np.flatnonzero(run.history(data.X, data.y).errors == 0)
    return int(fitted[0]) + 1 if len(fitted) else None


class Measure(NamedTuple):
    words: str
    # None where it has no value: no hypothesis fits, or boosting never gets every point right.
    of: Callable[[Scene], float | None]


MEASURES = {
    "points": Measure("points", lambda scene: len(scene.data.y)),
    "spots": Measure("different spots", lambda scene: _spots(scene.data.X)),
    "smaller_class": Measure(
        "spots of each class",
        lambda scene: min(_spots(scene.data.X[scene.data.y == y]) for y in (1, -1)),
    ),
    "coverage": Measure(
        "coverage", _of_space(lambda space, scene: space.coverage(Uniform(scene.data.window)))
    ),
    "spare_points": Measure(
        "points outside the compression set",
        _of_space(lambda space, _: len(space.y) - len(space.compression_set)),
    ),
    "conflict": Measure("points in the conflict", _conflict),
    "fewest_mistakes": Measure(
        "mistakes by the best line",
        lambda scene: version_space(scene.data.X, scene.data.y).fewest_mistakes,
    ),
    "rounds_to_fit": Measure("rounds until no point is wrong", _rounds_to_fit),
}


class Goal(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    measure: str
    at_least: float = -math.inf
    at_most: float = math.inf

    def __post_init__(self) -> None:
        if self.measure not in MEASURES:
            raise InputError(f"a goal's measure must be one of {', '.join(MEASURES)}")


class Result(NamedTuple):
    goal: Goal
    value: float | None

    @property
    def met(self) -> bool:
        return self.value is not None and self.goal.at_least <= self.value <= self.goal.at_most


def judge(goals: tuple[Goal, ...], start: Scene, drawn: Data) -> list[Result]:
    """The points that were drawn, in the window and with the settings that the task starts from."""
    window = start.data.window
    scene = start.with_data(replace(drawn, window=window))
    if len(scene.data.y) > MAX_CHALLENGE_POINTS:
        raise InputError(f"A challenge is checked on up to {MAX_CHALLENGE_POINTS} points.")
    added = drawn.X[~np.isin(drawn.X @ (1, 1j), start.data.X @ (1, 1j))]
    if ((added < window[:2]) | (added > window[2:])).any():
        raise InputError("A point lies outside the task's window, so the goals do not count.")
    return [Result(goal, MEASURES[goal.measure].of(scene)) for goal in goals]
