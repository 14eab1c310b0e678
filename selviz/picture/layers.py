"""What can be painted on a canvas, in data coordinates. A layer with a name is in the legend.

Whatever their order in a list, rasters lie under fills, fills under lines, lines under the
sample's points, and those under marks and text.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from selviz.picture.palette import CLASS_COLORS, CLASS_SYMBOLS, INK, MUTED
from selviz.picture.part import Part
from selviz.sample import Floats, Ints


@dataclass(frozen=True)
class Raster(Part):
    """Shading over the whole window: values from -1 to 1, by rows from the bottom up."""

    values: Floats
    name: str = ""

    def opacities(self) -> Floats:
        """Signed by class. The jump at zero makes the decision boundary an edge."""
        return 0.1 * np.sign(self.values) + 0.34 * self.values


@dataclass(frozen=True)
class Shape(Part):
    """Any shapely geometry. Parts without area show only with a stroke."""

    geometry: BaseGeometry
    fill: str | None = None
    stroke: str | None = None
    width: float = 1.5
    dash: str = "solid"  # or "dash", "dot"
    hatched: bool = False
    name: str = ""


@dataclass(frozen=True)
class Marks(Part):
    """Markers at (n, 2) points, `size` pixels across."""

    points: ArrayLike
    symbol: str = "circle"  # or "triangle-up", "square", "diamond", "x"
    color: str = INK
    size: float = 11
    hollow: bool = False
    name: str = ""


@dataclass(frozen=True)
class Text(Part):
    at: tuple[float, float]
    text: str
    color: str = INK


Layer = Raster | Shape | Marks | Text

POINT_DEPTH = 3


# The legend's entry for the points that a board draws hollow.
HELD_OUT = Marks([], color=MUTED, hollow=True, name="held out", id="held-out")


def depth(layer: Layer) -> int:
    """Layers are painted in this order."""
    if isinstance(layer, Shape):
        return 1 if layer.fill else 2
    return {Raster: 0, Marks: 4, Text: 5}[type(layer)]


def rings(points: ArrayLike, color: str = INK, name: str = "", id: str = "") -> Marks:
    """Rings that fit round sample points."""
    return Marks(points, "circle", color, size=23, hollow=True, name=name, id=id)


def class_marks(X: Floats, y: Ints, size: float = 11, hollow: bool = False) -> list[Marks]:
    """Points in their classes' shapes and colours."""
    return [
        Marks(X[y == label], CLASS_SYMBOLS[label], CLASS_COLORS[label], size, hollow)
        for label in (1, -1)
    ]
