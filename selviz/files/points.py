"""Which two columns are the coordinates, which holds the class, and which class is positive."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from selviz.files.cells import MISSING_CLASS, class_key, class_order
from selviz.files.errors import ChoiceError, listed, quoted
from selviz.files.formats import File, read_table
from selviz.files.names import words
from selviz.files.question import (
    MOST_CLASSES_OFFERED,
    PREVIEW_ROWS,
    Answers,
    Options,
    Question,
    Reading,
)
from selviz.files.rows import Rows
from selviz.files.table import Column, FileTable
from selviz.files.write import csv_text
from selviz.sample import Floats, InputError, Ints, Sample

MOST_CLASSES_GUESSED = 30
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


@dataclass(frozen=True)
class PointsReading(Reading):
    """The columns to use, and the two classes. A class of "" stands for all the others."""

    x: str
    y: str
    label: str
    negative: str
    positive: str
    decimal: str | None = None
    name = ""

    @property
    def answers(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def sentence(self) -> str:
        first, other = (quoted(c) if c else "the rest" for c in (self.positive, self.negative))
        axes = f"{quoted(self.x)} across and {quoted(self.y)} up"
        return f"{axes}; in {quoted(self.label)}, {first} is positive against {other}"

    def apply(self, table: FileTable) -> tuple[Rows, Floats, Ints]:
        """The rows in use, with their coordinates and their labels."""
        rows = Rows(table, self.decimal)
        names, codes = rows.classes(table.column(self.label))
        coordinates = [rows.numbers(table.column(axis)) for axis in (self.x, self.y)]
        sign = {class_key(self.negative): -1, class_key(self.positive): 1}
        if len(sign) < 2:
            raise InputError("The negative and the positive class must differ.")
        signs = np.array([*(sign.get(class_key(name), sign.get("", 0)) for name in names), 0])
        rows.leave_out((labels := signs.take(codes)) == 0, "of other classes")
        kept = rows.finish()
        return rows, np.column_stack([values[kept] for values in coordinates]), labels[kept]

    def read(self, table: FileTable) -> FileSample:
        (rows, X, y), axes = self.apply(table), (self.x, self.y)
        table.forget_numbers()
        unused = (column for column in _features(table) if column.name not in (*axes, self.label))
        weights = next((column.name for column in unused if column.suggests("weight")), "")
        notes = table.notes + (f"{quoted(weights)} is not used: points count equally",) * bool(
            weights
        )
        rest = _name_of_rest(table.column(self.label).classes[0], self.negative + self.positive)
        names = self.negative or rest, self.positive or rest
        return FileSample(X, y, names, axes, self.label, notes, tuple(rows.left_out), weights)

    def first_rows(self, table: FileTable) -> tuple[Rows, list[str]]:
        rows, _, labels = self.apply(table)
        return rows, ["positive" if y > 0 else "negative" for y in labels[:PREVIEW_ROWS]]

    def options(self, table: FileTable, asked: tuple[str, ...]) -> tuple[Options, Answers]:
        numbers = [column.name for column in table.columns if column.is_numeric]
        options: Options = {"x": numbers, "y": numbers, "label": table.names}
        if "label" in asked:
            return options, {"label": table.names}
        names = table.column(self.label).classes[0]
        offered = [*names[:MOST_CLASSES_OFFERED], self.negative, self.positive]
        classes = {name: name for name in offered if name} | {"": "All the others"}
        features = [column.name for column in _features(table) if column.name != self.label]
        choices = dict.fromkeys("xy" if "x" in asked else "", features)
        choices |= {"classes": names} if "positive" in asked else {}
        return options | {"positive": classes, "negative": classes}, choices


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
    table, given = read_table(path, sheet), {"x": x, "y": y, "label": label, "decimal": decimal}
    if classes is not None:
        if isinstance(classes, str) or not hasattr(classes, "__len__") or len(classes) != 2:
            raise InputError(f"classes must be a pair, (negative, positive); got {classes!r}.")
        given["negative"], given["positive"] = ("" if c is None else str(c) for c in classes)
    found = find_points(table, given)
    if isinstance(found, Question):
        raise found.error()
    return found[0].read(table)


def find_points(
    table: FileTable, answers: Answers, start: bool = False
) -> list[PointsReading] | Question:
    """The one reading, or a question. `start` takes the first of many features or classes."""
    given = {keyword: value for keyword, value in answers.items() if value is not None}
    axes = [table.column(given[axis]) if axis in given else None for axis in "xy"]
    candidates = [table.column(given["label"])] if "label" in given else _label_columns(table, axes)
    labels, doubts = candidates[0], dict[tuple[str, ...], str]()
    (across, up), features = _axes(table, axes, labels)
    reading = PointsReading(across.name, up.name, labels.name, "", "", given.get("decimal"))
    if len(candidates) > 1:
        problem = "Several columns could hold the classes."
        return reading.question(table, problem, ("label",), given=given)
    if features and not start:
        doubts["x", "y"] = f"The file has {features:,} features, and points have two."
    if not (names := labels.classes[0]):
        raise InputError(f"Column {quoted(labels.name)} holds no classes.")
    sides = given.keys() & {"negative", "positive"}
    negative, positive = ("", names[0]) if names[2:] else _default_classes(table, labels)
    if len(names) > (MOST_CLASSES_OFFERED if start else 2) and not sides:
        doubts["negative", "positive"] = f"{quoted(labels.name)} has {len(names):,} classes."
    pair = [str(given.get("negative", negative)), str(given.get("positive", positive))]
    spelled = {class_key(name): name for name in names}
    for side, name in enumerate(pair):
        is_rest = class_key(name) not in spelled and name == _name_of_rest(names, pair[1 - side])
        pair[side] = "" if is_rest and (names[1:] or sides) else spelled.get(class_key(name), name)
    unknown = [name for name in pair if name and name not in names]
    if unknown and (names[1:] or names[0] not in pair):
        doubts["negative", "positive"] = f"There is no class {quoted(unknown[0])}."
        pair = [negative, positive]
    reading = replace(reading, negative=pair[0], positive=pair[1])
    try:
        for axis in () if doubts else (across, up):
            Rows(table, reading.decimal).numbers(axis)
    except ChoiceError as error:
        doubts["decimal",] = str(error)
    if doubts:
        return reading.question(table, " ".join(doubts.values()), sum(doubts, ()), given=given)
    return [reading]


def _name_of_rest(names: list[str], other: str) -> str:
    return f"not {other}" if "rest" in map(class_key, names) else "rest"


def points_csv(sample: Sample) -> str:
    """A sample as CSV that `read_points` reads back the same."""
    across, up = sample.axis_names
    columns = {across: sample.X[:, 0], up if up != across else f"{up} (2)": sample.X[:, 1]}
    positive = sample.y > 0
    label = next(name for name in ("label", "class", "target") if name not in columns)
    keys = set(map(class_key, sample.class_names))
    # Names such as "a" and "A", or "NA", would not be read back as two classes.
    names = sample.class_names if len(keys - MISSING_CLASS) == 2 else ("-1", "1")
    columns[label] = np.array(names, dtype=object)[positive.astype(int)]
    present = [names[side] for side in np.unique(positive).astype(int)]
    if len(present) and _in_default_order(present) != names:
        columns[POSITIVE_MARK] = np.where(positive, "yes", "no")
    return csv_text(columns)


def _label_columns(table: FileTable, axes: list[Column | None]) -> list[Column]:
    free = [column for column in table.columns if column not in axes and column.sampled_values]
    if len(table.columns) < 3 or not free:
        raise InputError(
            f"Points need two columns of numbers and one of classes, but the file has only "
            f"{listed(table.names)}."
        )
    free = [column for column in free if column not in _named_axes(table)] or free
    possible = [c for c in free if _could_be_classes(c) and not c.suggests("id", "split")]
    worded = [column for column in possible if not column.is_numeric]
    numbered = [column for column in possible if column.is_numeric]
    declared = [column for column in free if column.name == table.label]
    plainly_named = [c for c in free if words(c.name) in ("label", "class", "target")]
    named = [column for column in free if column.suggests("label") and _could_be_classes(column)]
    likely_named = [column for column in possible if column.suggests("likely label", "truth")]
    varied_words = [column for column in worded if len(column.distinct_values) > 1]
    repeated_words = [
        c for c in varied_words if len(c.distinct_values) < len(c.sampled_values)
    ] or varied_words
    # With two columns of numbers, both are coordinates, however few values they take.
    spare_numbers = numbered if sum(not c.counts_rows for c in _features(table)) > 2 else []
    closing_flag = [c for c in spare_numbers if c is free[-1] and len(c.distinct_values) == 2]
    few = [c for c in spare_numbers if len(c.distinct_values) == 2 or c is free[-1]]
    by_values = repeated_words + closing_flag or few or worded
    y_alone = [c for c in _named_axes(table)[1:] if c.is_whole and len(c.distinct_values) == 2]
    found = declared or plainly_named or named or likely_named or by_values or possible or y_alone
    return found or free[::-1]


def _could_be_classes(column: Column) -> bool:
    if column.is_numeric and not column.is_whole:
        return len(set(column.sampled_values)) <= 2
    most = max(3, min(MOST_CLASSES_GUESSED, len(column.sampled_values) // 2))
    return 0 < len(column.distinct_values) <= most


def _features(table: FileTable) -> list[Column]:
    return [column for column in table.columns if column.is_numeric and not column.suggests("id")]


def _named_axes(table: FileTable) -> list[Column]:
    """The columns named x and y, if there are both. On its own, y is often the label."""
    numeric = {column.name: column for column in table.columns if column.is_numeric}
    # R calls its row numbers X, so a lower-case name wins.
    named = {name.lower(): column for name, column in numeric.items()} | numeric
    return [named["x"], named["y"]] if {"x", "y"} <= named.keys() else []


def _axes(table: FileTable, axes: list[Column | None], labels: Column) -> tuple[list[Column], int]:
    """The two coordinates, and the number of features if there was a choice among them."""
    if labels in axes or (axes[0] and axes[0] is axes[1]):
        raise InputError("x, y and label must be three different columns.")
    features = [column for column in _features(table) if column is not labels]
    named = [column for column in _named_axes(table) if column is not labels]
    varied = [c for c in features if not c.counts_rows and len(c.distinct_values) > 1]
    features = named if len(named) > 1 else varied if len(varied) > 1 else features
    spare = [column for column in features if column not in axes]
    if len(spare) < axes.count(None):
        raise InputError(_too_few_numbers(table, labels, features))
    is_open = len(spare) > axes.count(None) > 0
    return [axis or spare.pop(0) for axis in axes], len(features) * is_open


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


def _default_classes(table: FileTable, labels: Column) -> tuple[str, str]:
    names, codes = labels.classes
    negative, positive = _in_default_order(names)
    marks = [column for column in table.columns if column.name == POSITIVE_MARK]
    if marks and marks[0] is not labels and marks[0].distinct_values <= {"yes", "no"}:
        row = int((codes >= 0).argmax())
        if (class_key(marks[0].text(row)) == "yes") != (names[codes[row]] == positive):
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
