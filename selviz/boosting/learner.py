"""What a weak learner is."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from selviz.arguments import aligned, as_sample, as_weights, column_names
from selviz.geometry.line import Line
from selviz.sample import Bools, Floats, Ints
from selviz.steps import Steps

# From weights that sum to 1, to a rule and the rows of the sample that it calls positive.
Fit = Callable[[Floats], tuple[Line, Bools]]
# From a checked sample and a seed, to its Fit. What the rounds can share is computed here, once.
Prepare = Callable[[Floats, Ints, int], Steps[Fit]]


@dataclass(frozen=True)
class Learner:
    title: str
    prepare: Prepare
    # Whether a round takes time in proportion to the square of the number of points.
    quadratic: bool = False
    # Whether its rules depend on the seed.
    seeded: bool = False
    # A learner that is sure to find the best of all the rules that this one can return.
    exact: str = "line"


def constant(label: float, m: int) -> tuple[Line, Bools]:
    """The rule that gives all m rows the sign of `label`, or +1 for zero."""
    return Line(0.0, 0.0, 1.0 if label >= 0 else -1.0), np.full(m, label >= 0)


def as_weighted_sample(
    X: ArrayLike, y: ArrayLike, weights: ArrayLike | None
) -> tuple[Floats, Ints, Floats]:
    """Checked points, labels and weights that sum to 1. Pandas rows are matched by their index."""
    points, labels = as_sample(X, y)
    weights = aligned(weights, X if hasattr(X, "iloc") else y, "The weights and the points")
    return points, labels, as_weights(weights, len(points))


def fit_once(
    prepare: Prepare, X: ArrayLike, y: ArrayLike, weights: ArrayLike | None
) -> Steps[Line]:
    """One rule for unchecked input."""
    points, labels, shares = as_weighted_sample(X, y, weights)
    if not len(points):
        return constant(1, 0)[0]
    fit = yield from prepare(points, labels, 0)
    return fit(shares)[0].with_columns(column_names(X))
