"""The version space of closed axis-aligned rectangles.

Boxes are handled as four reaches: how far they go left, down, right and up. A point's reaches
are (-x, -y, x, y), and it is in a box when none of them exceeds the box's.
"""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from itertools import chain, combinations
from typing import ClassVar

import numpy as np
import shapely
from numpy.typing import ArrayLike

from selviz.arguments import as_points
from selviz.geometry.boxes import Bounds, Box, sides, staircase, union
from selviz.geometry.exact import snap, spots
from selviz.sample import Floats, Ints, Window
from selviz.selective.spaces.answers import Edge
from selviz.selective.spaces.base import VersionSpace, even_shares, indices, short_decimal
from selviz.sources import uniforms

OUTWARD = np.array([-1.0, -1.0, 1.0, 1.0])
QUADRANTS = [[0, 1], [2, 1], [2, 3], [0, 3]]
# The most general rectangles can be very many; each upright side tries at most this many places.
MOST_PLACES = 16


@dataclass(frozen=True)
class Rectangle(Box):
    """+1 where left <= x <= right and bottom <= y <= top, else -1."""

    kind: ClassVar[str] = "rectangles"

    left: float
    bottom: float
    right: float
    top: float

    @property
    def bounds(self) -> Bounds:
        return self.left, self.bottom, self.right, self.top

    def predict(self, Q: ArrayLike) -> Ints:
        box = snap(astuple(self)) * OUTWARD
        return np.where((_reaches(as_points(Q, "Q")) <= box[:, None]).all(axis=0), 1, -1)

    def handles(self, window: Window) -> Floats:
        """The corners, anticlockwise from the bottom left, kept within the window."""
        return np.array(astuple(self))[QUADRANTS].clip(window[:2], window[2:])

    def moved(self, index: int, to: ArrayLike, window: Window) -> "Rectangle":
        """A side that is dragged past the opposite one stops there."""
        box, corner = np.array(astuple(self)) * OUTWARD, QUADRANTS[index]
        box[corner] = np.maximum(OUTWARD[corner] * to, -np.roll(box, 2)[corner])
        return _rectangle(box)


def _reaches(points: Floats) -> Floats:
    coordinates = snap(np.ascontiguousarray(points.T))
    return np.concatenate([-coordinates, coordinates])


def _rectangle(box: Floats) -> Rectangle:
    return Rectangle(*(box * OUTWARD + 0.0).tolist())


def _fewest_reaching(reaches: Floats, among: Ints, box: Floats) -> Ints:
    """The fewest of the points `among` whose bounding box holds `box`."""
    held = reaches.take(among, axis=1) >= box[:, None]
    useful = held.any(axis=0)
    kinds, firsts = np.unique((1, 2, 4, 8) @ held[:, useful], return_index=True)
    choices = (list(choice) for n in range(1, 5) for choice in combinations(range(len(kinds)), n))
    choice = next(choice for choice in choices if np.bitwise_or.reduce(kinds[choice]) == 15)
    return among[useful][firsts[choice]]


def _staircase(shadows: Floats, quadrant: list[int]) -> Ints:
    """The shadows that reach into a quadrant and lie in no other, in order across it."""
    i, j = quadrant
    facing = np.flatnonzero(np.isinf(shadows[i - 2]) & np.isinf(shadows[j - 2]))
    across, up = shadows[i].take(facing), shadows[j].take(facing)
    if not len(facing):
        return facing
    # Every step lies between the nearest shadow and the lowest, and that leaves few to sort.
    last, first = across[up == up.min()].min(), up[across == across.min()].min()
    order = np.flatnonzero((across <= last) & (up <= first))
    order = order[np.lexsort((up[order], across[order]))]
    lowest = np.minimum.accumulate(np.append(np.inf, up[order]))
    return facing[order[up[order] < lowest[:-1]]]


class RectangleSpace(VersionSpace):
    """The rectangles that hold the positives' bounding box and no negative point.

    A point is surely negative when stretching the box to it takes in a negative: each negative
    casts a shadow away from the box. With no positive point only the sample itself is answered.
    """

    noun = "rectangle"
    member = Rectangle
    vc_dimension = 4
    extremes_name = "smallest and largest"

    def __init__(self, X: Floats, y: Ints) -> None:
        super().__init__(X, y)
        reaches = self._reaches = _reaches(X)
        positives, negatives = np.flatnonzero(y > 0), np.flatnonzero(y < 0)
        self._has_positive = len(positives) > 0
        if not self._has_positive:
            firsts = np.unique(spots(X), return_index=True)[1]
            self.compression_set = self._blockers = indices(firsts)
            return
        box = self._box = reaches.take(positives, axis=1).max(axis=1)
        inside = negatives[(reaches.take(negatives, axis=1) <= box[:, None]).all(axis=0)]
        if len(inside):
            stray = inside[0]
            self.conflict = indices(stray, _fewest_reaching(reaches, positives, reaches[:, stray]))
            return
        shadows = self._shadows(negatives)
        self._stairs = [negatives[_staircase(shadows, quadrant)] for quadrant in QUADRANTS]
        self._blockers = indices(*self._stairs)
        self._holders = _fewest_reaching(reaches, positives, box)
        self.compression_set = indices(self._holders, self._blockers)

    @classmethod
    def random_truth(cls, window: Window, seed: int) -> Rectangle:
        shares = (0.08, 0.08, 0.75, 0.75) + 0.17 * uniforms(seed, 4)
        return Rectangle(
            *(short_decimal(shares[i], window[i % 2], window[i % 2 + 2]) for i in range(4))
        )

    def _shadows(self, negatives: Ints) -> Floats:
        """For each negative, the least reaches of a point in its shadow."""
        reaches = self._reaches.take(negatives, axis=1)
        return np.where(reaches > self._box[:, None], reaches, -np.inf)

    def _predict(self, Q: Floats) -> Ints:
        if not self._has_positive:
            return -np.isin(spots(Q), spots(self.X)).astype(np.int64)
        reaches = _reaches(Q)
        labels = (reaches <= self._box[:, None]).all(axis=0).astype(np.int64)
        for stair, (i, j) in zip(self._stairs, QUADRANTS, strict=True):
            shadows = self._shadows(stair)
            step = shadows[i].searchsorted(reaches[i], side="right")
            labels[reaches[j] >= np.append(np.inf, shadows[j])[step]] = -1
        return labels

    def _regions(self, window: Window) -> tuple[shapely.Geometry, shapely.Geometry]:
        if not self._has_positive:
            points = self._reaches[2:, self._blockers].T
            seen = ((window[:2] <= points) & (points <= window[2:])).all(axis=1)
            return shapely.Polygon(), shapely.multipoints(points[seen])
        negative = [
            staircase(self._shadows(stair)[quadrant].T, OUTWARD[quadrant], window)
            for stair, quadrant in zip(self._stairs, QUADRANTS, strict=True)
        ]
        return _rectangle(self._box).positive_side(window), union(chain(*negative))

    def _edges(self, window: Window) -> list[Edge]:
        if not self._has_positive:
            return []
        holder = self._holders[self._reaches[:, self._holders].argmax(axis=1)].tolist()
        found = [(side, holder[at]) for side, at in sides(astuple(_rectangle(self._box)), window)]
        # Each side of a shadow shows as far as the next step of a staircase, on either hand.
        far = np.full((4, len(self._blockers)), np.inf)
        for stair, (i, j) in zip(self._stairs, QUADRANTS, strict=True):
            steps = self._blockers.searchsorted(stair)
            far[i, steps[:-1]] = self._reaches[i, stair[1:]]
            far[j, steps[1:]] = self._reaches[j, stair[:-1]]
        near = np.roll(-self._shadows(self._blockers), 2, axis=0)
        shown, facing = (np.minimum(far, near).T * OUTWARD).tolist(), np.isfinite(near).T.tolist()
        for index, bounds, faces in zip(self._blockers.tolist(), shown, facing, strict=True):
            found += [(side, index) for side, at in sides(bounds, window) if faces[at]]
        return [Edge(segment, (index,)) for segment, index in found]

    def _limits(self, window: Window) -> tuple[Floats, Floats]:
        """How far sides go if nothing stops them, and the window's size along each reach."""
        size = np.tile(window.size, 2)
        furthest = self._reaches[:, self.compression_set].max(axis=1, initial=-np.inf)
        return np.maximum(OUTWARD * window, furthest) + 0.05 * size, size

    def _grown(self, window: Window, shares: Floats, seeds: Floats) -> list[Rectangle]:
        """For each row of shares, the least box with each side moved that share of its room.

        With no positive point, growth starts from seeds in window-normalised coordinates.
        """
        limits, size = self._limits(window)
        cores = self._box[None] if self._has_positive else self._clear_spots(window, seeds)
        # Axes: rectangle, blocker, side.
        gaps = (self._reaches[:, self._blockers].T - cores[:, None]) / size
        room = (limits - cores) / size
        clearance = np.hstack([gaps.max(axis=2), room]).min(axis=1, keepdims=True)
        growth = np.tile(shares.min(axis=1, keepdims=True) * clearance, 4)
        margin = (1 - shares.max(axis=1, keepdims=True)) * clearance / 2
        for side in range(4):
            level = gaps <= (growth + margin)[:, None]
            level[..., side] = gaps[..., side] > growth[:, side, None]
            stops = np.where(level.all(axis=2), gaps[..., side], np.inf).min(axis=1, initial=np.inf)
            wanted = shares[:, side] * np.minimum(stops, room[:, side])
            growth[:, side] = np.maximum(growth[:, side], wanted)
        return [_rectangle(box) for box in cores + growth * size]

    def _clear_spots(self, window: Window, seeds: Floats) -> Floats:
        """The reaches of the seeds, each moved along x to midway between the points next to it."""
        x, y = (window.corner + window.size * seeds).T
        taken = np.sort(np.append(self._reaches[2, self._blockers], window[::2]))
        after = taken.searchsorted(x)
        x = (taken[after - 1] + taken[after]) / 2
        return OUTWARD * np.column_stack([x, y, x, y])

    def _typical(self, window: Window) -> Rectangle:
        return self._grown(window, np.full((1, 4), 0.5), np.full((1, 2), 0.5))[0]

    def _members(self, window: Window, count: int) -> Sequence[Rectangle]:
        shares = even_shares(count, 5)
        return self._grown(window, shares[:, 1:], shares[:, :2])

    def _extremes(self, window: Window) -> Sequence[Rectangle]:
        """The bounding box, then rectangles whose every side is stopped."""
        if not self._has_positive:
            return []
        limits, _ = self._limits(window)
        # Four more blockers, level with the box, stand for the limits.
        walls = np.where(np.eye(4, dtype=bool), limits, -np.inf)
        shadows = np.hstack([self._shadows(self._blockers), walls])
        places = []
        for side in (0, 2):
            beside = np.flatnonzero(np.isfinite(shadows[side]))
            beside = beside[shadows[side, beside].argsort()]
            picks = np.linspace(0, len(beside) - 1, min(len(beside), MOST_PLACES))
            places.append(beside[picks.round().astype(int)])
        left, right = (shadows[:, stops.ravel()] for stops in np.meshgrid(*places))
        between = (shadows[0] < left[0, :, None]) & (shadows[2] < right[2, :, None])
        bottom, top = (
            np.where(between & np.isinf(shadows[4 - side]), shadows[side], np.inf).min(axis=1)
            for side in (1, 3)
        )
        held = (np.maximum(left[1], right[1]) < bottom) & (np.maximum(left[3], right[3]) < top)
        boxes = np.column_stack([left[0], bottom, right[2], top])[held]
        return [_rectangle(self._box), *map(_rectangle, boxes)]
