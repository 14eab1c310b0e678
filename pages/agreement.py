"""Where every rule that fits the points agrees. Its views are in selviz/views/agreement."""

import streamlit as st

from selviz.engine.panels import HOMEWORK, POINTS, SHARE
from selviz.hosts.streamlit import introduction, layout

with layout.heading():
    layout.title("Agreement")
    layout.switches()
    introduction.invitation()
layout.stage()

with st.sidebar:
    layout.controls()
    layout.panels(POINTS, SHARE, HOMEWORK)
    introduction.papers()
