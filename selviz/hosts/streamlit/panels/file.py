"""Points from the user's own file, for the board or as a test set."""

from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from selviz.files import holds_scores
from selviz.files.points import REST
from selviz.hosts.streamlit.controls import controlled_widget, escape_markdown
from selviz.hosts.streamlit.panels.reading import (
    MOST_CLASSES_OFFERED,
    match_columns,
    points_of,
    test_of,
)
from selviz.hosts.streamlit.panels.scores import take_scores
from selviz.hosts.streamlit.panels.upload import Upload, intake
from selviz.hosts.streamlit.session import Session
from selviz.sample import Sample

FORMATS = "CSV or other delimited text, .xlsx, JSON, ARFF or LIBSVM: two numbers and a class a row."
LOOKS_LIKE_SCORES = "This looks like a model's scores. To draw it as points, choose its columns."
PANEL = "Your file"


def file_panel(session: Session) -> None:
    use = "Points"
    if session.page == "boosting":
        use = st.segmented_control("Use it as", [use, "Test set"], default=use, required=True)
    as_test = use == "Test set"
    intake("A table of points", FORMATS, partial(_take, session, as_test), several=False)
    upload = session.kept.get(_key(session, as_test))
    shown = session.scene.data.test if as_test else session.scene.data
    if upload and upload.sample and not upload.problem and not _same(upload.sample, shown):
        # After Undo, an edit or a preset, the report and the choices would describe other points.
        st.caption(escape_markdown(f"The scene has changed since {upload.name} was read."))
        st.button("Read it again", width="stretch", on_click=_read, args=(session, as_test, upload))
        return
    if upload:
        upload.report()
    if upload and upload.problem == LOOKS_LIKE_SCORES:
        as_scores = session, Upload(upload.name, upload.table)
        st.button("Open it in Scores", width="stretch", on_click=take_scores, args=as_scores)
    if upload and upload.table:
        _choices(upload, partial(_read, session, as_test, upload))
    if as_test and session.scene.data.test:
        st.button("Remove the test set", width="stretch", on_click=_remove_test, args=(session,))


def open_file(session: Session, name: str, data: bytes) -> None:
    """Show a table of points or of scores, on the page that suits it."""
    upload = Upload.of(name, data)
    if upload.table and holds_scores(upload.table):
        take_scores(session, upload)
    else:
        session.kept[_key(session, as_test=False)], session.panel = upload, PANEL
        _read(session, False, upload)


def _key(session: Session, as_test: bool) -> str:
    return "test file" if as_test else f"points file {session.engine.state.opened.name}"


def _same(read: Sample, shown: Sample | None) -> bool:
    return shown is not None and np.array_equal(read.X, shown.X) and np.array_equal(read.y, shown.y)


def _take(session: Session, as_test: bool, upload: Upload) -> None:
    session.kept[_key(session, as_test)] = upload
    if upload.table and holds_scores(upload.table):
        upload.problem = LOOKS_LIKE_SCORES
        return
    if as_test and upload.table:
        match_columns(upload, session.scene.data)
    _read(session, as_test, upload)


def _read(session: Session, as_test: bool, upload: Upload) -> None:
    if upload.table is None:
        return
    before = session.scene.data
    with upload.reading():
        if as_test:
            test = test_of(upload, before)
            session.edit(lambda scene: scene.with_data(replace(scene.data, test=test)))
        else:
            data = points_of(upload, before, session.kept.get(_key(session, as_test=True)))
            session.edit(lambda scene: scene.with_new_data(data))


def _choices(upload: Upload, reread: partial[None]) -> None:
    table, choices = upload.table, upload.choices
    assert table

    axes = choices.get("x"), choices.get("y")

    def turn() -> None:
        # Choosing the other axis's column swaps the two.
        if choices.get("x") == choices.get("y"):
            choices["y"], choices["x"] = axes
        reread()

    def relabel() -> None:
        choices.pop("classes", None)
        for axis in "xy":
            if choices.get(axis) == choices["label"]:
                del choices[axis]
        reread()

    numeric = {column.name: column.name for column in table.columns if column.is_numeric}
    upload.decimal_choice(reread)
    upload.choice("x", "Across", numeric, turn)
    upload.choice("y", "Up", numeric, turn)
    upload.choice("label", "Class column", {name: name for name in table.names}, relabel)
    if not choices.get("classes"):
        return
    pair = [REST if name is None else name for name in choices["classes"]]
    names = table.column(choices["label"]).classes[0] if choices.get("label") else []

    def change(side: int, name: str) -> None:
        # Choosing the other side's class swaps the two.
        pair[1 - side] = pair[side] if name == pair[1 - side] else pair[1 - side]
        pair[side] = name
        choices["classes"] = tuple(pair)
        reread()

    options = list(dict.fromkeys([*names[:MOST_CLASSES_OFFERED], *pair, REST]))
    for side, label in ((1, "Positive class"), (0, "Negative class")):
        controlled_widget(
            st.selectbox, label, pair[side], partial(change, side), label=label, options=options
        )


def _remove_test(session: Session) -> None:
    session.edit(lambda scene: scene.with_data(replace(scene.data, test=None)))
