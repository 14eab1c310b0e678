"""AdaBoost, round by round. Its views are in selviz/views/boosting."""

import streamlit as st

from selviz.engine.panels import HOMEWORK, POINTS, SHARE
from selviz.hosts.streamlit import layout

with layout.heading():
    layout.title("Boosting")
    layout.switches()
layout.formula()
layout.stage()

with st.sidebar:
    layout.controls()
    layout.panels(POINTS, SHARE, HOMEWORK)
