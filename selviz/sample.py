"""Labelled points, their window, and the limits every layer shares."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
# The caller's own two labels, which stand for -1 and +1.
Classes = tuple[Any, Any]
SIGNS: Classes = (-1, 1)

MAX_FILE_BYTES = 200_000_000
MAX_BOARD_POINTS = 200_000
# Exact search over lines holds a table of pairs of points.
MAX_SWEEP_POINTS = 6_000
MAX_ROUNDS = 10_000
# In more dimensions, settling one close call in whole numbers would take many seconds.
MAX_COLUMNS = 64
# Areas and cross products of larger coordinates would overflow.
MAX_COORDINATE = 1e100
# Those of a narrower window would underflow.
MIN_WINDOW = 1e-100


class InputError(ValueError):
    """Input that cannot be used. The message names the cause.

    >>> from selviz.arguments import as_points
    >>> as_points([1, 2])
    Traceback (most recent call last):
    selviz.sample.InputError: X must have shape (m, 2), a point a row, but has shape (2,).
    """


class Window(NamedTuple):
    """The rectangle that is the domain of a picture."""

    xmin: float
    ymin: float
    xmax: float
    ymax: float

    @property
    def corner(self) -> Floats:
        return np.array([self.xmin, self.ymin])

    @property
    def size(self) -> Floats:
        return np.array([self.xmax - self.xmin, self.ymax - self.ymin])

    def normalise(self, points: ArrayLike) -> Floats:
        """Coordinates in which this window is the unit square."""
        return (np.asarray(points, dtype=float) - self.corner) / self.size

    def holds(self, points: Floats) -> Bools:
        """Which points are inside it or on its edge."""
        x, y = points.T
        return (x >= self.xmin) & (x <= self.xmax) & (y >= self.ymin) & (y <= self.ymax)

    def nearest(self, points: Floats, at: ArrayLike) -> int:
        """The row of the point nearest to a place, where this window is the unit square."""
        return int(np.hypot(*((points - np.asarray(at)) / self.size).T).argmin())

    @classmethod
    def around(cls, points: Floats) -> "Window":
        """A window with round edges that holds the points with some room to spare."""
        if not len(points):
            return UNIT_WINDOW
        if points.shape[1] != 2:
            raise InputError(f"Pictures exist only in the plane, not in {points.shape[1]} columns.")
        low, high = points.min(axis=0), points.max(axis=0)
        spread = np.where(high > low, high - low, np.maximum(np.abs(high) * 1e-3, 10.0))
        # Floats must resolve the window into many steps.
        spread = np.maximum(spread, np.maximum(np.abs(high) * 1e-10, 100 * MIN_WINDOW))
        decimals = 1 - np.floor(np.log10(spread)).astype(int)
        edges = np.concatenate([low - spread * 0.12, high + spread * 0.12])
        rounded = list(map(round, edges.tolist(), np.tile(decimals, 2).tolist()))
        return cls(*np.clip(rounded, -MAX_COORDINATE, MAX_COORDINATE).tolist())


UNIT_WINDOW = Window(0.0, 0.0, 1.0, 1.0)


@dataclass(frozen=True, eq=False)
class Sample:
    """Points `X` (m, 2) with labels `y` (m,) of -1 and +1. Names run (negative, positive)."""

    X: Floats
    y: Ints
    class_names: tuple[str, str] = ("−", "+")
    axis_names: tuple[str, str] = ("x", "y")
