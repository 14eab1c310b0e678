"""A linear classifier of the plane."""

import math
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import shapely
from numpy.typing import ArrayLike

from selviz.arguments import as_points, as_window, by_name
from selviz.geometry.exact import Forms, triples
from selviz.geometry.hypothesis import keep_finite_floats
from selviz.sample import Floats, Ints, Window

Point = tuple[float, float]


@dataclass(frozen=True)
class Line:
    """+1 where a x + b y + c > 0, else -1. With a = b = 0 it is a constant classifier.

    >>> Line(1, 0, -2).predict([(1, 5), (3, 5)]).tolist()
    [-1, 1]
    """

    kind: ClassVar[str] = "lines"
    # Those of the data frame that it was fitted to, so that `predict` can match them by name.
    columns: ClassVar[tuple[str, ...]] = ()

    a: float
    b: float
    c: float

    def __post_init__(self) -> None:
        keep_finite_floats(self)

    @classmethod
    def through(cls, p: ArrayLike, q: ArrayLike) -> "Line":
        """The line from p to q, positive on its left."""
        (px, py), (qx, qy) = np.array([p, q], dtype=float).tolist()
        a, b = py - qy, qx - px
        return cls(a, b, -(a * px + b * py))

    @classmethod
    def from_normalised(cls, a: float, b: float, c: float, window: Window) -> "Line":
        """The line with these coefficients in coordinates where the window is the unit square."""
        xmin, ymin, xmax, ymax = window
        a, b = a / (xmax - xmin), b / (ymax - ymin)
        return cls(a, b, c - a * xmin - b * ymin)

    def with_columns(self, columns: tuple[str, ...]) -> "Line":
        line = Line(self.a, self.b, self.c)
        vars(line)["columns"] = columns
        return line

    def __neg__(self) -> "Line":
        return Line(-self.a, -self.b, -self.c).with_columns(self.columns)

    def predict(self, Q: ArrayLike) -> Ints:
        """+1 or -1 for each of the points Q, of shape (n, 2)."""
        form = Forms(triples(np.array([[self.a, self.b, self.c]])))
        return 2 * (form.signs(as_points(by_name(Q, self.columns), "Q")) > 0) - 1

    def distance(self, Q: ArrayLike, window: Window) -> Floats:
        """Signed distances in window-normalised coordinates; ±1 everywhere for a constant."""
        points, window = as_points(by_name(Q, self.columns), "Q"), as_window(window)
        length = math.hypot(self.a * (window[2] - window[0]), self.b * (window[3] - window[1]))
        if not length:
            return self.predict(points).astype(float)
        return (points @ (self.a, self.b) + self.c) / length

    def positive_side(self, window: Window) -> shapely.Geometry:
        """The part of the window that is labelled +1, as a polygon."""
        outline, _ = self.cut(window)
        return shapely.polygons(outline) if len(outline) > 2 else shapely.Polygon()

    def boundary(self, window: Window) -> shapely.Geometry:
        """The segment of the line that is in the window, which is empty if it misses."""
        _, ends = self.cut(window)
        return shapely.linestrings(ends) if len(ends) == 2 else shapely.LineString()

    def handles(self, window: Window) -> Floats:
        """Two points of the line, a fifth of the way in from each edge; none if it misses."""
        _, ends = self.cut(window)
        if len(ends) != 2:
            return np.empty((0, 2))
        start, stop = np.array(ends)
        if (stop - start) @ (self.b, -self.a) < 0:
            start, stop = stop, start
        return start + np.outer([0.2, 0.8], stop - start)

    def moved(self, index: int, to: ArrayLike, window: Window) -> "Line":
        """The line through `to` and the other handle."""
        handles = self.handles(window)
        if not len(handles):
            return self
        handles[index] = to
        return self if (handles[0] == handles[1]).all() else Line.through(*handles)

    def cut(self, window: Window) -> tuple[list[Point], list[Point]]:
        """The corners of the window's positive part, and those of them that are on the line."""
        xmin, ymin, xmax, ymax = window if isinstance(window, Window) else as_window(window)
        corners = [(xmin, ymin), (xmax, ymin), (xmax, ymax), (xmin, ymax)]
        # Scaling by a power of two is exact, and keeps huge coefficients from overflowing.
        scale = 2.0 ** -max(math.frexp(max(abs(self.a), abs(self.b)))[1], 0)
        a, b, c = self.a * scale, self.b * scale, self.c * scale
        values = [a * x + b * y + c for x, y in corners]
        outline, ends = [], []
        for i in range(4):
            (x0, y0), (x1, y1), before, here = corners[i - 1], corners[i], values[i - 1], values[i]
            if before < 0 < here or here < 0 < before:
                share = before / (before - here)
                ends.append((x0 + share * (x1 - x0), y0 + share * (y1 - y0)))
                outline.append(ends[-1])
            if here >= 0:
                outline.append(corners[i])
            if here == 0:
                ends.append(corners[i])
        return outline if max(values) > 0 else [], ends
