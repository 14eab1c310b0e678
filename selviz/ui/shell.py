"""What surrounds every page: navigation, links coming in, and the sidebar's panels."""

from collections.abc import Callable, Mapping
from pathlib import Path

import streamlit as st

from selviz.scene.lesson import MAX_LESSON_BYTES, lesson_named
from selviz.scene.links import read_link
from selviz.scene.pages import PAGES
from selviz.ui import launch
from selviz.ui.controls import draw_control, escape_markdown
from selviz.ui.opening import document_uploader
from selviz.ui.panels.file import file_panel
from selviz.ui.panels.sample import sample_panel
from selviz.ui.panels.scores import scores_panel
from selviz.ui.panels.share import share_panel
from selviz.ui.panels.start import start_controls
from selviz.ui.panels.table import table_panel
from selviz.ui.session import SHARE_PANEL, Session, current
from selviz.ui.stage import stage
from selviz.views.pages import controls_of, view_of

STYLE = f"<style>{(Path(__file__).parent / 'page.css').read_text()}</style>"
POINT_PANELS = {
    "Random sample": sample_panel,
    "Your file": file_panel,
    "Table and window": table_panel,
}


def navigate(pages: Mapping[str, st.Page]) -> None:
    st.set_page_config(layout="wide", initial_sidebar_state=250)
    st.html(STYLE)
    chosen = st.navigation(list(pages.values()), position="top")
    session = current()
    with session.lock:
        session.visit(next(name for name, page in pages.items() if page is chosen))
        _open_what_was_asked_for(session)
        destination, session.destination = session.destination, None
        if destination not in (None, session.page):
            st.switch_page(pages[destination])
        _page(session)
        with st.sidebar:
            _panels(session)


def _page(session: Session) -> None:
    scene, view = session.scene, view_of(session.page, session.scene)
    controls = [
        one
        for one in controls_of(session.page, scene)
        if one.id.partition(":")[0] not in session.hidden
    ]
    session.controls = [one.id for one in controls if ":" not in one.id]
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.title(PAGES[session.page].title, anchor=False, width="content")
        for control in controls:
            if control.in_heading:
                draw_control(session, control)
    with st.sidebar:
        for control in controls:
            if not control.in_heading:
                draw_control(session, control)
        if view.glossary:
            terms = view.glossary(scene).items()
            st.caption(
                "  \n".join(
                    f"**{escape_markdown(term)}**: {escape_markdown(words)}."
                    for term, words in terms
                )
            )
        if session.page == "scores":
            scores_panel(session)
        if session.page == "lessons":
            how = "A JSON file of steps. docs/teaching.md shows how."
            document_uploader("Load your own lesson", MAX_LESSON_BYTES, how)
    if view.formula:
        st.latex(view.formula(scene))
        st.space(4)
    stage()


def _open_what_was_asked_for(session: Session) -> None:
    if session.runs == 1:
        launch.open_in(session)
    token, lesson = st.query_params.get("scene"), st.query_params.get("lesson")
    if (token is None and lesson is None) or session.mirrored.link == f"{token} {lesson}":
        return
    session.mirrored.link = f"{token} {lesson}"
    with session.desk.attempt():
        if token is not None:
            session.open(*read_link(token))
        elif lesson is not None:
            session.begin(lesson_named(lesson))


def _panels(session: Session) -> None:
    """One is open at a time, and only that one runs."""
    panels: dict[str, Callable[[Session], None]] = {}
    if view_of(session.page, session.scene).uses_points and "points" not in session.hidden:
        start_controls(session)
        panels |= POINT_PANELS
    if session.page != "lessons":
        panels[SHARE_PANEL] = share_panel
    for name, draw in panels.items():
        key = f"panel {name}"
        st.session_state[key] = session.panel == name
        with st.expander(name, key=key, on_change=_toggle, args=(session, name)):
            if session.panel == name:
                draw(session)


def _toggle(session: Session, name: str) -> None:
    session.panel = name if st.session_state[f"panel {name}"] else None
