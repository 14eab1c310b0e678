"""Controls, described once. Streamlit draws them as widgets, and in other hosts the stage does."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from selviz.scene import Scene
from selviz.scene.settings import TABLE

# "choice" shows its options side by side, "menu" in a list, and "steps" along a slider.
Kind = Literal["toggle", "choice", "menu", "steps", "slider", "number", "button"]

# Options this short fit side by side in the sidebar.
ROW_LETTERS = 22
MOST_SLIDER_STEPS = 200


@dataclass(frozen=True)
class Control:
    """Up to any colon, the id is the name that hides it: a setting's, or "points"."""

    id: str
    kind: Kind
    label: str
    value: Any
    change: Callable[[Scene, Any], Scene]
    help: str = ""
    options: Mapping[Any, str] | None = None
    least: float | None = None
    most: float | None = None
    step: float | None = None
    # It stands beside the page's title, and not with the others.
    in_heading: bool = False


def control(scene: Scene, name: str, **changes: Any) -> Control:
    """A setting's control, from its declaration, with any of its fields changed."""
    setting, value = TABLE[name], getattr(scene.settings, name)

    def change(scene: Scene, value: Any) -> Scene:
        return scene.with_settings(**{name: value})

    usual = Control(name, "toggle", setting.label, value, change, setting.help, setting.options)
    if setting.options is not None:
        short = sum(map(len, setting.options.values())) <= ROW_LETTERS
        usual = replace(usual, kind="choice" if short else "menu")
    elif type(value) in (int, float):
        least, most, step = map(type(value), (setting.least, setting.most, setting.step or 1))
        few = (most - least) / step <= MOST_SLIDER_STEPS
        usual = replace(
            usual, kind="slider" if few else "number", least=least, most=most, step=step
        )
    return replace(usual, **changes)
