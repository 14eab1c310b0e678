"""Any model's confidence, and a certified threshold. Its views are in selviz/views/scores."""

import streamlit as st

from selviz.engine.panels import HOMEWORK, SCORES, SHARE
from selviz.hosts.streamlit import layout

with layout.heading():
    layout.title("Scores")
    layout.switches()
layout.stage()

with st.sidebar:
    layout.controls()
    layout.panels(SCORES, SHARE, HOMEWORK)
