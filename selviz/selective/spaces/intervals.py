"""The version space of intervals on x."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from typing import ClassVar

import numpy as np
import shapely
from numpy.typing import ArrayLike

from selviz.arguments import as_points
from selviz.geometry.boxes import Bounds, Box, patch, patches
from selviz.geometry.exact import snap
from selviz.sample import Floats, Ints, Window
from selviz.selective.spaces.answers import Edge
from selviz.selective.spaces.axis import least, upright_edges, within_sight
from selviz.selective.spaces.base import VersionSpace, even_shares, indices, short_decimal
from selviz.selective.spaces.parameters import Parameters
from selviz.sources import uniforms


@dataclass(frozen=True)
class Interval(Box):
    """+1 where left <= x <= right, else -1."""

    kind: ClassVar[str] = "intervals"

    left: float
    right: float

    @property
    def bounds(self) -> Bounds:
        return self.left, -inf, self.right, inf

    def predict(self, Q: ArrayLike) -> Ints:
        x = snap(as_points(Q, "Q")[:, 0])
        return np.where((snap(self.left) <= x) & (x <= snap(self.right)), 1, -1)

    def handles(self, window: Window) -> Floats:
        return np.array([[x, (window[1] + window[3]) / 2] for x in (self.left, self.right)])

    def moved(self, index: int, to: ArrayLike, window: Window) -> "Interval":
        """An end that is dragged past the other stops there."""
        x = np.asarray(to)[0]
        if index == 0:
            return Interval(min(x, self.right), self.right)
        return Interval(self.left, max(x, self.left))


class IntervalSpace(VersionSpace):
    """The intervals that hold every positive point and stop short of the negatives next to them.

    With no positive point a small interval fits anywhere but on a sample point, so nothing of any
    width is answered, and every distinct x is in the compression set.
    """

    noun = "interval"
    member = Interval
    vc_dimension = 2
    extremes_name = "shortest and longest"

    def __init__(self, X: Floats, y: Ints) -> None:
        super().__init__(X, y)
        x = self.x = snap(X[:, 0])
        positive, negative = y > 0, y < 0
        self.has_positive = bool(positive.any())
        if not self.has_positive:
            self.compression_set = indices(np.unique(x, return_index=True)[1])
            return
        ends = indices(least(x, positive), least(-x, positive))
        self.first, self.last = float(x[ends].min()), float(x[ends].max())
        before, after = negative & (x < self.first), negative & (x > self.last)
        self.low, self.high = float(x[before].max(initial=-inf)), float(x[after].min(initial=inf))
        if len(inside := least(x, negative & ~before & ~after)):
            twin = least(x, positive & (x == x[inside]))
            self.conflict = indices(inside, twin if len(twin) else ends)
        else:
            self.compression_set = indices(ends, least(-x, before), least(x, after))

    @classmethod
    def random_truth(cls, window: Window, seed: int) -> Interval:
        shares = (0.15, 0.65) + 0.2 * uniforms(seed, 2)
        return Interval(*(short_decimal(share, window[0], window[2]) for share in shares))

    def ranges(self, window: Window) -> Floats:
        """Where the left end and the right end may lie, as two rows of (from, to)."""
        left = within_sight(self.low, self.first, window)
        return np.array([left, within_sight(self.last, self.high, window)])

    def gaps(self, window: Window) -> Floats:
        """With no positive point: the ends of the gaps between the negatives, in order."""
        x = np.sort(self.x[self.compression_set])
        start, _ = within_sight(-inf, x.min(initial=inf), window)
        _, stop = within_sight(x.max(initial=-inf), inf, window)
        return np.concatenate([[start], x, [stop]])

    def _predict(self, Q: Floats) -> Ints:
        x = snap(Q[:, 0])
        if not self.has_positive:
            return -np.isin(x, self.x).astype(np.int64)
        inside, outside = (self.first <= x) & (x <= self.last), (x <= self.low) | (self.high <= x)
        return inside.astype(np.int64) - outside

    def _regions(self, window: Window) -> tuple[shapely.Geometry, shapely.Geometry]:
        if not self.has_positive:
            x = self.x[self.compression_set]
            x = x[(window.xmin <= x) & (x <= window.xmax)]
            ends = np.stack(np.broadcast_arrays(x[:, None], [window.ymin, window.ymax]), axis=2)
            return shapely.Polygon(), shapely.MultiLineString(ends.tolist())
        outside = [(-inf, -inf, self.low, inf), (self.high, -inf, inf, inf)]
        return patch((self.first, -inf, self.last, inf), window), patches(outside, window)

    def _edges(self, window: Window) -> list[Edge]:
        return upright_edges(self.x, self.compression_set, window)

    def _typical(self, window: Window) -> Interval:
        if self.has_positive:
            return Interval(*self.ranges(window).mean(axis=1))
        start, stop = max(pairwise(self.gaps(window)), key=lambda gap: gap[1] - gap[0])
        return Interval(start + (stop - start) / 4, stop - (stop - start) / 4)

    def _extremes(self, window: Window) -> Sequence[Interval]:
        if not self.has_positive:
            return []
        (left, _), (_, right) = self.ranges(window)
        return [Interval(self.first, self.last), Interval(left, right)]

    def _members(self, window: Window, count: int) -> Sequence[Interval]:
        if self.has_positive:
            starts, stops = self.ranges(window).T
            ends = starts + even_shares(count, 2) * (stops - starts)
        else:
            gaps, shares = self.gaps(window), even_shares(count, 3)
            after = gaps.searchsorted(gaps[0] + shares[:, :1] * (gaps[-1] - gaps[0]))
            ends = gaps[after - 1] + np.sort(shares[:, 1:]) * (gaps[after] - gaps[after - 1])
        return [Interval(left, right) for left, right in ends.tolist()]

    def _parameters(self, window: Window, anchors: Floats | None) -> Parameters:
        return IntervalParameters(self, window)


class IntervalParameters(Parameters):
    """A box of (left, right), or with no positive point a triangle for each gap."""

    axis_names = ("the interval's left end", "its right end")

    def __init__(self, space: IntervalSpace, window: Window) -> None:
        self._space = space
        if space.has_positive:
            self.polygon = shapely.box(*space.ranges(window).T.ravel())
        else:
            gaps = pairwise(space.gaps(window).tolist())
            triangles = [[(start, start), (stop, stop), (start, stop)] for start, stop in gaps]
            self.polygon = shapely.multipolygons(shapely.polygons(triangles))
        if not space.has_positive or space.low == -inf or space.high == inf:
            self.note = "An end with no negative point beyond it can run on out of the picture."

    @property
    def edges(self) -> list[tuple[shapely.LineString, int]]:
        space, found = self._space, []
        holder = {space.x[index]: index for index in space.compression_set.tolist()}
        for piece in shapely.get_parts(self.polygon):
            for start, stop in pairwise(piece.exterior.coords):
                level = [a for a, b in zip(start, stop, strict=True) if a == b and a in holder]
                found += [(shapely.linestrings([start, stop]), holder[x]) for x in level]
        return found

    def hypothesis(self, at: ArrayLike) -> Interval:
        return Interval(*np.asarray(at))

    def locate(self, hypothesis: Interval) -> Floats:
        return np.array([hypothesis.left, hypothesis.right])

    def constraint(self, index: int, frame: Window) -> shapely.Geometry:
        x = self._space.x[index]
        if self._space.y[index] < 0:
            return patch((-inf, x, x, inf), frame)
        return patches([(x, -inf, inf, inf), (-inf, -inf, inf, x)], frame)
