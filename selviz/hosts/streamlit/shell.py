"""Around every page: the navigation, and the tab's session."""

from pathlib import Path

import streamlit as st

from selviz.hosts.streamlit import introduction, memory
from selviz.hosts.streamlit.launch import launch_for
from selviz.hosts.streamlit.session import Session, current
from selviz.scene.pages import HOME, PAGES

STYLE = f"<style>{(Path(__file__).parent / 'page.css').read_text()}</style>"


def run_page(folder: Path) -> None:
    """Run the open page's file in `folder`."""
    st.set_page_config(layout="wide", initial_sidebar_state=250)
    st.html(STYLE)
    st.logo(introduction.LOGO)
    session = current()
    with session.run():
        page = _navigate(session, folder)
        if not session.runs:
            if memory.is_full():
                st.error("The server's memory is full. Try again in a few minutes.")
                st.button("Try again")
                return
            session.engine.options.launch = launch_for(session)
        session.runs += 1
        page.run()


def _navigate(session: Session, folder: Path) -> st.Page:
    """The engine follows the address when the user changes it, and otherwise leads."""
    pages, sections = {}, dict[str, list[st.Page]]()
    for name, page in PAGES.items():
        file = folder / f"{name.replace('-', '_')}.py"
        pages[name] = st.Page(file, title=page.title, url_path=name, default=name == HOME)
        sections.setdefault(page.section, []).append(pages[name])
    chosen = st.navigation(sections, position="top")
    address = next(name for name, page in pages.items() if page is chosen)
    state = session.engine.state
    if address != session.address:
        state.end_stroke()
        session.address = state.page = address
    elif address != state.page:
        st.switch_page(pages[state.page])
    return chosen
