"""Whether two models' AURCs on the same rows differ by more than chance."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from selviz.sample import Floats, InputError
from selviz.selective.curve import (
    FEWEST_ERRORS,
    Curve,
    interval_reach,
    normal_quantile,
    risk_coverage,
)


@dataclass(frozen=True, repr=False)
class AurcDifference:
    """The first model's AURC less the second's, so a negative `difference` favours the first.

    `interval` is a confidence interval at `level` for the difference on the whole population.
    """

    difference: float
    interval: tuple[float, float]
    level: float

    @property
    def significant(self) -> bool:
        """Whether the interval leaves out 0, so that the difference is more than chance."""
        return not self.interval[0] <= 0 <= self.interval[1]

    def __repr__(self) -> str:
        low, high = self.interval
        return (
            f"<AurcDifference {self.difference:+.3g}, {100 * self.level:g}% interval {low:.3g} to "
            f"{high:.3g}: {'more than' if self.significant else 'within'} chance>"
        )


def compare(
    confidence_a: ArrayLike,
    correct_a: ArrayLike,
    confidence_b: ArrayLike,
    correct_b: ArrayLike,
    level: float = 0.95,
) -> AurcDifference:
    """Compare the AURCs of two models that were scored on the same n rows, in the same order.

    Each array has shape (n,), as in `risk_coverage`. Raises `InputError` if neither model has ten
    errors, as the interval could not be trusted.

    >>> confidence, luck, noise = np.random.default_rng(0).random((3, 2000))
    >>> correct = luck < confidence
    >>> compare(confidence, correct, noise, correct).significant
    True
    """
    a, b = risk_coverage(confidence_a, correct_a), risk_coverage(confidence_b, correct_b)
    if a.rows != b.rows:
        raise InputError(
            f"The two models must be scored on the same rows, but have {a.rows:,} and {b.rows:,}."
        )
    influences = (
        row_influence(a, confidence_a, correct_a),
        row_influence(b, confidence_b, correct_b),
    )
    return paired_difference(a, b, *influences, level)


def row_influence(curve: Curve, confidence: ArrayLike, correct: ArrayLike) -> Floats:
    """`curve.influence` for each of the rows that made the curve, in their own order."""
    # Sorting is several times quicker than searching the thresholds for a million rows.
    order = np.argsort(-np.asarray(confidence, dtype=float))
    sizes, _, if_right, if_wrong = curve.influence()
    group = np.empty_like(order)
    group[order] = np.repeat(np.arange(len(sizes)), sizes)
    return np.where(np.asarray(correct, dtype=float), if_right[group], if_wrong[group])


def paired_difference(
    a: Curve, b: Curve, influence_a: Floats, influence_b: Floats, level: float = 0.95
) -> AurcDifference:
    """`compare`, given each model's curve and `row_influence`."""
    z = normal_quantile(level)
    if (most := int(max(a.errors[-1], b.errors[-1]))) < FEWEST_ERRORS:
        raise InputError(
            f"There are too few errors for an interval: one of the models needs {FEWEST_ERRORS}, "
            f"and neither has more than {most}."
        )
    values = influence_a - influence_b
    below, above = interval_reach(values, np.full(a.rows, 1 / a.rows), a.rows, level)
    # The skew of a difference is too noisy to trust that it shortens either end.
    least, difference = z * float(values.std()) / a.rows**0.5, a.aurc - b.aurc
    interval = difference - max(below, least), difference + max(above, least)
    return AurcDifference(difference, interval, float(level))
