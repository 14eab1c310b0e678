"""What a tab opens on: its backup, the file that the server was started on, and a link."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal
from urllib.parse import parse_qs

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

Source = tuple[Literal["launch", "scene", "lesson"], str]


@dataclass(frozen=True)
class Launch:
    """The file that a host was started on: a digest of it, and what opens it."""

    digest: str
    open: Callable[[], None]


def what_to_open(query: str, launch: str = "", launch_opened: str = "") -> list[Source]:
    """What goes on top of the backup, in order. Undo leads back from each to the one before.

    The launch file opens once in a tab, so that a reload keeps what was made of it.
    """
    asked = {name: values[0] for name, values in parse_qs(query, keep_blank_values=True).items()}
    sources: list[Source] = [("launch", launch)] if launch not in ("", launch_opened) else []
    if "scene" in asked:
        return [*sources, ("scene", asked["scene"])]
    return [*sources, ("lesson", asked["lesson"])] if "lesson" in asked else sources


def open_tab(
    state: State,
    records: dict[str, str | None],
    query: str,
    launch: Launch | None = None,
    lesson_of: Callable[[str], Lesson] = lesson_named,
) -> None:
    backup, asked_for = state.backup, state.page
    state.own, state.lesson = backup.recover(records)
    resumed = state.lesson
    for kind, name in what_to_open(query, launch.digest if launch else "", backup.launch):
        with state.attempt():
            if kind == "scene":
                _open_lesson_or_scene(state, link_content(name))
            elif kind == "lesson":
                state.open_lesson(lesson_of(name))
            elif launch:
                state.follow(None)
                launch.open()
                backup.launch = name
                state.page = state.page if asked_for == HOME else asked_for
    # Homework stays in the address, and a reload must not send it back to its first step.
    now = state.lesson
    if (
        resumed
        and now
        and now is not resumed
        and resumed.is_due
        and now.is_due
        and resumed.lesson == now.lesson
    ):
        state.lesson, state.page = resumed, resumed.page
    if backup.lost:
        lost = ", ".join(dict.fromkeys(backup.lost))
        state.refusal = f"{state.refusal} The browser could not bring back {lost}.".strip()


def open_document(state: State, content: bytes) -> None:
    """A scene file, a lesson file, or homework that was handed in."""
    if (kind := document_kind(content)) is None:
        raise InputError(
            "This is not a selviz scene or lesson. A table goes in “Your file”, in the full app."
        )
    if kind == "marking":
        # Whatever can be opened here can also be published, or served to a room.
        raise InputError(
            "This is a marking file, with the right answers, so it is not for students. "
            "Give it to “Mark” on the Lessons page, or to selviz mark."
        )
    hand_in = read_hand_in(content) if kind == "hand-in" else None
    if hand_in and hand_in.unfinished:
        _continue_work(state, hand_in)
    elif hand_in:
        open_for_review(state, hand_in)
    else:
        _open_lesson_or_scene(state, content)


def _open_lesson_or_scene(state: State, content: bytes) -> None:
    if document_kind(content) == "lesson":
        state.open_lesson(read_lesson(content))
    else:
        state.open_scene(*read_scene_file(content))


def open_for_review(state: State, hand_in: HandIn) -> None:
    book = state.class_work.book
    review = Review.of(hand_in, book.marking if book else None)
    state.open_lesson(review.task, review)


def _continue_work(state: State, saved: HandIn) -> None:
    """What the file replaces is a step of Undo away."""
    task, before = saved.task, state.lesson
    check_steps(task)
    scenes = [
        with_work(step.opened()[1], work) for step, work in zip(task.steps, saved.work, strict=True)
    ]
    if LessonProgress(task).is_exercise:
        state.open_scene(*task.steps[0].opened())
    else:
        state.open_lesson(task)
    if not state.lesson:
        raise InputError("The task in this file is not homework.")
    for index, (scene, work) in enumerate(zip(scenes, saved.work, strict=True)):
        step = state.step(index)
        if step.opened.differs_from(scene):
            step.opened.commit(step.page, step.scene, scene)
        step.opened.answer(step.page, {key: one for key, one in work.replies.items() if one})
        state.backup.tasks.keep(step, state.own)
    state.backup.name = state.backup.name or saved.name
    # If the homework that was open is this one reworded, that is the one to hand in.
    if before and before.is_due and before.lesson != task:
        reworded = LessonProgress(before.lesson, before.index, task=before.task)
        if Asked.of(reworded).is_like(Asked.of(state.step(min(before.index, len(scenes) - 1)))):
            state.follow(reworded)
