"""Classifiers whose boundary is a circle or a conic. Each is a half-space of lifted points."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from selviz.arguments import as_points
from selviz.geometry.arcs import Precision, agreed_regions, arcs_in_square, polylines
from selviz.geometry.exact import RELATIVE_ERROR, UNDERFLOW, whole_rows
from selviz.geometry.hypothesis import keep_finite_floats
from selviz.sample import Floats, Ints, Window

# Distances are shares of the window.
TO_DRAW = Precision(distance=1e-4, angle=0.07)
TO_MEASURE = Precision(distance=1e-6, angle=0.008)


class Quadratic(ABC):
    """+1 where a polynomial in u = x - x0 and v = y - y0 is positive, else -1.

    Coefficients about a nearby origin (x0, y0) keep their digits when the points are far from 0.
    """

    kind: ClassVar[str]
    x0: float
    y0: float

    @property
    @abstractmethod
    def terms(self) -> tuple[float, ...]:
        """The coefficients of u², u v, v², u, v and 1."""

    @staticmethod
    @abstractmethod
    def basis(units: NDArray[Any]) -> NDArray[Any]:
        """Rows of six `terms` that span the class, when u and v are counted in these units."""

    @classmethod
    @abstractmethod
    def from_terms(cls, terms: Sequence[float], origin: Sequence[float]) -> Self: ...

    @classmethod
    def lift(cls, rows: NDArray[Any], units: NDArray[Any]) -> NDArray[Any]:
        """Points (u, v, w) in the space where this class's members are linear forms."""
        return _products(rows) @ cls.basis(units).T

    @classmethod
    def from_form(cls, form: Floats, origin: Floats, units: Floats) -> Self:
        """The member of a form on the lifted points (x - origin) / units."""
        terms = form @ cls.basis(units) / _products(np.append(units, 1))
        return cls.from_terms(terms.tolist(), origin.tolist())

    def __post_init__(self) -> None:
        keep_finite_floats(self)

    def predict(self, Q: ArrayLike) -> Ints:
        """+1 or -1 for each of the points Q, of shape (n, 2). The sign is exact."""
        points, origin, terms = as_points(Q, "Q"), (self.x0, self.y0), np.array(self.terms)
        rows = np.column_stack([points - origin, np.ones(len(points))])
        slips = RELATIVE_ERROR * np.column_stack([abs(points) + np.abs(origin), rows[:, 2]])
        with np.errstate(over="ignore", invalid="ignore"):
            values = _products(rows) @ terms
            error = (_products(abs(rows) + 2 * slips) - _products(abs(rows))) @ abs(terms)
        labels = np.where(values > 0, 1, -1)
        if len(close := np.flatnonzero(~(abs(values) > error + UNDERFLOW))):
            rest = np.tile([*origin, 1], (len(close), 1))
            x, y, x0, y0, w = whole_rows(np.hstack([points[close], rest])).T
            exact = _products(np.column_stack([x - x0, y - y0, w])) @ whole_rows(terms[None])[0]
            labels[close] = np.where(exact > 0, 1, -1)
        return labels

    def positive_side(self, window: Window) -> shapely.Geometry:
        conics = self._in_square(window)
        return to_window(agreed_regions(conics, arcs_in_square(conics), TO_MEASURE)[0], window)

    def boundary(self, window: Window) -> shapely.Geometry:
        return self.boundaries([self], window)

    @staticmethod
    def boundaries(members: Sequence["Quadratic"], window: Window) -> shapely.Geometry:
        """The boundaries of several members, which are much quicker to trace together."""
        conics = np.concatenate([member._in_square(window) for member in members])
        pieces = shapely.MultiLineString(list(polylines(arcs_in_square(conics), TO_DRAW)))
        return to_window(shapely.line_merge(pieces, directed=True), window)

    def handles(self, window: Window) -> Floats:
        """As many points as fix the curve, evenly spread along it; none if it is out of sight."""
        curve = shapely.transform(self.boundary(window), window.normalise)
        curve = shapely.clip_by_rect(curve, 0.03, 0.03, 0.97, 0.97) or curve
        if curve.is_empty:
            return np.empty((0, 2))
        count = len(self.basis(window.size)) - 1
        shares = (np.arange(count) + 0.5) / count
        spots = shapely.line_interpolate_point(curve, shares, normalized=True)
        return window.corner + window.size * shapely.get_coordinates(spots)

    def moved(self, index: int, to: ArrayLike, window: Window) -> Self:
        """The nearest member that passes through `to` and the other handles."""
        handles = self.handles(window)
        if not len(handles):
            return self
        handles[index] = to
        middle, units = window.corner + window.size / 2, window.size
        rows = self.lift(
            np.column_stack([(handles - middle) / units, np.ones(len(handles))]), units
        )
        (conic,) = conics_in(np.array([self.terms]), (self.x0, self.y0), np.ones(2), middle, units)
        terms = (conic * (2 - np.identity(3)))[_FIRST, _SECOND]
        form = np.linalg.lstsq(self.basis(units).T, terms)[0]
        form = form - np.linalg.pinv(rows) @ (rows @ form)
        return self.from_form(form / abs(form).max(), middle, units) if form.any() else self

    def _in_square(self, window: Window) -> Floats:
        terms = np.array([self.terms])
        terms /= max(abs(terms).max(), UNDERFLOW)
        return conics_in(terms, (self.x0, self.y0), np.ones(2), window.corner, window.size)


@dataclass(frozen=True)
class Circle(Quadratic):
    """+1 where a (u² + v²) + b u + c v + e > 0: inside a circle, outside one, or beside a line."""

    kind: ClassVar[str] = "circles"

    a: float
    b: float
    c: float
    e: float
    x0: float
    y0: float

    @property
    def terms(self) -> tuple[float, ...]:
        return self.a, 0.0, self.a, self.b, self.c, self.e

    @staticmethod
    def basis(units: NDArray[Any]) -> NDArray[Any]:
        rows = np.identity(6, dtype=units.dtype)[2:]
        # Equal units may be whole numbers, which must not be divided.
        rows[0, [0, 2]] = 1 if units[0] == units[1] else (units / units.max()) ** 2
        return rows

    @classmethod
    def from_terms(cls, terms: Sequence[float], origin: Sequence[float]) -> Self:
        return cls(max(terms[0], terms[2], key=abs), *terms[3:], *origin)


@dataclass(frozen=True)
class Conic(Quadratic):
    """+1 where uu u² + uv u v + vv v² + b u + c v + e > 0."""

    kind: ClassVar[str] = "conics"

    uu: float
    uv: float
    vv: float
    b: float
    c: float
    e: float
    x0: float
    y0: float

    @property
    def terms(self) -> tuple[float, ...]:
        return self.uu, self.uv, self.vv, self.b, self.c, self.e

    @staticmethod
    def basis(units: NDArray[Any]) -> NDArray[Any]:
        return np.identity(6, dtype=units.dtype)

    @classmethod
    def from_terms(cls, terms: Sequence[float], origin: Sequence[float]) -> Self:
        return cls(*terms, *origin)


# The two coordinates of (u, v, w) whose product makes each term.
_FIRST, _SECOND = [0, 0, 1, 0, 1, 2], [0, 1, 1, 2, 2, 2]


def _products(rows: NDArray[Any]) -> NDArray[Any]:
    return rows[..., _FIRST] * rows[..., _SECOND]


def conics_in(
    terms: Floats, origin: ArrayLike, units: Floats, new_origin: Floats, new_units: Floats
) -> Floats:
    """Rows of six terms in (x - origin) / units, as matrices in the new origin and units."""
    halves = np.zeros((len(terms), 3, 3))
    halves[:, _FIRST, _SECOND] = terms / 2
    change = np.diag(np.append(new_units / units, 1))
    change[:2, 2] = (new_origin - np.asarray(origin)) / units
    change /= abs(change).max()
    return change.T @ (halves + halves.mT) @ change


def to_window(shapes: Any, window: Window) -> Any:
    """Geometry in the unit square, stretched over a window."""
    return shapely.transform(shapes, lambda corners: window.corner + corners * window.size)
