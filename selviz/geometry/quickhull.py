"""A convex hull in a few dimensions with numpy alone, for published pages, where Qhull would
mean fetching scipy. It is Barber, Dobkin and Huhdanpaa's Quickhull, with no merging of facets."""

from typing import NamedTuple

import numpy as np

from selviz.sample import Floats, Ints

# A point no further than this from a facet counts as on it, so no new facet is flat.
THICKNESS = 1e-12


class SimplicialHull(NamedTuple):
    """As in scipy: each facet's corners, and its outward unit normal followed by its offset."""

    simplices: Ints
    equations: Floats


def quickhull(points: Floats, most_facets: int) -> SimplicialHull:
    """The points (m, d) span their space and are about 1 apart. Past `most_facets` it stops."""
    first = _wide_simplex(points)
    rows, inside = np.column_stack([points, np.ones(len(points))]), points[first].mean(axis=0)
    simplices = _sides(first[None])
    equations = _planes(points[simplices], inside)
    # The points still outside, and for each the plane that it is furthest beyond.
    outside, beyond = _still_outside(rows, np.arange(len(points)), equations)
    while len(outside) and len(simplices) <= most_facets:
        apex = outside[(rows[outside] * beyond).sum(axis=1).argmax()]
        seen = equations @ rows[apex] > THICKNESS
        ridges, counts = np.unique(_sides(simplices[seen]), axis=0, return_counts=True)
        horizon = ridges[counts == 1]
        added = np.sort(np.column_stack([horizon, np.full(len(horizon), apex)]))
        planes = _planes(points[added], inside)
        simplices = np.vstack([simplices[~seen], added])
        equations = np.vstack([equations[~seen], planes])
        kept = beyond @ rows[apex] <= THICKNESS
        moved, now_beyond = _still_outside(rows, outside[~kept & (outside != apex)], planes)
        kept &= outside != apex
        outside, beyond = np.append(outside[kept], moved), np.vstack([beyond[kept], now_beyond])
    return SimplicialHull(simplices, equations)


def _wide_simplex(points: Floats) -> Ints:
    """Each corner is the point furthest from the span of those before it."""
    corners = [points[:, 0].argmin()]
    rest = points - points[corners[0]]
    for _ in range(points.shape[1]):
        corners.append((rest**2).sum(axis=1).argmax())
        edge = rest[corners[-1]]
        rest = rest - np.outer(rest @ edge / (edge @ edge), edge)
    return np.sort(corners)


def _sides(simplices: Ints) -> Ints:
    """Every simplex less each of its corners in turn."""
    return np.vstack([np.delete(simplices, i, axis=1) for i in range(simplices.shape[1])])


def _planes(corners: Floats, inside: Floats) -> Floats:
    edges = np.swapaxes(corners[:, 1:] - corners[:, :1], 1, 2)
    normals = np.linalg.qr(edges, mode="complete").Q[:, :, -1]
    normals *= np.sign(((corners[:, 0] - inside) * normals).sum(axis=1))[:, None]
    return np.column_stack([normals, -(normals * corners[:, 0]).sum(axis=1)])


def _still_outside(rows: Floats, among: Ints, planes: Floats) -> tuple[Ints, Floats]:
    heights = rows[among] @ planes.T
    is_outside = heights.max(axis=1) > THICKNESS
    return among[is_outside], planes[heights[is_outside].argmax(axis=1)]
