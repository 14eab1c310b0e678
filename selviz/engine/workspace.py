"""A set of open scenes, each with its undo history."""

from dataclasses import dataclass, field
from functools import reduce
from secrets import token_hex

from selviz.engine.history import NO_STEP, Change, changed_settings, view_name
from selviz.scene import Data, Edit, Scene
from selviz.scene.pages import PAGES
from selviz.scene.presets import opening_scene
from selviz.scene.sampling import with_consistent_truth

MAX_UNDO_STEPS = 100
MAX_UNDO_ROWS = 1_000_000


@dataclass
class OpenScene:
    """Every method takes the page that it is seen on, as two pages may share it."""

    name: str
    scene: Scene
    # False while it is as it opened, which needs no backup.
    touched: bool = False
    past: list[Change] = field(default_factory=list)
    future: list[Change] = field(default_factory=list)
    # New with each edit, Undo and Redo, but not with a slider or a view. See `Record.edit`.
    edit_id: str = ""
    # To homework's spots by letter, and to its questions by number.
    answers: dict[str, str] = field(default_factory=dict)

    def edit(self, page: str, edit: Edit) -> None:
        self.commit(page, self.scene, edit(self.scene))

    def commit(self, page: str, before: Scene, after: Scene) -> None:
        """Show `after`, with one step of Undo back to `before`."""
        if after is before:
            self.scene = before
            return
        is_step = after.data is not before.data or changed_settings(before, after) - NO_STEP
        after = self._consistent(after)
        # Made for every edit, as it refuses an unknown view before anything has changed.
        change = Change.back(page, before, after)
        self.scene, self.touched = after, True
        if is_step:
            self.future.clear()
            self._edited([*self.past, change])

    def answer(self, page: str, answers: dict[str, str]) -> bool:
        """Answers that were not just typed. If they replace any, that is a step of Undo."""
        lost = {
            key: old for key, old in self.answers.items() if old and answers.get(key, old) != old
        }
        self.answers |= answers
        if lost:
            self.touched = True
            self._edited([*self.past, Change(None, {}, (view_name(page, self.scene),), lost)])
        return bool(lost)

    def keep_in_history(self, page: str, other: Scene) -> bool:
        """Put another tab's scene one step further back than the last edit, if it is news."""
        earlier, last = self.past[:-1], self.past[-1:]
        before = last[0].applied_to(self.scene) if last else self.scene
        if is_new := self._differ(before, other) and self.differs_from(other):
            there, back = Change.back(page, other, before), Change.back(page, before, other)
            self._edited([*earlier, back, there, *last])
        return is_new

    def resume(self, page: str, scene: Scene, past: list[Change]) -> None:
        """Show kept work. Past the end of its history, Undo leads to the scene that it replaces."""
        oldest = reduce(lambda later, step: step.applied_to(later), reversed(past), scene)
        first = [Change.back(page, self.scene, oldest)] if self.differs_from(oldest) else []
        self.show(scene)
        self.past = [*self.past, *first, *past]

    def differs_from(self, other: Scene) -> bool:
        return self._differ(self.scene, other)

    def show(self, scene: Scene) -> None:
        """Without a step of Undo."""
        self.scene, self.touched = self._consistent(scene), True

    def latest(self, page: str, changes: list[Change]) -> Change | None:
        """The last of the past or future changes that concerns what is on screen."""
        return next((one for one in reversed(changes) if one.is_on_screen(page, self.scene)), None)

    def undo(self, page: str) -> None:
        self._move(page, self.past, self.future)

    def redo(self, page: str) -> None:
        self._move(page, self.future, self.past)

    def _move(self, page: str, source: list[Change], target: list[Change]) -> None:
        if change := self.latest(page, source):
            inverse = change.inverse(self.scene, self.answers)
            self.show(change.applied_to(self.scene))
            self.answers |= change.answers
            source.remove(change)
            target.append(inverse)
            self._edited(self.past)

    def _edited(self, past: list[Change]) -> None:
        self.past, self.edit_id = past[-MAX_UNDO_STEPS:], token_hex(8)
        while len(self.past) > 1 and sum(step.rows for step in self.past) > MAX_UNDO_ROWS:
            del self.past[0]

    def _differ(self, one: Scene, other: Scene) -> bool:
        if changed_settings(one, other) - NO_STEP or len(one.data.y) != len(other.data.y):
            return True
        return self._consistent(one).data.digest != self._consistent(other).data.digest

    def _consistent(self, scene: Scene) -> Scene:
        hypotheses = scene.settings.hypotheses if self.name == "selective" else None
        return scene.with_data(with_consistent_truth(scene.data, hypotheses))


@dataclass
class Workspace:
    scenes: dict[str, OpenScene] = field(default_factory=dict)

    def on(self, page: str) -> OpenScene:
        name = PAGES[page].scene
        if name not in self.scenes:
            self.scenes[name] = OpenScene(name, opening_scene(name))
        return self.scenes[name]

    def holds_upload(self, data: Data) -> bool:
        """Whether this was uploaded here, and is on show or within Undo."""
        held = [step.data for one in self.scenes.values() for step in one.past]
        held += [one.scene.data for one in self.scenes.values()]
        return any(one and one.is_upload and one.digest == data.digest for one in held)

    def put(self, page: str, scene: Scene, touched: bool = False) -> OpenScene:
        """Start the page from this scene, with no history."""
        name = PAGES[page].scene
        self.scenes[name] = OpenScene(name, scene, touched)
        return self.scenes[name]
