"""A lesson is data: a few steps, each a Scene with some words. See docs/reference/formats.md."""

from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import parse_qs

from msgspec import Meta

from selviz.geometry.hypothesis import Member
from selviz.sample import InputError
from selviz.scene.links import read_link
from selviz.scene.pages import PAGES
from selviz.scene.presets import PRESETS, opening_scene
from selviz.scene.scene import Point, Scene
from selviz.scene.settings.board import MAX_WORDS, Goals
from selviz.scene.stored import (
    Name,
    Part,
    StoredData,
    known_page,
    read_document,
    restore,
)
from selviz.selective.spaces import CLASSES

MAX_LESSON_BYTES = 1_000_000
MAX_STEPS = 40
BUILT_IN = Path(__file__).parent / "lessons"

TOUR = "tour"

Words = Annotated[str, Meta(max_length=MAX_WORDS)]
# True stands for all of a kind.
Names = Annotated[tuple[Name, ...], Meta(max_length=20)] | bool
Tool = Literal["draw", "spray", "erase", "flip", "snap", "clear", "zoom", "tap", "handles"]


class Show(Part, frozen=True):  # type: ignore[misc]
    """All that a step shows besides its words, its points and any alert."""

    # Settings by name, the live slider's included, "points" for the presets, and buttons by id.
    controls: tuple[Name, ...] = ()
    tools: tuple[Tool, ...] = ()
    # These four are listed by id, or by how their words on screen begin.
    readouts: Names = False
    layers: Names = False
    panels: Names = False
    curves: Names = True
    # The view's footnotes and glossary.
    notes: bool = False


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
    goals: Goals = ()
    # Without an id, work is kept under a digest of the step, so new fields go last, with defaults.
    id: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9-]{8,40}\Z")] | None = None
    show: Show | None = None
    # The parameters of a rule of the step's class, for the student to drag.
    own_rule: Annotated[tuple[float, ...], Meta(max_length=8)] = ()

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
    steps: Annotated[list[Step], Meta(min_length=1, max_length=MAX_STEPS)]
    summary: Words = ""
    # The name of the lesson that its last step leads to.
    next: Name = ""
    # Its last step asks for the student's name, and hands in the work on every step.
    hand_in: bool = False


def read_lesson(content: bytes) -> Lesson:
    if len(content) > MAX_LESSON_BYTES:
        raise InputError(f"A lesson file is limited to {MAX_LESSON_BYTES // 10**6} MB.")
    lesson = read_document(content, "lesson", Lesson)
    check_steps(lesson)
    return lesson


def check_steps(lesson: Lesson) -> None:
    """Every step is opened once, so that a slip shows now and not in front of a class."""
    for number, step in enumerate(lesson.steps, start=1):
        try:
            scene = step.opened()[1]
            scene.settings.changed(step.then)
            if step.own_rule:
                rule_of(scene.settings.hypotheses, step.own_rule)
        except InputError as error:
            raise InputError(f"Step {number} of the lesson cannot be opened. {error}") from None


def rule_of(hypotheses: str, parameters: tuple[float, ...]) -> Member:
    try:
        return CLASSES[hypotheses].member(*parameters)
    except TypeError:
        raise InputError(f"The rule has the wrong number of parameters for {hypotheses}.") from None


@cache
def built_in() -> dict[str, Lesson]:
    """By name, in the order of their files. After the tour, they are numbered from 0."""
    files = {file.stem.partition("-")[2]: file for file in sorted(BUILT_IN.glob("*.json"))}
    lessons = {name: read_lesson(file.read_bytes()) for name, file in files.items()}
    for number, (name, following) in enumerate(zip_longest(lessons, list(lessons)[1:]), -1):
        lessons[name].next = following or ""
        for step in lessons[name].steps:
            # As the pages open. The setting's default is that of older links.
            step.settings.setdefault("coverage_across", True)
        if name != TOUR:
            lessons[name].title = f"{number}. {lessons[name].title}"
    return lessons


def lesson_named(name: str) -> Lesson:
    if name not in built_in():
        raise InputError(f"There is no lesson named {name!r:.40}. Try {', '.join(built_in())}.")
    return built_in()[name]
