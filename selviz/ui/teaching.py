"""A lesson on the live page: its words, its buttons, and what it withholds or checks."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from selviz.sample import InputError
from selviz.scene import Point
from selviz.scene.lesson import Course
from selviz.views.context import RenderContext
from selviz.views.layers import Layer, Marks, Text
from selviz.views.lessons import verdict
from selviz.views.palette import FOCUS
from selviz.views.picture import Action, Board, Notice, Picture

LEAVE = Action("Leave", "Leave")
FINISH = Action("Finish", "Finish", key="n PageDown")
RETURN = Action("Return to the lesson", "Return to the lesson")
BACK = Action("Back", "Back", key="b PageUp")
NEXT = Action("Next", "Next", key="n PageDown")
REVEAL = Action("Reveal", "Reveal", key="n PageDown")


def buttons(course: Course, page: str) -> dict[str, tuple[Action, Callable[[], None] | None]]:
    """By label, each with what it does to the course; None ends the lesson."""
    index, steps = course.index, course.lesson.steps
    found: list[tuple[Action, Callable[[], None] | None]] = []
    if course.is_exercise:
        return {LEAVE.label: (LEAVE, None)}
    if page != course.page:
        found.append((RETURN, lambda: None))
    else:
        if index:
            found.append((BACK, lambda: course.go(index - 1)))
        if course.asking:
            found.append((REVEAL, course.reveal))
        elif index + 1 < len(steps):
            found.append((NEXT, lambda: course.go(index + 1)))
        else:
            found.append((FINISH, None))
    return {button.label: (button, turn) for button, turn in [*found, (LEAVE, None)]}


def heading(course: Course) -> str:
    if course.is_exercise:
        return course.lesson.title
    return f"{course.lesson.title} {course.index + 1}/{len(course.lesson.steps)}"


def taught(picture: Picture, course: Course, context: RenderContext) -> Picture:
    """The page's picture, with the step's words, mark and verdict."""
    step, board, notices = course.step, picture.board, list(picture.notices)
    if board and step.mark:
        mark = Marks([step.mark], "diamond", FOCUS, 17, name="this spot")
        board = replace(board, layers=[*_clear_of(step.mark, board), mark])
    if step.goals:
        # The verdict follows a stroke's release, like the charts.
        data = course.desk.slot(course.page).scene.data
        last = context.recall("verdict") if context.dragging else None
        key = data.digest, course.index
        notices.insert(0, last or context.remember("verdict", key, lambda: _verdict(course)))
    text = step.answer if step.answer and course.revealed else step.text
    text = text or course.desk.slot(course.page).scene.settings.task
    return replace(picture, sentence=text or picture.sentence, board=board, notices=notices)


def _clear_of(spot: Point, board: Board) -> list[Layer]:
    """The board's layers, less any words that would cover the spot."""
    room = board.data.window.size * (0.15, 0.05)
    return [
        layer
        for layer in board.layers
        if not (isinstance(layer, Text) and (abs(np.subtract(layer.at, spot)) < room).all())
    ]


def _verdict(course: Course) -> Notice:
    try:
        return verdict(course.results())
    except InputError as error:
        return Notice(str(error), alert=True)
