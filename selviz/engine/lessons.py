"""A lesson on the live page: its words, its buttons, and what it marks and checks."""

from dataclasses import replace

import numpy as np

from selviz.engine.progress import LessonProgress
from selviz.engine.state import State
from selviz.sample import InputError
from selviz.scene import Point, Scene
from selviz.scene.challenges import Goal, judge
from selviz.views.context import RenderContext
from selviz.views.layers import Layer, Marks, Text
from selviz.views.lessons import verdict
from selviz.views.palette import FOCUS
from selviz.views.picture import Action, Board, Notice, Picture

LEAVE = Action("step:leave", "Leave")
FINISH = Action("step:finish", "Finish", key="n PageDown")
RETURN = Action("step:return", "Return to the lesson")
BACK = Action("step:back", "Back", key="b PageUp")
NEXT = Action("step:next", "Next", key="n PageDown")
REVEAL = Action("step:reveal", "Reveal", key="n PageDown")


def buttons(state: State) -> list[Action]:
    if not (progress := state.lesson):
        return []
    if progress.page != state.page:
        return [RETURN, LEAVE]
    if progress.is_exercise:
        return [LEAVE]
    last = progress.index + 1 == len(progress.lesson.steps)
    onward = REVEAL if progress.asking else FINISH if last else NEXT
    return [BACK, onward, LEAVE] if progress.index else [onward, LEAVE]


def press(state: State, button: Action) -> None:
    """One of `buttons`."""
    progress = state.lesson
    assert progress
    if button is REVEAL:
        progress.reveal()
    elif button is RETURN:
        state.page = progress.page
    elif button in (BACK, NEXT):
        state.follow(
            LessonProgress(progress.lesson, progress.index + (1 if button is NEXT else -1))
        )
    else:
        state.follow(None)
        state.page = "lessons" if button is FINISH else state.page


def heading(progress: LessonProgress) -> str:
    if progress.is_exercise:
        return progress.lesson.title
    return f"{progress.lesson.title} {progress.index + 1}/{len(progress.lesson.steps)}"


def with_lesson(picture: Picture, progress: LessonProgress, context: RenderContext) -> Picture:
    """The page's picture, with the step's words, mark and verdict."""
    step, board, notices = progress.step, picture.board, list(picture.notices)
    if board and step.mark:
        mark = Marks([step.mark], "diamond", FOCUS, 17, name="this spot")
        board = replace(board, layers=[*_clear_of(step.mark, board), mark])
    if step.goals:
        # Some goals are slow to check, so the verdict waits for the end of a drag.
        last = context.recall("verdict") if context.dragging else None
        notices.insert(0, last or context.cached("verdict", _verdict, step.goals, progress.attempt))
    text = step.answer if step.answer and progress.revealed else step.text
    text = text or progress.scene.settings.task
    return replace(picture, sentence=text or picture.sentence, board=board, notices=notices)


def _clear_of(spot: Point, board: Board) -> list[Layer]:
    """The board's layers, less any words that would cover the spot."""
    room = board.data.window.size * (0.15, 0.05)
    return [
        layer
        for layer in board.layers
        if not (isinstance(layer, Text) and (abs(np.subtract(layer.at, spot)) < room).all())
    ]


def _verdict(goals: tuple[Goal, ...], scene: Scene) -> Notice:
    try:
        return verdict(judge(goals, scene))
    except InputError as error:
        return Notice(str(error), alert=True)
