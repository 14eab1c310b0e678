"""The cone spanned by labelled points, in any dimension and after any lifting.

A point x with label s gives the ray s lift(x). By Farkas' lemma some half-space of the lifted
points fits the labels exactly when no rays cancel, and all that fit agree exactly on the cone.

Floats propose a certificate for each question. It counts only once `certificates` has proven it,
and what stays unproven is settled in whole numbers by `simplex`. So every answer is exact.
"""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from selviz.geometry.certificates import (
    Rays,
    proven_inside,
    proven_outside,
    proven_signs,
    separators,
    unit_forms,
)
from selviz.geometry.exact import snap, whole_rows
from selviz.geometry.facets import DIMENSIONS, Facets, facets
from selviz.geometry.projection import project, widest_form
from selviz.geometry.simplex import (
    CHUNK,
    Whole,
    null_forms,
    positive_sum,
    scaled_floats,
    spreading_forms,
)
from selviz.sample import Bools, Floats, Ints

# Takes points as rows (x, ..., w), in floats or whole numbers, and the unit of each axis.
# Each column of the result is a sum of at most two products of at most two coordinates.
Lift = Callable[[NDArray[Any], NDArray[Any]], NDArray[Any]]

# Over four times the relative error of one float operation.
ROUNDING = 1e-15
# Coordinates in units any smaller could overflow.
SMALLEST_UNIT = 1e-150
# Each certificate is tried on this many of the open queries.
BATCH = 100
# Proving corners together takes a table of all pairs of them.
MOST_CORNERS_PROVEN = 2_500
# Rays that are thinner than this in some direction are too flat for floats.
THINNEST = 1e-7
FLAT = 1e-10
MOST_EXACT_SIGNS = 300_000
# Work is counted in rays looked at. Each query costs this many more, and whole numbers cost more.
QUERY_WORK, EXACT_WORK = 1_000, 10


def unlifted(rows: NDArray[Any], units: NDArray[Any]) -> NDArray[Any]:
    return rows


class LiftedCone:
    """Floats work on (x - origin) / units, which changes no answer but keeps them accurate.

    `conflict` holds the indices of a minimal set of points whose rays cancel. If it is empty,
    `centre` is the form of greatest margin on the `rays`, as nearly as floats can find it.

    Rays that nearly lie in a hyperplane, as those of points on a circle do, are first spread out
    by an exact change of coordinates.
    """

    def __init__(self, X: Floats, y: Ints, lift: Lift = unlifted) -> None:
        self._lift, points = lift, snap(X)
        self.origin, self.units = _frame(points)
        keys = _row_keys(points)
        positive, negative = (_distinct(keys, np.flatnonzero(y == label)) for label in (1, -1))
        # From here on a "row" counts among these indices, which leave repeated points out.
        self.indices = np.sort(np.concatenate([positive, negative]))
        self._points, self._signs = X[self.indices], y[self.indices]
        self._keys = keys[self.indices]
        self._rays = self.rays(self._points, self._signs)
        self.smaller_class = min(len(positive), len(negative))
        self._was_used = np.zeros(len(self.indices), dtype=bool)
        _, first, second = np.intersect1d(keys[positive], keys[negative], True, True)
        self._spread: Whole | None = None
        self._work = 0
        self.centre = self._inner = np.identity(self._rays.values.shape[1])[-1]
        self._has_margin = not len(X)
        self.conflict = np.sort(np.concatenate([positive[first[:1]], negative[second[:1]]]))
        if not len(X) or len(self.conflict):
            return
        self.centre, support, step = widest_form(self._rays.values)
        self._inner = self.centre
        if len(self.centre) in DIMENSIONS and self._widths[self._rank - 1] < THINNEST:
            self._spread = spreading_forms(self._whole_rays[:: len(self.indices) // 500 + 1])
            self._rays = self._spread_rays(self._whole_rays)
            self._inner, support, step = widest_form(self._rays.values)
        self._has_margin = bool((proven_signs(self._inner, self._rays) > 0).all())
        if not self._has_margin:
            self.conflict = np.sort(self.indices[self._cancelling_rows(support, step)])

    def rays(self, points: Floats, signs: Ints) -> Rays:
        scaled = np.column_stack([(snap(points) - self.origin) / self.units, np.ones(len(points))])
        sizes = abs(scaled).max(axis=1)
        values: Floats = self._lift(scaled / sizes[:, None], self.units)
        values *= signs[:, None]
        # A coordinate's error is relative to its distance from 0, not from the origin.
        far = (abs(points) / self.units).max(axis=1) / sizes
        errors = ROUNDING * (5 * far + values.shape[1] + 5)
        return Rays(values, np.where(errors < 1, errors, 4.0))

    def labels(self, Q: Floats) -> Ints:
        """+1 where a point's ray is in the cone, -1 where its opposite is, and 0 elsewhere."""
        labels = np.zeros(len(Q), dtype=np.int64)
        if not len(self.indices):
            return labels
        # Sample points lie on the cone's boundary or near it, where floats prove nothing.
        keys, order = _row_keys(snap(Q)), self._keys.argsort()
        rows = order[self._keys.searchsorted(keys, sorter=order) % len(order)]
        is_new = self._keys[rows] != keys
        labels[~is_new] = self._signs[rows[~is_new]]
        new = np.flatnonzero(is_new)
        if len(self._null_forms):
            new = new[(self._whole(Q[new]) @ self._null_forms.T == 0).all(axis=1)]
        if self._spread is None:
            queries = self.rays(Q[new], np.ones_like(new))
        else:
            queries = self._spread_rays(self._whole(Q[new]))
        sides = proven_signs(self._inner, queries) * self._has_margin
        for sign in (1, -1):
            asked, (values, errors) = new[sides != -sign], queries.take(sides != -sign)
            labels[asked[self._contains(Rays(sign * values, errors), Q[asked], sign)]] = sign
        return labels

    def extreme(self, most_work: float = math.inf) -> Ints | None:
        """The indices of the points whose rays are no positive sum of the others.

        Those that the facets leave open are each tried against the rest, which is quadratic. The
        result is None if that means looking at more than `most_work` rays.
        """
        is_kept, self._work = self._may_be_extreme.copy(), 0
        is_open = is_kept & (len(is_kept) > self._rank)
        if self._facets and is_open.any():
            is_open &= ~self._proven_corners(self._facets, is_kept)
        while len(batch := np.flatnonzero(is_open)[:BATCH]):
            row = batch[0]
            is_kept[row] = is_open[row] = False
            others = np.flatnonzero(is_kept)
            if self._work > most_work:
                return None
            rays, queries = self._rays.take(others), self._rays.take(batch)
            inside, _ = self._settle(
                others, rays, queries, self._points[row], int(self._signs[row])
            )
            is_kept[batch], is_open[batch[inside]] = ~inside, False
        return self.indices[is_kept]

    @property
    def is_flat(self) -> bool:
        """Whether the whole cone lies in a hyperplane, to within FLAT.

        Rays that nearly do can still span a wide cone, if they nearly cancel.
        """
        if self._spread is None:
            return self._rank < len(self.centre)
        rays = self.rays(self._points, self._signs).values
        normal = np.linalg.svd(rays, full_matrices=False).Vh[-1]
        is_thin = (abs(rays @ normal) < FLAT * (rays @ self.centre)).all()
        return bool(is_thin) or self._rank < len(self.centre)

    @cached_property
    def facets(self) -> Facets | None:
        """The facets as forms on the `rays`, unless there are too many or floats miss them."""
        if self._spread is None or self._facets is None:
            return self._facets
        # Undoing the change of coordinates in floats would lose every digit. It also magnifies
        # any slip in Qhull's choice of corners, so each facet is made and checked afresh.
        corners = self._whole_rays[np.unique(self._facets.corners)]
        if len(corners) * len(self._facets.forms) > MOST_EXACT_SIGNS:
            return None
        through = [null_forms(self._whole_rays[rows]) for rows in self._facets.corners]
        is_fixed = np.array([len(forms) == 1 for forms in through])
        forms = np.array([forms[0] for forms in through])[is_fixed]
        forms *= np.sign(forms @ corners.sum(axis=0))[:, None]
        if (forms @ corners.T).min() < 0:
            return None
        ones = np.ones(len(self.units) + 1)
        scales = self._lift(ones / [*self.units, 1], self.units) / self._lift(ones, ones[1:])
        return Facets(unit_forms(scaled_floats(forms) / scales), self._facets.corners[is_fixed])

    @cached_property
    def _facets(self) -> Facets | None:
        return facets(self._rays.values, self._inner, self._rank) if self._has_margin else None

    def _spread_rays(self, whole: Whole) -> Rays:
        assert self._spread is not None
        errors = np.full(len(whole), ROUNDING * (whole.shape[1] + 5))
        return Rays(scaled_floats(whole @ self._spread.T), errors)

    def _cancelling_rows(self, support: Ints, step: Floats) -> Ints:
        """Rays cancel when (0, ..., 0, 1) is in the cone of the rays with a 1 appended to each."""
        values, errors = self._rays
        longer = np.column_stack([values, np.ones(len(values))])
        target = np.identity(longer.shape[1], dtype=int)[-1]
        query = Rays(target[None], np.full(1, ROUNDING))
        if len(support) == len(target) and proven_inside(
            Rays(longer, errors), support[None], query
        ):
            return support
        order = _likeliest_first(longer, support, step)
        whole = np.column_stack([self._whole_rays[order], np.ones(len(order), dtype=object)])
        rows = positive_sum(whole, target.astype(object))
        return support[:0] if rows is None else order[rows]

    def _contains(self, queries: Rays, points: Floats, sign: int) -> Bools:
        """Which of these points' rays are in the cone. They are known to be in its span."""
        inside, is_open = np.zeros(len(points), dtype=bool), np.ones(len(points), dtype=bool)
        if not len(points):
            return inside
        rows = np.flatnonzero(self._may_be_extreme)
        if self._facets:
            is_open = ~proven_outside(self._proven_facets, queries)
            inside[is_open] = proven_inside(self._rays, self._facets.bases(), queries.take(is_open))
            is_open &= ~inside
        rays, waiting = self._rays.take(rows), np.flatnonzero(is_open)
        for start in range(0, len(waiting), BATCH):
            batch = waiting[start : start + BATCH]
            while len(batch):
                holds, fails = self._settle(rows, rays, queries.take(batch), points[batch[0]], sign)
                inside[batch[holds]] = True
                batch = batch[~(holds | fails)]
        return inside

    def _settle(
        self, rows: Ints, rays: Rays, queries: Rays, point: Floats, sign: int
    ) -> tuple[Bools, Bools]:
        """Which queries are inside the cone of some rows' rays, and which outside.

        The first, the ray of this point and sign, is always settled. Its certificate often
        settles many others.
        """
        self._work += QUERY_WORK + len(rows)
        # A few rays hold most of the cone, and they are much quicker to search than all.
        used: Ints = np.flatnonzero(self._was_used[rows])
        support = used[project(rays.values[used], queries.values[0])[0]] if len(used) else used
        if len(support) < self._rank:
            support, form = project(rays.values, queries.values[0])
            self._was_used[rows[support]] = True
        else:
            form = self._inner
        inside, outside = np.zeros((2, len(queries.values)), dtype=bool)
        if len(support) == self._rank:
            inside = proven_inside(rays, support[None], queries)
        elif self._has_margin:
            outside = proven_outside(separators(form[None], rays, self._inner), queries)
        if not (inside[0] or outside[0]):
            self._work += EXACT_WORK * len(rows)
            order = rows[_likeliest_first(rays.values, support, form)]
            summands = positive_sum(self._whole_rays[order], sign * self._whole(point[None])[0])
            inside[0], outside[0] = summands is not None, summands is None
        return inside, outside

    @cached_property
    def _may_be_extreme(self) -> Bools:
        if self._facets and len(self.indices) > self._rank:
            return ~proven_inside(self._rays, self._facets.bases(), self._rays)
        return np.ones(len(self.indices), dtype=bool)

    def _proven_corners(self, facets: Facets, is_kept: Bools) -> Bools:
        """Which rays are proven extreme, by a form that is negative on that one kept ray alone.

        The sum of the facets at a corner is zero on it and positive on every other ray.
        """
        rows, proven = np.flatnonzero(is_kept), np.zeros_like(is_kept)
        if len(rows) > MOST_CORNERS_PROVEN:
            return proven
        rays, is_own = self._rays.take(rows), np.identity(len(rows), dtype=bool)
        sums = np.zeros_like(self._rays.values)
        np.add.at(sums, facets.corners, facets.forms[:, None])
        heights = sums[rows] @ rays.values.T / (rays.values @ self._inner)
        room = heights.min(axis=1, where=~is_own, initial=1)
        signs = proven_signs(sums[rows] - np.outer(room / 2, self._inner), rays)
        proven[rows] = (signs == np.where(is_own, -1, 1)).all(axis=1)
        return proven

    @cached_property
    def _proven_facets(self) -> Floats:
        assert self._facets
        return separators(self._facets.forms, self._rays.take(self._may_be_extreme), self._inner)

    @cached_property
    def _widths(self) -> Floats:
        """The singular values of the rays before any spreading, as shares of the largest."""
        widths = np.linalg.svd(self._rays.values, compute_uv=False)
        return widths / widths[:1]

    @cached_property
    def _null_forms(self) -> Whole:
        """If floats overlook one, that costs time only: no basis is then proven independent."""
        if (self._widths >= THINNEST).sum() < len(self.centre):
            return null_forms(self._whole_rays)
        return np.empty((0, len(self.centre)), dtype=object)

    @property
    def _rank(self) -> int:
        return len(self.centre) - len(self._null_forms)

    @cached_property
    def _whole_rays(self) -> Whole:
        return self._whole(self._points) * self._signs.astype(object)[:, None]

    def _whole(self, points: Floats) -> Whole:
        """The lifted x - origin in whole numbers."""
        rest, d = np.tile([*self.origin, 1], (len(points), 1)), points.shape[1]
        rows = whole_rows(np.hstack([points, rest]))
        rows[:, d:-1] = rows[:, :d] - rows[:, d:-1]
        return self._lift(rows[:, d:], np.ones(d, dtype=object))


def _frame(points: Floats) -> tuple[Floats, Floats]:
    """A middle and a typical spread for each column, which outliers do not disturb."""
    if not len(points):
        return np.zeros(points.shape[1]), np.ones(points.shape[1])
    origin = np.median(points, axis=0)
    usual, largest = np.sort(abs(points - origin), axis=0)[[len(points) * 9 // 10, -1]]
    units = np.where(usual > 1e-12 * largest, usual, largest)
    return origin, np.where(units > 0, units, np.maximum(abs(origin), 1)).clip(SMALLEST_UNIT)


def _row_keys(points: Floats) -> NDArray[np.void]:
    """One sortable value a row, equal for equal rows."""
    return np.ascontiguousarray(points).view(f"V{8 * points.shape[1]}").ravel()


def _distinct(keys: NDArray[np.void], among: Ints) -> Ints:
    return among[np.unique(keys[among], return_index=True)[1]]


def _likeliest_first(rays: Floats, support: Ints, form: Floats) -> Ints:
    """The few lowest rays, then the rest shuffled: in order, the simplex method would creep."""
    heights = rays @ form
    heights[support] = -np.inf
    order = heights.argsort()
    np.random.default_rng(0).shuffle(order[CHUNK:])
    return order
