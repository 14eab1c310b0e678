"""The bands around a predictor's boundary, and how much probability lies in them."""

from collections.abc import Callable

import numpy as np
import shapely

from selviz.geometry.hypothesis import Hypothesis
from selviz.sample import Floats, Window
from selviz.sources import Source, Uniform
from selviz.sources.source import Shapes, outlines

# A band's round corner is this many chords, which miss 0.04% of the corner's area.
CHORDS = 32


class Bands:
    """Distance from a predictor's boundary, in coordinates where the window is the unit square."""

    def __init__(self, predictor: Hypothesis, window: Window, frame: Window) -> None:
        """Distances are right throughout the frame, which may be larger than the window."""
        self.window = window
        diagonal = np.hypot(*(frame.size / window.size))
        # The boundary's nearest point may lie outside the frame.
        margin = diagonal * window.size
        wider = Window(*(frame[:2] - margin), *(frame[2:] + margin))
        self.boundary = shapely.transform(predictor.boundary(wider), window.normalise)
        # The band of this width covers the frame.
        self.widest = float(diagonal + self.distance(frame.corner[None] + frame.size / 2)[0])

    def distance(self, Q: Floats) -> Floats:
        return shapely.distance(shapely.points(self.window.normalise(Q)), self.boundary)

    def within(self, widths: Floats) -> Shapes:
        """For each width, the points nearer than that."""
        bands = shapely.buffer(self.boundary, widths, quad_segs=CHORDS)
        return shapely.transform(bands, lambda unit: self.window.corner + unit * self.window.size)

    def mass_function(self, source: Source, regions: Shapes) -> Callable[[Floats], Floats]:
        """From n widths to the (regions, n) masses of each region's part in each band.

        The regions are valid polygons or multipolygons inside the source's support.
        """
        if isinstance(source, Uniform) and shapely.get_num_coordinates(self.boundary) == 2:
            return self._strip_masses(source, regions)

        def masses(widths: Floats) -> Floats:
            parts = shapely.intersection(regions[:, None], self.within(widths))
            return source.masses(parts.ravel()).reshape(parts.shape)

        return masses

    def _strip_masses(self, source: Uniform, regions: Shapes) -> Callable[[Floats], Floats]:
        """The same without polygons for a straight boundary, fast enough to follow a drag.

        With s along the boundary and d across it, Green's theorem gives a region's area within
        |d| < w as the integral of -clip(d, -w, w) ds around its outline.
        """
        first, last = shapely.get_coordinates(self.boundary)
        dx, dy = (last - first) / np.hypot(*(last - first))
        *ends, owner = outlines(regions)
        (s0, d0), (s1, d1) = (
            [[dx, dy], [-dy, dx]] @ (self.window.normalise(end) - first).T for end in ends
        )
        scale = (self.window.size / source.window.size).prod()
        weights = (owner == np.arange(len(regions))[:, None]) * (s0 - s1) * scale
        low, rise = np.minimum(d0, d1)[:, None], np.abs(d1 - d0)[:, None] + 1e-200

        def masses(widths: Floats) -> Floats:
            # The shares of each edge that lie below the strip and above it.
            below = ((-widths - low) / rise).clip(0, 1)
            above = 1 - ((widths - low) / rise).clip(0, 1)
            middle = low + rise * (below + 1 - above) / 2
            return weights @ ((above - below) * widths + (1 - above - below) * middle)

        return masses
