"""The anywidget. It moves messages between its views and one engine, and tells of new points."""

import gzip
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets
from IPython.display import DisplayHandle, display
from numpy.typing import NDArray

from selviz.engine import Engine
from selviz.engine.engine import read_message
from selviz.engine.messages import Message
from selviz.engine.sharing import shared_scene
from selviz.hosts.bundle import STYLE, bundle
from selviz.hosts.notebook.points import Labels
from selviz.hosts.notebook.still import still
from selviz.hosts.output import is_page, write_outputs
from selviz.hosts.page.single import single_page
from selviz.hosts.plotly_js import plotly_script
from selviz.picture import Picture
from selviz.picture.numbers import counted
from selviz.sample import Floats, InputError
from selviz.scene import Data, Scene
from selviz.scene.pages import HOME, OTHER_BOARD, PAGES
from selviz.scene.scores import with_models
from selviz.scene.stored import scene_file
from selviz.views.scores.models import models_in

HERE = Path(__file__).parent
ASSIGN_BOTH = "Assign the points and their labels together: board.points = X, y."
Points = tuple[Floats, NDArray[Any]]


class BoardWidget(anywidget.AnyWidget):
    """What `selviz.board` returns. `X` (m, 2) and `y` (m,) are copies of what is drawn.

    Observers of "points", "X" or "y" are called after each edit, and not during a drag.

        board.observe(lambda change: print(len(board.y)), "points")
        board.points = X, y  # redraws, and Undo leads back
    """

    _esm = bundle(HERE / "widget.js")
    _css = STYLE.read_text("utf-8") + (HERE / "widget.css").read_text("utf-8")

    # In pixels. None leaves it to widget.css.
    height = traitlets.Int(None, allow_none=True).tag(sync=True)
    # How often the points were changed by hand. The browser sets it, which marimo reacts to.
    edits = traitlets.Int(0).tag(sync=True)

    def __init__(self, engine: Engine, labels: Labels, **traits: Any) -> None:
        self._engine, self._labels = engine, labels
        # JupyterLab's messages may arrive on one thread while a cell runs on another.
        self._lock = threading.RLock()
        # The last page with points on it.
        self._drawing_page = HOME
        self._data = self._drawing()
        self._edits = 0
        self._has_view = False
        self._stills: DisplayHandle | None = None
        self._pictured: tuple[str, Scene] | None = None
        engine.options.on_visit = self._carry_points
        self._tell_model()
        super().__init__(**traits)
        self.on_msg(self._receive)

    def __repr__(self) -> str:
        state = self._engine.state
        if state.page == "scores":
            return f"<board: scores, {counted(len(models_in(state.scene)[0]), 'model')}>"
        return f"<board: {state.page}, {counted(len(self._data.y), 'point')}>"

    @property
    def X(self) -> Floats:
        return self.points[0]

    @X.setter
    def X(self, _: object) -> None:
        raise InputError(ASSIGN_BOTH)

    @property
    def y(self) -> NDArray[Any]:
        """In the labels that were given, or else -1 and +1."""
        return self.points[1]

    @y.setter
    def y(self, _: object) -> None:
        raise InputError(ASSIGN_BOTH)

    @property
    def points(self) -> Points:
        """X and y together. They are assigned together, so that they always match."""
        return self._points_of(self._drawing())

    @points.setter
    def points(self, points: tuple[Any, Any]) -> None:
        if not isinstance(points, tuple | list) or len(points) != 2:
            raise InputError(ASSIGN_BOTH)
        with self._lock:
            data, state = self._labels.read(*points, self._drawing()), self._engine.state
            state.edit(lambda scene: scene.with_new_data(data), self._drawing_page)
            state.refusal = ""
            self._tell_model()
            if self._has_view:
                self._answer(None)
            else:
                self._update_still()
        self._tell_observers()

    @property
    def picture(self) -> Picture:
        """All that is on show, with any long work finished. `selviz.figure` draws from it."""
        renderer, state = self._engine.renderer, self._engine.state
        while True:
            with self._lock:
                picture = self._engine.picture()
                if renderer.progress is None or renderer.is_stopped(state) or state.stroke:
                    return picture

    def save(
        self,
        path: str | PathLike[str],
        title: str = "",
        note: str = "",
        columns: bool | Sequence[str] = False,
        force: bool = False,
    ) -> None:
        """Write what is on show as one HTML page, as "Save as one page" does.

        The labels and other columns of scores stay out, unless `columns` is True or names them.
        A file that selviz did not write is replaced only with `force`.
        """
        if not isinstance(path, str | PathLike) or not is_page(Path(path)):
            raise InputError(f"A page's file name must end in .html; got {path!r:.60}.")
        with self._lock:
            state = self._engine.state
            if state.own_model:
                raise InputError("A page cannot hold your model. Save a board of its scores=.")
            page, scene = state.page, shared_scene(state)
        if columns is not False:
            scene = _sharing(scene, columns)
        html = single_page(scene_file(page, scene), str(title) or PAGES[page].title, str(note))
        write_outputs({Path(path): html.encode()}, [], force)

    def _ipython_display_(self) -> None:
        """The picture is an output of its own, so that it can change without ending the view."""
        data, metadata = self._repr_mimebundle_() or ({}, {})
        display(data, metadata=metadata, raw=True)
        self._stills = self._stills or DisplayHandle()
        self._show_still(self._stills.display)

    def _receive(self, _: object, content: dict[str, Any], buffers: object) -> None:
        if "message" in content:
            self._has_view = True
            self._answer(read_message(content["message"]))
            self._tell_observers()
        elif content.get("wants") == "plotly":
            self.send({"plotly": True}, [_packed_plotly()])
        elif content.get("wants") == "still":
            self._update_still()

    def _answer(self, message: Message | None) -> None:
        with self._lock:
            answer = self._engine.answer(message)
            # An assignment is not counted, or in marimo its own cell would run again for ever.
            self._edits += message is not None and self._has_news()
            self.send({"edits": self._edits}, [answer])

    def _has_news(self) -> bool:
        return not self._engine.state.stroke and _differ(self._data, self._drawing())

    def _tell_observers(self) -> None:
        with self._lock:
            if not self._has_news():
                return
            before, self._data = self._data, self._drawing()
        old, new = self._points_of(before), self._points_of(self._data)
        for name, was, now in zip(("points", "X", "y"), (old, *old), (new, *new), strict=True):
            change = traitlets.Bunch(name=name, old=was, new=now, owner=self, type="change")
            self.notify_change(change)

    def _points_of(self, data: Data) -> Points:
        return data.X.copy(), self._labels.of(data)

    def _tell_model(self) -> None:
        """The user's model is fitted to points as the user would give them."""
        state = self._engine.state
        if state.own_model:
            classes = tuple(self._labels.latest.tolist())
            state.own_model = replace(
                state.own_model, classes=classes, columns=self._labels.columns
            )

    def _drawing(self) -> Data:
        with self._lock:
            state = self._engine.state
            if PAGES[state.page].scene in OTHER_BOARD:
                self._drawing_page = state.page
            return state.workspace.on(self._drawing_page).scene.data

    def _carry_points(self, page: str) -> None:
        """A board has one drawing, which goes along to every page that has points."""
        state, data = self._engine.state, self._drawing()
        there = state.workspace.on(page)
        if there.name in OTHER_BOARD and not state.lesson and _differ(there.scene.data, data):
            there.show(there.scene.with_new_data(data))

    def _update_still(self) -> None:
        state = self._engine.state
        if self._stills and self._pictured != (state.page, state.scene):
            self._show_still(self._stills.update)

    def _show_still(self, show: Callable[..., None]) -> None:
        self._pictured = self._engine.state.page, self._engine.state.scene
        data, metadata = still(self.picture)
        show(data, metadata=metadata, raw=True)


def _sharing(scene: Scene, columns: bool | Sequence[str]) -> Scene:
    """With only these of the models' other columns, marked as shared."""
    known = [name for model in scene.data.models for name in model.other_columns]
    names = known if columns is True else np.ravel(columns).tolist()
    if unknown := [name for name in names if name not in known]:
        raise InputError(f"There is no column {unknown[0]!r:.40}. The columns: {known!r:.200}.")
    models = []
    for model in scene.data.models:
        kept = {name: texts for name, texts in model.other_columns.items() if name in names}
        models.append(replace(model, other_columns=kept, share_columns=True))
    return with_models(scene, models, scene.settings.scores_model)


def _differ(one: Data, other: Data) -> bool:
    same = np.array_equal(one.X, other.X) and np.array_equal(one.y, other.y)
    return not same or one.class_names != other.class_names


@cache
def _packed_plotly() -> bytes:
    """It goes in a message, which unlike a widget's state is never saved with the notebook."""
    return gzip.compress(plotly_script(), 1)
