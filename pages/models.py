"""Where real classifiers reject, and where they should. Its views are in selviz/views/models."""

import streamlit as st

from selviz.engine.panels import HOMEWORK, POINTS, SHARE
from selviz.hosts.streamlit import layout

with layout.heading():
    layout.title("Models")
    layout.switches()
layout.stage()

with st.sidebar:
    layout.controls()
    layout.panels(POINTS, SHARE, HOMEWORK)
