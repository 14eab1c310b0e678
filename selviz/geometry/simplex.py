"""Linear algebra in whole numbers, for the questions that floats are too coarse to settle.

Vectors are rows of numpy arrays that hold Python integers.
"""

import numpy as np
from numpy.typing import NDArray

Whole = NDArray[np.object_]

UNUSED = -1
# Rays are tried this many at a time, because one of the first few usually serves.
CHUNK = 64


class Basis:
    """Some of the rays, completed to a basis by unit vectors.

    Form i is positive on member i of the basis and zero on the others. `members[i]` is that ray's
    row, or UNUSED for a unit vector. Bareiss's division keeps the forms whole and small.
    """

    def __init__(self, rays: Whole) -> None:
        self.rays = rays
        self.forms: Whole = np.identity(rays.shape[1], dtype=object)
        self.members = np.full(rays.shape[1], UNUSED)
        self._determinant = 1

    def exchange(self, place: int, row: int) -> None:
        """Put a ray in the place of a member whose form is not zero on it."""
        values = self.forms @ self.rays[row]
        pivot, form = values[place], self.forms[place]
        forms = (pivot * self.forms - np.outer(values, form)) // self._determinant
        forms[place] = form
        self.forms, self._determinant = (forms if pivot > 0 else -forms), abs(pivot)
        self.members[place] = row

    def first_ray(self, place: int, *, negative: bool) -> int | None:
        """The first row on which a form is negative, or else merely not zero."""
        for start in range(0, len(self.rays), CHUNK):
            values = self.rays[start : start + CHUNK] @ self.forms[place]
            if len(found := np.flatnonzero(values < 0 if negative else values != 0)):
                return start + int(found[0])
        return None


def null_forms(rays: Whole) -> Whole:
    """Independent forms that are all zero on exactly the span of the rays."""
    basis = Basis(rays)
    for place in range(rays.shape[1]):
        if (row := basis.first_ray(place, negative=False)) is not None:
            basis.exchange(place, row)
    return basis.forms[basis.members == UNUSED]


def spreading_forms(rays: Whole) -> Whole:
    """Independent forms whose values on the rays are about equally spread, however flat they lie.

    This is elimination with the largest pivot, on the rays scaled to about one last coordinate.
    """
    sizes = abs(rays[:, -1:])
    basis = Basis(rays * (sizes.max() // sizes))
    for place in range(rays.shape[1]):
        values = abs(basis.rays @ basis.forms[place])
        if values.any():
            basis.exchange(place, int(values.argmax()))
    return basis.forms


def scaled_floats(rows: Whole) -> NDArray[np.float64]:
    """Each row divided by its largest entry."""
    return (rows / np.maximum(abs(rows).max(axis=1, keepdims=True), 1)).astype(float)


def positive_sum(rays: Whole, target: Whole) -> NDArray[np.intp] | None:
    """The rows of independent rays of which the target is a positive sum, if there are any.

    This is the simplex method with Bland's rule, which cannot cycle. It is quickest when the
    likeliest rays come first.
    """
    basis = Basis(rays)
    while True:
        shares = basis.forms @ target
        is_unused = basis.members == UNUSED
        if len(places := np.flatnonzero(is_unused & (shares != 0))):
            place = int(places[0])
            row = basis.first_ray(place, negative=False)
        elif len(places := np.flatnonzero(shares < 0)):
            place = int(places[basis.members[places].argmin()])
            row = basis.first_ray(place, negative=True)
        else:
            return basis.members[shares > 0]
        if row is None:
            # That form separates the target from every ray.
            return None
        basis.exchange(place, row)
