"""The cone spanned by labelled points: its extreme rays, or a few points that cancel out.

A point (x, y) with label s gives the ray s (x, y, 1). By Farkas' lemma a line separates the
labels exactly when no rays cancel, and all such lines agree exactly on the cone.
"""

from bisect import bisect_left
from collections.abc import Iterator
from copy import copy
from functools import partial

from selviz.geometry.cone import Cone
from selviz.geometry.exact import (
    Triple,
    cross,
    dot,
    lift,
    opposite,
)
from selviz.sample import Floats, Ints

# Up to this many facets, trying each is quicker than bisection.
FEW_FACETS = 10


class Hull(Cone):
    """The cone of the rays added so far. `indices` names its extreme rays, in order.

    Once a ray cancels others, `conflict` names a minimal such set and nothing more is added.
    """

    def __init__(self) -> None:
        super().__init__([])
        self.indices: list[int] = []
        self.conflict: list[int] = []
        # The facet after the latest ray, which is the one that rays added in order see next.
        self._recent = 0

    def copy(self) -> "Hull":
        twin = Hull()
        vars(twin).update({name: copy(value) for name, value in vars(self).items()})
        return twin

    def add_points(self, X: Floats, y: Ints, indices: Ints) -> None:
        self.extend(indices.tolist(), lift(X.take(indices, axis=0), y.take(indices)))

    def extend(self, indices: list[int], rays: list[Triple]) -> None:
        known = set(self.indices)
        for index, ray in zip(indices, rays, strict=True):
            if index not in known:
                known.add(index)
                self.add(index, ray)

    def add(self, index: int, ray: Triple) -> None:
        rays, facets, count = self.rays, self.facets, len(self.rays)
        if self.conflict:
            return
        if count < 3:
            self._add_to_flat(index, ray)
            return
        if (seen := self._facing(ray)) is None:
            return
        start = stop = seen
        while stop - start < count - 1 and dot(facets[start - 1], ray) <= 0:
            start -= 1
        while stop - start < count - 1 and dot(facets[(stop + 1) % count], ray) <= 0:
            stop += 1
        if stop - start == count - 1:
            self.conflict = [index, *self._summands(opposite(ray))]
            return
        # The ray replaces the facets that it sees, which may run on past the end of the list.
        start, stop = start % count, start % count + stop - start + 1
        facets[start:stop] = cross(rays[start], ray), cross(ray, rays[stop % count])
        rays[start + 1 : stop] = [ray]
        self.indices[start + 1 : stop] = [index]
        if stop > count:
            del facets[: stop - count], rays[: stop - count], self.indices[: stop - count]
        self._recent = start + 1

    def _facing(self, ray: Triple) -> int | None:
        """A facet that the ray is outside of, if there is one."""
        facets, (x, y, w) = self.facets, ray
        count = len(facets)
        for at in range(count) if count <= FEW_FACETS else self._candidates(ray):
            a, b, c = facets[at]
            if a * x + b * y + c * w < 0:
                return at
        return None

    def _candidates(self, ray: Triple) -> Iterator[int]:
        """Facets of which the ray sees one, if it sees any at all."""
        count = len(self.facets)
        yield from (self._recent % count, 0, count - 1)
        yield self._triangle(ray)

    def _triangle(self, ray: Triple) -> int:
        """The far facet of the triangle, in the fan about the first ray, that a ray points into."""
        spoke = partial(dot, cross(self.rays[0], ray))
        return bisect_left(self.rays, 1, 2, len(self.rays) - 1, key=spoke) - 1

    def _summands(self, ray: Triple) -> list[int]:
        """The one to three extreme rays of which a ray in the cone is a positive sum."""
        at = self._triangle(ray)
        corners = [0, at, at + 1]
        a, b, c = (self.rays[corner] for corner in corners)
        shares = dot(cross(b, c), ray), dot(cross(c, a), ray), dot(cross(a, b), ray)
        return [self.indices[at] for at, share in zip(corners, shares, strict=True) if share]

    def _add_to_flat(self, index: int, ray: Triple) -> None:
        rays, count = self.rays, len(self.rays)
        place = slice(count, count)
        if count == 1 and not any(cross(rays[0], ray)):
            if dot(rays[0], ray) < 0:
                self.conflict = [index, *self.indices]
            return
        if count == 2:
            height = dot(self.facets[0], ray)
            if height < 0:
                place = slice(1, 1)
            elif height == 0:
                shares = [dot(wall, ray) for wall in self.walls()[2:]]
                if max(shares) <= 0:
                    holders = zip(self.indices, shares, strict=True)
                    self.conflict = [index, *(holder for holder, share in holders if share)]
                if self.conflict or min(shares) >= 0:
                    return
                place = slice(1, 2) if shares[0] < 0 else slice(0, 1)
        rays[place], self.indices[place] = [ray], [index]
        super().__init__(rays)
