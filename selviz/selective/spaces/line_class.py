"""What the version spaces of lines share, with mistakes and without."""

import cmath
import math
from abc import abstractmethod
from collections.abc import Sequence

import shapely

from selviz.geometry.cone import Cone
from selviz.geometry.line import Line
from selviz.sample import Floats, Ints, Window
from selviz.selective.spaces.answers import Edge
from selviz.selective.spaces.base import VersionSpace, short_decimal
from selviz.sources import uniforms


class LineClass(VersionSpace):
    """A set of lines agrees on a cone, each facet of which is a line through sample points."""

    noun = "line"
    member = Line
    vc_dimension = 3
    allows_mistakes = True

    _cone: Cone

    @classmethod
    def random_truth(cls, window: Window, seed: int) -> Line:
        turn, across, up = uniforms(seed, 3).tolist()
        xmin, ymin, xmax, ymax = window
        normal = cmath.rect(1, math.tau * turn)
        a, b = (
            short_decimal(normal.real, 0, 1 / (xmax - xmin)),
            short_decimal(normal.imag, 0, 1 / (ymax - ymin)),
        )
        x, y = (
            short_decimal(0.38 + 0.24 * across, xmin, xmax),
            short_decimal(0.38 + 0.24 * up, ymin, ymax),
        )
        return Line(a, b, round(-a * x - b * y, 3))

    @classmethod
    def boundaries(cls, members: Sequence[Line], window: Window) -> shapely.Geometry:  # type: ignore[override]
        segments = [ends for line in members if len(ends := line.cut(window)[1]) == 2]
        return shapely.multilinestrings(segments) if segments else shapely.LineString()

    def _predict(self, Q: Floats) -> Ints:
        return self._cone.labels(Q)

    def _regions(self, window: Window) -> tuple[shapely.Geometry, shapely.Geometry]:
        return self._cone.regions(window)

    def _edges(self, window: Window) -> list[Edge]:
        return [Edge(segment, self._ends(facet)) for segment, facet in self._cone.edges(window)]

    @abstractmethod
    def _ends(self, facet: int) -> tuple[int, int]:
        """The indices of two sample points on a facet."""
