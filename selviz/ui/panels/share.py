"""Taking the result away: a link, a scene file, figures, an animation, tables and Python."""

from collections.abc import Callable, Iterable
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import segno
import streamlit as st

from selviz.files import points_csv
from selviz.scene import Scene
from selviz.scene.links import link
from selviz.scene.pages import path
from selviz.scene.settings import TABLE
from selviz.scene.settings.board import ANSWERS
from selviz.scene.settings.table import MAX_TEXT
from selviz.scene.stored import MAX_SCENE_BYTES, scene_file
from selviz.ui.animation import animation
from selviz.ui.controls import controlled_widget
from selviz.ui.opening import document_uploader
from selviz.ui.session import Session
from selviz.views.export import python_script
from selviz.views.figures import figures
from selviz.views.picture import Picture


def share_panel(session: Session) -> None:
    picture = session.picture or Picture("")
    _link(session)
    _hiding(session)
    _saver(
        session,
        "Scene file",
        "selviz-scene.json",
        lambda: scene_file(session.page, _shared(session)).decode(),
    )
    _figures(session, picture)
    if picture.slider and picture.slider.frames:
        filename = f"selviz-{session.page}.html"
        _saver(session, "Animation (HTML)", filename, lambda: animation(picture, session.scene))
    if board := picture.board:
        _saver(session, "Points (CSV)", "points.csv", lambda: points_csv(board.data))
    for download in picture.downloads:
        _saver(session, download.label, download.filename, download.text)
    if picture.code and st.button("Python for these numbers", width="stretch"):
        _show_code(python_script(picture))
    document_uploader("Open a scene file", MAX_SCENE_BYTES)


def _hiding(session: Session) -> None:
    """Whoever was sent one with things hidden can only pass it on."""
    if session.scene.settings.is_homework:
        st.caption("This scene is passed on with its task, and with whatever it hides.")
        return
    draft = _draft()
    # Some may have been chosen on another page, which has other controls.
    controls = [*session.controls, *(name for name in draft["hidden"] if name in TABLE)]
    words = ANSWERS | {name: f"Control: {TABLE[name].label}" for name in controls}
    controlled_widget(
        st.multiselect,
        "hide",
        list(draft["hidden"]),
        lambda hidden: draft.update(hidden=hidden),
        label="Hide from whoever opens it",
        options=list(words),
        format_func=words.__getitem__,
        placeholder="Nothing",
        help="For homework. It applies to the link and the scene file.",
    )
    controlled_widget(
        st.text_input,
        "task",
        draft["task"],
        lambda task: draft.update(task=task),
        label=TABLE["task"].label,
        max_chars=MAX_TEXT,
        placeholder="None",
        help=TABLE["task"].help,
    )


def _draft() -> dict[str, Any]:
    """The homework being set. Widgets forget their values when their panel closes."""
    return st.session_state.setdefault("homework", {"hidden": (), "task": ""})


def _shared(session: Session) -> Scene:
    scene = session.scene
    return scene if scene.settings.is_homework else scene.with_settings(**_draft())


def _link(session: Session) -> None:
    """Made only when asked for, since it holds the user's data."""

    def copy() -> None:
        with session.desk.attempt():
            root = (st.context.url or "").rstrip("/").removesuffix(path(session.page))
            scene = _shared(session)
            address = link(root, session.page, scene)
            st.session_state["link"] = scene.data, scene.settings, address
            session.save("", copy=address)

    st.button("Copy link", width="stretch", on_click=copy)
    data, settings, address = st.session_state.get("link", (None, None, ""))
    if data is not session.scene.data or settings != _shared(session).settings:
        return
    st.code(address, language=None)
    if _is_local(urlsplit(address).hostname or ""):
        st.caption(
            "This link points at localhost, so it opens only on a computer that runs selviz. "
            "For a room, start with `--host 0.0.0.0` and use the address it prints."
        )
    if st.button("Show as a QR code", width="stretch"):
        _show_qr(address)


def _is_local(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.split(".")[-1] == "localhost"


def _figures(session: Session, picture: Picture) -> None:
    available = figures(picture)
    if not available:
        return
    title = st.selectbox("Figure", list(available))

    def save(kind: str) -> None:
        session.save(f"selviz-{session.page}.{kind}", figure=available[title]())

    for column, kind in zip(st.columns(2), ("svg", "png"), strict=True):
        column.button(kind.upper(), width="stretch", on_click=save, args=(kind,))


def _saver(session: Session, label: str, filename: str, text: Callable[[], Iterable[str]]) -> None:
    def save() -> None:
        with session.desk.attempt():
            session.save(filename, text="".join(text()))

    st.button(label, width="stretch", on_click=save)


@st.dialog("Scan to open this scene", width="medium")
def _show_qr(address: str) -> None:
    try:
        code = segno.make_qr(address, error="L")
    except segno.DataOverflowError:
        st.warning(f"At {len(address):,} characters this link is too long for a QR code.")
    else:
        picture = code.png_data_uri(scale=1 + 480 // code.symbol_size()[0])
        st.image(picture, width=480, alt="QR code of the link")


@st.dialog("Python for these numbers", width="large")
def _show_code(script: str) -> None:
    st.code(script, wrap_lines=True)
