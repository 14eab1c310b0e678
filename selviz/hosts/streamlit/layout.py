"""The pieces that the files in pages/ lay out."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from selviz.engine import controls as declared
from selviz.engine.panels.panel import Panel
from selviz.hosts.streamlit import assets
from selviz.hosts.streamlit.session import current
from selviz.hosts.streamlit.widgets import draw
from selviz.picture.mathml import clauses


def heading() -> DeltaGenerator:
    """The row above the picture."""
    return st.container(horizontal=True, vertical_alignment="center", gap="medium", key="heading")


def title(text: str) -> None:
    st.title(text, anchor=False, width="content")


def switches() -> None:
    """The tabs of the page's views; in a lesson, all that the step offers."""
    for control in declared.on_show(current().engine):
        if control.in_heading:
            draw(control)


def formula() -> None:
    """The open view's, if it has one."""
    state = current().engine.state
    # The container is always there, as an element that appears above the stage remounts it.
    with st.container(horizontal=True, horizontal_alignment="center", key="formula"):
        for clause in clauses(state.view.formula(state.scene)) if state.view.formula else ():
            st.latex(clause, width="content")


def stage() -> None:
    """The picture. It talks over its own socket, and asks for a rerun when a control is stale."""
    session = current()
    component = st.components.v2.component(
        "selviz_stage", js=assets.STAGE_LOADER, isolate_styles=False
    )
    charts_first = not session.engine.state.view.uses_points
    data = {"session": session.id, "run": session.runs, "chartsFirst": charts_first}
    component(key="stage", data=data, on_rerun_change=lambda: None)
    session.note_what_is_shown()
    session.repaint()


def controls() -> None:
    """The open view's own, in one container: a panel that moved would drop an arriving file."""
    with st.container():
        for control in declared.controls(current().engine.state):
            if not control.in_heading:
                draw(control)


def panels(*wanted: Panel) -> None:
    """Those of them that the engine offers at present."""
    offered = {one.id: one for one in declared.on_show(current().engine) if not one.in_heading}
    for panel in wanted:
        if panel.id in offered:
            draw(offered[panel.id])
