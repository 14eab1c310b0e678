"""Marks a student's work. Every right answer comes from the task, and none from the work."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from selviz.sample import InputError
from selviz.scene.challenges import judge
from selviz.scene.homework import Marking, RightAnswer, Work
from selviz.scene.questions import CALLS, SPOT_NAMES, Call, Goal, typed_number
from selviz.scene.scene import Scene
from selviz.scene.settings.board import NO_HOMEWORK
from selviz.scene.stored import restore_points
from selviz.selective.spaces import CLASSES, version_space

CALL_WORDS = {"+": "+", "-": "−", "?": "don't know"}


class Mark(NamedTuple):
    # "goals", "spot A" or "question 1".
    item: str
    given: str
    # None for an answer that the lecturer has to read.
    right: bool | None


def total(marks: list[list[Mark]]) -> tuple[int, int]:
    """The marks won, and the marks to be had."""
    counted = [mark.right for step in marks for mark in step if mark.right is not None]
    return sum(counted), len(counted)


def right_calls(scene: Scene) -> dict[str, Call]:
    """By each spot's letter: what all the rules that fit the scene's points say there."""
    data, settings = scene.data, scene.settings
    if not settings.spots:
        return {}
    mistakes = settings.mistakes if CLASSES[settings.hypotheses].allows_mistakes else 0
    space = version_space(data.X, data.y, settings.hypotheses, mistakes=mistakes)
    if space.is_empty:
        raise InputError(f"No {space.noun} fits these points, so the spots have no right answer.")
    labels = space.predict(settings.spots).tolist()
    return {name: CALLS[label] for name, label in zip(SPOT_NAMES, labels, strict=False)}


def with_points(start: Scene, work: Work) -> Scene:
    if work.points is None:
        return start
    points = restore_points(work.points)
    return start.with_data(start.data.with_points(points.X, points.y))


def with_work(start: Scene, work: Work) -> Scene:
    """As the student saw it. Their settings count for no mark."""
    settings = {name: value for name, value in work.settings.items() if name not in NO_HOMEWORK}
    return with_points(start, work).with_settings(**settings)


class Marker:
    """Works out a task's right answers once, for any number of students."""

    def __init__(self, marking: Marking) -> None:
        self.steps = [(step, step.opened()[1]) for step in marking.task.steps]
        self.calls = [right_calls(start) for _, start in self.steps]
        self.answers = {(one.step, one.question): one for one in marking.answers}

    def marks(self, work: list[Work]) -> list[list[Mark]]:
        return [list(self._marks(index, one)) for index, one in enumerate(work)]

    def _marks(self, index: int, work: Work) -> Iterator[Mark]:
        step, start = self.steps[index]
        scene = with_points(start, work)
        if goals := step.goals + start.settings.goals:
            yield _goals_mark(goals, start, scene)
        for name, right in self.calls[index].items():
            call = work.calls.get(name)
            yield Mark(f"spot {name}", CALL_WORDS[call] if call else "", call == right)
        for number in range(1, len(start.settings.questions) + 1):
            text, answer = work.answers.get(str(number), ""), self.answers.get((index + 1, number))
            yield Mark(f"question {number}", text, _is_right(text, answer) if answer else None)


def _goals_mark(goals: tuple[Goal, ...], start: Scene, scene: Scene) -> Mark:
    """One for all the goals, as some are met by an empty board."""
    try:
        results = judge(goals, start, scene.data)
    except InputError as error:
        return Mark("goals", str(error), False)
    values = ("none" if result.value is None else f"{result.value:g}" for result in results)
    given = ", ".join(f"{goal.measure} {value}" for goal, value in zip(goals, values, strict=True))
    return Mark("goals", given, all(result.met for result in results))


def _is_right(text: str, answer: RightAnswer) -> bool:
    try:
        given = typed_number(text)
    except InputError:
        return False
    return abs(given - Fraction(str(answer.value))) <= Fraction(str(answer.within))
