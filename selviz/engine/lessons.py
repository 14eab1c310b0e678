"""A lesson on the live page: its words, its buttons, and what it marks and checks."""

from dataclasses import replace

from selviz.engine.own_rule import with_own_rule
from selviz.engine.progress import LessonProgress
from selviz.engine.sheet import clear_of, with_spots_to_call
from selviz.engine.state import State
from selviz.picture import Action, Board, Notice, Picture
from selviz.picture.hiding import Hidden
from selviz.picture.layers import Marks
from selviz.picture.palette import CLASS_COLORS, CLASS_SYMBOLS, FOCUS
from selviz.sample import InputError
from selviz.scene import Data, Scene
from selviz.scene.challenges import judge
from selviz.scene.questions import Goal
from selviz.views.context import RenderContext
from selviz.views.lessons import verdict

LEAVE = Action("step:leave", "Leave")
FINISH = Action("step:finish", "Finish", key="n PageDown")
# It has no key, so that one press too many of a clicker cannot pass over the warning.
FINISH_ANYWAY = Action("step:finish", "Finish anyway")
RETURN = Action("step:return", "Return to the lesson")
TO_MARKS = Action("step:marks", "Back to the marks")
BACK = Action("step:back", "Back", key="b PageUp")
NEXT = Action("step:next", "Next", key="n PageDown")
REVEAL = Action("step:reveal", "Reveal", key="n PageDown")
SAVE_PAGE = Action("page", "Save as one page")

NOT_HANDED_IN = "Finishing sends nothing. Press “Hand in” first, unless you have sent your file."
CHANGED = (
    "This task has changed since you worked on it. Your work is kept: check that it still fits."
)


def buttons(state: State) -> list[Action]:
    if not (progress := state.lesson):
        return []
    leave = TO_MARKS if progress.review and state.class_work.files else LEAVE
    if progress.page != state.page:
        return [RETURN, leave]
    if progress.is_exercise:
        return [leave]
    back = [BACK] if progress.index else []
    if progress.asking or progress.index + 1 < len(progress.lesson.steps):
        return [*back, REVEAL if progress.asking else NEXT, leave]
    finish = FINISH_ANYWAY if progress.warned and progress.needs_handing_in else FINISH
    return [*back, finish if leave is LEAVE else leave]


def shown_buttons(state: State) -> list[Action]:
    """`buttons`, with those that lead out of the lesson: to the next one, or to saving a page."""
    found, progress = buttons(state), state.lesson_here
    if progress and progress.lesson.next and FINISH in found and not progress.needs_handing_in:
        onward = Action(f"lesson:{progress.lesson.next}", "Next lesson", key=NEXT.key)
        found[-1:] = onward, replace(FINISH, key=None)
    show = progress and progress.step.show
    return [SAVE_PAGE, *found] if show and SAVE_PAGE.id in show.controls else found


def press(state: State, button: Action) -> None:
    """One of `buttons`."""
    progress = state.lesson
    assert progress
    if button is REVEAL:
        progress.reveal()
    elif button is RETURN:
        state.page = progress.page
    elif button in (BACK, NEXT):
        state.follow(progress.at(progress.index + (1 if button is NEXT else -1)))
    elif button is FINISH and progress.needs_handing_in:
        progress.warned = True
    else:
        state.follow(None)
        state.page = state.page if button is LEAVE else "lessons"
        state.panel = "marking" if button is TO_MARKS else state.panel


def heading(state: State) -> str:
    if not (progress := state.lesson):
        return ""
    if progress.page != state.page:
        # The sentence beside it is this page's own, and no step of the lesson.
        return f"{progress.lesson.title} (paused)"
    if progress.is_exercise:
        return progress.lesson.title
    return f"{progress.lesson.title} · {progress.index + 1}/{len(progress.lesson.steps)}"


def with_lesson(
    picture: Picture, progress: LessonProgress, hidden: Hidden, context: RenderContext
) -> Picture:
    """The page's picture, with the step's words, mark and verdict."""
    step, board, notices = progress.step, picture.board, list(picture.notices)
    is_bare = "regions" in hidden or (step.show and not step.show.layers)
    if board and is_bare and not board.editable:
        board = replace(board, layers=[*board.layers, *_class_legend(board)])
    if board and step.mark:
        mark = Marks([step.mark], "diamond", FOCUS, 17, name="this spot", id="spot")
        board = replace(board, layers=[*clear_of((step.mark,), board), mark])
    if board and step.own_rule:
        picture = with_own_rule(replace(picture, board=board), progress)
        board = picture.board
    if progress.goals:
        # Some goals are slow to check, so the verdict waits for the end of a drag.
        last = context.recall("verdict") if context.dragging else None
        with_numbers = "numbers" not in hidden or bool(progress.review)
        attempt = progress.goals, progress.start, progress.scene.data, with_numbers
        notices.insert(0, last or context.cached("verdict", _verdict, *attempt))
    if progress.review:
        notices.insert(0, progress.review.verdict())
    if progress.changed:
        notices.insert(0, Notice(CHANGED, alert=True))
    if progress.warned and progress.needs_handing_in:
        notices.insert(0, Notice(NOT_HANDED_IN, alert=True))
    text = step.answer if step.answer and progress.revealed else step.text
    text = text or progress.scene.settings.task
    picture = replace(picture, sentence=text or picture.sentence, board=board, notices=notices)
    return with_spots_to_call(picture, progress)


def _class_legend(board: Board) -> list[Marks]:
    """With no regions and no drawing tools, nothing else says which is which."""
    names = [f"labelled {name:.20}" for name in board.data.class_names]
    return [
        Marks([], symbol, CLASS_COLORS[label], name=names[label > 0], id="labelled")
        for label, symbol in CLASS_SYMBOLS.items()
    ]


def _verdict(goals: tuple[Goal, ...], start: Scene, drawn: Data, with_numbers: bool) -> Notice:
    try:
        return verdict(judge(goals, start, drawn), with_numbers)
    except InputError as error:
        return Notice(str(error), alert=True)
