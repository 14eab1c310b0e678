"""Axis-aligned shapes, which may be flat or run to infinity, as seen through a window."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

import numpy as np
import shapely

from selviz.geometry.hypothesis import keep_finite_floats
from selviz.sample import Floats, Window

Bounds = tuple[float, float, float, float]


class Box(ABC):
    """A frozen dataclass of floats that says +1 in a box."""

    def __post_init__(self) -> None:
        keep_finite_floats(self)

    @property
    @abstractmethod
    def bounds(self) -> Bounds: ...

    def positive_side(self, window: Window) -> shapely.Geometry:
        return patch(self.bounds, window)

    def boundary(self, window: Window) -> shapely.Geometry:
        """Without the lines where the window cuts the box off."""
        seen = [side for side, _ in sides(self.bounds, window)]
        return shapely.multilinestrings(seen) if seen else shapely.LineString()


def patch(bounds: Bounds, window: Window) -> shapely.Geometry:
    """The closed box (left, bottom, right, top) in a window: a polygon, segment or point."""
    left, bottom = max(bounds[0], window[0]), max(bounds[1], window[1])
    right, top = min(bounds[2], window[2]), min(bounds[3], window[3])
    if left > right or bottom > top:
        return shapely.Polygon()
    if left < right and bottom < top:
        return shapely.box(left, bottom, right, top)
    if left < right or bottom < top:
        return shapely.linestrings([(left, bottom), (right, top)])
    return shapely.points(left, bottom)


def patches(boxes: Iterable[Bounds], window: Window) -> shapely.Geometry:
    """The union of closed boxes in a window."""
    return union(patch(bounds, window) for bounds in boxes)


def union(shapes: Iterable[shapely.Geometry]) -> shapely.Geometry:
    parts = [shape for shape in shapes if not shape.is_empty]
    return shapely.union_all(parts) if parts else shapely.Polygon()


def staircase(steps: Floats, signs: Floats, window: Window) -> list[shapely.Geometry]:
    """The pieces of a window where signs * (x, y) is at least one of the steps, on both axes.

    The steps, of shape (n, 2), rise along the first axis and fall along the second.
    """
    near, far = np.sort(np.reshape(window, (2, 2)) * signs, axis=0)
    steps = np.maximum(steps[(steps <= far).all(axis=1)], near)
    flat = (steps == far).any(axis=1)
    pieces = [shapely.multipoints(signs * [step, far]).convex_hull for step in steps[flat]]
    if not flat.all():
        x, y = steps[~flat].T.repeat(2, axis=1)
        corners = np.column_stack([np.append(x, [far[0]] * 2), np.hstack([far[1], y, far[1]])])
        pieces.append(shapely.polygons(corners * signs))
    return pieces


def sides(bounds: Bounds, window: Window) -> list[tuple[shapely.LineString, int]]:
    """The sides of a box that show in a window, each with its place in the bounds."""
    left, bottom, right, top = bounds
    flat = [
        (left, bottom, left, top),
        (left, bottom, right, bottom),
        (right, bottom, right, top),
        (left, top, right, top),
    ]
    seen = [(patch(side, window), place) for place, side in enumerate(flat)]
    return [(side, place) for side, place in seen if isinstance(side, shapely.LineString)]
