"""Points from the user's own file, for the board or as a test set."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any
from weakref import ref

from selviz.engine.panels.panel import as_named, button, field, note
from selviz.engine.panels.scores import take_scores
from selviz.engine.panels.upload import AppliedReading, Upload, intake, load, reading_controls
from selviz.engine.tab import Tab
from selviz.files.errors import listed, quoted
from selviz.picture.controls import Control, File
from selviz.picture.numbers import counted
from selviz.sample import InputError, Sample
from selviz.scene import Data, Scene
from selviz.scene.data import MAX_NAME

if TYPE_CHECKING:
    from selviz.files.points import FileSample, PointsReading
    from selviz.files.question import Answers, Question
    from selviz.files.table import FileTable

FORMATS = (
    "Two numbers and a class in each row: CSV or other delimited text, .xlsx, JSON, ARFF, LIBSVM, "
    ".mat, .npz or Parquet."
)
LOOKS_LIKE_SCORES = "This looks like a model's scores."


def file_controls(tab: Tab) -> Iterator[Control]:
    state, data, use = tab.state, tab.state.scene.data, tab.forms.get("use as", "Points")
    if state.view.takes_test_set:
        choose, uses = partial(tab.forms.__setitem__, "use as"), as_named(["Points", "Test set"])
        yield field("points:use", "choice", "Use it as", use, choose, options=uses)
    as_test = state.view.takes_test_set and use == "Test set"

    def take(file: File) -> None:
        take_points(tab, load(tab, file, for_board=True), as_test)

    label = "A table of test points" if as_test else "A table of points"
    yield from intake(tab, "points", label, FORMATS, take)
    upload, shown = tab.forms.get(_key(tab, as_test)), data.test if as_test else data
    made = upload.made_of(shown.X) if upload and shown else None
    if upload:
        yield from _upload_controls(tab, upload, made, as_test)
    if data.origin == "file" and data.label_name and (as_test or not made):
        across, up, classes = map(quoted, (*data.axis_names, data.label_name))
        yield note(f"On the board: {across} across, {up} up, and the classes of {classes}.")
    if data.test:
        yield note(f"Test set: {data.test_name or 'a second file'}, {len(data.test.y):,} rows.")
        yield button("points:no-test", "Remove the test set", partial(state.edit, _without_test))


def take_points(tab: Tab, upload: Upload, as_test: bool = False) -> None:
    from selviz.files.roles import holds_scores

    if upload.table and holds_scores(upload.table):
        upload.problem = LOOKS_LIKE_SCORES
    elif upload.table:
        _start(tab, upload, as_test)
    tab.forms[_key(tab, as_test)] = upload


def _key(tab: Tab, as_test: bool) -> str:
    return "test file" if as_test else f"points file {tab.state.opened.name}"


def _upload_controls(
    tab: Tab, upload: Upload, made: AppliedReading | None, as_test: bool
) -> Iterator[Control]:
    def open_as_scores() -> None:
        take_scores(tab, Upload(upload.name, upload.table, upload.content))
        upload.dismiss()

    read = partial(_read_test if as_test else _read_points, tab)
    yield from reading_controls(tab, "points:read", upload, made, read)
    if upload.problem == LOOKS_LIKE_SCORES:
        yield button("points:as-scores", "Open it in Scores", open_as_scores, primary=True)
        yield button("points:as-points", "Draw it as points", partial(_start, tab, upload, as_test))
    elif upload.made and not (made or upload.waits):
        # After Undo, an edit or a preset, its reading would describe other points.
        yield note(f"The scene has changed since {upload.name} was read.")
        again = partial(read, upload, upload.made[-1].reading.answers)
        yield button("points:again", "Read it again", partial(upload.attempt, again))


def _start(tab: Tab, upload: Upload, as_test: bool) -> None:
    assert upload.table
    answers = _like(upload.table, tab.state.scene.data) if as_test else {}
    upload.attempt(partial(_read_test if as_test else _read_points, tab, upload, answers))


def _like(table: FileTable, points: Data) -> dict[str, Any]:
    """A test set means nothing unless its columns and classes are those of the points."""
    from selviz.files.points import find_points

    answers = {}
    if points.origin == "file" and set(points.axis_names) <= set(table.names):
        answers = dict(zip("xy", points.axis_names, strict=True))
        if points.label_name in table.names:
            answers["label"] = points.label_name
    with_classes = answers | dict(zip(("negative", "positive"), points.class_names, strict=True))
    with suppress(InputError):
        if isinstance(found := find_points(table, with_classes), list):
            found[0].read(table)
            return with_classes
    return answers


def _read_points(tab: Tab, upload: Upload, answers: Answers) -> Question | None:
    from selviz.files.points import find_points
    from selviz.files.question import Question

    assert upload.table
    if isinstance(found := find_points(upload.table, answers, start=True), Question):
        return found
    sample, before = found[0].read(upload.table), tab.state.scene.data
    data = replace(
        Data.from_file(sample),
        label_name=sample.label_name[:MAX_NAME],
        unused_weights=sample.unused_weights,
    )
    notes = _notes(sample, found[0])
    if before.test and upload.made_of(before.X):
        data = _with_test_again(tab, data, before)
    if before.test and not data.test:
        name = quoted(before.test_name) + " " if before.test_name else ""
        notes.append(f"The test set {name}belonged to the earlier points, so it was removed")
    tab.state.edit(lambda scene: scene.with_new_data(data))
    upload.made.append(AppliedReading(ref(data.X), found[0], upload.table, notes))
    return None


def _with_test_again(tab: Tab, data: Data, before: Data) -> Data:
    """The same file is read another way, and its test file follows if it has the same names."""
    from selviz.files.points import find_points

    upload = tab.forms.get(_key(tab, as_test=True))
    made = upload and before.test and upload.made_of(before.test.X)
    with suppress(InputError):
        if (
            upload
            and made
            and isinstance(found := find_points(made.table, _like(made.table, data)), list)
        ):
            test, notes = _test(found[0], made.table, data)
            if (test.axis_names, test.class_names) == (data.axis_names, data.class_names):
                upload.made.append(AppliedReading(ref(test.X), found[0], made.table, notes))
                return replace(data, test=test, test_name=before.test_name)
    return data


def _read_test(tab: Tab, upload: Upload, answers: Answers) -> Question | None:
    from selviz.files.points import find_points
    from selviz.files.question import Question

    assert upload.table
    if isinstance(found := find_points(upload.table, answers, start=True), Question):
        return found
    points = tab.state.scene.data
    try:
        test, notes = _test(found[0], upload.table, points)
    except InputError as error:
        return replace(found[0].question(upload.table), text=str(error))
    data = replace(points, test=test, test_name=upload.name[:MAX_NAME])
    tab.state.edit(lambda scene: scene.with_data(data).with_settings(hold_out=False))
    upload.made.append(AppliedReading(ref(test.X), found[0], upload.table, notes))
    return None


def _test(reading: PointsReading, table: FileTable, points: Data) -> tuple[Sample, list[str]]:
    """Says what stands for what, and refuses a file that measures something else."""
    test = reading.read(table)
    if points.window.holds(test.X).mean() < 0.5:
        raise InputError(
            f"Most of its points lie outside the window, so {listed(test.axis_names)} cannot be "
            f"the board's {listed(points.axis_names)}. Choose other columns, or widen the window."
        )
    ours, theirs = (*points.axis_names, *points.class_names), (*test.axis_names, *test.class_names)
    pairs = zip(theirs, ours, strict=True)
    notes = [f"{quoted(its)} stands for {quoted(our)}" for its, our in pairs if its != our]
    return Sample(test.X, test.y, test.class_names, test.axis_names), _notes(test, reading) + notes


def _notes(sample: FileSample, reading: PointsReading) -> list[str]:
    positives = int((sample.y > 0).sum())
    return [
        *(one for one in sample.notes if one != reading.sentence),
        f"{counted(len(sample.y), 'point')}: {positives:,} positive, "
        f"{len(sample.y) - positives:,} negative",
        *(f"Left out: {rows}" for rows in sample.left_out),
    ]


def _without_test(scene: Scene) -> Scene:
    return scene.with_data(replace(scene.data, test=None, test_name=""))
