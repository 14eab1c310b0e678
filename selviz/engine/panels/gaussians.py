"""A source's Gaussians, edited one at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import msgspec

from selviz.engine.panels.panel import attribute, button, field, row
from selviz.engine.tab import Tab
from selviz.picture.controls import Control
from selviz.sample import InputError
from selviz.scene import Recipe
from selviz.scene.data import WINDOW
from selviz.scene.recipe import MAX_COMPONENTS, Component

CLASSES = {1: "+", -1: "−"}
# Each number's label, and what it must be.
NUMBERS = {
    "x": ("Centre x", "a number"),
    "y": ("Centre y", "a number"),
    "sd_x": ("Spread x", "a standard deviation, above 0"),
    "sd_y": ("Spread y", "a standard deviation, above 0"),
    "correlation": ("Correlation", "between −1 and 1"),
    "weight": ("Weight", "0 or more. It says how common this Gaussian's points are"),
}


@dataclass
class Editing:
    is_open: bool = False
    index: int = 0


def gaussian_controls(
    tab: Tab, recipe: Recipe, change: Callable[[tuple[Component, ...]], None]
) -> Iterator[Control]:
    editing, parts = tab.form("gaussians", Editing), recipe.components
    yield attribute("points:gaussians", "toggle", "Edit the Gaussians", editing, "is_open")
    if not editing.is_open:
        return
    index = editing.index = min(editing.index, len(parts) - 1)
    part = parts[index]

    def put(*instead: Component) -> None:
        new = (*parts[:index], *instead, *parts[index + 1 :])
        # This refuses weights that are all 0, and a class with no Gaussian.
        _ = msgspec.structs.replace(recipe, components=new).distribution(WINDOW).support
        change(new)

    def number(name: str) -> Control:
        label, rule = NUMBERS[name]
        value, act = getattr(part, name), lambda value: put(_changed(part, name, value))
        return field(f"points:gaussian-{name}", "number", label, value, act, help=f"It is {rule}.")

    def relabel(label: int) -> None:
        put(_changed(part, "label", label))

    def add() -> None:
        put(part, _changed(part, "x", part.x + part.sd_x))
        editing.index += 1

    names = {place: f"{place + 1} of {len(parts)}" for place in range(len(parts))}
    yield attribute("points:gaussian", "menu", "Gaussian", editing, "index", options=names)
    if recipe.draws_labels:
        yield field(
            "points:gaussian-class", "choice", "Class", part.label, relabel, options=CLASSES
        )
    for pair in (("x", "y"), ("sd_x", "sd_y"), ("correlation", "weight")):
        yield row(*map(number, pair))
    yield row(
        *[button("points:gaussian-add", "Add one", add)] * (len(parts) < MAX_COMPONENTS),
        *[button("points:gaussian-remove", "Remove it", put)] * (len(parts) > 1),
    )


def _changed(part: Component, name: str, value: float) -> Component:
    try:
        changed = msgspec.convert(msgspec.to_builtins(part) | {name: value}, Component)
    except msgspec.ValidationError:
        changed = None
    if changed is None or changed.weight < 0:
        raise InputError("“{}” must be {}.".format(*NUMBERS[name]))
    return changed
