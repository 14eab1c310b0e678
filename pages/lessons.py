"""The gallery of lessons, or the table of marks. A lesson's steps open on the other pages."""

import streamlit as st

from selviz.engine.panels import MARKING, OWN_LESSON
from selviz.hosts.streamlit import layout

with layout.heading():
    layout.title("Lessons")
    layout.switches()
layout.stage()

with st.sidebar:
    layout.panels(OWN_LESSON, MARKING)
