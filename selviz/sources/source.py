"""The base class of sources, and the outlines of the regions that they measure."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar

import numpy as np
import shapely
from numpy.typing import NDArray

from selviz.arguments import as_points
from selviz.sample import Floats, InputError, Ints, Window

Shapes = NDArray[np.object_]


class Source(ABC):
    """A distribution on the plane. Sources are immutable, hashable and compare by value."""

    # Whether rounding would move its points off the set that carries its mass.
    keeps_precision: ClassVar[bool] = False

    @property
    @abstractmethod
    def support(self) -> Window:
        """A window that holds all the mass, to double precision."""

    @abstractmethod
    def draw(self, m: int, seed: int) -> Floats:
        """(m, 2) independent points. A larger m keeps the first points as they were."""

    @abstractmethod
    def _measure(self, regions: Shapes) -> Floats:
        """The probabilities of valid polygons and multipolygons."""

    def sample(self, m: int, seed: int = 0) -> tuple[Floats, Ints]:
        """Points with their labels, for a source that has classes."""
        raise InputError(f"{type(self).__name__} draws no labels, so its points need a truth.")

    def mass(self, geometry: shapely.Geometry) -> float:
        """The exact probability of a region, given as a shapely geometry."""
        return float(self.masses([geometry])[0])

    def masses(self, geometries: Iterable[shapely.Geometry]) -> Floats:
        """The exact probability of each of many regions."""
        if not isinstance(geometries, Iterable):
            raise InputError(f"Give a list of shapely geometries; got {geometries!r:.60}.")
        regions = np.array([solid(geometry) for geometry in geometries], dtype=object)
        as_points(shapely.get_coordinates(regions), "The region")
        return self._measure(regions).clip(0, 1)

    def contours(self, window: Window) -> list[Floats]:
        """(n, 2) paths that show where the mass lies."""
        return []


def solid(geometry: shapely.Geometry) -> shapely.Geometry:
    """The part of a geometry that has area, as a valid polygon or multipolygon."""
    if not isinstance(geometry, shapely.Geometry):
        raise InputError(f"A region must be a shapely geometry, not {type(geometry).__name__}.")
    if isinstance(geometry, shapely.Polygon | shapely.MultiPolygon) and geometry.is_valid:
        return geometry
    as_points(shapely.get_coordinates(geometry), "The region")
    parts = shapely.get_parts(shapely.union_all(shapely.make_valid(geometry)))
    return shapely.MultiPolygon(list(parts[shapely.area(parts) > 0]))


def outlines(regions: Shapes) -> tuple[Floats, Floats, Ints]:
    """Each edge's start, its end, and the index of the solid region that lies on its left."""
    polygons, region = shapely.get_parts(shapely.orient_polygons(regions), return_index=True)
    rings, polygon = shapely.get_rings(polygons, return_index=True)
    corners, ring = shapely.get_coordinates(rings, return_index=True)
    starts, ends = corners[:-1], corners[1:]
    real = (ring[:-1] == ring[1:]) & (starts != ends).any(axis=1)
    return starts[real], ends[real], region[polygon[ring[1:][real]]]


def seen_from_origin(starts: Floats, ends: Floats) -> tuple[Floats, Floats]:
    """Each edge's unit direction, and its line's distance, positive if it runs anticlockwise."""
    along = ends - starts
    along /= np.hypot(along[..., :1], along[..., 1:])
    return along, starts[..., 0] * along[..., 1] - starts[..., 1] * along[..., 0]
