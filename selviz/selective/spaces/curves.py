"""The version spaces of circles and of conics."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

import numpy as np
import shapely

from selviz.geometry.arcs import agreed_arcs, agreed_regions, polylines
from selviz.geometry.conic import (
    TO_DRAW,
    TO_MEASURE,
    Circle,
    Conic,
    Quadratic,
    conics_in,
    to_window,
)
from selviz.geometry.facets import CORNER_BUDGETS, MOST_FACETS, Facets
from selviz.geometry.hypothesis import Hypothesis
from selviz.geometry.line import Line
from selviz.sample import Floats, InputError, Ints, Window
from selviz.selective.spaces.answers import Edge
from selviz.selective.spaces.base import even_shares, short_decimal
from selviz.selective.spaces.lifted import LiftedSpace
from selviz.sources import Disc, uniforms
from selviz.sources.source import solid

# If over MOST_REPEATS facets agree to SAME_CURVE decimals, they are traced as one curve.
SAME_CURVE = 7
MOST_REPEATS = 4
# Enough for a compression set of about 1,000 points that are tried one by one.
MOST_WORK = 2e6


class CurveSpace(LiftedSpace):
    """Each facet of the cone is a curve through sample points, and a limit of curves that fit.

    A spot is sure where all the facets give it one label. Two neighbouring facets meet only at
    sample points, so the regions' edges are arcs from one sample point to the next.
    """

    member: ClassVar[type[Quadratic]]
    has_exact_regions = False
    # With fewer distinct points in either class, some member can single out almost any spot.
    least_in_a_class: ClassVar[int]

    def __init__(self, X: Floats, y: Ints) -> None:
        super().__init__(X, y, self.member.lift)

    @classmethod
    def boundaries(cls, members: Sequence[Quadratic], window: Window) -> shapely.Geometry:  # type: ignore[override]
        return Quadratic.boundaries(members, window)

    def _hypothesis(self, form: Floats) -> Quadratic:
        return self.member.from_form(form, self._cone.origin, self._cone.units)

    def _extreme_points(self) -> Ints:
        # With one class, a tiny circle can single out any point.
        found = self._cone.extreme(MOST_WORK) if self._cone.smaller_class else self._cone.indices
        if found is None:
            raise InputError(
                f"The compression set of {self.noun}s is too large to find. Too many of these "
                "points lie on one curve, or one class has almost none. Use fewer points, or lines."
            )
        return found

    @cached_property
    def _facets(self) -> Facets | None:
        """None where the sure regions have no area."""
        cone = self._cone
        if cone.is_flat or cone.smaller_class < self.least_in_a_class:
            return None
        if cone.facets is None:
            raise InputError(
                f"The regions of {self.noun}s cannot be drawn for these points. Either their "
                f"compression set is too large (the limit is {MOST_FACETS:,} outermost "
                f"{self.noun}s through {CORNER_BUDGETS[-1]:,} points), or they are within rounding "
                "of a conflict or of one curve."
            )
        return cone.facets

    def _in_square(self, facets: Facets, window: Window) -> tuple[Floats, Floats]:
        """The facets as conics, and the points on each, where the window is the unit square."""
        cone = self._cone
        terms = facets.forms @ self.member.basis(cone.units)
        conics = conics_in(terms, cone.origin, cone.units, window.corner, window.size)
        return conics, window.normalise(self.X[cone.indices[facets.corners]])

    def _regions(self, window: Window) -> tuple[shapely.Geometry, shapely.Geometry]:
        if self._facets is None:
            return shapely.Polygon(), shapely.Polygon()
        # The strip between the regions narrows as 1/m, and chords must stay well within it.
        distance = TO_MEASURE.distance * min(2, 6_000 / len(self.y))
        precision = TO_MEASURE._replace(distance=distance)
        # Many points on one curve give it as many facets, and their arcs would all overlap.
        forms = self._facets.forms.round(SAME_CURVE) + 0.0
        _, firsts, group, counts = np.unique(forms, True, True, True, axis=0)
        is_common = counts[group] > MOST_REPEATS
        rows = np.flatnonzero(~is_common | (firsts[group] == np.arange(len(forms))))
        conics, through = (part[rows] for part in self._in_square(self._facets, window))
        arcs = agreed_arcs(conics, through, whole=is_common[rows])
        positive, negative = agreed_regions(conics, arcs, precision)
        return solid(to_window(positive, window)), solid(to_window(negative, window))

    def _edges(self, window: Window) -> list[Edge]:
        if self._facets is None:
            return []
        arcs, sure = agreed_arcs(*self._in_square(self._facets, window)), self.regions(window)
        regions = sure.positive, sure.negative
        lines = polylines(arcs, TO_DRAW)
        rim = shapely.transform(shapely.union_all(shapely.boundary(regions)), window.normalise)
        shapely.prepare(rim)
        middles = shapely.line_interpolate_point(lines, 0.5, normalized=True)
        is_edge = shapely.dwithin(rim, middles, 2 * TO_DRAW.distance)
        holders = self._cone.indices[self._facets.corners[arcs.conic[is_edge]]].tolist()
        return list(map(Edge, to_window(lines[is_edge], window), map(tuple, holders)))

    def _extremes(self, window: Window) -> Sequence[Quadratic]:
        return [self._hypothesis(form) for form in self._facets.forms] if self._facets else []

    def _members(self, window: Window, count: int) -> Sequence[Quadratic]:
        """From the central member, part of the way to the space's edge in fixed directions.

        The directions are stretched to the space's own shape, or a thin space would hide them all.
        """
        centre, kept = self._cone.centre, self.compression_set
        rays = self._cone.rays(self.X[kept], self.y[kept]).values
        section = rays / abs(rays @ centre).clip(1e-15)[:, None]
        _, widths, axes = np.linalg.svd(np.vstack([section, np.identity(len(centre))]), False)
        shares = even_shares(count, len(centre) + 1)
        steps = (shares[:, 1:] - 0.5) @ (axes.T / widths @ axes)
        # A step along the centre would change no curve.
        steps -= np.outer(steps @ centre / (centre @ centre), centre)
        closing = (-steps @ section.T).max(axis=1, initial=0)
        room = 1 / np.maximum(closing, abs(steps).sum(axis=1) / 3)
        reach = room * (0.5 + 0.45 * shares[:, 0])
        return [self._hypothesis(form) for form in centre + reach[:, None] * steps]


class CircleSpace(CurveSpace):
    noun = "circle"
    member = Circle
    vc_dimension = 4
    least_in_a_class = 1

    @classmethod
    def includes(cls, hypothesis: Hypothesis) -> bool:
        is_round = isinstance(hypothesis, Disc) and hypothesis.rx == hypothesis.ry
        return is_round or isinstance(hypothesis, Line | Circle)

    @classmethod
    def random_truth(cls, window: Window, seed: int) -> Circle:
        *place, size = uniforms(seed, 3).tolist()
        radius = short_decimal(0.3 + 0.07 * size, 0, window.size.max())
        return Circle(-1, 0, 0, _three_digits(radius**2), *_near_the_middle(place, window))


class ConicSpace(CurveSpace):
    noun = "conic"
    member = Conic
    vc_dimension = 6
    least_in_a_class = 2

    @classmethod
    def includes(cls, hypothesis: Hypothesis) -> bool:
        return isinstance(hypothesis, Line | Disc | Quadratic)

    @classmethod
    def random_truth(cls, window: Window, seed: int) -> Conic:
        """A tilted ellipse, or one time in three a hyperbola."""
        *place, turn, shape = uniforms(seed, 4).tolist()
        cos, sin = math.cos(math.pi * turn), math.sin(math.pi * turn)
        along, across = (-(0.42**-2), -(0.25**-2)) if shape < 2 / 3 else (0.3**-2, -(0.2**-2))
        uu, vv = along * cos**2 + across * sin**2, along * sin**2 + across * cos**2
        uv, (wide, tall) = 2 * (along - across) * cos * sin, window.size.tolist()
        terms = np.array([uu / wide**2, uv / wide / tall, vv / tall**2, 0, 0, 1])
        terms /= 10 ** np.floor(np.log10(abs(terms).max()))
        return Conic.from_terms([*map(_three_digits, terms)], _near_the_middle(place, window))


def _near_the_middle(shares: Sequence[float], window: Window) -> list[float]:
    return [
        short_decimal(0.44 + 0.12 * shares[axis], window[axis], window[axis + 2]) for axis in (0, 1)
    ]


def _three_digits(value: float) -> float:
    return float(f"{value:.3g}")
