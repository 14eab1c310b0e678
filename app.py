"""selviz: `streamlit run app.py`. Each page is a file in pages/."""

from pathlib import Path

import streamlit as st

from selviz.hosts.streamlit import server
from selviz.hosts.streamlit.shell import run_page


def main() -> None:
    run_page(Path(__file__).parent / "pages")


# As an st.App, a deep link to a fresh server still comes through main().
app = st.App(main, routes=server.routes(), middleware=server.middleware(), lifespan=server.lifespan)

if __name__ == "__main__":
    main()
