"""The facets of a cone of few dimensions, found in floats by Qhull. Nothing here is proven."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from selviz.geometry.certificates import blocks, unit_forms
from selviz.geometry.quickhull import quickhull
from selviz.sample import Floats, Ints

# Beyond these a hull is too large to be of use.
DIMENSIONS = range(3, 7)
MOST_FACETS = 8_000
# Qhull cannot be stopped at a number of facets, so it is given more and more corners.
CORNER_BUDGETS = (150, 300, 600, 1_200, 2_400)


class Facets(NamedTuple):
    """Form i is zero on the rays in row i of `corners`, and positive inside the cone."""

    forms: Floats
    corners: Ints

    def bases(self) -> Ints:
        """Simplices that fill the cone: one corner, joined to each facet that it is not on."""
        apex = np.bincount(self.corners.ravel()).argmax()
        far = self.corners[(self.corners != apex).all(axis=1)]
        return np.column_stack([far, np.full(len(far), apex)])


def facets(rays: Floats, centre: Floats, rank: int) -> Facets | None:
    """The facets, given a form that is positive on all the rays and the dimension of their span.

    None if there are too many, or if the cone is too flat for floats.
    """
    if rank not in DIMENSIONS:
        return None
    section = rays / (rays @ centre)[:, None]
    middle = section.mean(axis=0)
    _, widths, axes = np.linalg.svd(section - middle, full_matrices=False)
    if widths[rank - 2] < 1e-13 * widths[0]:
        return None
    # Qhull is most accurate on a section that is equally wide in all directions.
    whiten = axes[: rank - 1].T / widths[: rank - 1]
    if (hull := _hull((section - middle) @ whiten)) is None:
        return None
    normals, offsets = hull.equations[:, :-1] @ whiten.T, hull.equations[:, -1]
    return Facets(
        unit_forms(np.outer(normals @ middle - offsets, centre) - normals), hull.simplices
    )


def _hull(points: Floats) -> Any:
    for hull in _attempts(points):
        if len(hull.simplices) > MOST_FACETS:
            return None
        normals, offsets = hull.equations[:, :-1], hull.equations[:, -1:]
        parts = (points[block] for block in blocks(len(points), len(normals)))
        if all((normals @ part.T + offsets).max() < 1e-9 for part in parts):
            return hull
    return None


def _attempts(points: Floats) -> Iterator[Any]:
    if sys.platform == "emscripten":
        shakes = np.random.default_rng(0).uniform(-1, 1, points.shape)
        yield from (quickhull(points + size * shakes, MOST_FACETS) for size in (0, 1e-11, 2e-10))
        return
    from scipy.spatial import ConvexHull, QhullError

    # TA stops after adding that many corners. Q12 merges nearly coplanar facets, and if that
    # leaves points outside, QJ shakes the points by about 1e-11 instead.
    for options in [f"Q12 TA{budget}" for budget in CORNER_BUDGETS] + [f"QJ TA{CORNER_BUDGETS[1]}"]:
        with suppress(QhullError):
            yield ConvexHull(points, qhull_options=options)
