"""`selviz.board`: from its arguments to an engine that is ready to show."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from selviz.arguments import as_count, row_ids
from selviz.engine import Engine, HostOptions
from selviz.engine.opening import open_document, what_to_open
from selviz.engine.state import State
from selviz.hosts.notebook.points import Labels
from selviz.hosts.notebook.widget import BoardWidget
from selviz.hosts.page.single import single_page_steps
from selviz.models.fitting import OwnModel
from selviz.sample import InputError
from selviz.scene import Data, drawing
from selviz.scene.lesson import lesson_named
from selviz.scene.links import link_content, read_link
from selviz.scene.pages import HOME, OTHER_BOARD, PAGES
from selviz.scene.scores import with_scores
from selviz.scene.stored import MAX_OTHER_COLUMNS, document_kind
from selviz.selective.scores import Scores, as_named_scores
from selviz.sources.predictions import ConfidenceRule
from selviz.views.pages import view_of

LEAST_HEIGHT = 430
# A file travels in base64, and Jupyter's socket takes messages of up to 10 MB.
MOST_FILE_BYTES = 7_000_000


def board(
    X: ArrayLike | Any = None,
    y: ArrayLike | None = None,
    page: str = HOME,
    model: Any = None,
    confidence: ConfidenceRule | None = None,
    *,
    scores: Mapping[str, Scores] | Scores | None = None,
    rows: Any = None,
    **settings: Any,
) -> BoardWidget:
    """Any page of the app in a notebook's cell, to draw on.

    X has shape (m, 2), and y holds m labels of any two values. X may also be a data frame, with y
    the name of a column, or a link copied from the app. Without X the page opens on its example.

    `model` is a scikit-learn classifier or pipeline, and a clone of it is fitted on the Models
    page. `confidence(Q)` or `confidence(fitted, Q)` gives (n,) numbers, where higher is surer.

    `scores` opens the Scores page on named `Scores`. `rows` is a data frame with a row for each
    of theirs, whose columns are shown beside the examples and can group the rows.

    Settings go by their names in a scene file. There are also `view`, the key of one of the page's
    views, `window`, which is (xmin, ymin, xmax, ymax), and `height` in pixels.

        board = selviz.board(X, y, page="boosting", learner="stump")
        board.X, board.y  # as they are now drawn
    """
    if not isinstance(page, str) or page not in PAGES:
        raise InputError(f"The page must be one of {', '.join(PAGES)}; got {page!r:.40}.")
    _check_model(model, confidence)
    options = HostOptions(sends_controls=True, sends_backup=False, most_file_bytes=MOST_FILE_BYTES)
    engine, labels = Engine(options=options, is_open=True), Labels()
    state, height = engine.state, settings.pop("height", None)
    height = None if height is None else as_count(height, "The height", LEAST_HEIGHT)
    state.page = "models" if model is not None and page == HOME else page
    if scores is not None or rows is not None:
        if X is not None or y is not None or model is not None or page not in (HOME, "scores"):
            raise InputError("scores= opens the Scores page, so leave out X, y, model and page.")
        state.page, named = "scores", as_named_scores(scores)
        if rows is not None:
            named = {name: _with_rows(one, rows, name) for name, one in named.items()}
        state.opened.scene = with_scores(state.scene, named, same_rows=rows is not None)
    elif isinstance(X, str) and y is None:
        _open_link(state, X, state.page)
    elif X is not None or y is not None:
        if PAGES[state.page].scene not in OTHER_BOARD:
            raise InputError(f"The page {state.page!r} has no points, so leave out X and y.")
        state.opened.scene = state.scene.with_new_data(labels.read(X, y, Data()))
    _apply_settings(state, settings)
    if model is None:
        options.make_page = single_page_steps
    else:
        # "Save as one page" is left out, as it would show another model in this one's place.
        state.own_model = OwnModel(model, confidence)
    return BoardWidget(engine, labels, height=height)


def _with_rows(scores: Scores, rows: Any, name: str) -> Scores:
    """With the frame's columns as text. They follow the scores' ids, if both have some."""
    import pandas as pd

    if not hasattr(rows, "columns"):
        raise InputError(f"rows must be a data frame; got {rows!r:.60}.")
    if len(rows.columns) > (room := MAX_OTHER_COLUMNS - len(scores.other_columns)):
        raise InputError(f"rows may have up to {room} columns, but has {len(rows.columns):,}.")
    if not isinstance(rows, pd.DataFrame):
        rows = pd.DataFrame({column: rows[column].to_list() for column in rows.columns})
    if scores.ids is not None:
        ids, index = pd.Index(list(scores.ids)).astype(str), rows.index.astype(str)
        is_counter = row_ids(rows) is None
        # A counter of the same length may stand for the ids or for the positions.
        is_unclear = is_counter and len(ids) == len(index) and not ids.equals(index)
        is_found = index.is_unique and ids.isin(index).all()
        if is_found and not is_unclear:
            rows = rows.iloc[index.get_indexer(ids)]
        elif is_found or not is_counter:
            raise InputError(
                f"The index of rows does not show which row goes with each score of {name!r:.40}. "
                "Index rows by the scores' ids."
            )
    if len(rows) != len(scores.correct):
        raise InputError(
            f"rows has {len(rows):,} rows, but {name!r:.40} has {len(scores.correct):,}."
        )
    texts = {
        str(title): cells.astype("string").fillna("").tolist() for title, cells in rows.items()
    }
    return replace(scores, other_columns={**scores.other_columns, **texts})


def _check_model(model: Any, confidence: object) -> None:
    if model is None:
        if confidence is not None:
            raise InputError("A confidence rule needs a model. Pass one as `model`.")
    elif isinstance(model, type) or not (hasattr(model, "fit") and hasattr(model, "get_params")):
        raise InputError(
            f"The model must be a scikit-learn classifier, such as SVC(); got {model!r:.60}."
        )
    if confidence is not None and not callable(confidence):
        raise InputError(f"confidence must be a function of the points; got {confidence!r:.60}.")


def _open_link(state: State, link: str, page: str) -> None:
    """Nothing is fetched, as a link holds its scene. Its points go to any other page asked for."""
    query = dict(what_to_open(link.strip().partition("?")[2].partition("#")[0]))
    if "lesson" in query:
        state.open_lesson(lesson_named(query["lesson"]))
    elif "scene" in query and document_kind(content := link_content(query["scene"])) == "lesson":
        open_document(state, content)
    elif "scene" in query:
        own_page, scene = read_link(query["scene"])
        state.open_scene(own_page if page == HOME else page, scene)
        state.opened.past.clear()
    else:
        raise InputError(
            f"{link!r:.60} is not a link with ?scene= or ?lesson= in it. "
            "For a file of points, pass what selviz.read_points gives."
        )


def _apply_settings(state: State, settings: dict[str, Any]) -> None:
    scene, page = state.scene, PAGES[state.page]
    if "view" in settings:
        if not page.view_setting:
            raise InputError(f"The page {state.page!r} has only one view.")
        settings[page.view_setting] = settings.pop("view")
    if (window := settings.pop("window", None)) is not None:
        scene = scene.with_data(drawing.reframed(scene.data, window))
    # numpy's numbers and arrays become Python's own, which is what settings hold.
    plain = {
        name: value.tolist() if isinstance(value, np.generic | np.ndarray) else value
        for name, value in settings.items()
    }
    state.opened.show(scene.with_settings(**plain))
    view_of(state.page, state.scene)
