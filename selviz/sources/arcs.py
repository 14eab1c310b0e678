"""The two facing arcs of El-Yaniv and Wiener's Theorem 14."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import shapely
from numpy.typing import ArrayLike

from selviz.geometry.line import Line
from selviz.sample import Floats, Window
from selviz.sources.sampling import point_uniforms
from selviz.sources.source import Shapes, Source, outlines, seen_from_origin

RADIUS = np.sqrt(2)
HALF_ANGLE = np.pi / 4
# Crossings closer than this angle count as one: rounding splits a corner that lies on the arc.
SAME_ANGLE = 1e-7


@dataclass(frozen=True)
class TwoArcs(Source):
    """Uniform on the quarter circles of radius √2 about (±2, 0) that face the origin.

    The tangent at any of its points separates the arcs, so every point not yet seen is disputed
    and coverage is zero (Theorem 14). That needs points on the arcs, so they are never rounded.

    >>> X = TwoArcs().draw(30, seed=0)
    >>> X.shape, TwoArcs.truth.predict(X).shape
    ((30, 2), (30,))
    """

    truth: ClassVar[Line] = Line(1.0, 0.0, 0.0)
    keeps_precision: ClassVar[bool] = True
    # Far past this, neighbours come so close that floats cannot show the arc bending between them.
    max_points: ClassVar[int] = 1_000

    @property
    def support(self) -> Window:
        return Window(-1.25, -1.25, 1.25, 1.25)

    def draw(self, m: int, seed: int) -> Floats:
        pick, place = point_uniforms(m, seed, 2).T
        return _on_arc(np.where(pick < 0.5, -1, 1), (2 * place - 1) * HALF_ANGLE)

    def contours(self, window: Window) -> list[Floats]:
        return [_on_arc(side, np.linspace(-HALF_ANGLE, HALF_ANGLE, 129)) for side in (-1, 1)]

    def _measure(self, regions: Shapes) -> Floats:
        """The share of the arcs' length inside each region."""
        starts, ends, owner = outlines(regions)
        inside = np.zeros(len(regions))
        for index, region in enumerate(regions):
            edges = np.stack([starts[owner == index], ends[owner == index]])
            for side in (-1, 1):
                cuts = _cuts(*((2, 0) + edges * (-side, 1)))
                middles = _on_arc(side, (cuts[:-1] + cuts[1:]) / 2)
                inside[index] += np.diff(cuts)[shapely.contains_xy(region, middles)].sum()
        return inside / (4 * HALF_ANGLE)


def _on_arc(side: ArrayLike, angles: Floats) -> Floats:
    return np.column_stack([side * (2 - RADIUS * np.cos(angles)), RADIUS * np.sin(angles)])


def _cuts(starts: Floats, ends: Floats) -> Floats:
    """The ends of an arc about the origin, and the angles at which the edges' lines cross it."""
    with np.errstate(invalid="ignore"):  # A line that misses the circle gives NaN.
        along, distance = seen_from_origin(starts, ends)
        nearest = np.arctan2(-along[:, 0], along[:, 1])
        opening = np.arccos(distance / RADIUS)
    angles = (np.concatenate([nearest - opening, nearest + opening]) + np.pi) % (2 * np.pi) - np.pi
    angles = np.sort(angles[np.abs(angles) < HALF_ANGLE - SAME_ANGLE])
    distinct = angles[np.diff(angles, prepend=-HALF_ANGLE) > SAME_ANGLE]
    return np.concatenate([[-HALF_ANGLE], distinct, [HALF_ANGLE]])
