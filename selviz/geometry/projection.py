"""The nearest point of a cone, by non-negative least squares in floats. Nothing here is proven."""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from selviz.geometry.certificates import unit_forms
from selviz.sample import Floats, Ints


def widest_form(rays: Floats) -> tuple[Floats, Ints, Floats]:
    """The form of greatest margin, the rows that fix it, and the step that `project` gives."""
    longer = np.column_stack([rays, np.ones(len(rays))])
    target = np.identity(longer.shape[1])[-1]
    shares = _nonnegative_least_squares(longer, target)
    support = np.flatnonzero(shares)
    level = np.linalg.lstsq(rays[support], np.ones(len(support)))[0]
    return unit_forms(level.astype(float)), support, shares @ longer - target


def project(rays: Floats, target: NDArray[Any]) -> tuple[Ints, Floats]:
    """The rows that make the cone's nearest point to the target, and the step from it to there.

    For a target outside, that step is a form that separates it from the cone.
    """
    shares = (_nonnegative_least_squares if sys.platform == "emscripten" else _nnls)(rays, target)
    support = np.flatnonzero(shares)
    return support, shares[support] @ rays[support] - target


def _nnls(rays: Floats, target: NDArray[Any]) -> Floats:
    from scipy.optimize import nnls

    try:
        return nnls(rays.T, target)[0]
    except RuntimeError:  # It did not converge, so whole numbers will decide.
        return np.zeros(len(rays))


def _nonnegative_least_squares(rays: Floats, target: NDArray[Any]) -> Floats:
    """Lawson and Hanson's method. It is slower than scipy's, but a published page does
    not have to fetch it."""
    shares = np.zeros(len(rays))
    for _ in range(20 * len(target)):
        gains = rays @ (target - shares @ rays)
        support = np.append(np.flatnonzero(shares), gains.argmax())
        if gains.max() <= 0 or support[-1] in support[:-1] or len(support) > len(target):
            break
        while (best := np.linalg.lstsq(rays[support].T, target)[0]).min(initial=1) <= 0:
            # Go towards the best shares only until one reaches zero, and drop that ray.
            now = shares[support]
            room = np.where(best <= 0, now / (now - best).clip(1e-300), np.inf)
            shares[support] = (now + room.min() * (best - now)).clip(0)
            shares[support[room.argmin()]] = 0
            support = np.delete(support, room.argmin())
        shares[support] = best
    return shares
