"""Draws the engine's controls with Streamlit's widgets, and reports what the user does to them."""

import re
from collections.abc import Callable
from functools import partial
from io import BytesIO
from typing import Any

import streamlit as st

from selviz.engine.controls import set_control
from selviz.hosts.streamlit import assets, internals
from selviz.hosts.streamlit.session import current
from selviz.picture.controls import Control, File, Kind

WIDGETS: dict[Kind, Callable[..., Any]] = {
    "toggle": st.toggle,
    "choice": partial(st.segmented_control, required=True, wrap=True),
    "menu": st.selectbox,
    "steps": st.select_slider,
    "several": st.multiselect,
    "slider": st.slider,
    "number": st.number_input,
    "line": st.text_input,
    "paragraph": st.text_area,
}


def draw(control: Control) -> None:
    id, label, help = control.id, escape_markdown(control.label), control.help or None
    match control.kind:
        case "button" | "copy":
            key, type = f"{control.kind} {id}", "primary" if control.primary else "secondary"
            look: dict[str, Any] = {"help": help, "type": type, "width": "stretch"}
            st.button(label, key=key, on_click=report, args=(id, None), **look)
        case "note":
            st.caption(label.replace("\n", "  \n"))
        case "problem":
            st.error(label)
        case "question":
            st.info(label)
        case "code":
            st.code(control.label, language=None)
        case "grid":
            columns = control.value.items()
            cells = {escape_markdown(name): [*map(escape_markdown, one)] for name, one in columns}
            st.table(cells, border="horizontal", hide_index=True)
        case "row":
            _row(control)
        case "panel" | "section":
            _panel(control)
        case "file" | "files":
            _uploader(control)
        case "paste":
            with st.form(id, border=False):
                st.text_area(label, key=f"pasted {id}", label_visibility="collapsed")
                st.form_submit_button("Read", width="stretch", on_click=_pasted, args=(id,))
        case "typing":
            # Streamlit's own text area reports nothing until it is left.
            typing = st.components.v2.component("typing", js=assets.TYPING, isolate_styles=False)
            typing(key=id, data={"id": id, "label": control.label, "value": control.value})
        case _:
            _controlled(control, **_details(control))


def report(id: str, value: object) -> None:
    session = current()
    session.do(partial(set_control, session.engine, id, value))


def _details(control: Control) -> dict[str, Any]:
    kind, options, most = control.kind, control.options, control.most
    details: dict[str, Any] = {}
    if options is not None:
        words = {one: escape_markdown(options[one]) for one in options if kind == "choice"}
        details = {"options": list(options), "format_func": ({**options} | words).get}
    elif kind in ("slider", "number"):
        details = {"min_value": control.least, "max_value": most, "step": control.step}
    elif kind in ("line", "paragraph"):
        details = {"max_chars": most}
    if kind == "number" and not isinstance(control.step, int):
        details |= {"format": "%.15g"} | ({"value": None} if control.optional else {})
    if kind == "several":
        details |= {"max_selections": most, "placeholder": "None"}
    if control.in_heading and kind in ("choice", "menu"):
        details["label_visibility"] = "collapsed"
    if kind == "menu" and control.id.endswith(":more"):
        details |= {"placeholder": control.label, "width": 190}
    elif kind == "menu":
        details["placeholder"] = "Choose one"
    if control.in_heading and kind not in ("choice", "toggle"):
        longest = max(map(len, (options or {}).values()), default=0)
        details.setdefault("width", max(230, min(7 * longest + 50, 600)))
    return details


def _controlled(control: Control, **details: Any) -> None:
    """A widget that always shows the control's value."""
    # A widget whose options change under one key can send back a value that is gone.
    id, value, state = control.id, control.value, st.session_state
    memo = f"control {id} {hash((control.label, str(control.options)))}"
    # A rerun that was already on its way carries the widget's old value, which Streamlit would
    # take for the user's change. So a value set from elsewhere gets a new widget, and one
    # that reports what it was given is passed over.
    version, seen = state.get(memo, (0, value))
    version += seen != value
    state[memo], key = (version, value), f"{memo} {version}"

    def changed() -> None:
        if state[key] != value:
            state[memo] = state[memo][0], state[key]
            report(id, state[key])

    state[key] = value
    label, help = escape_markdown(control.label), control.help or None
    WIDGETS[control.kind](label, key=key, help=help, on_change=changed, **details)


def _row(control: Control) -> None:
    if control.label:
        st.caption(escape_markdown(control.label))
    columns = st.columns(len(control.children), gap="xsmall", vertical_alignment="bottom")
    for column, child in zip(columns, control.children, strict=True):
        with column:
            draw(child)


def _panel(control: Control) -> None:
    id, key = control.id, f"panel {control.id}"
    if control.kind == "section":
        container = st.container()
    else:
        st.session_state[key] = control.value
        fold = st.popover if control.in_heading else st.expander
        container = fold(
            control.label, key=key, on_change=lambda: report(id, st.session_state[key])
        )
    with container:
        for child in control.children:
            draw(child)


def _uploader(control: Control) -> None:
    # A new key empties the widget, so that the same file can be given again.
    id, several, state = control.id, control.kind == "files", st.session_state
    key = f"upload {id} {state.setdefault('uploads taken', 0)}"

    def uploaded() -> None:
        state["uploads taken"] += 1
        for file in state[key] if several else [state[key]]:
            # A click during a long read reports the file again, after it has been released.
            if isinstance(file, BytesIO):
                internals.release_upload(file)
                report(id, File(file.name, file.getvalue()))

    st.file_uploader(
        escape_markdown(control.label),
        key=key,
        help=control.help or None,
        accept_multiple_files=several,
        on_change=uploaded,
        max_upload_size=int(control.most // 10**6) if control.most else None,
    )


def _pasted(id: str) -> None:
    report(id, st.session_state[f"pasted {id}"])


def escape_markdown(text: str) -> str:
    """Text that Markdown shows as it is, with no link, image, formula or emoji made of it.

    No more is escaped than must be, as screen readers are given the backslashes too.
    """
    text = re.sub(r"[\\`*_\[\]<>#~$&]", r"\\\g<0>", text)
    text = re.sub(r"(?m)^\s*(\d*)([-+=.)|:])", r"\1\\\2", text)
    # A zero-width space keeps addresses from becoming links, and :words: emoji.
    return re.sub(r"(?i)(:|@|www)(?=\S)", "\\1\u200b", text)
