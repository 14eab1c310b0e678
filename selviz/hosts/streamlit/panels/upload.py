"""What the points and scores panels share: taking a file in, and saying how it was read."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from secrets import token_hex
from typing import TYPE_CHECKING, Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from selviz.engine.state import explained
from selviz.files import ChoiceError
from selviz.hosts.streamlit import memory, worker
from selviz.hosts.streamlit.controls import controlled_widget, escape_markdown
from selviz.hosts.streamlit.opening import open_document
from selviz.hosts.streamlit.session import current, show_wait
from selviz.scene import Data
from selviz.scene.stored import document_kind

if TYPE_CHECKING:
    from selviz.files.table import FileTable


@dataclass(eq=False)
class Upload:
    """A file given to a panel. Its table is kept so that it can be read another way."""

    name: str
    table: "FileTable | None" = None
    # A file of several sheets is kept whole, with their names.
    content: bytes = b""
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    # Stands for the table, so another sheet gets another.
    id: str = field(default_factory=token_hex)
    # Keywords for the reader, and the choices that it last asked for.
    choices: dict[str, Any] = field(default_factory=dict)
    asked: dict[str, tuple[str, ...]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    problem: str = ""
    # The scene's data when the notes or the problem were written. Undo makes them stale.
    seen: Data | None = None
    # For a test set, the id of the file of points that it was given for.
    partner: str = ""

    @classmethod
    def of(cls, name: str, data: bytes, for_board: bool = False) -> "Upload":
        upload = cls(name)
        upload.load(data, for_board=for_board)
        return upload

    def load(self, data: bytes, sheet: str | None = None, for_board: bool = False) -> None:
        self.table, self.sheet, self.choices, self.id = None, sheet, {}, token_hex()
        with self.reading():
            table = self.table = worker.read(data, sheet, for_board, self._show_wait)
            if len(table.sheets) > 1:
                self.content, self.sheets, self.sheet = data, table.sheets, table.sheet

    def _show_wait(self, words: str) -> None:
        show_wait(f"Reading {self.name}: {words}.")

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Bad input inside becomes this file's problem, and the scene stays as it was."""
        self.problem, self.notes, self.asked = "", [], {}
        try:
            yield
        except MemoryError:
            self.problem = memory.RAN_OUT
        except ChoiceError as error:
            self.problem, self.asked = error.beside_pickers, error.choices
            if "decimal" in self.asked:
                self.choices["decimal"] = None
        except Exception as error:
            self.problem = explained(error)

    def report(self) -> None:
        if self.problem:
            st.error(escape_markdown(f"{self.name}: {self.problem}"))
        else:
            caption(self.name, *(f"{note}." for note in self.notes))

    def choice(
        self, keyword: str, label: str, options: Mapping[Any, str], reread: Callable[[], None]
    ) -> None:
        def change(value: Any) -> None:
            self.choices[keyword] = value
            reread()

        value = self.choices.get(keyword)
        details = {"options": list(options), "format_func": options.get, "label": label}
        details["placeholder"] = options.get(None, "Choose one")
        shown = value if value in options else None
        controlled_widget(st.selectbox, f"{self.id} {keyword}", shown, change, **details)

    def format_choices(self, read_sheet: Callable[[], None], reread: Callable[[], None]) -> None:
        """The sheet if there are several, and the decimal mark once a number proved ambiguous."""

        def change(sheet: str) -> None:
            self.load(self.content, sheet)
            read_sheet()

        if self.sheets:
            details: dict[str, Any] = {"label": "Sheet", "options": self.sheets}
            controlled_widget(st.selectbox, f"{self.id} sheet", self.sheet, change, **details)
        if "decimal" in self.choices:
            marks = {".": "Point: 1,234.5", ",": "Comma: 1.234,5"}
            self.choice("decimal", "Decimal mark", marks, reread)


def caption(*lines: str) -> None:
    st.caption("  \n".join(map(escape_markdown, lines)))


def intake(label: str, help: str, take: Callable[[list[Upload]], None], for_board: bool) -> None:
    """Upload or paste. Tables go to `take`; a scene or lesson file simply opens."""
    state, several = st.session_state, not for_board
    # A new key empties the widget, so that the same file can be given again.
    key = f"upload {state.setdefault('uploads taken', 0)}"

    def receive(name: str, data: bytes) -> list[Upload]:
        if document_kind(data):
            open_document(current(), data)
            return []
        return [Upload.of(name, data, for_board)]

    def uploaded() -> None:
        state["uploads taken"] += 1
        tables = []
        for file in state[key] if several else [state[key]]:
            # A click during a long read reports the file again, after it has been released.
            if isinstance(file, UploadedFile):
                _release(file.file_id)
                tables += receive(file.name, file.getvalue())
        if tables:
            take(tables)

    def pasted() -> None:
        text, state["pasted table"] = state["pasted table"], ""
        if tables := receive("Pasted table", text.encode("utf-8-sig", errors="replace")):
            take(tables)

    st.file_uploader(label, key=key, help=help, accept_multiple_files=several, on_change=uploaded)
    if st.toggle("Paste instead"):
        with st.form("paste", border=False):
            st.text_area("Table to read", key="pasted table", label_visibility="collapsed")
            st.form_submit_button("Read", width="stretch", on_click=pasted)


def _release(file_id: str) -> None:
    """Streamlit would keep every file's bytes until the session ends."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)  # type: ignore[attr-defined]
