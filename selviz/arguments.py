"""Checks on what callers pass. Each gives a usable value, or names what is wrong."""

from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from selviz.sample import (
    MAX_COLUMNS,
    MAX_COORDINATE,
    MIN_WINDOW,
    SIGNS,
    Classes,
    Floats,
    InputError,
    Ints,
    Window,
)


def as_numbers(values: ArrayLike, name: str) -> Floats:
    """`values` as finite floats; `name` is what a refusal calls them."""
    try:
        array = np.asarray(values)
        # numpy would quietly turn each of these into some float.
        if array.dtype.kind in "cmM":
            raise TypeError(f"found {array.dtype}")
        if hasattr(values, "mask") and np.ma.is_masked(values):
            raise TypeError("found masked values")
        numbers = array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must be real numbers in rows of one length ({error}).") from None
    if not np.isfinite(numbers).all():
        place = tuple(np.argwhere(~np.isfinite(np.atleast_1d(numbers)))[0])
        found = "NaN" if np.isnan(np.atleast_1d(numbers)[place]) else "infinity"
        raise InputError(f"{name} must be finite, but index {place[0]} holds {found}.")
    return numbers


def as_points(points: ArrayLike, name: str = "X", columns: int | None = 2) -> Floats:
    """An (m, columns) array of finite coordinates. With None, any number of columns will do."""
    # The usual case needs one pass, in which NaN and infinity fail as well.
    is_floats = type(points) is np.ndarray and points.dtype == float
    is_checked = is_floats and np.abs(points).max(initial=0) <= MAX_COORDINATE
    X = np.asarray(points) if is_checked else as_numbers(points, name)
    if X.shape == (0,):
        return np.empty((0, columns or 2))
    if X.ndim != 2 or not X.shape[1] or columns not in (None, X.shape[1]):
        raise InputError(
            f"{name} must have shape (m, {columns or 'd'}), a point a row, but has shape {X.shape}."
        )
    if X.shape[1] > MAX_COLUMNS:
        raise InputError(f"{name} is limited to {MAX_COLUMNS} columns, but has {X.shape[1]:,}.")
    if not is_checked and abs(X).max(initial=0) > MAX_COORDINATE:
        raise InputError(f"{name} holds a coordinate beyond the limit of ±{MAX_COORDINATE:g}.")
    return X


def column_names(X: object) -> tuple[str, ...]:
    """Those of a data frame, unless they are only its positions."""
    names = tuple(getattr(X, "columns", ()))
    return names if all(isinstance(name, str) for name in names) else ()


def by_name(Q: Any, columns: tuple[str, ...]) -> Any:
    """`Q` with the `column_names` that something was fitted to, in that order, if both have any."""
    names = column_names(Q)
    if not names or not columns or names == columns:
        return Q
    if sorted(names) != sorted(set(columns)):
        raise InputError(
            f"The columns must be {list(columns)!r:.200}, as in the sample, "
            f"but are {list(names)!r:.200}."
        )
    return Q[list(columns)]


def aligned(values: Any, rows: Any, names: str = "X and y") -> Any:
    """`values` in the order of `rows`, where both have a pandas index.

    An index that only counts the rows may or may not mean their order, so it is never joined on.
    A frame with such an index, as one made from an array, goes by position where no join could be
    meant.
    """
    if not (hasattr(values, "iloc") and hasattr(rows, "iloc")) or values.index.equals(rows.index):
        return values
    is_joinable = len(values) == len(rows) and rows.index.isin(values.index).all()
    if is_joinable and row_ids(values) is not None and row_ids(rows) is not None:
        return values.iloc[values.index.get_indexer(rows.index)]
    if rows.ndim == 2 and not is_joinable and list(rows.index) == list(range(len(rows))):
        return values
    raise InputError(
        f"{names} have different indexes, so their rows may not match. Put them in one order, as "
        "with b.loc[a.index], or pass .to_numpy() to match them by position."
    )


def row_ids(rows: Any) -> NDArray[Any] | None:
    """A pandas index that tells the rows apart, and does more than count them."""
    if not hasattr(rows, "iloc") or not rows.index.is_unique:
        return None
    ids = rows.index.to_numpy()
    if ids.dtype.kind not in "iu":
        return np.array(list(map(str, ids)), dtype=object)
    return None if np.array_equal(ids, np.arange(len(ids))) else ids


def as_sample(X: ArrayLike, y: ArrayLike, classes: Classes | None = None) -> tuple[Floats, Ints]:
    """Checked points of the plane, and their labels as -1 and +1 (see `as_labels`)."""
    points = as_points(X)
    return points, as_labels(aligned(y, X), len(points), classes)[0]


def as_labels(y: ArrayLike, m: int, classes: Classes | None = None) -> tuple[Ints, Classes]:
    """m labels of any two values as -1 and +1, and those two values in that order.

    The value that sorts last is +1. To read more labels for something already fitted, pass its
    `classes`: the labels must then be among those, or else be -1 and +1.
    """
    values = _label_values(y, m)
    if classes is None:
        if values.dtype.kind in "if" and not np.count_nonzero(abs(values) != 1):
            return values.astype(np.int64), SIGNS
        classes = _two_classes(values)
    for negative, positive in (classes, SIGNS):
        is_positive = values == positive
        if (is_known := is_positive | (values == negative)).all():
            return np.where(is_positive, np.int64(1), np.int64(-1)), classes
    raise InputError(
        f"Labels must be {classes[0]!r:.40} or {classes[1]!r:.40}, as in the sample, "
        f"but y holds {values[~is_known].tolist()[0]!r:.40}."
    )


def _label_values(y: ArrayLike, m: int) -> NDArray[Any]:
    try:
        values = np.asarray(y)
    except ValueError:
        raise InputError("The labels y must be one flat list or column.") from None
    if values.shape not in ((m,), (m, 1)):
        raise InputError(
            f"y must hold one label for each of the {m} points, but has shape {values.shape}."
        )
    if values.dtype.kind in "US":
        # numpy would turn a NaN among strings into the string "nan".
        values = np.asarray(y, dtype=object)
    if values is y and values.dtype.kind == "i":
        return values.ravel()
    if values.dtype.kind != "O":
        as_numbers(y, "The labels y")
        return values.ravel()
    for index, value in enumerate(values.flat):
        if not isinstance(value, str | bytes | Real | np.bool_) or value != value:
            raise InputError(
                "Labels must be numbers, booleans or strings, and none may be missing, "
                f"but index {index} of y holds {value!r:.40}."
            )
    return values.ravel()


def _two_classes(values: NDArray[Any]) -> Classes:
    try:
        found = np.unique(values).tolist()
    except TypeError:
        raise InputError("The labels y mix text and numbers, so they have no order.") from None
    if len(found) == 2:
        return found[0], found[1]
    for usual in ((False, True),) if values.dtype == bool else (SIGNS, (0, 1)):
        if set(found) <= set(usual):
            return usual
    if len(found) == 1:
        raise InputError(
            f"Every label is {found[0]!r:.40}, which could be either class. "
            "Label a sample of one class -1 or +1."
        )
    some = ", ".join(f"{value!r:.20}" for value in found[:4]) + ", ..." * (len(found) > 4)
    raise InputError(f"y must hold two different labels, but holds {len(found):,}: {some}.")


def as_window(window: ArrayLike) -> Window:
    """A checked (xmin, ymin, xmax, ymax)."""
    edges = as_numbers(window, "The window")
    if edges.shape != (4,):
        raise InputError("A window is four numbers: (xmin, ymin, xmax, ymax).")
    if not (edges[:2] < edges[2:]).all():
        raise InputError("A window needs xmin < xmax and ymin < ymax.")
    checked = Window(*as_points(edges.reshape(2, 2), "The window").ravel().tolist())
    if checked.size.min() < MIN_WINDOW:
        raise InputError(f"The window is too narrow: each side must be at least {MIN_WINDOW:g}.")
    return checked


def as_weights(weights: ArrayLike | None, m: int) -> Floats:
    """m checked weights, scaled to sum to 1. They are equal unless given."""
    shares = np.ones(m) if weights is None else as_numbers(weights, "The weights")
    if shares.shape != (m,):
        raise InputError(f"Give one weight for each of the {m} points, not shape {shares.shape}.")
    if m and (shares.min() < 0 or shares.max() == 0):
        raise InputError("The weights must not be negative, and one must be positive.")
    shares = shares / shares.max(initial=0)  # or their sum might overflow
    return shares / shares.sum()


def as_count(value: object, name: str, least: int = 0, most: int | None = None) -> int:
    """A whole number within its limits."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < least:
        raise InputError(f"{name} must be a whole number, at least {least}; got {value!r}.")
    if most is not None and value > most:
        raise InputError(f"{name} is limited to {most:,}; got {value:,}.")
    return int(value)


def as_share(value: ArrayLike, name: str, *, ends: bool = True) -> float:
    """A number from 0 to 1; `ends=False` excludes 0 and 1 themselves."""
    share = as_numbers(value, name)
    if share.ndim or not (0 <= share <= 1 if ends else 0 < share < 1):
        between = "from 0 to 1" if ends else "strictly between 0 and 1"
        raise InputError(f"{name} must be a number {between}; got {value!r}.")
    return float(share)
