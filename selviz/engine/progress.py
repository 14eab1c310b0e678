"""A lesson or an exercise in progress."""

from dataclasses import dataclass, field

from msgspec import json

from selviz.engine.review import Review
from selviz.engine.workspace import OpenScene, Workspace
from selviz.picture.hiding import Hidden
from selviz.scene import Data, Scene
from selviz.scene.homework import exercise, fingerprint
from selviz.scene.lesson import Lesson, Step
from selviz.scene.marks import with_work
from selviz.scene.questions import Goal
from selviz.scene.stored import scene_file


@dataclass
class LessonProgress:
    """At one step, which has a workspace of its own so that the user's drawings are left alone."""

    lesson: Lesson
    index: int = 0
    revealed: bool = False
    # Names the challenge or exercise, if the step is one, so that work on it can be kept.
    task: str = ""
    # Given when it shows work that was handed in, which is not the user's to keep or to change.
    review: Review | None = None
    # The task was set again, in other words, after work on it began.
    changed: bool = False
    # The work as it was last handed in, and whether Finish has warned that it has not been.
    handed_in: object = None
    warned: bool = False
    # The starting points and their spots are shown in place of this drawing, until it changes.
    spots_over: Data | None = None
    # How much is left to do on each of the other steps, once that has been counted.
    left_elsewhere: dict[int, int] | None = None
    workspace: Workspace = field(init=False, default_factory=Workspace)
    page: str = field(init=False)
    start: Scene = field(init=False)

    def __post_init__(self) -> None:
        self.page, self.start = self.step.opened()
        self.workspace.put(self.page, self.start)
        settings = self.start.settings
        if self.review:
            work = self.review.hand_in.work[self.index]
            self.opened.show(with_work(self.start, work))
            self.opened.answers = work.replies
        elif self.goals or settings.spots or settings.questions or self.lesson.hand_in:
            self.task = self.task or self.step.id or fingerprint(json.encode(self.step))

    @classmethod
    def exercise(cls, page: str, scene: Scene) -> "LessonProgress":
        content = scene_file(page, scene)
        return cls(exercise(content), task=fingerprint(content))

    def at(self, index: int) -> "LessonProgress":
        return LessonProgress(self.lesson, index, review=self.review)

    @property
    def is_homework(self) -> bool:
        return self.is_exercise or self.lesson.hand_in

    @property
    def is_due(self) -> bool:
        """Whether it is the user's own homework, to be handed in."""
        return self.is_homework and not self.review

    @property
    def work(self) -> object:
        return self.scene.data, dict(self.opened.answers)

    @property
    def needs_handing_in(self) -> bool:
        return self.is_due and self.handed_in != self.work

    @property
    def is_exercise(self) -> bool:
        return len(self.lesson.steps) == 1 and not self.step.text

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def opened(self) -> OpenScene:
        return self.workspace.on(self.page)

    @property
    def scene(self) -> Scene:
        return self.opened.scene

    @property
    def asking(self) -> bool:
        return self.step.answer is not None and not self.revealed

    @property
    def hidden(self) -> Hidden:
        step, locked = self.step, ("tools", "points") if self.review else ()
        return (*locked, *(step.hide if self.asking else ()), *([step.show] if step.show else ()))

    def switch_spots(self) -> None:
        self.spots_over = None if self.spots_over is self.scene.data else self.scene.data

    def reveal(self) -> None:
        self.revealed = True
        self.opened.show(self.scene.with_settings(**self.step.then))

    @property
    def goals(self) -> tuple[Goal, ...]:
        return self.step.goals + self.start.settings.goals
