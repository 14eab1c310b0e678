"""Several models side by side, and whether their AURCs differ by more than chance."""

from __future__ import annotations

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from selviz.arguments import aligned
from selviz.sample import Floats, InputError, Ints
from selviz.selective.curve import (
    FEWEST_ERRORS,
    Curve,
    interval_reach,
    normal_quantile,
    risk_coverage,
)
from selviz.selective.scores import Scores, as_named_scores

if TYPE_CHECKING:
    import pandas as pd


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
    confidence_a: ArrayLike | Scores,
    correct_a: ArrayLike | Scores,
    confidence_b: ArrayLike | None = None,
    correct_b: ArrayLike | None = None,
    level: float = 0.95,
) -> AurcDifference:
    """Compare the AURCs of two models that were scored on the same n rows.

    Give four arrays of shape (n,), as in `risk_coverage`, or two `Scores`. Rows are paired by ids
    or index where both models have them, and else by position. Raises `InputError` if neither model
    has ten errors, as the interval could not be trusted.

    >>> confidence, luck, noise = np.random.default_rng(0).random((3, 2000))
    >>> correct = luck < confidence
    >>> compare(confidence, correct, noise, correct).significant
    True
    """
    given: list[Any] = [confidence_a, correct_a, confidence_b, correct_b]
    if isinstance(confidence_a, Scores) and isinstance(correct_a, Scores):
        if confidence_b is not None or correct_b is not None:
            raise InputError("After two Scores, give only level=.")
        given = _joined(confidence_a, correct_a)
    indexed = next((one for one in given if hasattr(one, "iloc")), None)
    given = [aligned(one, indexed, "The two models' scores") for one in given]
    a, b = risk_coverage(*given[:2]), risk_coverage(*given[2:])
    if a.rows != b.rows:
        raise InputError(
            f"The two models must be scored on the same rows, but have {a.rows:,} and {b.rows:,}."
        )
    return paired_difference(
        a, b, row_influence(a, *given[:2]), row_influence(b, *given[2:]), level
    )


def _joined(a: Scores, b: Scores) -> list[Any]:
    first, second = sorted_ids(a), sorted_ids(b)
    if first is None or second is None:
        return [a.confidence, a.correct, b.confidence, b.correct]
    if not np.array_equal(first[0], second[0]):
        raise InputError("The two models must be scored on the same rows, but their ids differ.")
    return [
        a.confidence[first[1]],
        a.correct[first[1]],
        b.confidence[second[1]],
        b.correct[second[1]],
    ]


def sorted_ids(scores: Scores) -> tuple[NDArray[Any], Ints] | None:
    """The ids in order and the row of each, if they tell the rows apart."""
    if scores.ids is None:
        return None
    ids = scores.ids
    if not (isinstance(ids, np.ndarray) and ids.dtype.kind in "iu"):
        # Texts of fixed width would all take the room of the longest.
        ids = np.array(list(ids), dtype=np.dtypes.StringDType())
    with suppress(ValueError, OverflowError):
        ids = ids.astype(np.int64)
    distinct, rows = np.unique(ids, return_index=True)
    return (distinct, rows) if len(distinct) == len(ids) else None


def summary(scores: Mapping[str, Scores]) -> pd.DataFrame:
    """The Scores page's table as a pandas frame, with a row for each named model.

    "AURC low" and "AURC high" are a 95% interval, or NaN where there are too few errors for one.

    >>> scores = Scores.from_probabilities([0.9, 0.2, 0.6, 0.7], [1, 0, 0, 1])
    >>> summary({"net": scores})["Error rate"].to_dict()
    {'net': 0.25}
    """
    import pandas as pd

    rows = {name: summary_row(risk_coverage(one)) for name, one in as_named_scores(scores).items()}
    return pd.DataFrame.from_dict(rows, orient="index")


def summary_row(curve: Curve) -> dict[str, float]:
    low = high = math.nan
    with suppress(InputError):
        low, high = curve.aurc_interval()
    return {
        "Rows": curve.rows,
        "Error rate": curve.random_risk,
        "AURC": curve.aurc,
        "AURC low": low,
        "AURC high": high,
        "Excess AURC": curve.excess_aurc,
        "AUGRC": curve.augrc,
        "AUROC": curve.auroc,
    }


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
