"""Taking the result away: a link, a scene file, figures, tables and Python."""

from functools import partial

import streamlit as st

from selviz.engine.sharing import IMAGE_KINDS, image_id, shared_scene
from selviz.figures.paper import WIDTHS
from selviz.hosts.streamlit.opening import document_uploader
from selviz.hosts.streamlit.panels.link import link_button
from selviz.hosts.streamlit.session import Session
from selviz.picture.export import python_script
from selviz.scene.stored import MAX_SCENE_BYTES


def share_panel(session: Session) -> None:
    engine = session.engine
    exports, picture = engine.exports(), engine.picture()

    def button(label: str, id: str) -> None:
        st.button(label, width="stretch", on_click=session.do, args=(partial(engine.export, id),))

    link_button(session, "Copy link", partial(shared_scene, engine.state))
    for id, export in exports.items():
        if id == "page" or id.startswith("file:"):
            button(export.label, id)
    if titles := [id.removeprefix("svg:") for id in exports if id.startswith("svg:")]:
        title = st.selectbox("Figure", titles)
        width = st.radio("Width in a paper", WIDTHS, format_func=str.title, horizontal=True)
        for column, kind in zip(st.columns(3, gap="xsmall"), IMAGE_KINDS, strict=True):
            with column:
                button(kind.upper(), image_id(kind, width, title))
    if picture.code and st.button("Python for these numbers", width="stretch"):
        _show_code(python_script(picture))
    document_uploader("Open a scene file", MAX_SCENE_BYTES)
    if st.button("Forget everything", width="stretch"):
        _confirm_forgetting(session)


@st.dialog("Python for these numbers", width="large")
def _show_code(script: str) -> None:
    st.code(script, wrap_lines=True)


@st.dialog("Forget everything?")
def _confirm_forgetting(session: Session) -> None:
    st.write(
        "This removes, for good, the drawings, files and homework that this browser keeps. "
        "Other open tabs keep theirs, so close those first."
    )
    if st.button("Forget it all", type="primary"):
        session.do(session.engine.forget)
        session.kept.clear()
        st.rerun()
