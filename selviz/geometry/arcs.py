"""Conics as polylines, and the regions that several of them bound.

All of this is in floats, in the unit square. A conic is a symmetric 3 x 3 matrix M, and its value
at a point is p M p, with p = (x, y, 1).
"""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from selviz.sample import Bools, Floats, InputError, Ints

# The square's sides, as forms.
SIDES = np.array([[1.0, 0, 0], [1, 0, -1], [0, 1, 0], [0, 1, -1]])
QUARTERS = np.arange(-1, 3) * np.pi / 2
# A pair of lines is traced as a hyperbola with an eigenvalue this small.
LEAST_EIGENVALUE = 1e-16
# Errors of that tracing stay below this.
NOISE = 1e-7
# Polylines run on this far past their ends, so that those which should meet do cross.
OVERSHOOT = 1e-4
# Finding this many crossings of chords takes about a second.
MOST_CROSSINGS = 200_000


class Precision(NamedTuple):
    """How far a chord may stray from its curve, and the angle through which the curve may turn."""

    distance: float
    angle: float


class Arcs(NamedTuple):
    """Rational quadratic Bézier curves, with points as complex numbers.

    `pull` is the control point times its `weight`. `conic` numbers the conic that each is part of.
    """

    start: NDArray[np.complex128]
    stop: NDArray[np.complex128]
    pull: NDArray[np.complex128]
    weight: Floats
    conic: Ints

    def take(self, rows: Ints | Bools) -> "Arcs":
        return Arcs(*(column[rows] for column in self))  # type: ignore[arg-type]

    @property
    def middle(self) -> NDArray[np.complex128]:
        """The point of each arc that is furthest from its chord."""
        return (self.start + self.stop + 2 * self.pull) / (2 + 2 * self.weight)


def arcs_in_square(conics: Floats, through: Floats | None = None) -> Arcs:
    """The parts of the conics (k, 3, 3) in the square, cut at any points (k, n, 2) on each.

    In its eigenvectors' coordinates a conic is the circle (cos t, sin t, 1), so cuts are angles.
    """
    values, axes = np.linalg.eigh(conics)
    sizes = abs(values).max(axis=1, keepdims=True)
    is_real = (values[:, 0] < 0) & (values[:, 2] > 0)
    # The eigenvalue whose sign differs from the other two goes last.
    order = np.where(values[:, 1:2] > 0, [2, 1, 0], [0, 1, 2])
    roots = np.sqrt(np.maximum(abs(values) / np.where(sizes > 0, sizes, 1), LEAST_EIGENVALUE))
    roots = np.take_along_axis(roots, order, axis=1)[:, None]
    axes = np.take_along_axis(axes, order[:, None], axis=2)
    from_circle = axes / roots

    a, b, c = np.moveaxis(SIDES @ from_circle, 2, 0)
    facing, opening = np.arctan2(b, a), np.arccos((-c / np.hypot(a, b).clip(1e-300)).clip(-1, 1))
    cuts = [np.tile(QUARTERS, (len(conics), 1)), facing - opening, facing + opening]
    if through is not None:
        u, v, w = np.moveaxis(_homogeneous(through) @ axes * roots, 2, 0)
        cuts.append(np.arctan2(v * np.sign(w), u * np.sign(w)))
    angles = np.hstack(cuts) % (2 * np.pi)

    def at(angles: Floats, last: Floats) -> tuple[NDArray[np.complex128], Floats]:
        x, y, w = np.moveaxis(
            from_circle @ np.stack([np.cos(angles), np.sin(angles), last], 1), 1, 0
        )
        return x + 1j * y, w

    order = angles.argsort(axis=1)
    ends, weights = at(angles, np.ones_like(angles))
    with np.errstate(all="ignore"):  # What is at infinity is outside the square.
        ends /= weights
        if through is not None:
            # Arcs of different conics then meet exactly.
            ends[:, -through.shape[1] :] = through @ (1, 1j)
        ends, weights = np.take_along_axis(ends, order, 1), np.take_along_axis(weights, order, 1)
        angles.sort(axis=1)
        half = np.diff(angles, append=angles[:, :1] + 2 * np.pi) / 2
        pull, weight = at(angles + half, np.cos(half))
        scale = np.sqrt(weights * np.roll(weights, -1, axis=1)) * np.sign(weights)
        number = np.broadcast_to(np.arange(len(conics))[:, None], ends.shape)
        arcs = Arcs(ends, np.roll(ends, -1, axis=1), pull / scale, weight / scale, number)
        points = np.array([arcs.start, arcs.middle, arcs.stop]) - (0.5 + 0.5j)
    is_inside = (np.maximum(abs(points.real), abs(points.imag)) <= 0.5 + 10 * NOISE).all(axis=0)
    return arcs.take(is_inside & is_real[:, None] & (arcs.start != arcs.stop))


def polylines(arcs: Arcs, precision: Precision, overshoot: float = 0) -> NDArray[np.object_]:
    """A LineString for each arc, halved until every chord is close enough."""
    numbers, last = np.arange(len(arcs.start)), arcs.stop
    # Each piece is numbered by the arc that it is part of.
    pieces = arcs._replace(conic=numbers)
    while True:
        middle, chord = pieces.middle, pieces.stop - pieces.start
        length = abs(chord)
        allowed = np.minimum(precision.angle / 8 * length, precision.distance).clip(NOISE / 100)
        is_split = abs(((middle - pieces.start) * chord.conjugate()).imag) > allowed * length
        if not is_split.any():
            break
        rows = np.arange(len(chord)).repeat(1 + is_split)
        second = np.flatnonzero(rows[1:] == rows[:-1]) + 1
        first, root = second - 1, np.sqrt(2 + 2 * pieces.weight[is_split])
        pieces = pieces.take(rows)
        start, stop, pull, weight, _ = pieces
        pull[first] = (pull[first] + start[first]) / root
        pull[second] = (pull[second] + stop[second]) / root
        weight[first] = weight[second] = root / 2
        stop[first] = start[second] = middle[is_split]

    owner = pieces.conic
    corners, owners = [pieces.start, last], [owner, numbers]
    if overshoot:
        step = overshoot * chord / length.clip(1e-300)
        before = arcs.start - step[owner.searchsorted(numbers)]
        after = last + step[owner.searchsorted(numbers, side="right") - 1]
        corners, owners = [before, *corners, after], [numbers, *owners, numbers]
    order = np.concatenate(owners).argsort(kind="stable")
    points = np.concatenate(corners)[order].view(float).reshape(-1, 2)
    return shapely.linestrings(points, indices=np.concatenate(owners)[order])


def agreed_arcs(conics: Floats, through: Floats, whole: Bools | None = None) -> Arcs:
    """The arcs along which the conics all have one sign, or nearly so, and all of any `whole`."""
    arcs = arcs_in_square(conics, through)
    middles = arcs.middle.view(float).reshape(-1, 2)
    is_agreed = np.logical_or(*_agreement(conics, middles, NOISE))
    return arcs.take(is_agreed if whole is None else is_agreed | whole[arcs.conic])


def agreed_regions(
    conics: Floats, arcs: Arcs, precision: Precision
) -> tuple[shapely.Geometry, shapely.Geometry]:
    """The parts of the square where the conics are all positive, and all negative.

    The arcs must include those parts' boundaries. They cut the square into faces, and one point
    decides each face, so spare arcs do no harm.
    """
    lines = shapely.multilinestrings([_RIM, *polylines(arcs, precision, OVERSHOOT)])
    # Where arcs overlap, only snapping finds their crossings reliably, but it is much slower.
    grid = 1e-11 if _may_overlap(conics) else None
    if _crossings(lines) > MOST_CROSSINGS:
        raise InputError(
            "The regions cannot be drawn: too many of these points lie almost, but not exactly, "
            "on one curve. Use fewer points, or round them to four digits."
        )
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all(lines, grid_size=grid)]))
    inner = _inner_points(faces)
    is_inside = (abs(inner - 0.5) <= 0.5).all(axis=1)
    positive, negative = (faces[agreed & is_inside] for agreed in _agreement(conics, inner, 0))
    return _merged(positive), _merged(negative)


_RIM = shapely.LineString(shapely.box(0, 0, 1, 1).exterior)


def _crossings(lines: shapely.Geometry) -> float:
    """About how often the chords of curves that run together cross, which is what takes time."""
    if (count := shapely.get_num_coordinates(lines)) < 10_000:
        return 0
    corners = shapely.points(shapely.get_coordinates(lines)[:: count // 100])
    _, near = shapely.STRtree(corners).query(shapely.get_parts(lines), "dwithin", 2e-6)
    return count * float(np.median(np.bincount(near)) - 1)


def _inner_points(faces: NDArray[np.object_]) -> Floats:
    """A point in each face, and not in a neck so thin that its label is in doubt."""
    points = shapely.point_on_surface(faces)
    widths = shapely.area(faces) / shapely.length(faces)
    room = shapely.distance(points, shapely.boundary(faces))
    in_neck = (widths > 10 * NOISE) & (room < widths / 20)
    radii = shapely.maximum_inscribed_circle(faces[in_neck], widths[in_neck] / 2)
    points[in_neck] = shapely.get_point(radii, 0)
    # The very middle of a face is where a conic with no inside, such as x² + y², is often zero.
    return shapely.get_coordinates(points) + np.outer(room, (0.17, 0.29))


def _may_overlap(conics: Floats) -> bool:
    """Whether a conic is nearly a pair of lines, or nearly repeats another, as on a grid."""
    scaled = _scaled(conics)
    distinct = np.unique(scaled.round(5).reshape(-1, 9) + 0.0, axis=0)
    return len(distinct) < len(conics) or abs(np.linalg.det(scaled)).min() < 1e-7


def _scaled(conics: Floats) -> Floats:
    return conics / abs(conics).max(axis=(1, 2), keepdims=True).clip(1e-300)


def _merged(faces: NDArray[np.object_]) -> shapely.Geometry:
    if len(faces) < 2:
        return faces[0] if len(faces) else shapely.Polygon()
    return shapely.union_all(faces)


def _agreement(conics: Floats, points: Floats, slack: float) -> tuple[Bools, Bools]:
    """Where every conic is above -slack, and where every conic is below slack."""
    forms, rows = _scaled(conics).reshape(-1, 9), _homogeneous(points)
    products = (rows[:, :, None] * rows[:, None]).reshape(-1, 9)
    above, below = np.ones((2, len(points)), dtype=bool)
    # Every n-th conic makes a varied group, which rules out most points for the later groups.
    groups = len(forms) // 64 + 1
    for group in range(groups):
        left = np.flatnonzero(above | below)
        values = forms[group::groups] @ products[left].T
        above[left] &= values.min(axis=0) > -slack
        below[left] &= values.max(axis=0) < slack
    return above, below


def _homogeneous(points: Floats) -> Floats:
    return np.concatenate([points, np.ones((*points.shape[:-1], 1))], axis=-1)
