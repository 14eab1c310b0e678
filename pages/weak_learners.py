"""Why a line always beats chance. Its views are in selviz/views/weak_learners."""

import streamlit as st

from selviz.engine.panels import HOMEWORK, POINTS, SHARE
from selviz.hosts.streamlit import layout

with layout.heading():
    layout.title("Weak learners")
    layout.switches()
layout.stage()

with st.sidebar:
    layout.controls()
    layout.panels(POINTS, SHARE, HOMEWORK)
