"""The angular sweep: a line turns half a circle about a pivot and meets the other points in turn.

The line starts just past vertical and turns anticlockwise, so it meets points in order of slope,
those straight above or below the pivot last. Spots are numbered by x and then y, which puts spot
j ahead of pivot i on the directed line when j > i, and behind it when j < i. At the start every
spot ahead is on the line's left; each changes side as the line passes it.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from selviz.geometry.exact import RELATIVE_ERROR, UNDERFLOW, lattice, spots
from selviz.sample import MAX_SWEEP_POINTS, Bools, Floats, InputError, Ints

# Pairs of points in one chunk: few enough for its arrays to stay in the processor's cache.
_CHUNK = 2**15
# A sort key is an angle with the spot's number in its lowest bits.
_NUMBER_BITS = MAX_SWEEP_POINTS.bit_length()
_HALF_TURN = 2.0 ** (61 - _NUMBER_BITS)


class Turns(NamedTuple):
    """The half turns about some pivots, a row for each."""

    pivots: Ints  # (c,)
    order: Ints  # (c, n - 1): the other spots, in the order they are met
    last: Bools  # (c, n - 1): whether a spot is the last of those that are met together


def distinct_spots(X: Floats) -> tuple[Floats, Ints]:
    """The distinct points, sorted by x and then y, and the number of each row's spot."""
    found, spot_of = np.unique(spots(X), return_inverse=True)
    if len(found) > MAX_SWEEP_POINTS:
        raise InputError(
            f"An exact search over lines is limited to {MAX_SWEEP_POINTS:,} distinct points; "
            f"got {len(found):,}."
        )
    return np.column_stack([found.real, found.imag]), spot_of


class Sweep:
    """Exact half turns among `distinct_spots`. Floats sort, and integers settle close calls."""

    def __init__(self, spots: Floats) -> None:
        self._whole = lattice(spots)
        x, y = self._whole.astype(object).T
        # A shear keeps the order of slopes, and spreads out points that are nearly collinear.
        y = y * x[-1] - x * (y[-1] - y[0]) if x[-1] else y
        y = y - y.min()
        if not y.any():
            self._whole = np.arange(len(spots))[:, None] * np.array([1, 0])
        self._x, self._y = ((axis / max(axis.max(), 1)).astype(float) for axis in (x, y))

    def __len__(self) -> int:
        return len(self._x)

    def turns(self, pivots: Ints) -> Iterator[Turns]:
        """The half turns about these spots, a few milliseconds' worth at a time."""
        rows = max(_CHUNK // len(self), 1)
        for start in range(0, len(pivots), rows):
            yield self._turn(pivots[start : start + rows])

    def _turn(self, pivots: Ints) -> Turns:
        order, close = self._sort_roughly(pivots)
        last = np.ones(order.shape, dtype=bool)
        if close.any():
            rows, places = np.nonzero(close)
            bends = self._bends(pivots[rows], order[rows, places], order[rows, places + 1])
            last[rows, places] = bends != 0
            for row in np.unique(rows[bends < 0]):
                order[row], last[row, :-1] = self._sort_exactly(pivots[row], order[row])
        return Turns(pivots, order, last)

    def _sort_roughly(self, pivots: Ints) -> tuple[Ints, Bools]:
        """The order by floats, and which neighbours in it are too close for floats to judge."""
        numbers, own = np.arange(len(self)), (np.arange(len(pivots)), pivots)
        dx, dy = self._x - self._x[pivots, None], self._y - self._y[pivots, None]
        lengths = np.abs(dx, out=dx)
        lengths += np.abs(dy)
        lengths += UNDERFLOW
        lengths[own] = 1
        dy /= lengths
        dy *= np.where(numbers < pivots[:, None], -_HALF_TURN, _HALF_TURN)
        keys = dy.astype(np.int64)
        keys <<= _NUMBER_BITS
        keys |= numbers
        keys[own] = np.iinfo(np.int64).max
        keys.sort()
        keys = keys[:, :-1]
        error = np.minimum(RELATIVE_ERROR / lengths.min(axis=1, keepdims=True), 3) * _HALF_TURN + 2
        close = keys[:, 1:] - keys[:, :-1] <= error.astype(np.int64) << _NUMBER_BITS
        return keys & (2**_NUMBER_BITS - 1), close

    def _bends(self, pivots: Ints, first: Ints, second: Ints) -> NDArray[Any]:
        """Positive where `first` is met before `second`, and zero where they are met together."""
        x, y = self._whole.T
        px, py = x[pivots], y[pivots]
        area = (x[first] - px) * (y[second] - py) - (y[first] - py) * (x[second] - px)
        return np.where((first < pivots) == (second < pivots), area, -area)

    def _sort_exactly(self, pivot: int, others: Ints) -> tuple[Ints, Bools]:
        dx, dy = (self._whole[others] - self._whole[pivot]).astype(object).T
        lengths = abs(dx) + abs(dy)
        # Two fractions that differ do so by at least one over the product of their denominators.
        angles = np.where(others < pivot, -dy, dy) * lengths.max() ** 2 // lengths
        ranks = np.argsort(angles, kind="stable")
        return others[ranks], np.diff(angles[ranks]) != 0
