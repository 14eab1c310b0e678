"""How many mistakes the lines next to each pair of sample points make.

The lines that label a sample alike form a cell, whose corners are lines through two points.
So those with at most k mistakes agree exactly where the corners of their cells do.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from selviz.boosting import best_line
from selviz.geometry.cone import clip
from selviz.geometry.exact import (
    RELATIVE_ERROR,
    UNDERFLOW,
    Triple,
    as_floats,
    cross,
    lift,
    reduced,
    side,
)
from selviz.geometry.line import Line
from selviz.geometry.sweep import Sweep, Turns, distinct_spots
from selviz.sample import Bools, Floats, Ints
from selviz.steps import Steps

# Entries of the table that are read between two reports of progress.
CHUNK = 2**18
GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True, eq=False)
class LineErrors:
    """`table[i, j]`: the fewest mistakes of a line turned slightly about spot i, off spot j.

    It is positive on the left of i to j. Of the pairs that give one line, at least one holds the
    fewest for any line near it; pairs that would only repeat another hold more than len(y).
    """

    X: Floats
    y: Ints
    spots: Floats
    spot_of: Ints
    table: Ints
    # No line passes through more sample points than this.
    most_collinear: int

    @cached_property
    def best(self) -> tuple[int, int]:
        """A pair of spots next to which a line makes the fewest mistakes."""
        return divmod(int(self.table.argmin()), len(self.spots))

    @cached_property
    def line(self) -> Line:
        """A line with the fewest mistakes: the one that boosting would choose."""
        return best_line(self.X, self.y) if len(self.X) else Line(0, 0, 1)

    @property
    def fewest(self) -> int:
        return int(self.table[self.best])

    def scattered(self, mistakes: int, count: int) -> list[tuple[int, int]]:
        """Up to `count` allowed pairs, each about its own pivot.

        Spots take their turn by a fixed shuffle of the sample's rows, so moving a point does not
        change which pairs come first.
        """
        most = min(mistakes, len(self.y))
        turn = np.ones(len(self.spots))
        turn[self.spot_of] = np.arange(len(self.y)) * GOLDEN % 1
        pivots = np.flatnonzero(self.table.min(axis=1) <= most)
        pairs = []
        for i in pivots[turn[pivots].argsort()[:count]].tolist():
            others = np.flatnonzero(self.table[i] <= most)
            pairs.append((i, int(others[((turn[others] + 97 * turn[i]) % 1).argmin()])))
        return pairs

    def fitted(self, i: int, j: int) -> Bools:
        """Which sample points the best line next to that from spot i to spot j gets right."""
        labels = side(self.spots[i], self.spots[j], self.spots)
        on_line = np.flatnonzero(labels == 0)
        net = np.bincount(self.spot_of, self.y, len(self.spots))[on_line]
        before = np.append(0, net.cumsum())
        gains = 2 * before - before[-1]
        cut = np.abs(gains).argmax()
        labels[on_line] = np.where((np.arange(len(on_line)) < cut) == (gains[cut] > 0), 1, -1)
        return labels[self.spot_of] == self.y

    def agreement_steps(
        self, rays: list[Triple], mistakes: int
    ) -> Steps[tuple[list[Triple], list[tuple[int, int]]]]:
        """Cut a cone down to where the allowed lines agree; also give the pairs that cut it."""
        m, count = len(self.y), len(self.spots)
        most = min(mistakes, m)
        # Only a corner next to a cell with too many mistakes can bound the allowed lines,
        # unless they are so many that they face both ways.
        least = max(most + 1 - self.most_collinear, 0) if 2 * most + self.most_collinear < m else 0
        cutter, rows = _Cutter(self.spots, rays), CHUNK // count
        for start in range(0, count, rows):
            if not cutter.rays:
                break
            yield start / count
            part = self.table[start : start + rows]
            i, j = np.divmod(np.flatnonzero((part <= most) & (part >= least)), count)
            cutter.cut(i + start, j)
        return cutter.rays, cutter.pairs


class _Cutter:
    """Clips a cone by lines through pairs of spots, of which floats discard nearly all."""

    def __init__(self, spots: Floats, rays: list[Triple]) -> None:
        self.rays = rays
        self.pairs: list[tuple[int, int]] = []
        self._lifted = lift(spots)
        self._x, self._y = (spots - spots[0]).T.copy()
        (wide, tall), (far_x, far_y) = np.ptp(spots, axis=0), abs(spots).max(axis=0)
        self._rounding = 8 * RELATIVE_ERROR * np.array([far_y, far_x, far_y * wide + far_x * tall])

    def cut(self, i: Ints, j: Ints) -> None:
        x, y, (x0, y0, w0) = self._x, self._y, self._lifted[0]
        forms = np.array([y[i] - y[j], x[j] - x[i], x[i] * y[j] - x[j] * y[i]])
        while len(i) and self.rays:
            rays = as_floats([(a * w0 - x0 * w, b * w0 - y0 * w, w * w0) for a, b, w in self.rays])
            depths, rounding = rays @ forms, abs(rays) @ self._rounding + UNDERFLOW
            deepest = depths.argmin(axis=1)[depths.min(axis=1) < -rounding]
            rest = (depths <= rounding[:, None]).any(axis=0)
            chosen = np.unique(deepest) if len(deepest) else np.flatnonzero(rest)
            for pair in zip(i[chosen].tolist(), j[chosen].tolist(), strict=True):
                self._clip(pair)
            rest[chosen] = False
            i, j, forms = i[rest], j[rest], forms.compress(rest, axis=1)

    def _clip(self, pair: tuple[int, int]) -> None:
        rays = clip(self.rays, cross(self._lifted[pair[0]], self._lifted[pair[1]]))
        if rays is not self.rays:
            known = set(map(id, self.rays))
            self.rays = [ray if id(ray) in known else reduced(ray) for ray in rays]
            self.pairs.append(pair)


def line_errors_steps(X: Floats, y: Ints) -> Steps[LineErrors]:
    """One sweep about every spot, which serves every number of mistakes."""
    spots, spot_of = distinct_spots(X)
    if len(spots) < 3 or not side(spots[0], spots[-1], spots).any():
        # Cells of collinear points have no corners. Three weightless spots give them some.
        reach = 2 * abs(spots).max(axis=0, initial=0)
        extra = np.where(reach > 0, reach, 1) * [[-1, -1], [-1, 1], [1, 0]]
        spots, spot_of = np.concatenate([extra[:2], spots, extra[2:]]), spot_of + 2
    count = len(spots)
    positives, negatives = (np.bincount(spot_of[y == s], minlength=count) for s in (1, -1))
    table = np.full((count, count), len(y) + 1, dtype=np.min_scalar_type(len(y) + 1))
    longest = 0
    for turns in Sweep(spots).turns(np.arange(count)):
        errors, group = _errors(turns, positives, negatives)
        table[turns.pivots[:, None], turns.order] = errors
        longest = max(longest, group)
        yield float(turns.pivots[-1] / count)
    most_collinear = np.sort(positives + negatives)[-longest - 1 :].sum()
    return LineErrors(X, y, spots, spot_of, table, int(most_collinear))


def _errors(turns: Turns, positives: Ints, negatives: Ints) -> tuple[Ints, int]:
    """The table's entries in the order of the turns, and the most spots met at once."""
    pivots, order, last = turns
    net, m = (positives - negatives).astype(np.int32), int(positives.sum() + negatives.sum())
    ahead = order > pivots[:, None]
    # The pivot can go to either side, so it costs only the rarer of its labels.
    at_pivot = np.minimum(positives, negatives)[pivots]
    passed = np.empty((len(pivots), order.shape[1] + 1), dtype=np.int32)
    passed[:, 0] = positives.sum() - positives[pivots] - (net.sum() - net.cumsum()[pivots])
    passed[:, 0] += at_pivot
    passed[:, 1:] = net.take(order) * (2 * ahead.view(np.int8) - 1)
    passed.cumsum(axis=1, out=passed)
    before, after = passed[:, :-1], passed[:, 1:]

    # Spots that are met together share the counts before the first and after the last of them.
    inner = np.flatnonzero(~last)
    begins, ends = np.diff(inner, prepend=-2) > 1, np.diff(inner, append=last.size + 1) > 1
    group, firsts, lasts = begins.cumsum() - 1, inner[begins], inner[ends] + 1
    before, after = before.copy(), after.copy()
    before.ravel()[inner + 1] = before.ravel()[firsts[group]]
    after.ravel()[inner] = after.ravel()[lasts[group]]

    both_ways = (m - abs(net[pivots]))[:, None]
    errors = np.where(ahead, np.minimum(before, after), both_ways - np.maximum(before, after))
    errors.ravel()[inner[ahead.ravel()[inner] == ahead.ravel()[inner + 1]]] = m + 1
    return errors, int((lasts - firsts).max(initial=0)) + 1
