"""A lesson or an exercise in progress."""

import hashlib
from dataclasses import dataclass, field, replace

from msgspec import json

from selviz.engine.workspace import Workspace
from selviz.scene import Scene
from selviz.scene.lesson import Lesson, Step
from selviz.scene.stored import VERSION, SceneFile, scene_file
from selviz.views.hiding import Hidden


@dataclass
class LessonProgress:
    """At one step, which has a workspace of its own so that the user's drawings are left alone."""

    lesson: Lesson
    index: int = 0
    revealed: bool = False
    # Names the challenge or exercise, if the step is one, so that work on it can be kept.
    task: str = ""
    workspace: Workspace = field(init=False, default_factory=Workspace)
    page: str = field(init=False)
    start: Scene = field(init=False)

    def __post_init__(self) -> None:
        self.page, self.start = self.step.opened()
        self.workspace.put(self.page, self.start)
        if self.step.goals:
            self.task = self.step.id or _fingerprint(json.encode(self.step))

    @classmethod
    def exercise(cls, page: str, scene: Scene) -> "LessonProgress":
        """Homework is a lesson of one step with no words of its own."""
        content = scene_file(page, scene)
        stored = json.decode(content, type=SceneFile)
        step = Step("", page, data=stored.data, settings=stored.settings)
        lesson = Lesson("selviz-lesson", VERSION, "Exercise", [step])
        return cls(lesson, task=_fingerprint(content))

    @property
    def is_exercise(self) -> bool:
        return len(self.lesson.steps) == 1 and not self.step.text

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def scene(self) -> Scene:
        return self.workspace.on(self.page).scene

    @property
    def asking(self) -> bool:
        return self.step.answer is not None and not self.revealed

    @property
    def hidden(self) -> Hidden:
        step = self.step
        return (*(step.hide if self.asking else ()), *([step.show] if step.show else ()))

    def reveal(self) -> None:
        self.revealed = True
        self.workspace.on(self.page).show(self.scene.with_settings(**self.step.then))

    @property
    def attempt(self) -> Scene:
        """What goals are checked on: the points on the board, in the step's window and settings."""
        return self.start.with_data(replace(self.scene.data, window=self.start.data.window))


def _fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
