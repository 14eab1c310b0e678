"""Points from the user's own file, for the board or as a test set."""

from dataclasses import replace
from functools import partial

import streamlit as st

from selviz.files import holds_scores
from selviz.files.errors import quoted
from selviz.files.points import REST
from selviz.hosts.streamlit.controls import controlled_widget
from selviz.hosts.streamlit.panels.reading import (
    MOST_CLASSES_OFFERED,
    match_columns,
    points_of,
    test_of,
)
from selviz.hosts.streamlit.panels.scores import take_scores
from selviz.hosts.streamlit.panels.upload import Upload, caption, intake
from selviz.hosts.streamlit.session import Session, while_shown
from selviz.scene import Data
from selviz.scene.data import MAX_NAME

FORMATS = (
    "Two numbers and a class in each row: CSV or other delimited text, .xlsx, JSON, ARFF, LIBSVM, "
    ".mat, .npz or Parquet."
)
LOOKS_LIKE_SCORES = "This looks like a model's scores. To draw it as points, choose its columns."
PANEL = "Your file"


def file_panel(session: Session) -> None:
    as_test = session.engine.state.view.takes_test_set and _use(session) == "Test set"
    label = "A table of test points" if as_test else "A table of points"
    intake(label, FORMATS, lambda uploads: _take(session, as_test, uploads[0]), for_board=True)
    upload, data = session.kept.get(_key(session, as_test)), session.scene.data
    _describe(data)
    if upload and _is_current(upload, data, as_test):
        upload.report()
        if upload.problem == LOOKS_LIKE_SCORES:
            as_scores = while_shown(take_scores, session, [replace(upload, choices={})])
            st.button("Open it in Scores", width="stretch", on_click=as_scores)
        reread = partial(_read, session, as_test, upload)
        upload.format_choices(partial(_take, session, as_test, upload), reread)
        if upload.table:
            _choices(upload, reread)
    elif upload and upload.table:
        # After Undo, an edit or a preset, the report and the choices would describe other points.
        caption(f"The scene has changed since {upload.name} was read.")
        again = while_shown(_read, session, as_test, upload)
        st.button("Read it again", width="stretch", on_click=again)
    if as_test and data.test:
        st.button("Remove the test set", width="stretch", on_click=_remove_test, args=(session,))


def open_file(session: Session, shared: Upload) -> None:
    """Show a table of points or of scores, on the page that suits it. The choices are the tab's."""
    upload = replace(shared, choices={}, asked={}, notes=[])
    if upload.table and holds_scores(upload.table):
        take_scores(session, [upload])
    else:
        session.panel = PANEL
        _take(session, False, upload)


def _use(session: Session) -> str:
    """Streamlit forgets a widget that is not drawn, and the next file would replace the points."""
    use = session.kept.get("use as", "Points")
    details = {"label": "Use it as", "options": ["Points", "Test set"], "required": True}
    keep = partial(session.kept.__setitem__, "use as")
    controlled_widget(st.segmented_control, "use as", use, keep, **details)
    return use


def _describe(data: Data) -> None:
    """From the scene itself, so that it holds after a link, a reload or Undo."""
    if data.origin == "file" and data.label_name:
        across, up, label = map(quoted, (*data.axis_names, data.label_name))
        caption(f"On the board: {across} across, {up} up, and the classes of {label}.")
    if data.test:
        caption(f"Test set: {data.test_name or 'a second file'}, {len(data.test.y):,} rows.")


def _key(session: Session, as_test: bool) -> str:
    return "test file" if as_test else f"points file {session.engine.state.opened.name}"


def _is_current(upload: Upload, data: Data, as_test: bool) -> bool:
    seen = upload.seen
    if as_test and seen and seen.test and not upload.problem:
        return seen.test is data.test
    return seen is not None and seen.X is data.X and seen.y is data.y


def _take(session: Session, as_test: bool, upload: Upload) -> None:
    session.kept[_key(session, as_test)], upload.seen = upload, session.scene.data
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
            points = session.kept.get(_key(session, as_test=False))
            upload.partner = points.id if points and _is_current(points, before, False) else ""
            data = replace(before, test=test_of(upload, before), test_name=upload.name[:MAX_NAME])
            session.edit(lambda scene: scene.with_data(data).with_settings(hold_out=False))
        else:
            data = points_of(upload, before, session.kept.get(_key(session, as_test=True)))
            session.edit(lambda scene: scene.with_new_data(data))
    upload.seen = session.scene.data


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
    session.edit(lambda scene: scene.with_data(replace(scene.data, test=None, test_name="")))
