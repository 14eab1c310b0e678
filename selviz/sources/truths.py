"""Truths that no line can match, for boosting."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import shapely
from numpy.typing import ArrayLike

from selviz.arguments import as_numbers, as_points
from selviz.geometry.hypothesis import keep_finite_floats
from selviz.geometry.line import Line
from selviz.sample import Floats, InputError, Ints, Window

# A polygon with this many corners misses 2 millionths of an ellipse's area.
DISC_CORNERS = 2048


@dataclass(frozen=True)
class Disc:
    """+1 inside the closed ellipse about (x, y) with half-axes rx and ry."""

    kind: ClassVar[str] = "disc"

    x: float
    y: float
    rx: float
    ry: float

    def __post_init__(self) -> None:
        keep_finite_floats(self)
        if min(self.rx, self.ry) <= 0:
            raise InputError(f"A disc's radii must be positive; got {self.rx:g} and {self.ry:g}.")

    def predict(self, Q: ArrayLike) -> Ints:
        across, up = ((as_points(Q, "Q") - (self.x, self.y)) / (self.rx, self.ry)).T
        return np.where(across * across + up * up <= 1, 1, -1)

    def positive_side(self, window: Window) -> shapely.Geometry:
        return self._polygon().intersection(shapely.box(*window))

    def boundary(self, window: Window) -> shapely.Geometry:
        return self._polygon().exterior.intersection(shapely.box(*window))

    def handles(self, window: Window) -> Floats:
        """The centre, the right end and the top."""
        return np.add((self.x, self.y), [(0, 0), (self.rx, 0), (0, self.ry)])

    def moved(self, index: int, to: ArrayLike, window: Window) -> "Disc":
        x, y = as_numbers(to, "The handle").tolist()
        if index == 0:
            return Disc(x, y, self.rx, self.ry)
        rx, ry = (abs(x - self.x), self.ry) if index == 1 else (self.rx, abs(y - self.y))
        return Disc(self.x, self.y, rx, ry) if rx and ry else self

    def _polygon(self) -> shapely.Polygon:
        angles = np.linspace(0, 2 * np.pi, DISC_CORNERS, endpoint=False)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        return shapely.polygons((self.x, self.y) + circle * (self.rx, self.ry))


@dataclass(frozen=True)
class Arrangement:
    """The product of several lines' labels, which flips across each (Mannor and Meir, Figure 1).

    `coefficients` runs a, b, c, a, b, c, ... with three for each line.
    """

    kind: ClassVar[str] = "arrangement"

    coefficients: tuple[float, ...]

    def __post_init__(self) -> None:
        numbers = as_numbers(self.coefficients, "The coefficients")
        if numbers.ndim != 1 or len(numbers) % 3:
            raise InputError("An arrangement needs a flat list of coefficients, three a line.")
        object.__setattr__(self, "coefficients", tuple(numbers.tolist()))

    @property
    def lines(self) -> list[Line]:
        return [Line(*row) for row in np.reshape(self.coefficients, (-1, 3)).tolist()]

    def predict(self, Q: ArrayLike) -> Ints:
        points = as_points(Q, "Q")
        labels = np.ones(len(points), dtype=np.int64)
        for line in self.lines:
            labels *= line.predict(points)
        return labels

    def cells(self, window: Window) -> list[shapely.Polygon]:
        """The convex pieces into which the lines cut the window."""
        # Cuts that overshoot the window are sure to meet its edge, whatever the rounding.
        box, margin = shapely.box(*window), Window(*window).size
        wider = Window(*(window[:2] - margin), *(window[2:] + margin))
        cuts = shapely.union_all([box.exterior, *(line.boundary(wider) for line in self.lines)])
        pieces = shapely.get_parts(shapely.polygonize([cuts]))
        return list(pieces[shapely.contains_xy(box, _centres(pieces))])

    def positive_side(self, window: Window) -> shapely.Geometry:
        cells = np.array(self.cells(window))
        return shapely.union_all([shapely.Polygon(), *cells[self.predict(_centres(cells)) > 0]])

    def boundary(self, window: Window) -> shapely.Geometry:
        cuts = [line.boundary(window) for line in self.lines]
        return shapely.MultiLineString([cut for cut in cuts if not cut.is_empty])


def _centres(cells: ArrayLike) -> Floats:
    return shapely.get_coordinates(shapely.centroid(cells))
