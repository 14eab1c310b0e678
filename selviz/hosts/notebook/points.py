"""A user's arrays or data frames as a scene's points, and those points in the user's labels."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from selviz.arguments import aligned, as_labels, as_numbers, as_points, column_names
from selviz.figures.results import class_names
from selviz.sample import SIGNS, InputError, Sample, Window
from selviz.scene import Data

# New points get a new window once they fill less than this share of the old one, along an axis.
LEAST_FILL = 0.25
USE_SCORES = (
    "For a model of more columns, pass its held-out scores: "
    'selviz.board(scores={"name": selviz.Scores.from_probabilities(P, truth)}).'
)


@dataclass
class Labels:
    """The user's two labels. A scene holds only their names, and Undo may bring back old ones."""

    latest: NDArray[Any] = field(default_factory=lambda: np.array(SIGNS))
    earlier: dict[tuple[str, str], NDArray[Any]] = field(default_factory=dict)
    # The names of the first data frame's two columns, which a pipeline may go by.
    columns: tuple[str, ...] = ()

    def pair(self, data: Data) -> NDArray[Any]:
        """An uploaded file's classes are not the user's two, so they are -1 and +1."""
        return self.earlier.get(
            data.class_names, np.array(SIGNS) if data.label_name else self.latest
        )

    def of(self, data: Data) -> NDArray[Any]:
        return self.pair(data)[(data.y > 0).astype(int)]

    def read(self, X: Any, y: Any, before: Data) -> Data:
        """The points that take the place of `before`."""
        if isinstance(X, Sample) and y is None:
            self.latest = np.array(SIGNS)
            return _framed(Sample(X.X, X.y, X.class_names, X.axis_names), before)
        X, y = _columns(X, y)
        if len(shape := as_numbers(X, "X").shape) == 2 and shape[1] > 2:
            raise InputError(f"X must have shape (m, 2), but has shape {shape}. {USE_SCORES}")
        y, names = aligned(y, X), column_names(X)
        points, old = as_points(X).copy(), self.pair(before)
        signs, classes = as_labels(y, len(points), tuple(old) if _all_one_of(y, old) else None)
        pair = np.array(classes, dtype=np.asarray(y).dtype if len(points) else old.dtype)
        # Labels of one class may be shorter, or of a narrower type, than the other.
        pair = pair if pair.tolist() == list(classes) else np.array(classes)
        x_name, y_name = names or (before.axis_names if len(before.y) else ("x", "y"))
        data = _framed(Sample(points, signs, class_names(classes), (x_name, y_name)), before)
        self.latest = pair
        if not self.columns or set(names) == set(self.columns):
            self.columns = names
        if classes != SIGNS:
            self.earlier[data.class_names] = pair
        return data


def _columns(X: Any, y: Any) -> tuple[Any, Any]:
    """With a data frame, `y` may be the name of its column of labels."""
    if X is None or y is None:
        raise InputError(
            "Give both the points X and their labels y. With a data frame, y may name a column."
        )
    if not isinstance(y, str):
        return X, y
    names = list(column_names(X))
    if y not in names:
        raise InputError(f"y names the column {y!r:.40}, but X has the columns {names!r:.200}.")
    others = [name for name in names if name != y]
    if len(others) != 2:
        raise InputError(
            f"Beside {y!r:.40} the data frame must have two columns, but has {others!r:.200}."
            + f" {USE_SCORES}" * (len(others) > 2)
        )
    return X[others], X[y]


def _all_one_of(y: Any, pair: NDArray[Any]) -> bool:
    """Whether no label differs from one of the pair. Alone, they could not say which class."""
    try:
        found = set(np.asarray(y, dtype=object).flat)
    except (TypeError, ValueError):
        return False
    # True equals 1, but is another label.
    same_kind = all(isinstance(one, bool | np.bool_) == (pair.dtype == bool) for one in found)
    return len(found) < 2 and same_kind and found <= set(pair.tolist())


def _framed(sample: Sample, before: Data) -> Data:
    """The window stays as it was while it suits the points."""
    data, window = Data.from_file(sample), before.window
    if not len(data.y):
        return replace(data, window=window, origin="drawn")
    fills = (Window.around(data.X).size >= LEAST_FILL * window.size).all()
    keeps = len(before.y) and fills and window.holds(data.X).all()
    return replace(data, window=window) if keeps else data
