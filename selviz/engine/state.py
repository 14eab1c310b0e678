"""All that one person has open, and the only ways to change it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from msgspec import DecodeError

from selviz.engine.backup import BrowserBackup
from selviz.engine.class_work import ClassWork
from selviz.engine.progress import LessonProgress
from selviz.engine.review import Review
from selviz.engine.strokes import Stroke
from selviz.engine.workspace import OpenScene, Workspace
from selviz.models.fitting import OwnModel
from selviz.picture.hiding import Hidden
from selviz.sample import InputError
from selviz.scene import Edit, Scene
from selviz.scene.lesson import Lesson
from selviz.scene.pages import HOME, PAGES
from selviz.views.pages import view_of
from selviz.views.view import View


@dataclass
class State:
    page: str = HOME
    own: Workspace = field(default_factory=Workspace)
    lesson: LessonProgress | None = None
    backup: BrowserBackup = field(default_factory=BrowserBackup)
    stroke: Stroke | None = None
    # Why the last thing asked for was refused.
    refusal: str = ""
    # A notebook's own classifier.
    own_model: OwnModel | None = None
    # The id of the sidebar's open panel.
    panel: str | None = None
    class_work: ClassWork = field(default_factory=ClassWork)

    @property
    def workspace(self) -> Workspace:
        return self.lesson.workspace if self.lesson else self.own

    @property
    def opened(self) -> OpenScene:
        return self.workspace.on(self.page)

    @property
    def scene(self) -> Scene:
        return self.opened.scene

    @property
    def view(self) -> View:
        return view_of(self.page, self.scene)

    @property
    def lesson_here(self) -> LessonProgress | None:
        """The lesson, unless the user has wandered from its page."""
        return self.lesson if self.lesson and self.lesson.page == self.page else None

    @property
    def can_set_homework(self) -> bool:
        lesson = self.lesson
        return self.page != "lessons" and not (lesson and (lesson.is_homework or lesson.step.show))

    @property
    def drafting(self) -> bool:
        """Whether homework is being set, so that the board offers to mark spots."""
        return self.panel == "homework" and self.can_set_homework

    @property
    def is_marking(self) -> bool:
        """Whether the table of marks takes the place of the gallery."""
        return (self.page, self.panel) == ("lessons", "marking")

    @property
    def hidden(self) -> Hidden:
        """What the scene hides, and what the lesson's step does."""
        lesson = self.lesson_here
        return (*self.scene.settings.hidden, *(lesson.hidden if lesson else ()))

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Bad input inside becomes a message, and changes nothing."""
        self.refusal = ""
        try:
            yield
        except ModuleNotFoundError:
            raise
        except Exception as error:
            self.refusal = explained(error)

    def edit(self, edit: Edit, page: str | None = None) -> None:
        """One step of Undo, on this page's scene or on that of a page to go to."""
        self.end_stroke()
        page = page or self.page
        self.workspace.on(page).edit(page, edit)
        self.page = page

    def end_stroke(self) -> None:
        stroke, self.stroke = self.stroke, None
        if stroke:
            stroke.end()

    def open_scene(self, page: str, scene: Scene) -> None:
        _check_views(scene)
        if scene.settings.is_homework:
            self.follow(LessonProgress.exercise(page, scene))
        else:
            self.follow(None)
            # Opened twice, a scene is still one step of Undo.
            is_new = self.own.on(page).differs_from(scene)
            self.edit(lambda old: scene if is_new else scene.with_data(old.data), page)

    def open_lesson(self, lesson: Lesson, review: Review | None = None) -> None:
        for number, step in enumerate(lesson.steps, start=1):
            try:
                _check_views(Scene().with_settings(**step.settings))
                _check_views(Scene().with_settings(**step.then))
            except InputError as error:
                raise InputError(f"Step {number} of the lesson cannot be opened. {error}") from None
        if review:
            for index in range(len(lesson.steps)):
                _check_views(LessonProgress(lesson, index, review=review).scene)
        self.follow(LessonProgress(lesson, review=review))

    def follow(self, lesson: LessonProgress | None) -> None:
        """Go to a step of a lesson, or back to the user's own scenes. Work on tasks is kept."""
        self.end_stroke()
        if self.lesson:
            self.backup.tasks.keep(self.lesson)
        if lesson:
            self.backup.lost += self.backup.tasks.resume(lesson, self.own)
            self.page = lesson.page
        self.lesson = lesson

    def steps(self) -> list[LessonProgress]:
        """Those of the open lesson, each with the work that was done on it."""
        if not (lesson := self.lesson):
            return []
        others = [lesson.at(i) for i in range(len(lesson.lesson.steps)) if i != lesson.index]
        for other in others:
            self.backup.tasks.resume(other, self.own)
        return [*others[: lesson.index], lesson, *others[lesson.index :]]

    def take_in(self, name: str, text: str, known: str | None) -> None:
        """A record that another tab has written, and that this one last knew as `known`."""
        if self.lesson:
            self.lesson.left_elsewhere = None
        # One that this selviz cannot read would be lost on the next reload too.
        with suppress(InputError, DecodeError):
            if self.backup.take_in(self.own, name, text, known):
                self.refusal = "This replaced work from another tab. Undo leads back to that."

    def forget(self) -> None:
        self.own, self.class_work = Workspace(), ClassWork()
        self.lesson = self.stroke = self.panel = None
        self.backup = BrowserBackup(self.backup.launch)


def explained(error: Exception) -> str:
    """What to tell the user. Anything but bad input is our fault, and is logged."""
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, MemoryError):
        return "There was not enough memory for that. Nothing is lost."
    logging.getLogger("selviz").error("Unexpected error", exc_info=error)
    return "That could not be done, which is a fault in selviz. Nothing is lost."


def _check_views(scene: Scene) -> None:
    for page in PAGES:
        view_of(page, scene)
