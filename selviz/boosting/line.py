"""The exact best line: no other line has a smaller weighted error."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from selviz.boosting.learner import Fit, constant, fit_once
from selviz.boosting.line_table import TOTAL, LineTable, Split, Weighting, row_length
from selviz.geometry.exact import RELATIVE_ERROR, side
from selviz.geometry.line import Line
from selviz.geometry.margin import widest_gap
from selviz.geometry.sweep import Sweep, distinct_spots
from selviz.sample import Bools, Floats, Ints
from selviz.steps import Steps, finish, portion

_TABLE_ENTRIES = 2**19


def best_line(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> Line:
    """A line of least weighted error on `X` (m, 2) and `y` (m,), which may be a constant.

    `weights` (m,) are relative, and equal unless given.

        best_line([(0, 0), (2, 0)], [-1, 1])  # Line(a=0.5, b=0, c=-0.5): +1 where x > 1

    It lies in the middle of the widest strip between the points on its two sides, measured where
    their extent is a square. Ties go to a constant, then to the split that can be made by a line
    turning about the leftmost (then lowest) point of the smaller class, then to the least slope.
    """
    return finish(best_line_steps(X, y, weights))


def best_line_steps(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> Steps[Line]:
    return fit_once(prepare_lines, X, y, weights)


def prepare_lines(X: Floats, y: Ints, seed: int) -> Steps[Fit]:
    spots, spot_of = distinct_spots(X)
    # A best line can slide, at no cost, until it meets a point of whichever class we choose. So
    # only the smaller class's spots (distinct points) need be pivots.
    pivots = min((np.unique(spot_of[y == label]) for label in (1, -1)), key=len)
    tables = []
    if len(spots) > 1 and len(pivots):
        sweep, width = Sweep(spots), row_length(len(spots))
        parts = np.array_split(pivots, -(-len(pivots) * width // _TABLE_ENTRIES))
        for done, part in enumerate(parts):
            filling = LineTable(sweep, part).fill_steps()
            tables.append((yield from portion(filling, done / len(parts), (done + 1) / len(parts))))
    search = _LineSearch(spots, spot_of, y, tables)
    if len(tables) > 1 and search.is_one_sliver():
        # Otherwise the first round would do this, without reporting progress.
        yield from portion(search.forbid_slivers(), 1, 1)
    return search.fit


class _LineSearch:
    def __init__(self, spots: Floats, spot_of: Ints, y: Ints, tables: list[LineTable]) -> None:
        self._spots, self._spot_of, self._tables = spots, spot_of, tables
        self._scaled_labels = y * float(TOTAL)
        self._corner, size = spots.min(axis=0), np.ptp(spots, axis=0)
        self._size = np.where(size > 0, size, 1.0)
        self._unit = np.ascontiguousarray(((spots - self._corner) / self._size).T)
        # A sliver is a strip so narrow that rounding a line's coefficients may move it outside.
        self._sliver = (
            4 * RELATIVE_ERROR * float((np.abs(spots).max(axis=0) / self._size) @ (size > 0))
        )
        self._slivers_forbidden = False
        # Boosting returns to the same splits again and again.
        self._placed: dict[bytes, tuple[Line, float]] = {}

    def fit(self, weights: Floats) -> tuple[Line, Bools]:
        net = np.bincount(self._spot_of, weights * self._scaled_labels)
        signed = np.rint(net).astype(np.int64)
        split = self._best_split(signed)
        if split is None:
            return constant(signed.sum(), len(weights))
        left = np.arange(len(signed)) > split.pivot
        left[split.passed] ^= True
        positive = left if split.balance > 0 else ~left
        positive[split.pivot] = signed[split.pivot] > 0
        key = np.packbits(positive).tobytes()
        if key not in self._placed:
            self._placed[key] = self._place(positive)
        line, clearance = self._placed[key]
        if clearance <= self._sliver:
            wanted, positive = positive, line.predict(self._spots) > 0
            if (wanted != positive).any() and not self._slivers_forbidden:
                finish(self.forbid_slivers())
                return self.fit(weights)
        return line, positive.take(self._spot_of)

    def is_one_sliver(self) -> bool:
        """Whether the spots are collinear but for rounding."""
        x, y = self._unit - self._unit[:, :1]
        bent = side(self._spots[0], self._spots[-1], self._spots).any()
        return bool(bent and np.abs(x * y[-1] - y * x[-1]).max() <= self._sliver)

    def forbid_slivers(self) -> Steps[None]:
        """Rule out splits that pass between points collinear but for rounding, as no Line can."""
        self._slivers_forbidden = True
        for done, table in enumerate(self._tables):
            table.forbid_slivers(self._unit.T, self._sliver)
            yield done / len(self._tables)

    def _best_split(self, signed: Ints) -> Split | None:
        """The first of the best splits, or None if a constant is as good."""
        weighting = Weighting.of(signed)
        tie = len(signed)  # each weight was rounded by up to a half
        best = of_constant = abs(int(signed.sum()))
        found = []
        for table in self._tables:
            places, correlations = table.search(weighting, max(best, of_constant + 2 * tie), tie)
            best = correlations.max(initial=best)
            found.append((table, places, correlations))
        for table, places, correlations in found:
            tied = places[correlations >= max(best - tie, of_constant + tie + 1)]
            if len(tied):
                return table.split(tied.item(0), weighting)
        return None

    def _place(self, positive: Bools) -> tuple[Line, float]:
        """The line for a split, and its distance from the nearest spot."""
        above, below = (self._unit.compress(half, axis=1).T for half in (positive, ~positive))
        a, b, c = widest_gap(above, below)
        clearance = (above @ (a, b)).min() + c
        (width, height), (x, y) = self._size.tolist(), self._corner.tolist()
        a, b = a / width, b / height
        return Line(a, b, c - a * x - b * y), clearance
