"""The hull of a whole sample. Floats discard most points, and whole numbers place the rest."""

import numpy as np

from selviz.geometry.exact import (
    RELATIVE_ERROR,
    UNDERFLOW,
    as_floats,
    cross,
    side,
    signed_rays,
    spots,
    triples,
)
from selviz.geometry.hull import Hull
from selviz.sample import Floats, Ints
from selviz.steps import Steps

# Up to this many points, adding each is quicker than sieving them.
FEW = 16
# A sieve takes time and memory for each facet, so it stops at this many.
SIEVE_FACETS = 96
# Points that are sieved together, and points that are added between two reports of progress.
BLOCK = 2**14
BATCH = 2_000
# With the points' sizes as units, these pick each class's ends along both diagonals.
_PROBES = np.array([(x, y, w) for x in (1, -1) for y in (1, -1) for w in (3.0, -3.0)])


def hull_steps(X: Floats, y: Ints) -> Steps[Hull]:
    hull = Hull()
    rest: Ints = np.arange(len(X))
    if len(X) > BLOCK:
        # A thinned sample gives nearly the whole hull, so most blocks take a single round.
        thinned = rest[:: len(X) // BLOCK + 1]
        _sieve(hull, X[thinned], y[thinned], thinned)
        blocks = (slice(start, start + BLOCK) for start in range(0, len(X), BLOCK))
        rest = np.concatenate([_sieve(hull, X[at], y[at], rest[at]) for at in blocks])
    elif len(X) > FEW:
        rest = _sieve(hull, X, y, rest)
    if len(rest) > 8 * FEW:
        rest = _without_runs(X, y, rest)
    if len(rest) > FEW and len(hull.rays) > 2:
        rest = rest[_bearings(hull, signed_rays(X[rest], y[rest])).argsort()]
    for start in range(0, len(rest), BATCH):
        yield start / len(rest)
        hull.add_points(X, y, rest[start : start + BATCH])
        if hull.conflict:
            break
    return hull


def _sieve(hull: Hull, X: Floats, y: Ints, indices: Ints) -> Ints:
    """Add the points furthest out, round by round; return those that may still be outside."""
    rays = signed_rays(X, y)
    size = abs(rays).max(axis=1) + UNDERFLOW
    error = RELATIVE_ERROR * size

    def add(places: Ints) -> None:
        hull.extend(indices.take(places).tolist(), triples(rays.take(places, axis=1).T))

    if not hull.rays:
        add((_PROBES / size @ rays).argmin(axis=1))
    while not hull.conflict and len(hull.rays) <= SIEVE_FACETS:
        walls = as_floats(hull.walls())
        depths, slack = walls @ rays, (abs(walls) @ error).max() + UNDERFLOW
        least = depths.min(axis=0)
        outside = (least <= slack).nonzero()[0]
        if len(outside) <= FEW or least.min() >= -slack:
            return indices.take(outside)
        add(depths.argmin(axis=1))
        indices, rays = indices.take(outside), rays.take(outside, axis=1)
    return indices[:0] if hull.conflict else indices


def _bearings(hull: Hull, rays: Floats) -> Floats:
    """Angles round the hull from its first ray. In this order, each ray follows the last."""
    x, y, w = map(sum, zip(*hull.rays, strict=True))
    forms = as_floats([cross((x, y, w), hull.rays[0]), cross(hull.rays[1], (x, y, w))])
    return np.arctan2(*(forms @ rays)) % (2 * np.pi)


def _without_runs(X: Floats, y: Ints, rest: Ints) -> Ints:
    """Drop repeats, and points between two of their class, which floats can never discard."""
    kept = []
    for members in (rest[y[rest] > 0], rest[y[rest] < 0]):
        _, firsts = np.unique(spots(X[members]), return_index=True)
        ordered = members[firsts]
        points = X[ordered]
        between = side(points[:-2], points[1:-1], points[2:]) == 0
        kept.append(np.delete(ordered, np.flatnonzero(between) + 1))
    return np.concatenate(kept)
