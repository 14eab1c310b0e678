"""Exact predicates on coordinates read as decimals.

Every coordinate stands for its nearest decimal of 15 significant digits, so points that are
collinear as typed are collinear. Floats decide each sign they safely can; integers do the rest.
"""

from collections.abc import Sequence
from math import gcd

import numpy as np
from numpy.typing import ArrayLike, NDArray

from selviz.sample import Floats, Ints

# Homogeneous whole numbers: the point (x/w, y/w), or the affine form a x + b y + c.
Triple = tuple[int, int, int]

# Bounds the relative gap between a float and its decimal, with room for a few float operations.
RELATIVE_ERROR = 1e-14
# Bounds what is lost to underflow, even in a factor of the largest coordinate allowed.
UNDERFLOW = 1e-200

_EXPONENTS = np.arange(-286, 309)
# Where each decade starts. A value that rounds up to a power of ten is in that power's decade.
_DECADES = np.array([float(f"9.999999999999995e{e - 1}") for e in _EXPONENTS])
# The decimal places read in each. Values below the first decade are read as zero, and whole
# numbers of 16 digits, such as times in microseconds, keep them all.
_PLACES = np.append(0, np.where(_EXPONENTS == 15, 0, 14 - _EXPONENTS))
_SCALES = np.array([float(f"1e{places}") for places in _PLACES])
_TENS = [10**power for power in range(len(_PLACES))]


def _digits(values: Floats) -> tuple[Floats, Ints]:
    """Whole numbers and decades such that values = whole / 10 ** _PLACES[decade]."""
    decade = _DECADES.searchsorted(np.abs(values), side="right")
    return np.rint(values * _SCALES.take(decade)), decade


def snap(values: ArrayLike) -> Floats:
    """Floats that compare with one another exactly as the values' decimals do."""
    digits, decade = _digits(np.asarray(values, dtype=float))
    return digits / _SCALES.take(decade) + 0.0


def spots(points: Floats) -> NDArray[np.complex128]:
    """One number a point, equal for points that are the same and sorting by x and then y."""
    return snap(points[:, 0]) + 1j * snap(points[:, 1])


def triples(rows: Floats) -> list[Triple]:
    """Rows of three decimals, each scaled by a positive number to make it whole."""
    digits, decade = _digits(rows)
    whole, places = digits.astype(np.int64).tolist(), _PLACES.take(decade).tolist()
    return [
        (a * _TENS[(most := max(i, j, k)) - i], b * _TENS[most - j], c * _TENS[most - k])
        for (a, b, c), (i, j, k) in zip(whole, places, strict=True)
    ]


def whole_rows(rows: Floats) -> NDArray[np.object_]:
    """Rows of any number of decimals, each scaled to its smallest whole numbers."""
    digits, decade = _digits(rows)
    places = _PLACES.take(decade)
    tens = np.array(_TENS, dtype=object).take(places.max(axis=1, keepdims=True) - places)
    whole = digits.astype(np.int64).astype(object) * tens
    return whole // np.maximum(np.gcd.reduce(whole, axis=1, keepdims=True), 1)


def exact_signs(rows: Floats, form: Floats) -> Ints:
    """The sign of a linear form on each row."""
    with np.errstate(over="ignore", invalid="ignore"):
        values = rows @ form
        unsure = ~(abs(values) > len(form) * RELATIVE_ERROR * (abs(rows) @ abs(form)) + UNDERFLOW)
    signs = np.where(values > 0, 1, -1)
    signs[unsure] = np.sign(whole_rows(rows[unsure]) @ whole_rows(form[None])[0])
    return signs


def signed_rays(points: Floats, signs: ArrayLike = 1) -> Floats:
    """The rays sign * (x, y, 1) of the points, as columns."""
    rays = np.empty((3, len(points)))
    rays[2] = signs
    np.multiply(points.T, rays[2], out=rays[:2])
    return rays


def lift(points: Floats, signs: ArrayLike = 1) -> list[Triple]:
    """The same rays in whole numbers."""
    return triples(signed_rays(points, signs).T)


def lattice(points: Floats) -> NDArray[np.int64] | NDArray[np.object_]:
    """The points as whole numbers, each axis shifted and stretched with no rounding.

    They are int64 when cross products of their differences fit it, else Python integers.
    """
    whole = np.column_stack([_whole_axis(points[:, 0]), _whole_axis(points[:, 1])])
    return whole.astype(np.int64 if whole.max(initial=0) < 2**31 else object)


def _whole_axis(values: Floats) -> NDArray[np.int64] | NDArray[np.object_]:
    rounded, decade = _digits(values)
    digits, places = rounded.astype(np.int64), _PLACES[decade]
    if not digits.any():
        return digits
    coarsest, finest = places[digits != 0].min(), places[digits != 0].max()
    whole, lost = np.divmod(digits, 10 ** np.clip(places - coarsest, 0, 18))
    if lost.any():
        whole = digits.astype(object) * 10 ** np.maximum(finest - places, 0).astype(object)
    whole = whole - whole.min()
    return whole // max(np.gcd.reduce(whole), 1)


def side(p: ArrayLike, q: ArrayLike, r: ArrayLike) -> NDArray[np.int8]:
    """+1 where r is left of the line from p to q, -1 where right, 0 where on it.

    The arguments have shape (..., 2) and broadcast.
    """
    corners = [np.asarray(point, dtype=float) for point in (p, q, r)]
    (px, py), (qx, qy), (rx, ry) = ((point[..., 0], point[..., 1]) for point in corners)
    ux, uy, vx, vy = qx - px, qy - py, rx - px, ry - py
    area = ux * vy - uy * vx
    wide, tall = abs(ux) + abs(vx), abs(uy) + abs(vy)
    slip_x, slip_y = RELATIVE_ERROR * (2 * abs(px) + wide), RELATIVE_ERROR * (2 * abs(py) + tall)
    unsure = abs(area) <= slip_x * (tall + 2 * slip_y) + slip_y * wide + UNDERFLOW
    signs = np.array(np.sign(area), dtype=np.int8)
    if unsure.any():
        close = np.concatenate([point[unsure] for point in np.broadcast_arrays(*corners)])
        a, b, c = lattice(close).reshape(3, -1, 2)
        u, v = b - a, c - a
        signs[unsure] = np.sign(u[:, 0] * v[:, 1] - u[:, 1] * v[:, 0])
    return signs


def cross(u: Triple, v: Triple) -> Triple:
    """The form that vanishes on two rays, or the ray on which two forms vanish."""
    (a, b, c), (x, y, w) = u, v
    return b * w - c * y, c * x - a * w, a * y - b * x


def dot(u: Triple, v: Triple) -> int:
    return u[0] * v[0] + u[1] * v[1] + u[2] * v[2]


def opposite(u: Triple) -> Triple:
    return -u[0], -u[1], -u[2]


def reduced(u: Triple) -> Triple:
    """The same ray or form in its smallest whole numbers."""
    factor = gcd(*u)
    return u[0] // factor, u[1] // factor, u[2] // factor


def as_floats(vectors: Sequence[Triple]) -> Floats:
    """The triples as rows of floats, each scaled so that its largest entry is ±1."""
    rows = [
        (a / (size := max(abs(a), abs(b), abs(c), 1)), b / size, c / size) for a, b, c in vectors
    ]
    return np.array(rows).reshape(-1, 3)


class Forms:
    """Affine forms with whole coefficients, whose signs can be taken at many points at once."""

    def __init__(self, forms: Sequence[Triple]) -> None:
        self._forms = forms
        self._columns = as_floats(forms).T.copy()

    def signs(self, points: Floats, which: int | Ints = 0) -> NDArray[np.int8]:
        """The sign at each point of the form numbered `which`: one for all, or one each."""
        a, b, c = self._columns.take(which, axis=1)
        along_y = b * points[:, 1]
        values = a * points[:, 0] + along_y + c
        signs = (values > 0).view(np.int8) - (values < 0).view(np.int8)
        # Where the sum nearly cancels, the term in x is no larger than the other two together.
        error = 2 * RELATIVE_ERROR * abs(along_y) + (2 * RELATIVE_ERROR * abs(c) + UNDERFLOW)
        unsure = (abs(values) <= error).nonzero()[0]
        if len(unsure):
            numbers = np.broadcast_to(which, len(points))[unsure].tolist()
            exact = map(dot, (self._forms[number] for number in numbers), lift(points[unsure]))
            signs[unsure] = [(value > 0) - (value < 0) for value in exact]
        return signs
