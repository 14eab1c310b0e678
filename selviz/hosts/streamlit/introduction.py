"""What a first visitor needs: the product's name and purpose, and a place to start."""

import streamlit as st

from selviz.hosts.about import PAPERS, PURPOSE
from selviz.hosts.streamlit.session import current
from selviz.scene.lesson import lesson_named

# One blue that reads on the light theme and on the dark.
LOGO = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 104 28" width="104" height="28">
<circle cx="7" cy="11" r="6" fill="#1f86c4"/><path d="M20 10l7 13h-14z" fill="#e06a10"/>
<text x="32" y="22" font-family="sans-serif" font-size="22" font-weight="700" fill="#1f86c4"
textLength="68">selviz</text></svg>"""


def invitation() -> None:
    session = current()
    if session.engine.state.lesson:
        return

    def start() -> None:
        session.engine.state.open_lesson(lesson_named("tour"))

    with st.container(horizontal=True, wrap=False, vertical_alignment="center", key="invitation"):
        st.caption(PURPOSE, text_alignment="right")
        st.button(
            "Take the tour",
            type="primary",
            help="Five minutes, for newcomers.",
            on_click=session.do,
            args=(start,),
        )


def papers() -> None:
    if not current().engine.state.lesson:
        st.caption(PAPERS)
