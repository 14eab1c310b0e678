"""selviz: `streamlit run app.py`. Navigation and nothing else."""

import streamlit as st

from selviz.scene.pages import HOME, PAGES
from selviz.ui import server, shell


def main() -> None:
    shell.navigate(
        {
            name: st.Page(
                lambda: None,
                title=page.title,
                url_path=name,
                default=name == HOME,
            )
            for name, page in PAGES.items()
        }
    )


# As an st.App, a deep link to a fresh server still comes through main().
app = st.App(main, routes=server.routes(), lifespan=server.lifespan)

if __name__ == "__main__":
    main()
