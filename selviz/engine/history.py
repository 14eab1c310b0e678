"""A step of Undo or Redo: what it puts back, and in which views it can be taken."""

from dataclasses import dataclass, field, replace
from typing import Any

from selviz.scene import Data, Scene
from selviz.scene.pages import PAGES
from selviz.scene.settings import TABLE
from selviz.views.pages import VIEWS, controls_of, view_of

# Changing only these, like moving the live slider, is a way of looking and makes no step.
NO_STEP = {"snap", *(page.view_setting for page in PAGES.values())}


@dataclass(frozen=True, eq=False)
class Change:
    # None if the step left the data alone.
    data: Data | None
    settings: dict[str, Any]
    # The views that were open before and after it, as `view_name` gives them.
    views: tuple[str, ...]
    # Answers to homework, where another tab's or a file's took their place. Typing makes no step.
    answers: dict[str, str] = field(default_factory=dict)

    @classmethod
    def back(cls, page: str, before: Scene, after: Scene) -> "Change":
        """What leads back to `before`. Settings that describe the points return with them."""
        data, names = None, changed_settings(before, after)
        if after.data is not before.data:
            data = before.data
            names |= {name for name, setting in TABLE.items() if setting.follows_points}
        settings = {name: getattr(before.settings, name) for name in sorted(names)}
        return cls(data, settings, (view_name(page, before), view_name(page, after)))

    def applied_to(self, scene: Scene) -> Scene:
        return Scene(self.data or scene.data, replace(scene.settings, **self.settings))

    def inverse(self, scene: Scene, answers: dict[str, str]) -> "Change":
        """What leads back to the scene once this has been applied to it."""
        settings = {name: getattr(scene.settings, name) for name in self.settings}
        replaced = {key: answers.get(key, "") for key in self.answers}
        return Change(self.data and scene.data, settings, self.views, replaced)

    def is_on_screen(self, page: str, scene: Scene) -> bool:
        if view_name(page, scene) in self.views or self.answers:
            return True
        if self.data is None:
            return any(control.id in self.settings for control in controls_of(page, scene))
        page_has_points = any(view.uses_points for view in VIEWS[page].values())
        return view_of(page, scene).uses_points or not page_has_points

    @property
    def rows(self) -> int:
        data = self.data
        return len(data.y) + sum(len(model.correct) for model in data.models) if data else 0


def view_name(page: str, scene: Scene) -> str:
    return f"{page}/{view_of(page, scene).key}"


def changed_settings(before: Scene, after: Scene) -> set[str]:
    now = vars(after.settings)
    return {name for name, value in vars(before.settings).items() if value != now[name]}
