"""Opening a scene file or a lesson file."""

import streamlit as st

from selviz.engine import opening
from selviz.hosts.streamlit.session import Session, current


def open_document(session: Session, content: bytes) -> None:
    session.do(lambda: opening.open_document(session.engine.state, content))


def document_uploader(label: str, most_bytes: int, help: str | None = None) -> None:
    def opened() -> None:
        if upload := st.session_state[label]:
            open_document(current(), upload.getvalue())

    megabytes = most_bytes // 10**6
    st.file_uploader(label, key=label, help=help, on_change=opened, max_upload_size=megabytes)
