"""Challenges: goals for the points on the board, checked by the same maths as the pages."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from selviz.boosting import adaboost
from selviz.sample import Floats, InputError
from selviz.scene.data import Data
from selviz.scene.questions import Goal
from selviz.scene.scene import Scene
from selviz.selective.spaces import VersionSpace, version_space
from selviz.sources import Uniform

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


# For each of `MEASURES`. None where no hypothesis fits, or boosting never gets every point right.
_VALUES: dict[str, Callable[[Scene], float | None]] = {
    "points": lambda scene: len(scene.data.y),
    "spots": lambda scene: _spots(scene.data.X),
    "smaller_class": lambda scene: min(_spots(scene.data.X[scene.data.y == y]) for y in (1, -1)),
    "coverage": _of_space(lambda space, scene: space.coverage(Uniform(scene.data.window))),
    "spare_points": _of_space(lambda space, _: len(space.y) - len(space.compression_set)),
    "conflict": _conflict,
    "fewest_mistakes": lambda scene: version_space(scene.data.X, scene.data.y).fewest_mistakes,
    "rounds_to_fit": _rounds_to_fit,
}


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
    return [Result(goal, _VALUES[goal.measure](scene)) for goal in goals]


def are_met(goals: tuple[Goal, ...], start: Scene, drawn: Data) -> bool:
    try:
        return not goals or all(result.met for result in judge(goals, start, drawn))
    except InputError:
        return False
