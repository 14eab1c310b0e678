"""All that the app's Python uses of Streamlit beyond its documented interface.

Its stylesheet's and scripts' reliance on Streamlit's page is in page.css and static/.
tests/browser/test_streamlit_internals.py fails when any of it stops holding.
"""

import re
from typing import Any

from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

# Its group is Streamlit's id of the session.
UPLOAD_PATH = re.compile(r"/_stcore/upload_file/([^/]+)/")
# Streamlit's page fetches this before it connects, and shows a refusal that is in JSON.
FIRST_REQUEST = "/_stcore/host-config"


def session_id() -> str:
    """That of the tab whose script this thread runs, if any."""
    context = get_script_run_ctx(suppress_warning=True)
    return context.session_id if context else ""


def is_connected(id: str) -> bool:
    return Runtime.instance().is_active_session(id)


def close_session(id: str) -> None:
    Runtime.instance().close_session(id)


def release_upload(file: Any) -> None:
    """Streamlit would keep every file's bytes until the session ends."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
