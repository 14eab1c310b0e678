"""All that one browser tab or notebook board has: what its events and its panels act on."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from selviz.engine.answers import EraseBackup
from selviz.engine.one_page import SavingPage
from selviz.engine.options import HostOptions
from selviz.engine.rendering import Renderer
from selviz.engine.state import State
from selviz.picture import Download, Picture

Form = TypeVar("Form")


@dataclass(eq=False)
class Tab:
    state: State = field(default_factory=State)
    renderer: Renderer = field(default_factory=Renderer)
    options: HostOptions = field(default_factory=HostOptions)
    # What the browser is to do with the next answer.
    effects: list[Any] = field(default_factory=list)
    # What the panels hold that is in no scene, such as a file's table or fields that wait.
    forms: dict[str, Any] = field(default_factory=dict)
    saving: SavingPage | None = None

    def picture(self) -> Picture:
        """That of the present scene, or what there is of it."""
        renderer = self.renderer
        return renderer.picture if renderer.is_of(self.state) else renderer.render(self.state)

    def form(self, name: str, new: Callable[[], Form]) -> Form:
        if name not in self.forms:
            self.forms[name] = new()
        return self.forms[name]

    def save(self, download: Download) -> None:
        self.effects.append(self.options.deliver(download))

    def stop(self) -> None:
        """Stops long work, or continues it."""
        if self.saving:
            self.saving = None
        else:
            is_stopped = self.renderer.is_stopped(self.state)
            self.renderer.stopped = None if is_stopped else self.state.scene

    def forget(self) -> None:
        self.state.forget()
        self.forms.clear()
        self.saving = None
        self.effects.append(EraseBackup())
