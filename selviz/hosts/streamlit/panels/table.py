"""Exact entry: the points as an editable table, and the window's edges."""

import numpy as np
import pandas as pd
import streamlit as st

from selviz.hosts.streamlit.controls import controlled_widget
from selviz.hosts.streamlit.session import Session
from selviz.sample import Window, as_sample
from selviz.scene import drawing
from selviz.views.points import fitted

MAX_ROWS = 2_000
SIGNS = {1: "+", -1: "−"}


def table_panel(session: Session) -> None:
    if len(session.scene.data.y) <= MAX_ROWS:
        _table(session)
    else:
        st.caption(f"The table holds up to {MAX_ROWS:,} points. Edit more than that in a file.")
    _entry(session)
    _window(session)


def _table(session: Session) -> None:
    data = session.scene.data
    # The editor keeps half-typed rows, so it starts again only when the board changes the points.
    key, start, latest = st.session_state.get("table", ("", None, None))
    if latest is not data or key not in st.session_state:
        key, start = f"table {session.runs}", data
    rows = pd.DataFrame(start.X, columns=["x", "y"]).assign(label=[SIGNS[y] for y in start.y])
    number = st.column_config.NumberColumn(format="plain", width=55)
    label = st.column_config.SelectboxColumn(options=list(SIGNS.values()), default="+", width=45)
    edited = st.data_editor(
        rows.astype({"label": object}),
        key=key,
        num_rows="dynamic",
        hide_index=True,
        height=230,
        row_height=26,
        column_config={"x": number, "y": number, "label": label},
        alt="The points, one a row",
    ).dropna()
    X, y = edited[["x", "y"]].to_numpy(float), np.where(edited["label"] == "+", 1, -1)
    changed = not (np.array_equal(X, data.X) and np.array_equal(y, data.y))
    if changed:
        session.edit(lambda scene: scene.with_data(data.with_points(*as_sample(X, y))))
    refused = changed and session.engine.state.refusal
    st.session_state["table"] = key, start, None if refused else session.scene.data
    if changed:
        st.rerun()


def _entry(session: Session) -> None:
    def add(label: int) -> None:
        at = st.session_state["new x"], st.session_state["new y"]
        session.edit(lambda scene: scene.with_data(drawing.added(scene.data, at, label)))

    with st.form("new point", border=False):
        for column, axis, (label, sign) in zip(st.columns(2), "xy", SIGNS.items(), strict=True):
            column.number_input(f"New {axis}", key=f"new {axis}", format="%g", step=1.0)
            column.form_submit_button(f"Add {sign}", on_click=add, args=(label,), width="stretch")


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
