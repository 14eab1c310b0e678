"""All that the server holds for one browser tab. Its script and its stage take turns on it."""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import streamlit as st

from selviz.scene import Edit, Scene
from selviz.scene.desk import Desk, Slot
from selviz.scene.lesson import Course, Lesson
from selviz.scene.pages import HOME
from selviz.ui.mirror import Mirrored
from selviz.ui.strokes import Stroke
from selviz.views.charts import Spec
from selviz.views.context import Hover, ViewCache
from selviz.views.picture import Picture

SHARE_PANEL = "Share and save"


@dataclass(eq=False)
class Session:
    # Whoever knows the id is the tab's stage, so it is never put in a link.
    id: str = field(default_factory=secrets.token_urlsafe)
    lock: threading.RLock = field(default_factory=threading.RLock)
    own_desk: Desk = field(default_factory=Desk)
    course: Course | None = None
    mirrored: Mirrored = field(default_factory=Mirrored)

    # The page's script: how often it has run, and what it last showed.
    runs: int = 0
    page: str = HOME
    destination: str | None = None
    panel: str | None = None
    controls: list[str] = field(default_factory=list)
    shown: tuple[Scene, object] | None = None

    # The stage.
    repaint: Callable[[], object] = lambda: None
    cache: ViewCache = field(default_factory=ViewCache)
    picture: Picture | None = None
    pictured: Scene | None = None
    stroke: Stroke | None = None
    hover: Hover | None = None
    download: Spec | None = None
    # The last event that was applied, and the loaded page that numbered it.
    applied: int = 0
    client: str = ""

    @property
    def desk(self) -> Desk:
        return self.course.desk if self.course else self.own_desk

    @property
    def slot(self) -> Slot:
        return self.desk.slot(self.page)

    @property
    def scene(self) -> Scene:
        return self.slot.scene

    @property
    def hidden(self) -> tuple[str, ...]:
        """What the scene hides, and while a lesson waits for a prediction, what its step does."""
        course = self.course
        asking = course and course.asking and course.page == self.page
        return self.scene.settings.hidden + (course.step.hide if course and asking else ())

    def visit(self, page: str) -> None:
        self.runs, self.controls = self.runs + 1, []
        if page != self.page:
            self.page, self.picture, self.hover, self.cache = page, None, None, ViewCache()

    def edit(self, edit: Edit, page: str | None = None) -> None:
        """One undoable step, on this page's scene or on that of a page to go to."""
        with self.lock, self.desk.attempt():
            self.end_stroke()
            self.desk.slot(page or self.page).edit(edit)
            self.destination = page or self.destination

    def open(self, page: str, scene: Scene) -> None:
        if scene.settings.is_homework:
            self.follow(Course.exercise(page, scene))
            self.destination = page
        else:
            self.follow(None)
            self.edit(lambda _: scene, page)

    def begin(self, lesson: Lesson) -> None:
        course = Course(lesson)
        course.go(0)
        self.follow(course)
        self.destination = course.page

    def follow(self, course: Course | None, turn: Callable[[], None] = lambda: None) -> None:
        """Change to a course, or to none, and `turn` to its step. Work on tasks is kept."""
        self.mirrored.workbook.keep(self.course)
        turn()
        self.course = course
        self.mirrored.workbook.resume(course)

    def save(self, filename: str, **content: object) -> None:
        """Have the browser save `text` or an image of a plotly `figure`, or `copy` some text."""
        self.download = {"filename": filename, **content}

    def end_stroke(self) -> None:
        stroke, self.stroke = self.stroke, None
        if stroke:
            stroke.end()

    def note_what_is_shown(self) -> None:
        self.shown = self.scene, self._shown_besides_settings()

    def script_is_behind(self) -> bool:
        """Whether something outside the stage, such as a control or a panel, is out of date."""
        if self.shown is None or self.stroke:
            return False
        then, besides = self.shown
        live = self.picture.slider.setting if self.picture and self.picture.slider else None
        before, now = vars(then.settings), vars(self.scene.settings)
        changed = any(before[name] != now[name] for name in now if name != live)
        return changed or besides != self._shown_besides_settings()

    def _shown_besides_settings(self) -> object:
        data = self.scene.data
        origin = data.origin, data.recipe, type(data.truth), data.test, data.models
        panel = self.panel and self.scene, self.panel == SHARE_PANEL and self.pictured
        return origin, panel, self.destination, self.hidden


# Streamlit owns each session and ends it. The stage's channel finds it here.
SESSIONS: WeakValueDictionary[str, Session] = WeakValueDictionary()


def current() -> Session:
    if "session" not in st.session_state:
        session = st.session_state["session"] = Session()
        SESSIONS[session.id] = session
    return st.session_state["session"]
