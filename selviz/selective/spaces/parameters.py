"""A version space drawn in a plane whose points are hypotheses."""

from abc import ABC, abstractmethod
from typing import Any

import shapely
from numpy.typing import ArrayLike

from selviz.geometry.hypothesis import Member
from selviz.sample import Floats, Window

ROOM = 0.15


class Parameters(ABC):
    """The picture of one version space, and the ways between it and the sample's plane."""

    axis_names: tuple[str, str]
    # The version space. It is in several pieces only for intervals with no positive point.
    polygon: shapely.Geometry
    # What fixes the axes, if they depend on the sample.
    anchors: Floats | None = None
    # Says so when the true set runs on beyond the polygon.
    note = ""

    def __repr__(self) -> str:
        return f"<version space as a shape of parameters, with {len(self.edges)} edges from points>"

    @property
    def frame(self) -> Window:
        """A window that the polygon nearly fills, however small it is."""
        left, bottom, right, top = self.polygon.bounds
        wide, tall = ROOM * (right - left), ROOM * (top - bottom)
        return Window(left - wide, bottom - tall, right + wide, top + tall)

    @property
    @abstractmethod
    def edges(self) -> list[tuple[shapely.LineString, int]]:
        """The polygon's edges, each with the index of the sample point that makes it."""

    @abstractmethod
    def hypothesis(self, at: ArrayLike) -> Member:
        """The hypothesis at a point of this plane."""

    @abstractmethod
    def locate(self, hypothesis: Any) -> Floats | None:
        """The point of a hypothesis of this class, or None if this plane has none for it."""

    @abstractmethod
    def constraint(self, index: int, frame: Window) -> shapely.Geometry:
        """The part of the frame whose hypotheses mislabel the sample point of that index."""
