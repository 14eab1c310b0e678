"""The gallery of lessons, and what a challenge says about the board."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from selviz.picture import Board, Card, Notice, Picture
from selviz.picture.layers import Layer, Marks, Text, class_marks
from selviz.picture.markers import marker_size
from selviz.picture.numbers import counted, format_fraction
from selviz.scene import Data, Scene
from selviz.scene.challenges import Result
from selviz.scene.lesson import Step, built_in
from selviz.scene.questions import MEASURES
from selviz.steps import Steps
from selviz.views.context import RenderContext
from selviz.views.view import View

ViewOf = Callable[[str, Scene], View]

# The same for everyone, so each is made once.
_cards: dict[str, Card] = {}


def gallery_view(view_of: ViewOf, scene: Scene, context: RenderContext) -> Picture:
    return Picture(
        "Each lesson takes a few minutes on the live pages. Your own points stay as they are.",
        panels=context.run("Drawing the lessons", _gallery, view_of),
    )


def verdict(results: list[Result], with_numbers: bool) -> Notice:
    parts = [f"{'✓' if one.met else '✗'} {_against_goal(one, with_numbers)}" for one in results]
    solved = all(result.met for result in results)
    return Notice(
        f"{'Solved!' if solved else 'Not yet.'} {'; '.join(parts)}.", alert=True, good=solved
    )


def _against_goal(result: Result, with_number: bool) -> str:
    goal, value = result
    shown = (
        "none"
        if value is None
        else format_fraction(value)
        if goal.measure == "coverage"
        else f"{value:g}"
    )
    limits = {"at least": goal.at_least, "at most": goal.at_most}
    wanted = " and ".join(f"{word} {end:g}" for word, end in limits.items() if math.isfinite(end))
    return f"{MEASURES[goal.measure]}{f': {shown}' * with_number} ({wanted})"


def _gallery(view_of: ViewOf) -> Steps[list[Card]]:
    for done, (name, lesson) in enumerate(built_in().items()):
        if name not in _cards:
            opened = (step.opened() for step in lesson.steps)
            page, scene = next(one for one in opened if view_of(*one).uses_points)
            first = view_of(page, scene).draw(scene, RenderContext())
            _cards[name] = card(name, lesson.title, lesson.summary, lesson.steps, first)
            yield done / len(built_in())
    return [_cards[name] for name in built_in()]


def card(name: str, title: str, summary: str, steps: Sequence[Step], picture: Picture) -> Card:
    """Its thumbnail is the picture's board, if it has one. A scene has no steps."""
    board, frame = (
        picture.board or Board(Data()),
        picture.slider.now.layers if picture.slider else (),
    )
    marks = class_marks(board.data.X, board.data.y, marker_size(len(board.data.y)))
    layers: list[Layer] = [
        replace(layer, size=layer.size * 0.55) if isinstance(layer, Marks) else layer
        for layer in (*frame, *board.layers, *marks)
        if not isinstance(layer, Text)
    ]
    counts = {"step": len(steps), "challenge": sum(bool(step.goals) for step in steps)}
    length = ", ".join(counted(count, noun) for noun, count in counts.items() if count)
    return Card(name, title, summary, length, board.data.window, layers)
