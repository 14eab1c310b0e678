"""Mannor and Meir's Lemma 1: a line better than chance for any labels and any weights."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from selviz.arguments import as_numbers, as_sample, as_window, column_names
from selviz.boosting.bounds import pivot_edge_bound
from selviz.boosting.learner import as_weighted_sample
from selviz.geometry.exact import RELATIVE_ERROR, spots
from selviz.geometry.line import Line
from selviz.sample import Floats, InputError, Ints, Window

# A direction that ties the pivot with another point is turned by this many radians.
_TURNS = 0.01 * np.arange(32) ** 1.5
# A gap below this share of the numbers in a line's equation is lost in rounding.
_ROUNDING = 4 * RELATIVE_ERROR


@dataclass(frozen=True, eq=False, repr=False)
class PivotConstruction:
    """Every stage of Lemma 1's proof, on one weighted sample.

    The candidates are h1, h2, -h1 and -h2. Both h1 and h2 get the pivot right; h1 is positive
    beyond the pivot and h2 before it. Copies of a point are merged into one spot.
    """

    angle: float  # as asked, unless it had to be turned to break a tie
    rows: Ints  # for each spot, the first row that lies on it
    net: Floats  # for each spot, positive weight less negative weight
    projections: Floats  # of each spot, from the pivot, in window-normalised units
    pivot: int  # the heaviest spot
    candidates: tuple[Line, ...]
    errors: tuple[float, ...]

    def __repr__(self) -> str:
        edges = f"edge {0.5 - self.error:.3g}, promised {self.promised_edge:.3g}"
        return f"<Lemma 1 on {len(self.net):,} distinct points: {edges}>"

    @property
    def pivot_weight(self) -> float:
        return abs(float(self.net[self.pivot]))

    @property
    def balance(self) -> float:
        """By how much the positive class outweighs the negative."""
        return float(self.net.sum())

    @property
    def better(self) -> int:
        """Which of h1 and h2 errs less. Their edges sum to the pivot's weight."""
        return int(self.errors[1] < self.errors[0])

    @property
    def line(self) -> Line:
        return self.candidates[self.better]

    @property
    def error(self) -> float:
        """Of `line`: at most (1 - pivot_weight) / 2, so twice the edge the paper promises."""
        return self.errors[self.better]

    @property
    def promised_edge(self) -> float:
        """The paper's 1/(4m), for m spots, of the weight that contradictions do not cancel."""
        return float(np.abs(self.net).sum()) * pivot_edge_bound(len(self.net))

    @property
    def paper_choice(self) -> int | None:
        """The candidate the printed proof stops at, or None for the heavier class's constant."""
        if abs(self.balance) >= 2 * self.promised_edge:
            return None
        edge = 0.5 - self.errors[0]
        if abs(edge) < self.promised_edge:
            return 1
        # The paper omits this negation, without which h1 can be worse than chance.
        return 0 if edge > 0 else 2

    @property
    def paper_line(self) -> Line:
        if self.paper_choice is None:
            return Line(0.0, 0.0, math.copysign(1.0, self.balance))
        return self.candidates[self.paper_choice]

    @property
    def paper_error(self) -> float:
        if self.paper_choice is None:
            return (1 - abs(self.balance)) / 2
        return self.errors[self.paper_choice]


class PivotSearch:
    """Lemma 1 on one sample under many weightings, which share the merging of repeated points.

    Angles are measured where the window is a square; by default it is the points' own extent.
    """

    def __init__(self, X: ArrayLike, y: ArrayLike, window: ArrayLike | None = None) -> None:
        points, self._labels = as_sample(X, y)
        if not len(points):
            raise InputError("Lemma 1 needs at least one point.")
        _, self._rows, self._spot_of = np.unique(
            spots(points), return_index=True, return_inverse=True
        )
        self._spots = np.asfortranarray(points[self._rows])
        self._reach = np.abs(points).max(axis=0)
        size = np.ptp(points, axis=0) if window is None else as_window(window).size
        self._size = np.where(size > 0, size, 1.0)

    def construct(self, weights: Floats, angle: float) -> PivotConstruction:
        """The construction for weights that sum to 1, along `angle` radians from the x axis."""
        net = np.bincount(self._spot_of, weights * self._labels).astype(float, copy=False)
        sizes = np.abs(net)
        heaviest = np.flatnonzero(sizes == sizes.max())
        # Of equals take the middle one: a cut beside an outermost point is nearly a constant.
        pivot = heaviest.item(len(heaviest) // 2)
        angle, normal, projections, gap = self._project(pivot, angle)
        a, b = normal.tolist()
        at_pivot = float(normal @ self._spots[pivot])
        shift = math.copysign(gap / 2, net[pivot])
        first, second = Line(a, b, shift - at_pivot), Line(-a, -b, shift + at_pivot)
        edges = np.clip([net @ h.predict(self._spots) / 2 for h in (first, second)], -0.5, 0.5)
        errors = tuple((0.5 - np.append(edges, -edges)).tolist())
        candidates = first, second, -first, -second
        return PivotConstruction(angle, self._rows, net, projections, pivot, candidates, errors)

    def _project(self, pivot: int, angle: float) -> tuple[float, Floats, Floats, float]:
        """The first angle that sets the pivot apart, its normal, the projections and the gap.

        Other points may tie with each other: no candidate cuts between them.
        """
        offsets = self._spots - self._spots[pivot]
        for turned in (angle + _TURNS).tolist():
            normal = np.array([math.cos(turned), math.sin(turned)]) / self._size
            projections = offsets @ normal
            distances = np.abs(projections)
            distances[pivot] = 1.0
            gap = float(distances.min())
            if gap > _ROUNDING * (np.abs(normal) @ self._reach):
                return turned, normal, projections, gap
        # A neighbour differs from the pivot only in its last digits, so no line can part them.
        return turned, normal, projections, gap


def pivot_construction(
    X: ArrayLike,
    y: ArrayLike,
    weights: ArrayLike | None = None,
    angle: float = 0.0,
    window: Window | None = None,
) -> PivotConstruction:
    """Lemma 1 on `X` (m, 2) and `y` (m,), along `angle` radians from the x axis.

    `weights` (m,) are relative, and equal unless given.

        built = pivot_construction([(0, 0), (1, 0), (2, 0)], [1, -1, 1])
        built.line, built.error  # a cut beside the middle point, and 1/3
    """
    points, labels, shares = as_weighted_sample(X, y, weights)
    search = PivotSearch(points, labels, window)
    radians = as_numbers(angle, "The angle")
    if radians.ndim:
        raise InputError(f"The angle must be one number, but has shape {radians.shape}.")
    built = search.construct(shares, float(radians))
    lines = tuple(line.with_columns(column_names(X)) for line in built.candidates)
    return replace(built, candidates=lines)
