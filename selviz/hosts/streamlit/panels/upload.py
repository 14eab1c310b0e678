"""What the points and scores panels share: taking a file in, and saying how it was read."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from selviz.files import ChoiceError, Table, read_table
from selviz.hosts.streamlit.controls import controlled_widget, escape_markdown
from selviz.hosts.streamlit.opening import open_document
from selviz.hosts.streamlit.session import current
from selviz.sample import InputError, Sample
from selviz.scene.stored import document_kind


@dataclass(eq=False)
class Upload:
    """A file given to a panel. Its table is kept so that it can be read another way."""

    name: str
    table: Table | None = None
    # Keywords for the reader.
    choices: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    problem: str = ""
    reported: bool = False
    # The points that it last put into the scene.
    sample: Sample | None = None
    # The names of the models that a file of scores has put into the scene.
    models: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, name: str, data: bytes) -> "Upload":
        upload = cls(name)
        with upload.reading():
            upload.table = read_table(data)
        return upload

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Bad input inside becomes this file's problem, and the scene stays as it was."""
        self.problem, self.notes = "", []
        try:
            yield
        except InputError as error:
            self.problem = str(error)
            if isinstance(error, ChoiceError) and "decimal" in error.choices:
                self.choices["decimal"] = None

    def report(self) -> None:
        self.reported = True
        if self.problem:
            st.error(escape_markdown(f"{self.name}: {self.problem}"))
        else:
            st.caption(
                "  \n".join(map(escape_markdown, [self.name, *(f"{note}." for note in self.notes)]))
            )

    def choice(
        self, keyword: str, label: str, options: Mapping[Any, str], reread: Callable[[], None]
    ) -> None:
        def change(value: Any) -> None:
            self.choices[keyword] = value
            reread()

        value = self.choices.get(keyword)
        details = {"options": list(options), "format_func": options.get, "label": label}
        controlled_widget(
            st.selectbox, f"file {keyword}", value if value in options else None, change, **details
        )

    def decimal_choice(self, reread: Callable[[], None]) -> None:
        """Shown once a number has turned out to be ambiguous."""
        if "decimal" in self.choices:
            marks = {".": "Point: 1,234.5", ",": "Comma: 1.234,5"}
            self.choice("decimal", "Decimal mark", marks, reread)


def intake(label: str, help: str, take: Callable[[Upload], None], several: bool) -> None:
    """Upload or paste. Tables go to `take`; a scene or lesson file simply opens."""
    state = st.session_state
    # A new key empties the widget, so that the same file can be given again.
    key = f"upload {state.setdefault('uploads taken', 0)}"

    def receive(name: str, data: bytes) -> None:
        if document_kind(data):
            open_document(current(), data)
        else:
            take(Upload.of(name, data))

    def uploaded() -> None:
        state["uploads taken"] += 1
        for file in filter(None, state[key] if several else [state[key]]):
            receive(file.name, file.getvalue())
            _release(file.file_id)

    def pasted() -> None:
        text, state["pasted table"] = state["pasted table"], ""
        receive("Pasted table", text.encode("utf-8-sig", errors="replace"))

    st.file_uploader(label, key=key, help=help, accept_multiple_files=several, on_change=uploaded)
    if st.toggle("Paste instead"):
        with st.form("paste", border=False):
            st.text_area("Table to read", key="pasted table", label_visibility="collapsed")
            st.form_submit_button("Read", width="stretch", on_click=pasted)


def _release(file_id: str) -> None:
    """Streamlit would keep every file's bytes until the session ends."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)  # type: ignore[attr-defined]
