"""Trading risk for coverage. Its views are in selviz/views/risk."""

import streamlit as st

from selviz.engine.panels import HOMEWORK, POINTS, SHARE
from selviz.hosts.streamlit import layout

with layout.heading():
    layout.title("Risk-coverage")
    layout.switches()
layout.stage()

with st.sidebar:
    layout.controls()
    layout.panels(POINTS, SHARE, HOMEWORK)
