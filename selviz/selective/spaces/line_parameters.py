"""The version space of lines as a convex polygon.

Fix a negative and a positive anchor. Let s run from 0 at the first to 1 at the second, and t
across. The lines that rise between the anchors are then s - crossing + tilt * t = 0, so each
sample point allows a half-plane of (crossing, tilt).
"""

from functools import cached_property

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from selviz.geometry.cone import window_walls
from selviz.geometry.exact import Triple, dot, lift, opposite
from selviz.geometry.hull import Hull
from selviz.geometry.line import Line
from selviz.sample import Floats, Ints, Window
from selviz.selective.spaces.parameters import Parameters

NOT_A_POINT = -1
GREATEST_TILT = 3.0


class LineParameters(Parameters):
    axis_names = ("slide the line towards its + side →", "turn it anticlockwise →")
    anchors: Floats

    def __init__(
        self, X: Floats, y: Ints, hull: Hull, window: Window, anchors: Floats, note: str
    ) -> None:
        """`anchors` run (negative, positive). A `note` means that the polygon is unbounded."""
        self.anchors, self.note = anchors, note
        self._X, self._y, self._window = X, y, window
        start, stop = window.normalise(anchors).view(complex).ravel().tolist()
        self._origin, self._unit = start, stop - start

        origin, along, across = self._basis()
        if note or any(dot(facet, along) <= 0 for facet in hull.facets):
            s = np.append(self._places(X[hull.indices]).real, [0, 1])
            limits = Window(s.min() - 0.5, -GREATEST_TILT, s.max() + 0.5, GREATEST_TILT)
            hull, rows = hull.copy(), list(zip(opposite(origin), across, along, strict=True))
            # Each limit cuts the polygon as some ray of the sample's plane would.
            for wall in window_walls(limits):
                hull.add(NOT_A_POINT, (dot(rows[0], wall), dot(rows[1], wall), dot(rows[2], wall)))
        # The hull's facets are the outermost lines, so they are the polygon's corners.
        self._holders = hull.indices
        self._corners = [
            (-dot(line, origin) / (rise := dot(line, along)), dot(line, across) / rise)
            for line in ([] if hull.conflict else hull.facets)
        ]
        self.polygon = shapely.polygons(self._corners) if self._corners else shapely.Polygon()

    def _basis(self) -> tuple[Triple, Triple, Triple]:
        """The first anchor, and the steps that raise s and t by 1, to one scale."""
        beside = self._origin + 1j * self._unit
        third = self._window.corner + self._window.size * (beside.real, beside.imag)
        (x0, y0, w0), (x1, y1, w1), (x2, y2, w2) = lift(np.vstack([self.anchors, third]))
        return (
            (x0 * w1 * w2, y0 * w1 * w2, w0 * w1 * w2),
            ((x1 * w0 - x0 * w1) * w2, (y1 * w0 - y0 * w1) * w2, 0),
            ((x2 * w0 - x0 * w2) * w1, (y2 * w0 - y0 * w2) * w1, 0),
        )

    @cached_property
    def edges(self) -> list[tuple[shapely.LineString, int]]:
        ends = np.stack([np.roll(self._corners, 1, axis=0), self._corners], axis=1)
        edges = zip(shapely.linestrings(ends), self._holders, strict=True)
        return [(segment, index) for segment, index in edges if index != NOT_A_POINT]

    def hypothesis(self, at: ArrayLike) -> Line:
        crossing, tilt = np.asarray(at, dtype=float).tolist()
        slope = complex(1, tilt) / self._unit.conjugate()
        offset = -crossing - (slope.conjugate() * self._origin).real
        return Line.from_normalised(slope.real, slope.imag, offset, self._window)

    def locate(self, hypothesis: Line) -> Floats | None:
        slope = complex(*(self._window.size * (hypothesis.a, hypothesis.b)))
        rise = slope * self._unit.conjugate()
        if rise.real <= 0:
            return None
        at_corner = self._window.corner @ (hypothesis.a, hypothesis.b) + hypothesis.c
        at_origin = at_corner + (slope.conjugate() * self._origin).real
        return np.array([-at_origin, rise.imag]) / rise.real

    def constraint(self, index: int, frame: Window) -> shapely.Geometry:
        (place,), label = self._places(self._X[[index]]), self._y[index]
        return Line(label, -label * place.imag, -label * place.real).positive_side(frame)

    def _places(self, points: Floats) -> NDArray[np.complex128]:
        """s + it for each point."""
        return (self._window.normalise(points) @ (1, 1j) - self._origin) / self._unit
