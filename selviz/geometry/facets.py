"""The facets of a cone of few dimensions, found in floats by Qhull. Nothing here is proven."""

from typing import NamedTuple

import numpy as np

from selviz.geometry.certificates import unit_forms
from selviz.sample import Floats, Ints

# Beyond these a hull has too many facets to be of use. They are keyed by the cone's dimension.
MOST_VERTICES = {3: 2_000, 4: 2_000, 5: 400, 6: 250}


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
    from scipy.spatial import ConvexHull, QhullError

    if rank not in MOST_VERTICES:
        return None
    section = rays / (rays @ centre)[:, None]
    middle = section.mean(axis=0)
    _, widths, axes = np.linalg.svd(section - middle, full_matrices=False)
    if widths[rank - 2] < 1e-13 * widths[0]:
        return None
    # Qhull is most accurate on a section that is equally wide in all directions.
    whiten = axes[: rank - 1].T / widths[: rank - 1]
    most = MOST_VERTICES[rank]
    try:
        # TA stops after adding that many vertices, and Q12 accepts nearly coplanar ones.
        hull = ConvexHull((section - middle) @ whiten, qhull_options=f"Q12 TA{most}")
    except QhullError:
        return None
    if len(hull.vertices) >= most:
        return None
    normals, offsets = hull.equations[:, :-1] @ whiten.T, hull.equations[:, -1]
    return Facets(
        unit_forms(np.outer(normals @ middle - offsets, centre) - normals), hull.simplices
    )
