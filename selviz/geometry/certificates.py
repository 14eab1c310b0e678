"""Proofs in floats that a ray is inside or outside a cone, which allow for every rounding.

A test that fails proves nothing, and leaves the question to whole numbers.
"""

from typing import NamedTuple

import numpy as np

from selviz.sample import Bools, Floats, Ints

# The most floats that one test holds at a time.
BLOCK = 2**20


class Rays(NamedTuple):
    """Rays as rows of floats. Each entry of row i is within `errors[i]` of its true value.

    The errors also cover the rounding of a dot product with the row.
    """

    values: Floats
    errors: Floats

    def take(self, rows: Ints | Bools | slice) -> "Rays":
        return Rays(self.values[rows], self.errors[rows])


def unit_forms(forms: Floats) -> Floats:
    """Forms scaled so that a ray's error bounds the error of their value on it."""
    sizes = abs(forms).sum(axis=-1, keepdims=True)
    return forms / np.where(sizes > 0, sizes, 1)


def proven_signs(forms: Floats, rays: Rays) -> Ints:
    """The sign of each form on each ray, or 0 where rounding could change it."""
    values = unit_forms(forms) @ rays.values.T
    return (values > rays.errors).view(np.int8) - (values < -rays.errors).view(np.int8)


def separators(forms: Floats, rays: Rays, centre: Floats) -> Floats:
    """Forms that are proven positive on all the rays, from forms that are nearly so.

    Each is moved just far enough towards `centre`, which is proven positive on them.
    """
    forms = unit_forms(forms)
    shortfalls = (2 * rays.errors - forms @ rays.values.T) / (rays.values @ centre)
    moved = forms + np.outer(shortfalls.max(axis=1, initial=0), centre)
    return moved[(proven_signs(moved, rays) > 0).all(axis=1)]


def proven_outside(forms: Floats, queries: Rays) -> Bools:
    """Which queries some form is negative on. The forms come from `separators`."""
    found = np.zeros(len(queries.values), dtype=bool)
    for block in blocks(len(found), len(forms)):
        found[block] = (proven_signs(forms, queries.take(block)) < 0).any(axis=0)
    return found


def proven_inside(rays: Rays, bases: Ints, queries: Rays) -> Bools:
    """Which queries are a strictly positive sum of some basis, a row of indices into the rays.

    The queries must be known to lie in the span of each basis that is independent.

    With B a true basis and R any matrix, a query q = s B has q R = s (I - E), where E = I - B R.
    So if the rows of |E| sum to at most `defect` < 1/2, the shares s are within
    2 defect |q R| of q R.
    """
    corners = rays.values[bases]
    try:
        inverses = np.linalg.inv(corners)
    except np.linalg.LinAlgError:
        inverses = np.linalg.pinv(corners)
    found = np.zeros(len(queries.values), dtype=bool)
    with np.errstate(over="ignore", invalid="ignore"):  # A singular basis proves nothing.
        size = abs(inverses).sum(axis=(1, 2))
        defect = abs(corners @ inverses - np.identity(bases.shape[1])).sum(axis=2).max(axis=1)
        defect += size * rays.errors[bases].max(axis=1)
    sound = defect < 0.5
    inverses, size, defect = inverses[sound].mT, size[sound, None], defect[sound, None]
    for block in blocks(len(found), bases.size):
        shares = inverses @ queries.values[block].T
        slack = 2 * size * queries.errors[block] + 2 * defect * abs(shares.sum(axis=1))
        found[block] = (shares.min(axis=1) > slack).any(axis=0)
    return found


def blocks(count: int, floats_each: int) -> list[slice]:
    """Slices of `count` items, few enough in each for their floats to fit in a block."""
    step = BLOCK // max(floats_each, 1) + 1
    return [slice(start, start + step) for start in range(0, count, step)]
