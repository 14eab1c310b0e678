"""What a tab opens on: its backup, the file that the server was started on, and a link."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal
from urllib.parse import parse_qs

from selviz.engine.review import Review
from selviz.engine.state import State
from selviz.sample import InputError
from selviz.scene.homework import read_hand_in
from selviz.scene.lesson import Lesson, lesson_named, read_lesson
from selviz.scene.links import read_link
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
    backup.lost.clear()
    state.own, state.lesson = backup.recover(records)
    for kind, name in what_to_open(query, launch.digest if launch else "", backup.launch):
        with state.attempt():
            if kind == "scene":
                state.open_scene(*read_link(name))
            elif kind == "lesson":
                state.open_lesson(lesson_of(name))
            elif launch:
                state.follow(None)
                launch.open()
                backup.launch = name
                state.page = state.page if asked_for == HOME else asked_for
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
            "Open it under “Set homework” in the app, or give it to selviz mark."
        )
    if kind == "hand-in":
        review = Review.of(read_hand_in(content), state.marking)
        state.open_lesson(review.task, review)
    elif kind == "lesson":
        state.open_lesson(read_lesson(content))
    else:
        state.open_scene(*read_scene_file(content))
