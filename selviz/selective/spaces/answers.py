"""What a version space answers with."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import shapely

from selviz.geometry.hypothesis import Member
from selviz.sample import Ints, Window

_box = lru_cache(maxsize=64)(lambda window: shapely.box(*window))


@dataclass(frozen=True)
class Regions:
    """The closed parts of a window on which all members say +1, or all say -1.

    If they are exact, a part with no area is kept as its segments or points. Otherwise they are
    polygons that follow curves, and such parts are left out.
    """

    positive: shapely.Geometry
    negative: shapely.Geometry
    window: Window
    is_exact: bool = True

    def __repr__(self) -> str:
        whole = self.window.size.prod()
        positive, negative = self.positive.area / whole, self.negative.area / whole
        return f"<regions: +1 on {positive:.1%} of the window, -1 on {negative:.1%}>"

    @cached_property
    def answered(self) -> shapely.Geometry:
        return shapely.union(self.positive, self.negative)

    @cached_property
    def rejected(self) -> shapely.Geometry:
        rest = _box(self.window)
        for part in (self.positive, self.negative):
            if part.area:
                rest = shapely.difference(rest, part)
        return rest


class Probe(NamedTuple):
    """Why a point is answered or rejected.

    With label 0, `rivals` are two members that say +1 and -1 there. Otherwise `forcing` holds
    the indices of a minimal set of sample points that leaves no other label.
    """

    label: int
    rivals: tuple[Member, ...]
    forcing: Ints


class Edge(NamedTuple):
    """An edge of a sure region, and the indices of the sample points that hold it."""

    segment: shapely.LineString
    indices: tuple[int, ...]
