"""A set of open scenes, each with its undo history."""

from dataclasses import dataclass, field

from selviz.engine.history import NO_STEP, Change, changed_settings
from selviz.scene import Edit, Scene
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
            self.past = [*self.past, change][-MAX_UNDO_STEPS:]
            while len(self.past) > 1 and sum(step.rows for step in self.past) > MAX_UNDO_ROWS:
                del self.past[0]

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
            inverse = change.inverse(self.scene)
            self.show(change.applied_to(self.scene))
            source.remove(change)
            target.append(inverse)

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

    def put(self, page: str, scene: Scene, touched: bool = False) -> OpenScene:
        """Start the page from this scene, with no history."""
        name = PAGES[page].scene
        self.scenes[name] = OpenScene(name, scene, touched)
        return self.scenes[name]
