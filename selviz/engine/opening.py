"""What a tab opens on: its backup, the file that the server was started on, and a link."""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import parse_qsl

from selviz.engine.backup.tasks import Asked
from selviz.engine.progress import LessonProgress
from selviz.engine.review import Review
from selviz.engine.state import State
from selviz.sample import InputError
from selviz.scene.homework import HandIn, read_hand_in
from selviz.scene.lesson import Lesson, check_steps, lesson_named, read_lesson
from selviz.scene.links import link_content
from selviz.scene.marks import with_work
from selviz.scene.pages import HOME
from selviz.scene.stored import document_kind, read_scene_file


@dataclass(frozen=True)
class Launch:
    """The file that a host was started on: a digest of it, and what opens it."""

    digest: str
    open: Callable[[], None]


def what_to_open(query: str) -> dict[str, str]:
    """A link's `scene` or else its `lesson`, if it has either."""
    asked = dict(parse_qsl(query, keep_blank_values=True))
    return next(({name: asked[name]} for name in ("scene", "lesson") if name in asked), {})


def open_tab(
    state: State,
    records: dict[str, str | None],
    query: str,
    launch: Launch | None = None,
    lesson_of: Callable[[str], Lesson] = lesson_named,
) -> None:
    """The backup, then the launch file, then a link. Undo leads from each to the one before."""
    backup, asked_for = state.backup, state.page
    state.own, resumed = backup.recover(records)
    state.lesson = resumed
    # It opens once in a tab, so that a reload keeps what was made of it.
    if launch and launch.digest not in ("", backup.launch):
        with state.attempt():
            state.follow(None)
            launch.open()
            backup.launch = launch.digest
            state.page = state.page if asked_for == HOME else asked_for
    for kind, name in what_to_open(query).items():
        with state.attempt():
            if kind == "scene":
                open_document(state, link_content(name))
            else:
                state.open_lesson(lesson_of(name))
    # Homework stays in the address, and a reload must not send it back to its first step.
    now = state.lesson if state.lesson is not resumed else None
    if now and resumed and now.is_due and resumed.is_due and now.lesson == resumed.lesson:
        state.lesson, state.page = resumed, resumed.page
    if backup.lost:
        lost = ", ".join(dict.fromkeys(backup.lost))
        state.refusal = f"{state.refusal} The browser could not bring back {lost}.".strip()


def open_document(state: State, content: bytes) -> None:
    """A scene file, a lesson file, or homework that was handed in."""
    if (kind := document_kind(content)) is None:
        raise InputError("This is not a selviz scene or lesson. A table goes in “Your points”.")
    if kind == "marking":
        # Whatever can be opened here can also be published, or served to a room.
        raise InputError(
            "This is a marking file, with the right answers, so it is not for students. "
            "Give it to “Mark” on the Lessons page, or to selviz mark."
        )
    if kind == "lesson":
        state.open_lesson(read_lesson(content))
    elif kind == "scene":
        state.open_scene(*read_scene_file(content))
    elif (hand_in := read_hand_in(content)).unfinished:
        continue_work(state, hand_in)
    else:
        open_for_review(state, hand_in)


def open_for_review(state: State, hand_in: HandIn) -> None:
    book = state.class_work.book
    review = Review(hand_in, book.marking if book else None)
    state.open_lesson(review.task, review)


def continue_work(state: State, saved: HandIn) -> None:
    """What the file replaces is a step of Undo away."""
    check_steps(saved.task)
    asked = [Asked.of(LessonProgress(saved.task, index)) for index in range(len(saved.work))]
    steps = state.steps() if state.lesson and state.lesson.is_due else []
    # The homework that is open may be this one reworded, and is then the one to hand in.
    if len(steps) != len(asked) or not all(map(Asked.is_like, asked, map(Asked.of, steps))):
        if LessonProgress(saved.task).is_exercise:
            state.open_scene(*saved.task.steps[0].opened())
        else:
            state.open_lesson(saved.task)
    for step, earlier, work in zip(state.steps(), asked, saved.work, strict=False):
        if step.opened.differs_from(scene := with_work(step.start, work)):
            step.opened.commit(step.page, step.scene, scene)
        step.opened.answer(step.page, Asked.of(step).carried(earlier, work.replies))
        state.backup.tasks.keep(step)
    state.backup.name = state.backup.name or saved.name
