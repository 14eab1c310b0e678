"""The uniform distribution on a window."""

from __future__ import annotations

from dataclasses import dataclass

import shapely
from numpy.typing import ArrayLike

from selviz.arguments import as_window
from selviz.sample import Floats, Window
from selviz.sources.sampling import point_uniforms
from selviz.sources.source import Shapes, Source


@dataclass(frozen=True, init=False)
class Uniform(Source):
    """Uniform on (xmin, ymin, xmax, ymax), so that mass is a share of the window.

    >>> Uniform((0, 0, 2, 2)).mass(shapely.box(0, 0, 1, 1))
    0.25
    """

    window: Window

    def __init__(self, window: ArrayLike) -> None:
        object.__setattr__(self, "window", as_window(window))

    @property
    def support(self) -> Window:
        return self.window

    def draw(self, m: int, seed: int) -> Floats:
        return self.window.corner + point_uniforms(m, seed, 2) * self.window.size

    def _measure(self, regions: Shapes) -> Floats:
        box, bounds = shapely.box(*self.window), shapely.bounds(regions)
        overhangs = ((bounds[:, :2] < self.window[:2]) | (bounds[:, 2:] > self.window[2:])).any(
            axis=1
        )
        areas = shapely.area(regions)
        areas[overhangs] = shapely.area(shapely.intersection(regions[overhangs], box))
        return areas / box.area
