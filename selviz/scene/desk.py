"""One person's open scenes, with their undo history."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from selviz.sample import InputError
from selviz.scene.data import Data
from selviz.scene.pages import PAGES
from selviz.scene.presets import opening_scene
from selviz.scene.sampling import with_consistent_truth
from selviz.scene.scene import Edit, Scene

MAX_UNDO_STEPS = 100
MAX_UNDO_ROWS = 1_000_000


@dataclass
class Slot:
    """An open scene. Undo is a bounded stack of Data: settings are not undone."""

    name: str
    scene: Scene
    # False until it is changed, so that a saved copy may take its place.
    touched: bool = False
    # It holds the file that the server was started on.
    from_launch: bool = False
    past: list[Data] = field(default_factory=list)
    future: list[Data] = field(default_factory=list)

    def edit(self, edit: Edit) -> None:
        before = self.scene
        self.scene = edit(before)
        self.commit(before)

    def commit(self, before: Scene) -> None:
        """Make all that happened since `before` one step of the history."""
        if self.scene.data is not before.data:
            self.keep(before.data)
            self.future.clear()
        if self.scene is not before:
            self._show(self.scene.data)

    def keep(self, data: Data) -> None:
        self.past.append(data)
        del self.past[:-MAX_UNDO_STEPS]
        while len(self.past) > 1 and sum(map(_rows, self.past)) > MAX_UNDO_ROWS:
            del self.past[0]

    def undo(self) -> None:
        if self.past:
            self.future.append(self.scene.data)
            self._show(self.past.pop())

    def redo(self) -> None:
        if self.future:
            self.past.append(self.scene.data)
            self._show(self.future.pop())

    def _show(self, data: Data) -> None:
        hypotheses = self.scene.settings.hypotheses if self.name == "selective" else None
        self.scene, self.touched = (
            self.scene.with_data(with_consistent_truth(data, hypotheses)),
            True,
        )


@dataclass
class Desk:
    slots: dict[str, Slot] = field(default_factory=dict)
    # Why the last thing asked for was refused.
    refusal: str = ""

    def slot(self, page: str) -> Slot:
        name = PAGES[page].scene
        if name not in self.slots:
            self.slots[name] = Slot(name, opening_scene(name))
        return self.slots[name]

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Bad input inside becomes a message, and changes nothing."""
        self.refusal = ""
        try:
            yield
        except InputError as error:
            self.refusal = str(error)

    def recover(self, page: str, saved: Scene) -> None:
        """Bring back a scene from before a reload. A link opened since wins; undo finds this."""
        slot = self.slot(page)
        if slot.touched:
            slot.keep(saved.data)
        else:
            slot.scene, slot.touched = saved, True


def _rows(data: Data) -> int:
    return len(data.y) + sum(len(model.correct) for model in data.models)
