"""The file named on the command line, which every new tab opens on."""

import hashlib
from functools import partial
from pathlib import Path

from selviz.engine.any_file import open_table
from selviz.engine.opening import Launch, open_document
from selviz.engine.panels.upload import Upload, load
from selviz.engine.state import State
from selviz.engine.tab import Tab
from selviz.hosts.streamlit.session import Session
from selviz.picture.controls import File
from selviz.sample import MAX_FILE_BYTES, InputError
from selviz.scene.stored import document_kind

# Its digest, and a scene's or lesson's content or else the table, which all tabs share.
_file: tuple[str, bytes | Upload] | None = None


def prepare(path: Path) -> None:
    """Read the file now, so that one that cannot be used is refused before the server starts."""
    global _file
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    digest = hashlib.sha256(content).hexdigest()
    if document_kind(content):
        open_document(State(), content)
        _file = digest, content
    elif (upload := load(Tab(), File(path.name, content))).problem:
        raise InputError(upload.problem)
    else:
        _file = digest, upload


def launch_for(session: Session) -> Launch | None:
    if _file is None:
        return None
    digest, content = _file
    if isinstance(content, bytes):
        return Launch(digest, partial(open_document, session.engine.state, content))
    own = Upload(content.name, content.table, content.content)
    return Launch(digest, partial(open_table, session.engine, own))
