"""The version space of thresholds on x."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import ClassVar

import numpy as np
import shapely
from numpy.typing import ArrayLike

from selviz.arguments import as_points
from selviz.geometry.boxes import Bounds, Box, patch
from selviz.geometry.exact import snap
from selviz.sample import Floats, Ints, Window
from selviz.selective.spaces.answers import Edge
from selviz.selective.spaces.axis import least, upright_edges, within_sight
from selviz.selective.spaces.base import VersionSpace, even_shares, indices, short_decimal
from selviz.selective.spaces.parameters import Parameters
from selviz.sources import uniforms


@dataclass(frozen=True)
class Threshold(Box):
    """+1 where x > cut, else -1."""

    kind: ClassVar[str] = "thresholds"

    cut: float

    @property
    def bounds(self) -> Bounds:
        return self.cut, -inf, inf, inf

    def predict(self, Q: ArrayLike) -> Ints:
        return np.where(snap(as_points(Q, "Q")[:, 0]) > snap(self.cut), 1, -1)

    def handles(self, window: Window) -> Floats:
        return np.array([[self.cut, (window[1] + window[3]) / 2]])

    def moved(self, index: int, to: ArrayLike, window: Window) -> "Threshold":
        return Threshold(np.asarray(to)[0])


class ThresholdSpace(VersionSpace):
    """The cuts from the last negative point, at `low`, up to the first positive, at `high`."""

    noun = "threshold"
    member = Threshold
    vc_dimension = 1
    extremes_name = "outermost"

    def __init__(self, X: Floats, y: Ints) -> None:
        super().__init__(X, y)
        self.x = snap(X[:, 0])
        holders = indices(least(-self.x, y < 0), least(self.x, y > 0))
        self.low = float(self.x[y < 0].max(initial=-inf))
        self.high = float(self.x[y > 0].min(initial=inf))
        if self.low < self.high:
            self.compression_set = holders
        else:
            self.conflict = holders

    @classmethod
    def random_truth(cls, window: Window, seed: int) -> Threshold:
        return Threshold(short_decimal(0.3 + 0.4 * uniforms(seed, 1)[0], window[0], window[2]))

    def _predict(self, Q: Floats) -> Ints:
        x = snap(Q[:, 0])
        return (x >= self.high).astype(np.int64) - (x <= self.low)

    def _regions(self, window: Window) -> tuple[shapely.Geometry, shapely.Geometry]:
        positive, negative = (self.high, -inf, inf, inf), (-inf, -inf, self.low, inf)
        return patch(positive, window), patch(negative, window)

    def _edges(self, window: Window) -> list[Edge]:
        return upright_edges(self.x, self.compression_set, window)

    def _typical(self, window: Window) -> Threshold:
        return Threshold(sum(within_sight(self.low, self.high, window)) / 2)

    def _extremes(self, window: Window) -> Sequence[Threshold]:
        return [Threshold(cut) for cut in (self.low, self.high) if abs(cut) < inf]

    def _members(self, window: Window, count: int) -> Sequence[Threshold]:
        low, high = within_sight(self.low, self.high, window)
        return [
            Threshold(cut) for cut in (low + even_shares(count, 1)[:, 0] * (high - low)).tolist()
        ]

    def _parameters(self, window: Window, anchors: Floats | None) -> Parameters:
        return ThresholdParameters(self, window)


class ThresholdParameters(Parameters):
    """A band over the cuts that fit. Its height means nothing."""

    axis_names = ("where the threshold cuts the x axis", "")

    def __init__(self, space: ThresholdSpace, window: Window) -> None:
        self._space = space
        low, high = within_sight(space.low, space.high, window)
        self.polygon = shapely.box(low, 0, high, 1)
        if len(space.compression_set) < 2:
            self.note = (
                "Until both classes have a point, the thresholds that fit run on without end."
            )

    @property
    def edges(self) -> list[tuple[shapely.LineString, int]]:
        x, holders = self._space.x, self._space.compression_set.tolist()
        return [(shapely.linestrings([(x[i], 0), (x[i], 1)]), i) for i in holders]

    def hypothesis(self, at: ArrayLike) -> Threshold:
        return Threshold(np.asarray(at)[0])

    def locate(self, hypothesis: Threshold) -> Floats:
        return np.array([hypothesis.cut, 0.5])

    def constraint(self, index: int, frame: Window) -> shapely.Geometry:
        x = self._space.x[index]
        return patch(
            (x, -inf, inf, inf) if self._space.y[index] > 0 else (-inf, -inf, x, inf), frame
        )
