"""Exact entry: the points as lines of text, and the window's edges."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from selviz.arguments import as_sample
from selviz.engine.panels import panel
from selviz.engine.panels.panel import button, note, row
from selviz.engine.panels.typed import Row, read_rows, rows_of, rows_text
from selviz.engine.tab import Tab
from selviz.picture.controls import Control
from selviz.picture.markers import fitted
from selviz.sample import InputError, Window
from selviz.scene import Data, Scene, drawing

MAX_ROWS = 2_000
MAX_LETTERS = 1_000_000


@dataclass
class Editor:
    """The text, and the points that it last stood for."""

    text: str = ""
    rows: list[Row] = field(default_factory=list)
    data: Data | None = None
    # Goes up when the text is ours. Otherwise the browser's is newer, and is left alone.
    revision: int = 0
    problem: str = ""


def table_controls(tab: Tab) -> Iterator[Control]:
    state, data = tab.state, tab.state.scene.data
    if len(data.y) > MAX_ROWS:
        yield note(f"The table holds up to {MAX_ROWS:,} points. Edit more than that in a file.")
    else:
        editor = _editor(tab)
        label = "Type or paste one point a line: x, y, and + or −."
        shown = {"text": editor.text, "revision": editor.revision}
        typed = partial(_typed, tab, editor)
        yield panel.field("points:typed", "typing", label, shown, typed, most=MAX_LETTERS)
        if editor.problem:
            yield panel.problem(f"{editor.problem} The board waits for that.")
            yield button("points:discard", "Discard what I typed", partial(_discard, tab, editor))

    def edge(name: str) -> Control:
        def move(scene: Scene, value: float) -> Scene:
            return scene.with_data(drawing.reframed(data, data.window._replace(**{name: value})))

        value = float(getattr(data.window, name))
        return Control(f"points:{name}", "number", f"{name[0]} {name[1:]}", value, move)

    yield row(edge("xmin"), edge("xmax"))
    yield row(edge("ymin"), edge("ymax"))
    yield button("points:fit", "Fit the window to the points", partial(state.edit, fitted))


def _editor(tab: Tab) -> Editor:
    """Its text follows the board, unless it holds a line that cannot be read yet."""
    name, data, kept = tab.state.opened.name, tab.state.scene.data, tab.state.backup.typed
    editor = tab.form(f"table {name}", Editor)
    if editor.data is None and name in kept:
        editor.rows, editor.data = rows_of(data), data
        _typed(tab, editor, kept[name])
    elif not editor.problem and editor.data is not data:
        known = editor.data and (editor.rows, editor.data.class_names)
        editor.rows, editor.data = rows_of(data), data
        if known != (editor.rows, data.class_names):
            editor.text = rows_text(data)
            editor.revision += 1
    return editor


def _discard(tab: Tab, editor: Editor) -> None:
    editor.problem, editor.data = "", None
    tab.state.backup.typed.pop(tab.state.opened.name, None)


def _typed(tab: Tab, editor: Editor, text: str) -> None:
    state, editor.text = tab.state, text
    assert editor.data
    try:
        typed = read_rows(text, editor.data.class_names, MAX_ROWS)
    except InputError as error:
        editor.problem, state.backup.typed[state.opened.name] = str(error), text
        return
    # The board may have changed while this was typed, and neither change may be lost.
    present = rows_of(state.scene.data)
    then, now, rows = Counter(editor.rows), Counter(present), list(typed)
    for erased in ((then - now) & Counter(typed)).elements():
        rows.remove(erased)
    rows += (now - then).elements()
    editor.rows, editor.problem = typed, ""
    state.backup.typed.pop(state.opened.name, None)
    if rows != present:
        state.edit(partial(_with_rows, rows))


def _with_rows(rows: list[Row], scene: Scene) -> Scene:
    """Mostly new rows in place of most of the old are other data, with no truth or test set."""
    data = scene.data
    X, y = as_sample([one[:2] for one in rows], [one[2] for one in rows])
    places, before = {one[:2] for one in rows}, [one[:2] for one in rows_of(data)]
    stayed, gone = len(places & {*before}), np.flatnonzero([one not in places for one in before])
    if 2 * stayed >= min(len(rows), len(data.y)) and stayed:
        if len(rows) + len(gone) == len(before):
            scene = drawing.without(scene, gone)
        return scene.with_data(data.with_points(X, y))
    window = data.window if data.window.holds(X).all() else Window.around(X)
    other = Data(X, y, data.class_names, data.axis_names, window=window)
    return scene.with_new_data(replace(other, uploaded=data.is_upload or None))
