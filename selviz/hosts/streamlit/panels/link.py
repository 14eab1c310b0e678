"""A button that copies a scene's link, and then shows it and offers its QR code."""

from collections.abc import Callable
from urllib.parse import urlsplit

import segno
import streamlit as st

from selviz.engine.answers import CopyText
from selviz.hosts.streamlit.origins import is_local
from selviz.hosts.streamlit.session import Session
from selviz.sample import InputError
from selviz.scene import Scene
from selviz.scene.links import link
from selviz.scene.pages import path


def link_button(session: Session, label: str, make: Callable[[], Scene]) -> None:
    """The link is made only when asked for, since it holds the user's data."""

    def copy() -> None:
        scene = make()
        root = (st.context.url or "").rstrip("/").removesuffix(path(session.page))
        address = link(session.engine.options.address or root, session.page, scene)
        session.kept["link"] = (label, session.page, scene.data, scene.settings), address
        session.engine.effects.append(CopyText(address))

    st.button(label, key=f"copy {label}", width="stretch", on_click=session.do, args=(copy,))
    made_of, address = session.kept.get("link", (None, ""))
    try:
        if not made_of or made_of != (label, session.page, (now := make()).data, now.settings):
            return
    except InputError:  # The task is half written, so the last link is out of date.
        return
    st.code(address, language=None)
    if is_local(host := urlsplit(address).hostname or "") or host in ("0.0.0.0", "::"):
        st.caption(
            "This link points at localhost, so it opens only on a computer that runs selviz. "
            "For a room, start with `--host 0.0.0.0` and use the address it prints. "
            "For everyone, run `selviz publish`, and start with `--site` and the site's address."
        )
    if st.button("Show as a QR code", width="stretch"):
        _show_qr(address)


@st.dialog("Scan to open this scene", width="medium")
def _show_qr(address: str) -> None:
    try:
        code = segno.make_qr(address, error="L")
    except segno.DataOverflowError:
        st.warning(f"At {len(address):,} characters this link is too long for a QR code.")
    else:
        picture = code.png_data_uri(scale=1 + 480 // code.symbol_size()[0])
        st.image(picture, width=480, alt="QR code of the link")
