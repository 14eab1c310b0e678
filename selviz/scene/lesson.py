"""A lesson is data: a few steps, each a Scene with some words. See docs/formats.md."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import parse_qs

from msgspec import Meta

from selviz.sample import InputError
from selviz.scene.challenges import Goal
from selviz.scene.links import read_link
from selviz.scene.pages import PAGES
from selviz.scene.presets import PRESETS, opening_scene
from selviz.scene.scene import Point, Scene
from selviz.scene.stored import (
    Name,
    Part,
    StoredData,
    known_page,
    read_document,
    restore,
)

MAX_LESSON_BYTES = 1_000_000
BUILT_IN = Path(__file__).parent / "lessons"

Words = Annotated[str, Meta(max_length=600)]


class Step(Part):
    """It starts from a link, a preset or data; with none, from the page's opening points."""

    text: Words
    page: str | None = None
    link: str | None = None
    preset: str | None = None
    data: StoredData | None = None
    settings: dict[str, Any] = {}  # noqa: RUF012 (msgspec copies an empty default)
    # With an answer, the text is a question, and `hide` is withheld until the answer is revealed.
    answer: Words | None = None
    hide: tuple[Name, ...] = ("regions", "numbers", "charts")
    # Changes to the settings that come with the answer.
    then: dict[str, Any] = {}  # noqa: RUF012
    mark: Point | None = None
    goals: Annotated[tuple[Goal, ...], Meta(max_length=4)] = ()

    def opened(self) -> tuple[str, Scene]:
        """Its page and its scene."""
        if sum(start is not None for start in (self.link, self.preset, self.data)) > 1:
            raise InputError("Give only one of link, preset and data.")
        page = known_page(self.page or "agreement")
        if self.link is not None:
            token = parse_qs(self.link.partition("?")[2]).get("scene", [""])[0]
            linked_page, scene = read_link(token)
            page = self.page or linked_page
        elif self.preset is not None:
            if self.preset not in PRESETS:
                raise InputError(f"The preset must be one of {', '.join(PRESETS)}.")
            scene = PRESETS[self.preset]()
        else:
            # Only the points: a lesson must not change with the settings that a page opens on.
            scene = Scene(
                restore(self.data) if self.data else opening_scene(PAGES[page].scene).data
            )
        return page, Scene(scene.data, scene.settings.changed(self.settings))


class Lesson(Part):
    format: Literal["selviz-lesson"]
    version: int
    title: Name
    steps: Annotated[list[Step], Meta(min_length=1, max_length=40)]
    summary: Words = ""


def read_lesson(content: bytes) -> Lesson:
    """Every step is opened once, so that a slip shows now and not in front of a class."""
    if len(content) > MAX_LESSON_BYTES:
        raise InputError(f"A lesson file is limited to {MAX_LESSON_BYTES // 10**6} MB.")
    lesson = read_document(content, "lesson", Lesson)
    for number, step in enumerate(lesson.steps, start=1):
        try:
            step.opened()[1].settings.changed(step.then)
        except InputError as error:
            raise InputError(f"Step {number} of the lesson cannot be opened. {error}") from None
    return lesson


@cache
def built_in() -> dict[str, Lesson]:
    """By name, in teaching order, which the number before each file's name gives."""
    files = sorted(BUILT_IN.glob("*.json"))
    return {file.stem.partition("-")[2]: read_lesson(file.read_bytes()) for file in files}


def lesson_named(name: str) -> Lesson:
    if name not in built_in():
        raise InputError(f"There is no lesson named {name!r:.40}. Try {', '.join(built_in())}.")
    return built_in()[name]
