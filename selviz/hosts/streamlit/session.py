"""All that the server holds for one browser tab. Its script and its stage take turns on it."""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from weakref import WeakValueDictionary, ref

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from selviz.engine import Engine, HostOptions
from selviz.engine.controls import controls
from selviz.hosts.streamlit import site
from selviz.hosts.streamlit.downloads import Downloads
from selviz.scene import Edit, Scene

SHARE_PANEL = "Share and save"


@dataclass(eq=False)
class Session:
    # Whoever knows the id is the tab's stage, so it is never put in a link.
    id: str = field(default_factory=secrets.token_urlsafe)
    lock: threading.RLock = field(default_factory=threading.RLock)
    engine: Engine = field(
        default_factory=lambda: Engine(options=HostOptions(deliver=Downloads().deliver))
    )
    # The sidebar's open panel, and what panels keep: files, drafts and the last link.
    panel: str | None = None
    kept: dict[str, Any] = field(default_factory=dict)

    # The script: how often it has run, at which page's address, and what it then showed.
    runs: int = 0
    address: str = ""
    shown: object = None
    # Has the socket send the stage an answer.
    repaint: Callable[[], object] = lambda: None
    # Shows a message on the stage without the lock, with a moving bar if it is about a wait.
    tell: Callable[[str, bool], object] = lambda text, waiting: None
    waiting: bool = False
    # Those of the widgets on the page, oldest first.
    callbacks: list[Callable[..., object]] = field(default_factory=list)

    @property
    def page(self) -> str:
        return self.engine.state.page

    @property
    def scene(self) -> Scene:
        return self.engine.state.scene

    def do(self, change: Callable[[], None]) -> None:
        """Bad input inside becomes a message on the stage."""
        with self.lock:
            self.engine.do(change)

    def edit(self, edit: Edit, page: str | None = None) -> None:
        """One step of Undo, on this page's scene or on that of a page to go to."""
        self.do(lambda: self.engine.state.edit(edit, page))

    @contextmanager
    def run(self) -> Iterator[None]:
        """Around the script. If it is cut short, the earlier run's widgets stay on the page."""
        with self.lock:
            earlier = len(self.callbacks)
            yield
            del self.callbacks[:earlier]
            if self.waiting:
                self.tell("", False)
            self.waiting = False

    def empty(self) -> None:
        """Streamlit holds on to the last session that it served, even once that is closed."""
        self.engine, self.kept, self.callbacks, self.shown = Engine(), {}, [], None

    def note_what_is_shown(self) -> None:
        self.shown = self._around_the_stage()

    def script_is_behind(self) -> bool:
        """Whether something outside the stage, such as a control or a panel, is out of date."""
        return not self.engine.state.stroke and self.shown != self._around_the_stage()

    def _around_the_stage(self) -> object:
        state, data = self.engine.state, self.scene.data
        widgets = [(one.id, one.label, one.value, one.options) for one in controls(state)]
        panel = self.panel and self.scene, self.panel == SHARE_PANEL and self.engine.renderer.scene
        return (
            self.page,
            widgets,
            panel,
            state.hidden,
            state.lesson and id(state.lesson),
            data.test,
            data.models,
        )


# Streamlit owns each session and ends it. They are found here by their own id, and by Streamlit's.
SESSIONS: WeakValueDictionary[str, Session] = WeakValueDictionary()
BY_OWNER: WeakValueDictionary[str, Session] = WeakValueDictionary()


def current() -> Session:
    """Not read from `st.session_state`, whose every use lets a rerun cut a long callback short."""
    owner = _owner()
    if (session := BY_OWNER.get(owner)) is None:
        session = st.session_state["session"] = Session()
        SESSIONS[session.id] = BY_OWNER[owner] = session
        site.prepare(session.engine.options)
    return session


def while_shown(function: Callable[..., object], *first: Any) -> Callable[..., None]:
    """For a callback that holds data, as Streamlit keeps that of every widget it has ever drawn."""
    callback = partial(function, *first)
    current().callbacks.append(callback)
    reference = ref(callback)

    def call(*rest: Any) -> None:
        if alive := reference():
            alive(*rest)

    return call


def show_wait(text: str) -> None:
    """On the stage of the tab whose script this is, if any, until that run ends."""
    if session := BY_OWNER.get(_owner()):
        session.waiting = True
        session.tell(text, True)


def _owner() -> str:
    context = get_script_run_ctx(suppress_warning=True)
    return context.session_id if context else ""
