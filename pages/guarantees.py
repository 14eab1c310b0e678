"""The papers' theorems, put to the test. Its views are in selviz/views/guarantees."""

import streamlit as st

from selviz.engine.panels import HOMEWORK, SHARE, SYMBOLS
from selviz.hosts.streamlit import layout

with layout.heading():
    layout.title("Guarantees")
    layout.switches()
layout.formula()
layout.stage()

with st.sidebar:
    layout.controls()
    layout.panels(SHARE, HOMEWORK, SYMBOLS)
