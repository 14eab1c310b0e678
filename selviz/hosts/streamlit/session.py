"""All that the server holds for one browser tab. Its script and its stage take turns on it."""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

import streamlit as st

from selviz.engine import Engine
from selviz.engine.controls import on_show
from selviz.hosts.streamlit import internals, memory, site, worker
from selviz.hosts.streamlit.downloads import Downloads
from selviz.picture import wire


@dataclass(eq=False)
class Session:
    # Whoever knows the id is the tab's stage, so it is never put in a link.
    id: str = field(default_factory=secrets.token_urlsafe)
    lock: threading.RLock = field(default_factory=threading.RLock)
    engine: Engine = field(default_factory=Engine)

    # The script: how often it has run, at which page's address, and what it then showed.
    runs: int = 0
    address: str = ""
    shown: object = None
    # Has the socket send the stage an answer.
    repaint: Callable[[], object] = lambda: None
    # Shows a message on the stage without the lock, with a moving bar if it is about a wait.
    tell: Callable[[str, bool], object] = lambda text, waiting: None
    waiting: bool = False

    def do(self, change: Callable[[], None]) -> None:
        """Bad input inside becomes a message on the stage."""
        with self.lock:
            self.engine.do(change)

    @contextmanager
    def run(self) -> Iterator[None]:
        """Around the script."""
        with self.lock:
            yield
            if self.waiting:
                self.tell("", False)
            self.waiting = False

    def empty(self) -> None:
        """Streamlit holds on to the last session that it served, even once that is closed."""
        self.engine, self.shown = Engine(), None

    def note_what_is_shown(self) -> None:
        self.shown = self._around_the_stage()

    def script_is_behind(self) -> bool:
        """Whether something outside the stage, such as a control or a panel, is out of date."""
        return not self.engine.state.stroke and self.shown != self._around_the_stage()

    def _around_the_stage(self) -> object:
        state = self.engine.state
        widgets = wire.encode(list(map(wire.control, on_show(self.engine))))
        return state.page, widgets, state.lesson is None


# Streamlit owns each session and ends it. They are found here by their own id, and by Streamlit's.
SESSIONS: WeakValueDictionary[str, Session] = WeakValueDictionary()
BY_OWNER: WeakValueDictionary[str, Session] = WeakValueDictionary()


def current() -> Session:
    """Not read from `st.session_state`, whose every use lets a rerun cut a long callback short."""
    owner = internals.session_id()
    if (session := BY_OWNER.get(owner)) is None:
        session = st.session_state["session"] = Session()
        SESSIONS[session.id] = BY_OWNER[owner] = session
        options = session.engine.options
        options.deliver, options.read_table = Downloads().deliver, _read_table
        options.claim_memory = memory.claim
        site.prepare(options)
    return session


def _read_table(content: bytes, sheet: str | None = None, for_board: bool = False) -> Any:
    """Says how it is going on the stage of the tab whose script this is, until that run ends."""

    def tell(words: str) -> None:
        if session := BY_OWNER.get(internals.session_id()):
            session.waiting = True
            session.tell(f"Reading the file: {words}.", True)

    return worker.read(content, sheet, for_board, tell)
