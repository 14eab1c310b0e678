"""The controls on show: the open view's own and the presets, less those that are hidden."""

from collections.abc import Mapping
from dataclasses import replace

from selviz.engine.state import State
from selviz.picture.controls import Control
from selviz.picture.hiding import is_hidden, show_in, shows_notes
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
    # Those that a step names must not be in the sidebar, which presentation mode hides.
    return [replace(one, in_heading=True) for one in found] if show_in(state.hidden) else found


def shows_point_panels(state: State) -> bool:
    """Whether a host should offer its own ways to change the points."""
    return state.view.uses_points and not is_hidden("points", state.hidden)


def shows_scores_panel(state: State) -> bool:
    return state.view.takes_scores and not is_hidden("points", state.hidden)


def glossary(state: State) -> Mapping[str, str]:
    """The terms to explain beside the controls."""
    terms = state.view.glossary
    return terms(state.scene) if terms and shows_notes(state.hidden) else {}


def set_control(state: State, id: str, value: object) -> None:
    """A control that has gone from the screen since it was used is passed over."""
    for control in controls(state):
        if control.id == id:
            checked = _checked(control, value)
            state.edit(lambda scene: control.change(scene, checked))  # noqa: B023


def _checked(control: Control, value: object) -> object:
    if control.options is not None:
        for option in control.options:
            if option == value:
                return option
        raise InputError(f"“{control.label}” has no choice {value!r:.40}.")
    if control.least is None or control.most is None:
        return value
    whole = isinstance(control.step, int)
    if not (isinstance(value, int | float) and control.least <= value <= control.most) or (
        whole and value % 1
    ):
        kind = "a whole number" if whole else "a number"
        raise InputError(
            f"“{control.label}” must be {kind} from {control.least:g} to {control.most:g}."
        )
    return int(value) if whole else float(value)


def _presets(state: State) -> Control:
    other = OTHER_BOARD.get(state.opened.name)
    copy = {f"Points from {PAGES[other].title}": other} if other else {}

    def start(scene: Scene, name: str) -> Scene:
        if name in copy:
            return scene.with_new_data(state.workspace.on(copy[name]).scene.data)
        return with_preset(scene, name)

    options = {name: name for name in (*PRESETS, *copy)}
    meaning = "Replaces the points. Undo brings them back."
    return Control("points:start", "menu", "Start from", None, start, meaning, options)
