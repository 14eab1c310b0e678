"""An uploaded table as points or as their test set, with notes on how it was understood."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from selviz.files import ChoiceError, FileSample, read_points
from selviz.files.errors import listed, quoted
from selviz.hosts.streamlit.panels.upload import Upload
from selviz.picture.numbers import counted
from selviz.sample import InputError, Sample
from selviz.scene import Data
from selviz.scene.data import MAX_NAME

MOST_CLASSES_OFFERED = 100


def points_of(upload: Upload, before: Data, test_file: Upload | None) -> Data:
    """The file's points. A test set stays only with the file that it was given for."""
    sample = _understood(upload)
    data = replace(
        Data.from_file(sample),
        label_name=sample.label_name[:MAX_NAME],
        unused_weights=sample.unused_weights,
    )
    if before.test is None:
        return data
    given_for = test_file and (test_file.partner, test_file.name[:MAX_NAME])
    if test_file and test_file.table and given_for == (upload.id, before.test_name):
        with test_file.reading():
            match_columns(test_file, data)
            test = test_of(test_file, data)
            # Under other names, nothing says how the test file should follow the change.
            if (test.axis_names, test.class_names) == (sample.axis_names, sample.class_names):
                test_file.seen = replace(data, test=test, test_name=before.test_name)
                return test_file.seen
    name = quoted(before.test_name) + " " if before.test_name else ""
    upload.notes.append(f"The test set {name}belonged to the earlier points, so it was removed")
    return data


def match_columns(test_file: Upload, points: Data) -> None:
    """A test set means nothing unless its columns and classes are those of the points."""
    assert test_file.table
    choices = test_file.choices
    if points.origin == "file" and set(points.axis_names) <= set(test_file.table.names):
        choices["x"], choices["y"] = points.axis_names
        if points.label_name in test_file.table.names:
            choices["label"] = points.label_name
    with suppress(InputError):
        tried: dict[str, Any] = choices | {"classes": points.class_names}
        read_points(test_file.table, **tried)
        choices |= tried


def test_of(upload: Upload, points: Data) -> Sample:
    """Says what stands for what, and refuses a file that measures something else."""
    test = _understood(upload)
    if points.window.holds(test.X).mean() < 0.5:
        raise InputError(
            f"Most of its points lie outside the window, so {listed(test.axis_names)} cannot be "
            f"the board's {listed(points.axis_names)}. Choose other columns, or widen the window."
        )
    ours, theirs = (*points.axis_names, *points.class_names), (*test.axis_names, *test.class_names)
    pairs = zip(theirs, ours, strict=True)
    upload.notes += [f"{quoted(its)} stands for {quoted(our)}" for its, our in pairs if its != our]
    return Sample(test.X, test.y, test.class_names, test.axis_names)


def _understood(upload: Upload) -> FileSample:
    sample = _first_reading(upload)
    (x, y), positives = sample.axis_names, int((sample.y > 0).sum())
    upload.choices |= {"x": x, "y": y, "label": sample.label_name, "classes": sample.class_names}
    upload.notes += [
        *sample.notes,
        f"{counted(len(sample.y), 'point')}: {positives:,} positive, "
        f"{len(sample.y) - positives:,} negative",
        *(f"Left out: {rows}" for rows in sample.left_out),
    ]
    return sample


def _first_reading(upload: Upload) -> FileSample:
    """Of many features or classes, start with the first, which the user can then change."""
    assert upload.table
    try:
        return read_points(upload.table, **upload.choices)
    except ChoiceError as error:
        options, choices = error.choices, upload.choices
        if "x" in options:
            free = [
                name for name in options["x"] if name not in (choices.get("x"), choices.get("y"))
            ]
            choices |= {axis: choices.get(axis) or free.pop(0) for axis in "xy"}
            upload.notes.append(f"There are {len(options['x']):,} features: choose two below")
        if 2 < len(options.get("classes", ())) <= MOST_CLASSES_OFFERED:
            choices["classes"] = None, options["classes"][0]
            upload.notes.append(f"There are {len(options['classes'])} classes: choose below")
    return read_points(upload.table, **upload.choices)
