"""Every page: navigation, its heading and controls, the stage, and the sidebar's panels."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from selviz.engine.controls import controls, glossary, shows_point_panels, shows_scores_panel
from selviz.hosts.about import PAPERS
from selviz.hosts.streamlit import assets, introduction, memory
from selviz.hosts.streamlit.controls import draw_control, escape_markdown
from selviz.hosts.streamlit.launch import launch_for
from selviz.hosts.streamlit.opening import document_uploader
from selviz.hosts.streamlit.panels.file import file_panel
from selviz.hosts.streamlit.panels.homework import (
    HOMEWORK_PANEL,
    can_set_homework,
    hand_in_uploader,
    homework_panel,
)
from selviz.hosts.streamlit.panels.sample import sample_panel
from selviz.hosts.streamlit.panels.scores import scores_panel
from selviz.hosts.streamlit.panels.share import share_panel
from selviz.hosts.streamlit.panels.table import table_panel
from selviz.hosts.streamlit.session import SHARE_PANEL, Session, current
from selviz.picture.mathml import clauses
from selviz.scene.lesson import MAX_LESSON_BYTES
from selviz.scene.pages import HOME, PAGES

STYLE = f"<style>{(Path(__file__).parent / 'page.css').read_text()}</style>"
POINT_PANELS = {
    "Random sample": sample_panel,
    "Your file": file_panel,
    "Table and window": table_panel,
}


def show_page() -> None:
    st.set_page_config(layout="wide", initial_sidebar_state=250)
    st.html(STYLE)
    st.logo(introduction.LOGO)
    session = current()
    with session.run():
        _navigate(session)
        if not session.runs:
            if memory.is_full():
                st.error("The server's memory is full. Try again in a few minutes.")
                st.button("Try again")
                return
            session.engine.options.launch = launch_for(session)
        session.runs += 1
        state = session.engine.state
        state.drafting = session.panel == HOMEWORK_PANEL and can_set_homework(state)
        _main(session)
        with st.sidebar:
            _sidebar(session)


def _navigate(session: Session) -> None:
    """The engine follows the address when the user changes it, and otherwise leads."""
    pages, sections = {}, dict[str, list[st.Page]]()
    for name, page in PAGES.items():
        pages[name] = st.Page(lambda: None, title=page.title, url_path=name, default=name == HOME)
        sections.setdefault(page.section, []).append(pages[name])
    chosen = st.navigation(sections, position="top")
    address = next(name for name, page in pages.items() if page is chosen)
    if address != session.address:
        session.engine.state.end_stroke()
        session.address = session.engine.state.page = address
    elif address != session.page:
        st.switch_page(pages[session.page])
    chosen.run()


def _main(session: Session) -> None:
    view = session.engine.state.view
    with st.container(horizontal=True, vertical_alignment="center", gap="medium", key="heading"):
        st.title(PAGES[session.page].title, anchor=False, width="content")
        for control in controls(session.engine.state):
            if control.in_heading:
                draw_control(session, control)
        if _is_first_screen(session):
            introduction.invitation(session)
    if view.formula:
        with st.container(horizontal=True, horizontal_alignment="center", key="formula"):
            for clause in clauses(view.formula(session.scene)):
                st.latex(clause, width="content")
        st.space(4)
    # The stage talks over its own socket, and asks for a rerun when a control is out of date.
    stage = st.components.v2.component("selviz_stage", js=assets.LOADER, isolate_styles=False)
    data = {"session": session.id, "run": session.runs, "chartsFirst": not view.uses_points}
    stage(key="stage", data=data, on_rerun_change=lambda: None)
    session.note_what_is_shown()
    session.repaint()


def _sidebar(session: Session) -> None:
    state = session.engine.state
    for control in controls(state):
        if not control.in_heading:
            draw_control(session, control)
    if session.page == "lessons":
        how = "Make one on any other page, under “Set homework”."
        document_uploader("Load your own lesson", MAX_LESSON_BYTES, how)
        return
    if shows_scores_panel(state):
        scores_panel(session)
    panels = (POINT_PANELS if shows_point_panels(state) else {}) | {SHARE_PANEL: share_panel}
    _panels(session, panels | ({HOMEWORK_PANEL: homework_panel} if can_set_homework(state) else {}))
    if state.lesson and state.lesson.review:
        hand_in_uploader()
    if explained := glossary(state):
        terms = (map(escape_markdown, term) for term in explained.items())
        st.caption("  \n".join(f"**{term}**: {words}." for term, words in terms))
    if _is_first_screen(session):
        st.caption(PAPERS)


def _is_first_screen(session: Session) -> bool:
    return session.page == HOME and not session.engine.state.lesson


def _panels(session: Session, panels: dict[str, Callable[[Session], None]]) -> None:
    """One is open at a time, and only that one runs."""
    for name, draw in panels.items():
        key = f"panel {name}"
        st.session_state[key] = session.panel == name
        with st.expander(name, key=key, on_change=_toggle, args=(session, name)):
            if session.panel == name:
                draw(session)


def _toggle(session: Session, name: str) -> None:
    session.panel = name if st.session_state[f"panel {name}"] else None
