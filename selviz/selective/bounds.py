"""The bounds of El-Yaniv and Wiener (JMLR 2010), and a few marked as ours.

A *floor* on coverage or a *ceiling* on risk is a guarantee: it holds with probability at least
1 - delta over a sample of m i.i.d. points. A *limit* is an impossibility result: some distribution
forces it on the learner with probability at least delta. Single numbers come back unclipped, so a
floor below 0 or a ceiling above 1 is vacuous. Envelopes take coverages of any shape, give
risks of that shape, and stop at 0.

    finite_coverage_floor(class_size=10, m=1000, delta=0.05)  # 0.990
    compression_lower_envelope([0.9, 1.0], compression_size=4, m=500, delta=0.05)  # shape (2,)
"""

from math import e, exp, floor, lgamma, log, log2

import numpy as np
from numpy.typing import ArrayLike

from selviz.arguments import as_count, as_numbers, as_share
from selviz.sample import Floats, InputError

# Counts beyond this are no longer exact as floats.
MAX_COUNT = 2**53
MAX_DIMENSION = 30
MAX_LIMIT_DELTA = 0.25


def binomial_inversion(m: int, k: float, delta: float) -> float:
    """Definition 10: the largest p at which m trials give at most k successes with chance delta.

    >>> round(binomial_inversion(m=1000, k=5, delta=0.05), 4)
    0.0105
    """
    from scipy.special import betainccinv

    m, k, delta = _count(m, "m"), floor(_amount(k, "k")), _delta(delta)
    return 1.0 if k >= m else float(betainccinv(k + 1, m - k, delta))


def binomial_inversion_floor(m: int, k: float, delta: float) -> float:
    """Lemma 43: a closed form that `binomial_inversion` never falls below.

    >>> round(binomial_inversion_floor(m=1000, k=5, delta=0.05), 4)
    0.0024
    """
    m, k, delta = _count(m, "m"), _amount(k, "k"), _delta(delta, most=0.5)
    return min(1.0, k / (2 * m) + 4 / (3 * m) * log(1 - delta))


def finite_coverage_floor(
    class_size: int, m: int, delta: float, domain_size: int | None = None
) -> float:
    """Theorem 8: the coverage of CSS on a finite class, or on a finite domain if that is less.

    >>> round(finite_coverage_floor(class_size=20, m=1000, delta=0.05), 4)
    0.9831
    """
    size = _count(class_size, "The class size")
    if domain_size is not None:
        size = min(size, _count(domain_size, "The domain size"))
    return 1 - (size * log(2) - log(_delta(delta))) / _count(m, "m")


def rare_mass(points: int, m: int, delta: float) -> float:
    """The mass that Theorems 11 and 37 share out among their rare points.

    With probability at least 2 delta, a sample then misses half of them or more.
    """
    return binomial_inversion(m, _count(points, "The number of points") / 2, 2 * _limit(delta))


def finite_coverage_limit(class_size: int, m: int, delta: float) -> float:
    """Theorem 11: for some class of this size, the coverage of CSS is at most this.

    >>> round(finite_coverage_limit(class_size=20, m=1000, delta=0.05), 4)
    0.9923
    """
    return 1 - rare_mass(_count(class_size, "The class size", least=2), m, delta) / 2


def explicit_coverage_limit(class_size: int, m: int, delta: float) -> float:
    """Corollary 13, which stops at 1/2: the printed max(0, ...) does not follow from Theorem 11.

    >>> round(explicit_coverage_limit(class_size=20, m=1000, delta=0.05), 4)
    0.9976
    """
    return 1 - _explicit_rare_mass(_count(class_size, "The class size", least=2), m, delta) / 2


def vc_risk_ceiling(vc_dimension: float, m: int, delta: float) -> float:
    """Theorem 20 as the paper states it, in natural logs: the risk of any consistent hypothesis.

    >>> round(vc_risk_ceiling(vc_dimension=3, m=1000, delta=0.05), 4)
    0.0524
    """
    dimension, m = _amount(vc_dimension, "The VC dimension", least=1), _count(m, "m")
    return 2 / m * (dimension * _ln_plus(2 * e * m / dimension) + log(2) - log(_delta(delta)))


def complexity_coverage_floor(complexity: float, m: int, delta: float, weight: float) -> float:
    """Theorem 21: the coverage of CSS, from the characterizing set complexity.

    `weight` is the share of delta given, before the data were seen, to the compression set size
    that turned up. The weights of all sizes must sum to at most 1.

    >>> round(complexity_coverage_floor(complexity=12, m=1000, delta=0.05, weight=0.5), 4)
    0.8445
    """
    if as_share(weight, "The weight") == 0:
        return -np.inf
    complexity = _amount(complexity, "The complexity", least=1)
    return 1 - vc_risk_ceiling(complexity, m, delta) + 2 / m * log(weight)


def linear_complexity(compression_size: int, dimension: int = 2) -> float:
    """Lemma 27: a ceiling on the characterizing set complexity of half-spaces.

    >>> round(linear_complexity(compression_size=4), 4)
    48733.3566
    """
    dimension = as_count(dimension, "The dimension", 2, MAX_DIMENSION)
    size = _count(compression_size, "The compression set size", least=dimension + 1)
    return 83 * (dimension + 1) ** 3 * _facet_term(size, dimension)


def linear_coverage_floor(compression_size: int, m: int, delta: float, dimension: int = 2) -> float:
    """Corollary 28, with the weight 2^-n on a compression set of size n.

    >>> round(linear_coverage_floor(compression_size=4, m=10000000, delta=0.05), 4)
    0.8564
    """
    size, m = _compression(compression_size, m)
    dimension = as_count(dimension, "The dimension", 2, MAX_DIMENSION)
    # Lemma 27 starts at dimension + 1 points; padding a smaller set changes no version space.
    size = max(size, dimension + 1)
    growth = _ln_plus(2 * e * m / _facet_term(size, dimension))
    confidence = (size + 1) * log(2) - log(_delta(delta))
    return 1 - 2 / m * (linear_complexity(size, dimension) * growth + confidence)


def compression_coverage_floor(compression_size: int, m: int, delta: float) -> float:
    """Ours: the coverage of CSS for any class, from the compression set size n alone.

    Any n of the points fix an agreement set. If its mass is below c, the other m - n all land in
    it with probability below c^(m - n). Take the union over the C(m, n) choices, and over n with
    weights 1 / ((n + 1)(n + 2)).

    >>> round(compression_coverage_floor(compression_size=4, m=1000, delta=0.05), 4)
    0.9695
    """
    (n, m), delta = _compression(compression_size, m), _delta(delta)
    if n == m:
        return 0.0
    choices = lgamma(m + 1) - lgamma(n + 1) - lgamma(m - n + 1)
    return exp((log(delta) - log((n + 1) * (n + 2)) - choices) / (m - n))


def later_coverage_floor(compression_size: int, m: int, delta: float) -> float:
    """Lemma 8 of Wiener, Hanneke and El-Yaniv (JMLR 2015): a looser form of the bound above.

    >>> round(later_coverage_floor(compression_size=4, m=1000, delta=0.05), 4)
    0.7244
    """
    n, m = _compression(compression_size, m)
    return 1 - (10 * n * log(e * m / max(n, 1)) + 4 * (log(2) - log(_delta(delta)))) / m


def finite_risk_ceiling(class_size: int, m: int, delta: float) -> float:
    """Theorem 35: the risk of any consistent hypothesis from a finite class.

    >>> round(finite_risk_ceiling(class_size=20, m=1000, delta=0.05), 4)
    0.006
    """
    return (log(_count(class_size, "The class size")) - log(_delta(delta))) / _count(m, "m")


def finite_lower_envelope(coverage: ArrayLike, class_size: int, m: int, delta: float) -> Floats:
    """Theorem 36: a ceiling on the risk of the controllable strategy at each coverage.

    >>> finite_lower_envelope(coverage=[0.99, 1], class_size=20, m=1000, delta=0.05).round(4)
    array([0.0029, 0.0067])
    """
    half = _delta(delta) / 2
    sure = max(0.0, finite_coverage_floor(class_size, m, half))
    return _unsure_share(coverage, sure) / (1 - sure) * finite_risk_ceiling(class_size, m, half)


def compression_lower_envelope(
    coverage: ArrayLike, compression_size: int, m: int, delta: float
) -> Floats:
    """Ours: a ceiling on risk for any class, since every error lies outside the agreement set.

    It holds for any consistent predictor under any rule that answers the whole agreement set.

    >>> compression_lower_envelope([0.99, 1], compression_size=4, m=1000, delta=0.05).round(4)
    array([0.0207, 0.0305])
    """
    return _unsure_share(coverage, compression_coverage_floor(compression_size, m, delta))


def upper_envelope(coverage: ArrayLike, vc_dimension: int, m: int, delta: float) -> Floats:
    """Theorem 37: the risk that some distribution forces on every learner at each coverage.

    The proof needs one more point, whose label tells nothing about the shattered ones. For a
    class in the plane use `class_upper_envelope`, which sets that point aside.

    >>> upper_envelope(coverage=[0.99, 1], vc_dimension=3, m=1000, delta=0.05).round(4)
    array([0.    , 0.0002])
    """
    points = _count(vc_dimension, "The VC dimension")
    return _forced_risk(coverage, _explicit_rare_mass(points, m, delta))


def sharp_upper_envelope(coverage: ArrayLike, vc_dimension: int, m: int, delta: float) -> Floats:
    """Theorem 37 as its proof has it, before Lemma 43 loosens it."""
    points = _count(vc_dimension, "The VC dimension")
    return _forced_risk(coverage, rare_mass(points, m, delta))


def class_upper_envelope(coverage: ArrayLike, vc_dimension: int, m: int, delta: float) -> Floats:
    """Ours: Theorem 37 for any concrete class, where one shattered point takes the main mass.

    At VC dimension 1 no point is left for the rare mass, and the envelope is 0.

    >>> class_upper_envelope(coverage=[0.99, 1], vc_dimension=3, m=1000, delta=0.05).round(4)
    array([0.    , 0.0001])
    """
    points = _count(vc_dimension, "The VC dimension") - 1
    return _forced_risk(coverage, _explicit_rare_mass(points, m, delta))


def high_coverage_risk_limit(vc_dimension: int, m: int, delta: float) -> tuple[float, float]:
    """Corollary 38 as far as Theorem 37 supports it: (this coverage or more, forces this risk).

    >>> np.round(high_coverage_risk_limit(vc_dimension=3, m=100, delta=0.05), 4).tolist()
    [0.9985, 0.0008]
    """
    risk = max(0.0, printed_risk_limit(vc_dimension, m, delta))
    return max(3 / 4, 1 - risk), min(1 / 6, risk / 2)


def printed_risk_limit(vc_dimension: int, m: int, delta: float) -> float:
    """The risk that Corollary 38 prints. It does not follow from Theorem 37, and can exceed 1."""
    slack = _count(vc_dimension, "The VC dimension") + 16 / 3 * log(1 - 2 * _limit(delta))
    return slack / (16 * _count(m, "m"))


def _explicit_rare_mass(points: int, m: int, delta: float) -> float:
    return binomial_inversion_floor(m, points / 2, 2 * _limit(delta))


def _forced_risk(coverage: ArrayLike, mass: float) -> Floats:
    """Half of the rare mass goes unseen, and half of what is answered there is wrong."""
    return _unsure_share(coverage, 1 - mass / 2) / 2


def _unsure_share(coverage: ArrayLike, sure: float) -> Floats:
    """The share of the answered mass that lies beyond a mass of `sure`."""
    answered = as_numbers(coverage, "The coverage")
    if ((answered < 0) | (answered > 1)).any():
        raise InputError("The coverage must be from 0 to 1.")
    return np.maximum(answered - sure, 0.0) / np.where(answered > 0, answered, 1.0)


def _facet_term(size: int, dimension: int) -> float:
    # The log is to base 2: the proof's 83 rounds up 32 log2(6).
    return (2 * e * size / dimension) ** ((dimension + 1) // 2) * log2(size)


def _ln_plus(value: float) -> float:
    return max(log(value), 1.0)


def _count(value: int, name: str, least: int = 1) -> int:
    return as_count(value, name, least, MAX_COUNT)


def _compression(size: int, m: int) -> tuple[int, int]:
    m = _count(m, "m")
    return as_count(size, f"The compression set size of {m:,} points", 0, m), m


def _amount(value: float, name: str, least: float = 0) -> float:
    amount = as_numbers(value, name)
    if amount.ndim or amount < least:
        raise InputError(f"{name} must be a number, at least {least}; got {value!r}.")
    return float(amount)


def _delta(delta: float, most: float = 1.0) -> float:
    share = as_share(delta, "delta", ends=False)
    if share > most:
        raise InputError(f"This result needs delta to be at most {most}; got {share}.")
    return share


def _limit(delta: float) -> float:
    return _delta(delta, MAX_LIMIT_DELTA)
