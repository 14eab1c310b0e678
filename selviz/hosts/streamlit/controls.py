"""Streamlit controls for settings, made from their declarations."""

import re
from collections.abc import Callable
from typing import Any

import streamlit as st

from selviz.hosts.streamlit.session import Session, while_shown
from selviz.picture.controls import Control, Kind

WIDGETS: dict[Kind, Callable[..., Any]] = {
    "toggle": st.toggle,
    "choice": st.segmented_control,
    "menu": st.selectbox,
    "steps": st.select_slider,
    "slider": st.slider,
    "number": st.number_input,
}


def draw_control(session: Session, control: Control) -> None:
    def change(value: Any = None) -> None:
        session.edit(lambda scene: control.change(scene, value))

    details: dict[str, Any] = {"label": control.label, "help": control.help or None}
    if control.kind == "button":
        st.button(**details, width="stretch", on_click=change)
        return
    if control.options is not None:
        details |= {"options": list(control.options), "format_func": control.options.get}
    elif control.kind != "toggle":
        details |= {"min_value": control.least, "max_value": control.most, "step": control.step}
    if control.kind == "choice":
        details |= {"required": True, "wrap": True}
    if control.kind == "number" and isinstance(control.value, float):
        details["format"] = "%g"
    if control.in_heading and control.kind in ("choice", "menu"):
        details["label_visibility"] = "collapsed"
    if control.kind == "menu" and control.id.endswith(":more"):
        details |= {"placeholder": control.label, "width": 190}
    elif control.kind == "menu":
        details["placeholder"] = "Choose one"
    if control.in_heading and control.kind not in ("choice", "toggle"):
        longest = max(map(len, (control.options or {}).values()), default=0)
        details.setdefault("width", max(230, min(7 * longest + 50, 600)))
    # A widget whose options change under one key can send back a value that is gone.
    key = f"control {control.id} {control.label} {control.options}"
    controlled_widget(WIDGETS[control.kind], key, control.value, change, **details)


def controlled_widget(
    widget: Callable[..., Any], key: str, value: Any, change: Callable[[Any], None], **more: Any
) -> None:
    """A widget that always shows `value`, and reports what the user makes of it."""
    state, memo = st.session_state, f"{key} as last seen"
    # A rerun that was already on its way carries the widget's old value, which Streamlit would
    # take for the user's change. So a value set from elsewhere gets a new widget, and one
    # that reports what it was given is passed over.
    version, seen = state.get(memo, (0, value))
    version += seen != value
    state[memo], own = (version, value), f"{key} {version}"

    def report() -> None:
        if state[own] != value:
            state[memo] = state[memo][0], state[own]
            change(state[own])

    state[own] = value
    widget(key=own, on_change=while_shown(report), **more)


def escape_markdown(text: str) -> str:
    """Text that Markdown shows as it is, with no link, image, formula or emoji made of it."""
    # The zero-width space keeps bare addresses from becoming links.
    return re.sub(
        r"[!-/:-@\[-`{-~]", lambda mark: f"\\{mark[0]}" + "\u200b" * (mark[0] in ":.@"), text
    )
