"""The risk-coverage curve of a classifier that answers only when it is confident enough."""

from __future__ import annotations

import math
import warnings
from dataclasses import dataclass
from decimal import ROUND_FLOOR, Context
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from selviz.arguments import as_numbers, as_share
from selviz.sample import Bools, Floats, InputError, Ints
from selviz.selective.certify import passes, rows_to_certify
from selviz.selective.operating import ROUNDING
from selviz.selective.scores import Scores, as_scored_rows

# With fewer wrong rows than this, or fewer right ones, an interval cannot be trusted.
FEWEST_ERRORS = 10
# The weight in AURC of the errors that an interval allows for although the sample shows none.
# An error at coverage c weighs -ln c, so this is one among the surest 8% of the rows.
UNSEEN_WEIGHT = 2.5
# That allowance fades once the errors that were seen weigh about as much as this many of weight 1.
ENOUGH_SEEN = 16
BACKWARDS = "These scores rank the rows clearly worse than chance, so nothing is certified."


@dataclass(frozen=True, repr=False)
class Certificate:
    """Answer the rows that `accepts` picks, and the true risk is at most `bound`.

    That holds with probability at least 1 - `delta`. `coverage` and `risk` are what the
    threshold gives on the rows themselves.
    """

    threshold: float
    coverage: float
    risk: float
    bound: float
    delta: float
    assumption: str = (
        "The rows are independent draws from the distribution the model will meet, "
        "and played no part in training or choosing it."
    )
    lower_is_surer: bool = False
    measure: str = "confidence"

    def __repr__(self) -> str:
        return (
            f"<Certificate: where {self.rule}, the true risk is at most {self.bound:g}, "
            f"with probability {1 - self.delta:.10g}; coverage {self.coverage:.4g}>"
        )

    @property
    def rule(self) -> str:
        return f"{self.measure} {inequality(self.threshold, self.lower_is_surer)}"

    def accepts(self, values: ArrayLike | Scores) -> Bools:
        """Which rows to answer, given their measure in the user's own numbers."""
        if isinstance(values, Scores):
            # Arrays carry no direction, so a curve made from them is in terms of `confidence`.
            values = values.values if self.lower_is_surer else values.confidence
        numbers = as_numbers(values, "The values")
        return numbers <= self.threshold if self.lower_is_surer else numbers >= self.threshold


class Influence(NamedTuple):
    """Groups of rows, the surest first, and how one more row in each would move `rows * aurc`."""

    sizes: Ints
    wrong: Ints
    if_right: Floats
    if_wrong: Floats


@dataclass(frozen=True, eq=False, repr=False)
class Curve:
    """One point for each distinct confidence, the surest first.

    `accepted[i]` rows are at least as sure as `thresholds[i]`, and `errors[i]` of them are wrong.
    The thresholds are values of `measure`, so they rise if `lower_is_surer`.
    """

    thresholds: Floats
    accepted: Ints
    errors: Ints
    lower_is_surer: bool = False
    measure: str = "confidence"

    def __repr__(self) -> str:
        return f"<Curve of {self.rows:,} rows, {self.errors[-1]:,} wrong: AURC {self.aurc:.4g}>"

    @property
    def rows(self) -> int:
        return int(self.accepted[-1])

    @cached_property
    def coverage(self) -> Floats:
        return self.accepted / self.rows

    @cached_property
    def risk(self) -> Floats:
        return self.errors / self.accepted

    @cached_property
    def corners(self) -> Ints:
        """The points just before an error. Any other has less coverage and no less risk."""
        return np.flatnonzero(np.append(self.errors[1:] > self.errors[:-1], True))

    @property
    def random_risk(self) -> float:
        """The risk at every coverage when rows are rejected at random: the plain error rate."""
        return int(self.errors[-1]) / self.rows

    def ideal_risk(self, coverage: ArrayLike) -> Floats:
        """The risk at a positive coverage if every wrong row were rejected before any right one."""
        return np.maximum(0.0, 1 - (1 - self.random_risk) / as_numbers(coverage, "The coverage"))

    def point_at(self, coverage: ArrayLike) -> Any:
        """The index of the strictest threshold that answers at least this share of the rows."""
        return np.searchsorted(self.coverage, _as_shares(coverage, "The coverage") - ROUNDING)

    def risk_at(self, coverage: ArrayLike) -> Any:
        """The risk at `point_at` that coverage, or at each of an array. Ties are never split."""
        return self.risk[self.point_at(coverage)]

    def coverage_at(self, risk: ArrayLike) -> Any:
        """The most coverage with at most this risk on these rows, or 0. It promises nothing."""
        least_from_here = np.minimum.accumulate(self.risk[::-1])[::-1]
        count = np.searchsorted(least_from_here, _as_shares(risk, "The risk") + ROUNDING)
        return np.append(0.0, self.coverage)[count]

    def risk_band(self, coverage: ArrayLike, level: float = 0.95) -> tuple[Floats, Floats]:
        """Clopper-Pearson intervals (low, high) for `risk_at`. They hold one at a time."""
        from scipy.special import betaincinv

        point, tail = self.point_at(coverage), (1 - as_share(level, "level", ends=False)) / 2
        wrong, right = self.errors[point], self.accepted[point] - self.errors[point]
        low, high = betaincinv(wrong, right + 1, tail), betaincinv(wrong + 1, right, 1 - tail)
        return np.where(wrong, low, 0.0), np.where(right, high, 1.0)

    def shortest_threshold(self, point: int) -> float:
        """The number of fewest digits that accepts the same rows as `thresholds[point]`."""
        sign = -1 if self.lower_is_surer else 1
        surest_rejected = sign * self.thresholds[point + 1 : point + 2].astype(float)
        limits = float(sign * self.thresholds[point]), float(surest_rejected.max(initial=-np.inf))
        return sign * _shortest_between(*limits) + 0.0

    def risk_of_surest(self, counts: ArrayLike) -> Floats:
        """The risk of the k surest rows for each count k, averaged over the orders of tied rows."""
        k = as_numbers(counts, "The counts")
        return np.interp(k, np.append(0, self.accepted), np.append(0, self.errors)) / k

    @cached_property
    def aurc(self) -> float:
        """The mean of `risk_of_surest` over k = 1..n."""
        if len(self.thresholds) == self.rows:
            return float(self.risk.mean())
        return float(self.risk_of_surest(np.arange(1.0, self.rows + 1)).mean())

    @cached_property
    def excess_aurc(self) -> float:
        """AURC less the AURC of the same rows in the ideal order, so 0 for a perfect ranking."""
        errors = np.arange(1, self.errors[-1] + 1)
        ideal = (errors / (self.rows - len(errors) + errors)).sum() / self.rows
        return max(0.0, self.aurc - float(ideal))

    @cached_property
    def augrc(self) -> float:
        """The area under the share of all rows that are answered and wrong, against coverage."""
        heights = self.errors / self.rows
        return float(np.diff(self.coverage, prepend=0) @ (heights + np.append(0, heights[:-1])) / 2)

    @cached_property
    def auroc(self) -> float:
        """The chance that a right row is surer than a wrong one, ties counting half.

        It is NaN unless there are rows of both kinds.
        """
        right = self.accepted - self.errors
        pairs = float(right[-1]) * float(self.errors[-1])
        wrong = np.diff(self.errors, prepend=0.0)
        return float(wrong @ right + wrong[1:] @ right[:-1]) / 2 / pairs if pairs else math.nan

    @property
    def is_backwards(self) -> bool:
        """Whether `auroc` is under 0.45, and 3.5 standard errors under what chance gives."""
        pairs = int(self.errors[-1]) * (self.rows - int(self.errors[-1]))
        error = math.sqrt((self.rows + 1) / 12 / max(pairs, 1))
        return self.auroc < 0.5 - max(0.05, 3.5 * error)

    def influence(self) -> Influence:
        """AURC's influence function, up to a constant. docs/reference/scores.md derives it."""
        # Right rows with no error between them have one influence, so they make one group.
        ends = np.diff(self.errors, prepend=0) > 0
        ends[self.corners] = True
        accepted = self.accepted[ends]
        sizes, wrong = np.diff(accepted, prepend=0), np.diff(self.errors[ends], prepend=0)
        inverse = 1 / np.arange(1.0, self.rows + 1)
        # An error at rank j adds 1/k to the risk of the k surest rows, for every k from j on.
        by_rank = inverse[::-1].cumsum()[::-1]
        weight = np.add.reduceat(by_rank, accepted - sizes) / sizes
        # A new row moves every less sure error down one rank, and dilutes those tied with it.
        moved = wrong * np.add.reduceat(inverse, accepted - sizes) / sizes
        diluted = wrong * (weight - by_rank[accepted - 1]) / sizes
        if_right = moved.cumsum() - moved.sum() - diluted
        return Influence(sizes, wrong, if_right, if_right + weight)

    def aurc_interval(self, level: float = 0.95) -> tuple[float, float]:
        """A confidence interval (low, high) for the AURC of the population that the rows came from.

        Raises `InputError` if fewer than ten rows are wrong, or fewer than ten right.
        """
        level, n, errors = as_share(level, "level", ends=False), self.rows, int(self.errors[-1])
        if (fewest := min(errors, n - errors)) < FEWEST_ERRORS:
            raise InputError(
                f"There are too few {'errors' if fewest == errors else 'right answers'} for an "
                f"interval: it takes {FEWEST_ERRORS}, and these rows have {fewest}."
            )
        sizes, wrong, if_right, if_wrong = self.influence()
        values, shares = np.append(if_right, if_wrong), np.append(sizes - wrong, wrong) / n
        below, above = interval_reach(values, shares, n, level, UNSEEN_WEIGHT)
        return max(0.0, self.aurc - below), min(1.0, self.aurc + above)

    def certify(self, risk: float, delta: float = 0.05) -> Certificate | None:
        """The threshold of most coverage whose true risk is provably at most `risk`, or None.

        The chance that the rows lead to a false certificate is at most `delta`. A ranking that
        `is_backwards` gets a warning and no certificate.
        """
        risk, delta = _as_goal(risk, delta)
        if self.is_backwards:
            advice = "Is lower surer, or is this the score of one class and not a confidence?"
            warnings.warn(f"{BACKWARDS} {advice}", stacklevel=2)
            return None
        corners = self.corners
        passed = corners[
            passes(self.accepted[corners], self.errors[corners], self.rows, risk, delta)
        ]
        if not len(passed):
            return None
        point = passed[-1]
        accepted, errors = int(self.accepted[point]), int(self.errors[point])
        return Certificate(
            self.shortest_threshold(point),
            accepted / self.rows,
            errors / accepted,
            bound=risk,
            delta=delta,
            lower_is_surer=self.lower_is_surer,
            measure=self.measure,
        )

    def rows_needed(self, risk: float, delta: float = 0.05) -> int | None:
        """Roughly how many rows with this same curve `certify` needs; None if no number will do."""
        risk, delta = _as_goal(risk, delta)
        if self.is_backwards:
            return None
        points = self.corners[self.risk[self.corners] < risk]
        return rows_to_certify(self.coverage[points], self.risk[points], self.rows, risk, delta)


def risk_coverage(confidence: ArrayLike | Scores, correct: ArrayLike | None = None) -> Curve:
    """The risk-coverage curve of n predictions, given as `Scores` or as two arrays.

    `confidence` has shape (n,), and higher is surer. `correct` has shape (n,), and holds True or 1
    where the prediction was right and False or 0 where it was wrong.

    >>> curve = risk_coverage([0.95, 0.9, 0.8, 0.7], [1, 1, 0, 1])
    >>> curve.coverage.tolist(), curve.errors.tolist()
    ([0.25, 0.5, 0.75, 1.0], [0, 0, 1, 1])
    """
    if isinstance(confidence, Scores) != (correct is None):
        raise InputError("Give either Scores alone, or both confidence and correct.")
    if isinstance(scores := confidence, Scores):
        curve = risk_coverage(scores.confidence, scores.correct)
        thresholds = 0.0 - curve.thresholds if scores.lower_is_surer else curve.thresholds
        return Curve(
            thresholds, curve.accepted, curve.errors, scores.lower_is_surer, scores.measure
        )
    confidence, correct = as_scored_rows(scores, correct)

    # Two plain sorts are several times quicker than one argsort.
    negated, negated_wrong = -confidence, np.sort(-confidence[~correct])
    negated.sort()
    last_of_tie = np.flatnonzero(np.append(negated[1:] != negated[:-1], True))
    levels = negated[last_of_tie] if len(last_of_tie) < len(negated) else negated
    errors = np.bincount(np.searchsorted(levels, negated_wrong), minlength=len(levels))
    last_of_tie += 1
    return Curve(np.subtract(0.0, levels, out=levels), last_of_tie, errors.cumsum(out=errors))


def inequality(threshold: float, lower_is_surer: bool) -> str:
    """Which values are answered, to every digit: a rounded threshold would be another one."""
    return f"{'≤' if lower_is_surer else '≥'} {threshold!r}".removesuffix(".0")


def _shortest_between(accepted: float, rejected: float) -> float:
    """A number over `rejected` and at most `accepted`, with as few digits as there can be."""
    if -math.inf < rejected < 0 <= accepted:
        return 0.0
    for digits in range(1, 17):
        short = float(Context(digits, ROUND_FLOOR).create_decimal(repr(accepted)))
        # numpy rounds a threshold to the precision of the column that it is compared with.
        with np.errstate(over="ignore"):
            if short > rejected and rejected not in (
                float(np.float32(short)),
                float(np.half(short)),
            ):
                return short
    return accepted


def interval_reach(
    influence: Floats, shares: Floats, rows: int, level: float, unseen: float = 0.0
) -> tuple[float, float]:
    """How far an interval reaches below and above an estimate whose rows have these influences.

    A few confident errors carry much of an AURC, so it is skewed. Both ends shift by the
    Cornish-Fisher term, and the upper end also allows for errors of weight `unseen`.
    """
    z, centred = normal_quantile(level), influence - shares @ influence
    squares = shares * centred**2
    variance = float(squares.sum())
    error = math.sqrt(variance / rows)
    skew = (2 * z**2 + 1) / 6 * float(squares @ centred) / (variance or 1) / rows
    allowance = z**2 * unseen / rows / (1 + rows * variance / ENOUGH_SEEN)
    above = math.hypot(skew + allowance / 2, z * error) + skew + allowance / 2
    # An upper end that is mostly allowance seldom misses, so the lower end may miss more often.
    spare = 0.9 * level * allowance / max(above, allowance) if unseen else 0
    z_below = normal_quantile(level - spare * (1 - level))
    return math.hypot(skew, z_below * error) - skew, above


def normal_quantile(level: float) -> float:
    """How many standard errors a two-sided interval at this level reaches each way."""
    from statistics import NormalDist

    return -NormalDist().inv_cdf((1 - as_share(level, "level", ends=False)) / 2)


def _as_shares(values: ArrayLike, name: str) -> Floats:
    shares = as_numbers(values, name)
    if ((shares < 0) | (shares > 1)).any():
        raise InputError(f"{name} must be from 0 to 1; got {values!r:.40}.")
    return shares


def _as_goal(risk: float, delta: float) -> tuple[float, float]:
    return as_share(risk, "The target risk", ends=False), as_share(delta, "delta", ends=False)
