"""Which two columns are the coordinates, which holds the class, and which class is positive."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from selviz.files.cells import class_key, class_order
from selviz.files.errors import ChoiceError, listed, question, quoted
from selviz.files.formats import File, read_table
from selviz.files.names import words
from selviz.files.write import csv_text
from selviz.sample import InputError, Ints, Sample

if TYPE_CHECKING:
    from selviz.files.rows import Rows
    from selviz.files.table import Column, FileTable

REST = "rest"
# The column in which our own files record a positive class that does not sort last.
POSITIVE_MARK = "is positive"
_NEGATIVE_ALONE = {"-": "+", "-1": "1", "0": "1", "false": "true", "no": "yes"}
_POSITIVE_ALONE = {"+": "−", "1": "-1", "true": "false", "yes": "no"}


@dataclass(frozen=True, eq=False)
class FileSample(Sample):
    """A sample, with how its file was understood."""

    label_name: str = ""
    notes: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    # The name of a column of weights, which a sample has no place for.
    unused_weights: str = ""

    def __repr__(self) -> str:
        columns = listed([*self.axis_names, self.label_name])
        return f"<{len(self.y):,} points from {columns}; +1 is {quoted(self.class_names[1])}>"


def read_points(
    path: File,
    x: str | int | None = None,
    y: str | int | None = None,
    label: str | int | None = None,
    classes: Sequence[object] | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
) -> FileSample:
    """Labelled points from a file. `classes` is (negative, positive); None stands for the rest.

    The result has `X` of shape (m, 2) and `y` of shape (m,), with labels -1 and +1.

    >>> read_points(b"x,y,label\\n1,2,cat\\n3,4,dog").y.tolist()
    [-1, 1]
    """
    from selviz.files.rows import Rows

    table = read_table(path, sheet)
    axes = [None if name is None else table.column(name) for name in (x, y)]
    labels = _label_column(table, axes) if label is None else table.column(label)
    rows = Rows(table, decimal)
    names, codes = rows.classes(labels)
    across, up = _axes(table, axes, labels, classes_chosen=classes is not None)
    coordinates = rows.numbers(across), rows.numbers(up)
    if classes is None:
        classes = _default_classes(rows, labels)
    class_names, signs = _sides(names, classes)
    sides = signs.take(codes)
    rows.leave_out(sides == 0, "of other classes")
    kept = rows.finish()
    unused = (column for column in _features(table) if column not in (across, up, labels))
    weights = next((column.name for column in unused if column.suggests("weight")), "")
    return FileSample(
        np.column_stack([values[kept] for values in coordinates]),
        sides[kept],
        class_names,
        (across.name, up.name),
        labels.name,
        (*table.notes, *[f"{quoted(weights)} is not used: points count equally"] * bool(weights)),
        tuple(rows.left_out),
        weights,
    )


def points_csv(sample: Sample) -> str:
    """A sample as CSV that `read_points` reads back the same."""
    across, up = sample.axis_names
    columns = {across: sample.X[:, 0], up if up != across else f"{up} (2)": sample.X[:, 1]}
    positive = sample.y > 0
    label = next(name for name in ("label", "class", "target") if name not in columns)
    columns[label] = np.array(sample.class_names, dtype=object)[positive.astype(int)]
    present = [sample.class_names[side] for side in np.unique(positive).astype(int)]
    if len(present) and _in_default_order(present) != sample.class_names:
        columns[POSITIVE_MARK] = np.where(positive, "yes", "no")
    return csv_text(columns)


def _label_column(table: FileTable, axes: list[Column | None]) -> Column:
    free = [column for column in table.columns if column not in axes and column.sampled_values]
    if len(table.columns) < 3 or not free:
        raise InputError(
            f"Points need two columns of numbers and one of classes, but the file has only "
            f"{listed(table.names)}."
        )
    free = [column for column in free if column not in _named_axes(table)] or free
    possible = [
        column for column in free if column.could_be_classes and not column.suggests("id", "split")
    ]
    worded = [column for column in possible if not column.is_numeric]
    numbered = [column for column in possible if column.is_numeric]
    declared = [column for column in free if column.name == table.label]
    plainly_named = [c for c in free if words(c.name) in ("label", "class", "target")]
    named = [column for column in free if column.suggests("label") and column.could_be_classes]
    likely_named = [column for column in possible if column.suggests("likely label", "truth")]
    varied_words = [column for column in worded if len(column.distinct_values) > 1]
    repeated_words = [
        c for c in varied_words if len(c.distinct_values) < len(c.sampled_values)
    ] or varied_words
    # With two columns of numbers, both are coordinates, however few values they take.
    spare_numbers = numbered if sum(not c.counts_rows for c in _features(table)) > 2 else []
    closing_flag = [c for c in spare_numbers if c is free[-1] and len(c.distinct_values) == 2]
    by_values = repeated_words + closing_flag or _few_numbers(spare_numbers, free[-1]) or worded
    y_alone = [c for c in _named_axes(table)[1:] if c.is_whole and len(c.distinct_values) == 2]
    found = declared or plainly_named or named or likely_named or by_values or possible or y_alone
    if len(found) == 1:
        return found[0]
    problem = "Several columns could hold" if found else "No column seems to hold"
    raise question(f"{problem} the classes.", label=[column.name for column in found or free])


def _few_numbers(columns: list[Column], last: Column) -> list[Column]:
    return [column for column in columns if len(column.distinct_values) == 2 or column is last]


def _features(table: FileTable) -> list[Column]:
    return [column for column in table.columns if column.is_numeric and not column.suggests("id")]


def _named_axes(table: FileTable) -> list[Column]:
    """The columns named x and y, if there are both. On its own, y is often the label."""
    numeric = {column.name: column for column in table.columns if column.is_numeric}
    # R calls its row numbers X, so a lower-case name wins.
    named = {name.lower(): column for name, column in numeric.items()} | numeric
    return [named["x"], named["y"]] if {"x", "y"} <= named.keys() else []


def _axes(
    table: FileTable, axes: list[Column | None], labels: Column, classes_chosen: bool
) -> list[Column]:
    chosen = [axis for axis in axes if axis is not None]
    if len({*chosen, labels}) <= len(chosen):
        raise InputError("x, y and label must be three different columns.")
    if len(chosen) == 2:
        return chosen
    features = [column for column in _features(table) if column is not labels]
    for narrowed in (
        [column for column in _named_axes(table) if column is not labels],
        [
            column
            for column in features
            if not column.counts_rows and len(column.distinct_values) > 1
        ],
    ):
        if len(narrowed) >= 2:
            features = narrowed
            break
    spare = [column for column in features if column not in chosen]
    if len(spare) == 2 - len(chosen):
        return [axis or spare.pop(0) for axis in axes]
    options = [column.name for column in features]
    if len(options) < 2:
        raise InputError(_too_few_numbers(table, labels, features))
    message = f"The file has {len(options):,} features. Choose x and y from {listed(options)}."
    names = labels.classes[0]
    if len(names) > 2 and not classes_chosen:
        message += f" {_class_question(labels, names)}"
        raise ChoiceError(message, x=options, y=options, classes=names)
    raise ChoiceError(message, x=options, y=options)


def _too_few_numbers(table: FileTable, labels: Column, features: list[Column]) -> str:
    message = f"Points need two columns of numbers besides the classes in {quoted(labels.name)}."
    for column in table.columns:
        if column not in (labels, *features):
            if column.is_numeric or not column.sampled_values:
                kind = "an id" if column.sampled_values else "empty"
                message += f" Column {quoted(column.name)} is {kind}."
            else:
                return f"{message} {table.refusal(column, 0, 'and is not a column of numbers.')}"
    return message


def _class_question(labels: Column, names: list[str]) -> str:
    return (
        f"Column {quoted(labels.name)} has {len(names):,} classes: {listed(names)}. Choose "
        "classes=(negative, positive), or (None, positive) for one against the rest."
    )


def _default_classes(rows: Rows, labels: Column) -> tuple[str, str]:
    names, codes = labels.classes
    if not 0 < len(names) <= 2:
        counts = np.bincount(codes[rows.finish()], minlength=len(names))
        if np.count_nonzero(counts) > 2:
            raise ChoiceError(_class_question(labels, names), classes=names)
        names = [name for name, count in zip(names, counts, strict=True) if count]
    negative, positive = _in_default_order(names)
    marks = [column for column in rows.table.columns if column.name == POSITIVE_MARK]
    if marks and marks[0] is not labels and marks[0].distinct_values <= {"yes", "no"}:
        row = int(rows.kept.argmax())
        said_positive = class_key(marks[0].text[row].as_py()) == "yes"
        if said_positive != (labels.classes[0][codes[row]] == positive):
            return positive, negative
    return negative, positive


def _in_default_order(names: list[str]) -> tuple[str, str]:
    """The class that sorts last is positive. A class on its own is given its usual opposite."""
    first, *_, last = sorted(names * 2, key=lambda name: class_order(class_key(name)))
    if len(names) == 2:
        return first, last
    key = class_key(first)
    if key in _NEGATIVE_ALONE:
        return first, _NEGATIVE_ALONE[key]
    return _POSITIVE_ALONE.get(key, f"not {first}"), first


def _sides(names: list[str], classes: Sequence[object]) -> tuple[tuple[str, str], Ints]:
    """The two sides' names, and for each class its side: -1, +1, or 0 to leave it out."""
    if isinstance(classes, str) or not hasattr(classes, "__len__") or len(classes) != 2:
        raise InputError(f"classes must be a pair, (negative, positive); got {classes!r}.")
    index = {class_key(name): position for position, name in enumerate(names)}
    keys = [None if name is None else class_key(name) for name in classes]
    keys = [None if key == REST and REST not in index else key for key in keys]
    if keys[0] == keys[1]:
        raise InputError("The negative and the positive class must differ.")
    unknown = [key for key in keys if key is not None and key not in index]
    if unknown and (len(names) > 1 or len(unknown) + keys.count(None) > 1):
        message = f"There is no class {quoted(unknown[0])}, only {listed(names)}."
        raise ChoiceError(message, classes=names)
    rest_sign = keys.index(None) * 2 - 1 if None in keys else 0
    signs, shown = np.full(len(names), rest_sign), []
    for sign, key, given in zip((-1, 1), keys, classes, strict=True):
        if key in index:
            signs[index[key]] = sign
        shown.append(names[index[key]] if key in index else REST if key is None else str(given))
    return (shown[0], shown[1]), signs
