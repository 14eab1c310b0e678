"""selviz: `streamlit run app.py`."""

import streamlit as st

from selviz.hosts.streamlit import server
from selviz.hosts.streamlit.shell import show_page

# As an st.App, a deep link to a fresh server still comes through show_page().
app = st.App(
    show_page, routes=server.routes(), middleware=server.middleware(), lifespan=server.lifespan
)

if __name__ == "__main__":
    show_page()
