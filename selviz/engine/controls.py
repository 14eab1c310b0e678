"""The controls on show: the open view's own, the presets and the panels, less those hidden."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

from selviz.engine.panels import PANELS
from selviz.engine.panels.panel import Panel
from selviz.engine.state import State
from selviz.engine.tab import Tab
from selviz.engine.uploads import as_public
from selviz.picture.controls import Control, File, flattened
from selviz.picture.hiding import is_hidden, show_in
from selviz.sample import InputError
from selviz.scene import Scene
from selviz.scene.pages import OTHER_BOARD, PAGES
from selviz.scene.presets import PRESETS, with_preset
from selviz.views.pages import controls_of


def controls(state: State) -> list[Control]:
    view, found = state.view, controls_of(state.page, state.scene)
    if state.own_model and view.with_own_model:
        found = view.with_own_model(found, state.scene)
    if view.uses_points:
        found.append(_presets(state))
    found = [control for control in found if not is_hidden(control.id, state.hidden)]
    # A lesson's step has no sidebar, so what it names stands in the heading.
    return [replace(one, in_heading=True) for one in found] if show_in(state.hidden) else found


def on_show(tab: Tab) -> list[Control]:
    """All that a host draws: the view's controls, then the panels."""
    return [*controls(tab.state), *_panels(tab)]


def _panels(tab: Tab) -> list[Control]:
    """Each as one control, whose children are made only while it is open."""
    state, found = tab.state, []

    def toggle(panel: Panel, opens: bool) -> None:
        if opens or state.panel == panel.id:
            state.panel = panel.id if opens else None

    for panel in PANELS:
        if panel.is_offered(state):
            is_open = state.panel == panel.id or not panel.folds
            found.append(
                Control(
                    panel.id,
                    "panel" if panel.folds else "section",
                    panel.title,
                    is_open,
                    act=partial(toggle, panel),
                    children=list(panel.controls(tab)) if is_open else (),
                    in_heading=panel.in_heading or bool(show_in(state.hidden)),
                )
            )
    return found


def set_control(tab: Tab, id: str, value: object) -> None:
    """A control that has gone from the screen since it was used is passed over."""
    if (control := _find(tab, id)) is None:
        return
    checked, change = _checked(control, value), control.change
    if change:
        tab.state.edit(lambda scene: change(scene, checked))
    elif control.act:
        control.act(checked)


def _find(tab: Tab, id: str) -> Control | None:
    """A closed panel's count too: the click that closes it also ends the typing in a field."""
    if found := next((one for one in controls(tab.state) if one.id == id), None):
        return found
    if ":" not in id:
        return next((one for one in _panels(tab) if one.id == id), None)
    for panel in PANELS:
        if id.startswith(f"{panel.id}:") and panel.is_offered(tab.state):
            return next((one for one in flattened(panel.controls(tab)) if one.id == id), None)
    return None


def _checked(control: Control, value: Any) -> object:
    name, most = f"“{control.label}”", control.most or math.inf
    match control.kind:
        case "several":
            if not isinstance(value, list) or len(value) > most:
                raise InputError(f"{name} takes up to {most} choices.")
            return [_option(control, one) for one in value]
        case "choice" | "menu" | "steps":
            return _option(control, value)
        case "slider" | "number":
            return None if value is None and control.optional else _number(control, value)
        case "line" | "paragraph" | "typing" | "paste":
            if not isinstance(value, str) or len(value) > most:
                raise InputError(f"{name} takes text of up to {most:,} characters.")
        case "file" | "files":
            if not isinstance(value, File) or value.size > most:
                raise InputError(f"{name} takes a file of up to {most / 1e6:,.0f} MB here.")
    return value


def _option(control: Control, value: object) -> object:
    for option in control.options or ():
        if option == value:
            return option
    raise InputError(f"“{control.label}” has no choice {value!r:.40}.")


def _number(control: Control, value: object) -> float:
    least = -1e100 if control.least is None else control.least
    most, whole = 1e100 if control.most is None else control.most, isinstance(control.step, int)
    if isinstance(value, int | float) and least <= value <= most and not (whole and value % 1):
        return int(value) if whole else float(value)
    kind = "a whole number" if whole else "a number"
    limits = "" if control.least is None else f" from {least:,.10g} to {most:,.10g}"
    raise InputError(f"“{control.label}” must be {kind}{limits}.")


def _presets(state: State) -> Control:
    other = OTHER_BOARD.get(state.opened.name)
    copy = {f"Points from {PAGES[other].title}": other} if other else {}

    def start(scene: Scene, name: str) -> Scene:
        if name in copy:
            return scene.with_new_data(state.workspace.on(copy[name]).scene.data)
        return as_public(with_preset(scene, name))

    options = {name: name for name in (*PRESETS, *copy)}
    meaning = "Replaces the points. Undo brings them back."
    return Control("points:start", "menu", "Start from", None, start, meaning, options)
