"""Exact entry: the points as an editable table, and the window's edges."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import streamlit as st

from selviz.hosts.streamlit.controls import controlled_widget, escape_markdown
from selviz.hosts.streamlit.panels.typed import Row, read_rows, rows_of, rows_text
from selviz.hosts.streamlit.session import Session
from selviz.picture.markers import fitted
from selviz.sample import InputError, Window, as_sample
from selviz.scene import drawing

MAX_ROWS = 2_000
EDITOR = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


@dataclass
class EditorText:
    """The editor's text, and the points that it last stood for."""

    text: str = ""
    rows: list[Row] = field(default_factory=list)
    class_names: tuple[str, str] = ("", "")
    # Goes up when the text is ours. Otherwise the browser's is newer, and is left alone.
    revision: int = 0
    problem: str = ""


def table_panel(session: Session) -> None:
    if len(session.scene.data.y) <= MAX_ROWS:
        _editor(session)
    else:
        st.caption(f"The table holds up to {MAX_ROWS:,} points. Edit more than that in a file.")
    _window(session)


def _editor(session: Session) -> None:
    data, state = session.scene.data, session.engine.state
    name, typed = state.opened.name, state.backup.typed
    key = f"table {name}"
    if key not in session.kept and name in typed:
        session.kept[key] = EditorText(rows=rows_of(data), class_names=data.class_names)
        _apply(session, session.kept[key], typed[name])
    edited = session.kept.setdefault(key, EditorText())
    typed.pop(name, None)
    if edited.problem:
        typed[name] = edited.text
    elif (edited.rows, edited.class_names) != (rows_of(data), data.class_names):
        edited.rows, edited.class_names = rows_of(data), data.class_names
        edited.text = rows_text(data)
        edited.revision += 1
    st.caption("Type or paste one point a line: x, y, and + or −.")
    editor = st.components.v2.component("selviz_table", js=EDITOR, isolate_styles=False)
    editor(
        key=key,
        data={"text": edited.text, "revision": edited.revision},
        on_typed_change=lambda: _apply(session, edited, st.session_state[key]["typed"]["text"]),
    )
    if edited.problem:
        st.error(escape_markdown(f"{edited.problem} The board waits until it is corrected."))
        discard = partial(session.kept.__setitem__, key, EditorText(revision=edited.revision))
        st.button("Discard what I typed", width="stretch", on_click=discard)


def _apply(session: Session, edited: EditorText, text: str) -> None:
    data, edited.text = session.scene.data, text
    try:
        typed = read_rows(text, edited.class_names, MAX_ROWS)
    except InputError as error:
        edited.problem = str(error)
        return
    # The board may have changed while this was typed, and neither change may be lost.
    then, now, rows = Counter(edited.rows), Counter(rows_of(data)), list(typed)
    for erased in ((then - now) & Counter(typed)).elements():
        rows.remove(erased)
    rows += (now - then).elements()
    edited.rows, edited.problem = typed, ""
    if rows != rows_of(data):
        X, y = as_sample([row[:2] for row in rows], [row[2] for row in rows])
        session.edit(lambda scene: scene.with_data(scene.data.with_points(X, y)))


def _window(session: Session) -> None:
    window = session.scene.data.window

    def reframe(edges: Window) -> None:
        session.edit(lambda scene: scene.with_data(drawing.reframed(scene.data, edges)))

    for axis in "xy":
        for column, end in zip(st.columns(2), ("min", "max"), strict=True):
            controlled_widget(
                column.number_input,
                f"window {axis}{end}",
                float(getattr(window, axis + end)),
                lambda value, edge=axis + end: reframe(window._replace(**{edge: value})),  # type: ignore[misc]
                label=f"{axis} {end}",
                format="%.15g",
                step=1.0,
            )
    st.button(
        "Fit the window to the points", width="stretch", on_click=session.edit, args=(fitted,)
    )
