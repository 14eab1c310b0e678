"""An uploaded table as points or as their test set, with notes on how it was understood."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from selviz.files import ChoiceError, FileSample, read_points
from selviz.files.cells import listed, quoted
from selviz.hosts.streamlit.panels.upload import Upload
from selviz.sample import InputError, Sample
from selviz.scene import Data
from selviz.views.numbers import counted

MOST_CLASSES_OFFERED = 100


def points_of(upload: Upload, tested: Data, test_file: Upload | None) -> Data:
    """The file's points. If those they replace had a test set, it follows where it can."""
    data = Data.from_file(_understood(upload))
    if tested.test is None:
        return data
    if test_file and test_file.sample and test_file.table:
        with test_file.reading():
            match_columns(test_file, data)
            return replace(data, test=test_of(test_file, data))
    elif (tested.axis_names, tested.class_names) == (data.axis_names, data.class_names):
        return replace(data, test=tested.test)
    upload.notes.append("The test set does not fit these points, so it was removed")
    return data


def match_columns(test_file: Upload, points: Data) -> None:
    """A test set means nothing unless its columns and classes are those of the points."""
    assert test_file.table
    choices = test_file.choices
    if points.origin == "file" and set(points.axis_names) <= set(test_file.table.names):
        choices["x"], choices["y"] = points.axis_names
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
    sample = upload.sample = _first_reading(upload)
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
