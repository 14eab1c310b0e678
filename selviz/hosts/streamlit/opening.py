"""Opening a scene, a lesson, handed-in work or a marking file."""

import streamlit as st

from selviz.engine import opening
from selviz.hosts.streamlit.session import Session, current
from selviz.scene.homework import read_task
from selviz.scene.stored import document_kind


def open_document(session: Session, content: bytes) -> None:
    state = session.engine.state

    def keep_marking() -> None:
        state.marking = read_task(content)
        st.toast("The marking file is open. Handed-in work is now marked against it.")

    is_marking = document_kind(content) == "marking"
    session.do(keep_marking if is_marking else lambda: opening.open_document(state, content))


def document_uploader(label: str, most_bytes: int, help: str | None = None) -> None:
    def opened() -> None:
        if upload := st.session_state[label]:
            open_document(current(), upload.getvalue())

    megabytes = most_bytes // 10**6
    st.file_uploader(label, key=label, help=help, on_change=opened, max_upload_size=megabytes)
