"""The version space of lines."""

import cmath
import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import shapely

from selviz.geometry.exact import cross, dot, lift, snap
from selviz.geometry.hull import Hull
from selviz.geometry.line import Line
from selviz.geometry.margin import widest_gap
from selviz.geometry.sieve import hull_steps
from selviz.sample import Floats, Ints, Window
from selviz.selective.spaces.base import VersionSpace, even_shares, indices
from selviz.selective.spaces.line_class import LineClass
from selviz.selective.spaces.line_errors import LineErrors, line_errors_steps
from selviz.selective.spaces.line_parameters import LineParameters
from selviz.selective.spaces.tolerant import TolerantSpace
from selviz.steps import Steps, finish, portion

CORNERS = np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])
ANCHOR_DEPTH = 0.1
ONE_SIDED = (
    "Until both classes have a point, the lines that fit make no closed shape. "
    "This shows only some of them: those with their + side on the right."
)
COLLINEAR = "The points lie on one line, so a line can turn almost any way and still fit."


class LineSpace(LineClass):
    """All lines that separate the sample.

    They agree on each class's hull swept away from the other class, between the two inner
    tangents. The compression set is the corners of the hulls' facing sides.
    """

    extremes_name = "most tilted"

    _cone: Hull
    _errors: LineErrors | None = None

    def __init__(self, X: Floats, y: Ints, hull: Hull | None = None) -> None:
        super().__init__(X, y)
        self._cone = hull or finish(hull_steps(X, y))
        if self._cone.conflict:
            self.conflict = self._simplest_conflict(self._cone.conflict)
        else:
            self.compression_set = np.array(sorted(self._cone.indices), dtype=np.intp)

    @classmethod
    def build(cls, X: Floats, y: Ints, mistakes: int) -> Steps[VersionSpace]:
        if mistakes:
            return (yield from cls(X, y).allowing_steps(mistakes))
        return cls(X, y, (yield from hull_steps(X, y)))

    def _allowing(self, mistakes: int) -> Steps[VersionSpace]:
        if not mistakes:
            return self
        errors = yield from portion(self._errors_steps(), 0, 0.9)
        return (yield from portion(TolerantSpace(self, errors, mistakes).cut_steps(), 0.9, 1))

    def fewest_mistakes_steps(self) -> Steps[int]:
        return (yield from self._errors_steps()).fewest if self.is_empty else 0

    def _errors_steps(self) -> Steps[LineErrors]:
        self._errors = self._errors or (yield from line_errors_steps(self.X, self.y))
        return self._errors

    def _with_last_point(self, X: Floats, y: Ints) -> Steps[VersionSpace]:
        yield 0.0
        hull = self._cone.copy()
        hull.add_points(X, y, np.array([len(self.X)]))
        return LineSpace(X, y, hull)

    def _simplest_conflict(self, conflict: list[int]) -> Ints:
        """The conflict, or just two points if one of its spots carries both labels."""
        for index in conflict:
            near = np.flatnonzero(np.isclose(self.X[:, 0], self.X[index, 0], rtol=1e-13, atol=0))
            same = (snap(self.X[near]) == snap(self.X[index])).all(axis=1)
            twins = near[same & (self.y[near] != self.y[index])]
            if len(twins):
                return indices(index, twins[0])
        return indices(conflict)

    def _ends(self, facet: int) -> tuple[int, int]:
        ring = self._cone.indices
        return ring[facet], ring[(facet + 1) % len(ring)]

    @cached_property
    def _tangents(self) -> list[int]:
        """The facets that join the two classes: two of them, or none."""
        labels = self.y[self._cone.indices].tolist()
        return [at for at, label in enumerate(labels) if label != labels[(at + 1) % len(labels)]]

    def _extremes(self, window: Window) -> Sequence[Line]:
        return [Line.through(self.X[j], self.X[i]) for i, j in map(self._ends, self._tangents)]

    def _classes(self, window: Window) -> tuple[Floats, Floats]:
        """The positive and the negative points of the compression set, window-normalised."""
        points = window.normalise(self.X.take(self.compression_set, axis=0))
        positive = self.y[self.compression_set] > 0
        return points[positive], points[~positive]

    def _typical(self, window: Window) -> Line:
        """The maximum-margin line. The window's emptiest corner stands for a missing class."""
        above, below = self._classes(window)
        if self._tangents:
            return Line.from_normalised(*widest_gap(above, below), window)
        if not len(self.X):
            return Line.from_normalised(1, 0, -0.5, window)
        points = np.concatenate([above, below])
        hull = shapely.convex_hull(shapely.multipoints(points))
        room = shapely.distance(hull, shapely.points(CORNERS))
        line = Line(0, 0, 1)
        if room.max() > 1e-3:
            line = Line.from_normalised(*widest_gap(points, CORNERS[[room.argmax()]]), window)
        return line if len(above) else -line

    def _normals(self, window: Window) -> tuple[float, float]:
        """The middle and the width of the range of angles that the members' normals take."""
        if not self._tangents:
            return 0.0, math.tau
        first, second = (
            complex(*(self.X[i] - self.X[j]) * self.y[i] / window.size)
            for i, j in map(self._ends, self._tangents)
        )
        opening = cmath.phase(second / first)
        return cmath.phase(first) + opening / 2, math.pi - abs(opening)

    def _members(self, window: Window, count: int) -> Sequence[Line]:
        middle, width = self._normals(window)
        turns, shares = even_shares(count, 2).T
        angles = middle + width * (turns - 0.5)
        normals = np.array([np.cos(angles), np.sin(angles)])
        above, below = self._classes(window)
        high = (above @ normals).min(axis=0, initial=np.inf)
        low = (below @ normals).max(axis=0, initial=-np.inf)
        if not len(above):
            high = np.maximum((CORNERS @ normals).max(axis=0), low + 0.1)
        if not len(below):
            low = np.minimum((CORNERS @ normals).min(axis=0), high - 0.1)
        forms = zip(*normals.tolist(), (shares * (low - high) - low).tolist(), strict=True)
        return [Line.from_normalised(a, b, c, window) for a, b, c in forms]

    def _parameters(self, window: Window, anchors: Floats | None) -> LineParameters | None:
        note = ONE_SIDED if not self._tangents else COLLINEAR if len(self._cone.rays) < 3 else ""
        if anchors is None or not self._holds(anchors):
            anchors = self._anchors(window)
        picture = LineParameters(self.X, self.y, self._cone, window, anchors, note)
        return picture if picture.polygon.area else None

    def _holds(self, anchors: Floats) -> bool:
        """Whether both anchors are surely their class, and bound the polygon if any can."""
        negative, positive = lift(np.asarray(anchors, dtype=float), (-1, 1))
        depths = [(dot(wall, negative), dot(wall, positive)) for wall in self._cone.walls()]
        return min(map(min, depths)) >= 0 and (len(self._cone.rays) < 3 or (0, 0) not in depths)

    def _anchors(self, window: Window) -> Floats:
        """A point of each sure region, on the line that bisects the inner tangents.

        The members are most tightly pinched where the tangents cross. With the first axis
        through that point, a thin polygon lies along the second axis, and a frame can widen it.
        """
        if not self._tangents:
            return window.corner + window.size * [[0.0, 0.5], [1.0, 0.5]]
        kept = self.compression_set
        if len(kept) == 2:
            return self.X[kept[self.y[kept].argsort()]]
        x, y, w = cross(*(self._cone.facets[at] for at in self._tangents))
        pinch = window.normalise([x / w, y / w])
        middle, _ = self._normals(window)
        direction = np.array([math.cos(middle), math.sin(middle)])
        reach = (window.normalise(self.X[kept]) - pinch) @ direction
        ends = [reach.min() - ANCHOR_DEPTH, reach.max() + ANCHOR_DEPTH]
        return window.corner + window.size * (pinch + np.outer(ends, direction))
