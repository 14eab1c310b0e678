"""A model's answers and confidence on a grid over the window, and the regions traced from them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import shapely

from selviz.models.fitting import Predictor, prediction_steps
from selviz.sample import Floats, Window
from selviz.steps import Steps

# Outlines are rounded and thinned to this share of the window, which is less than a pixel.
TOLERANCE = 1e-3


def grid_ticks(size: int) -> Floats:
    """The centres of `size` cells from 0 to 1. The outer two are moved out to the edges."""
    return np.concatenate([[0], (np.arange(1, size - 1) + 0.5) / size, [1]])


def grid_points(window: Window, size: int) -> Floats:
    """(size², 2), by rows from the bottom up."""
    ticks = grid_ticks(size)
    return window.corner + window.size * np.stack(np.meshgrid(ticks, ticks), -1).reshape(-1, 2)


@dataclass(frozen=True, eq=False)
class Surface:
    """`signs` (-1 or +1) and `confidence` have shape (size, size), by rows from the bottom up."""

    window: Window
    signs: Floats
    confidence: Floats
    # Whether confidence is the size of a score that passes through zero at the boundary.
    is_score: bool

    def boundary(self) -> shapely.Geometry:
        """The lines across which the answer changes."""
        # A score of exactly 0 is a negative answer.
        heights = self.signs * (self.confidence + 1e-300 if self.is_score else 1)
        (points,), (lines,) = self._tracer(heights).lines(0.0)
        return self._shape(shapely.GeometryType.MULTILINESTRING, points, lines)

    def rejected(self, threshold: float) -> shapely.Geometry:
        """The region where confidence is below the threshold."""
        below = np.searchsorted(self._levels, threshold)
        if not below:
            return shapely.MultiPolygon()
        # Confidence may come in steps, and the edge belongs halfway between two of them.
        level = self._levels[below - 1] / 2 + threshold / 2
        lowest = -level - 1e-300 if self.is_score else -np.inf
        (points,), (rings,), (polygons,) = self._confidence_tracer.filled(lowest, level)
        return self._shape(shapely.GeometryType.MULTIPOLYGON, points, rings, polygons)

    def ranks(self) -> Floats:
        """For each cell, the share of the window where the model is no surer."""
        ranks = np.empty(self.confidence.size)
        ranks[self._order] = np.searchsorted(self._levels, self._levels, "right")
        return ranks.reshape(self.confidence.shape) / ranks.size

    @cached_property
    def _order(self) -> Any:
        return self.confidence.argsort(axis=None)

    @cached_property
    def _levels(self) -> Floats:
        return self.confidence.ravel()[self._order]

    @cached_property
    def _confidence_tracer(self) -> Any:
        # With its sign, a score shows a band that is thinner than a cell.
        return self._tracer(self.signs * self.confidence if self.is_score else self.confidence)

    def _tracer(self, heights: Floats) -> Any:
        import contourpy

        ticks = grid_ticks(len(heights))
        return contourpy.contour_generator(
            ticks,
            ticks,
            heights,
            line_type="ChunkCombinedOffset",
            fill_type="ChunkCombinedOffsetOffset",
        )

    def _shape(self, kind: Any, points: Floats | None, *offsets: Any) -> shapely.Geometry:
        """From contourpy's arrays, which are in the unit square."""
        if points is None:
            return shapely.MultiPolygon()
        nesting = [np.asarray(each, np.int64) for each in (*offsets, [0, len(offsets[-1]) - 1])]
        (shape,) = shapely.from_ragged_array(kind, points, nesting)
        thinned = shape.simplify(TOLERANCE / 2, preserve_topology=False)
        return shapely.transform(thinned, self._in_window)

    def _in_window(self, unit: Floats) -> Floats:
        """Short decimals, since every frame of the slider carries an outline."""
        places = np.ceil(-np.log10(self.window.size * TOLERANCE / 2)).astype(int)
        points = self.window.corner + self.window.size * unit
        return np.column_stack(list(map(np.round, points.T, places)))


def surface_steps(
    predictor: Predictor, window: Window, size: int, is_score: bool
) -> Steps[Surface]:
    positive, confidence = yield from prediction_steps(predictor, grid_points(window, size))
    signs = np.where(positive, 1.0, -1.0).reshape(size, size)
    return Surface(window, signs, confidence.reshape(size, size), is_score)
