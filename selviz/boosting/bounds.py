"""Mannor and Meir's equations (1) and (2), and the edges their weak learners guarantee.

No bound is clipped: a value of 1 or more is vacuous, and the caller should say so.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from selviz.arguments import as_count, as_numbers, as_share
from selviz.sample import Floats, InputError

# A vacuous bound can outgrow a float after a few thousand rounds.
_LARGEST_EXPONENT = 700.0


def pivot_edge_bound(m: int) -> float:
    """Lemma 1: on m distinct points, however weighted, some line has at least this edge."""
    return 1 / (4 * as_count(m, "The number of points", least=1))


def interval_edge_bound(intervals: int) -> float:
    """Theorem 1: against a target made of this many intervals, some cut has at least this edge."""
    return 1 / (4 * as_count(intervals, "The number of intervals", least=2))


def log_growth(m: int, vc_dimension: int) -> float:
    """Sauer's lemma: the log of the most labellings that a class can give to m points."""
    m = as_count(m, "The number of points", least=1)
    v = as_count(vc_dimension, "The VC dimension", least=1)
    return v * math.log(math.e * m / v) if m >= v else m * math.log(2)


def margin_penalty(m: int, theta: float, delta: float, vc_dimension: int = 3) -> float:
    """Equation (1): what to add to the share of margins <= theta to bound the true error.

    The paper gives only O(.). The constants are those of Mohri, Rostamizadeh and Talwalkar's
    Corollary 7.6, for one theta fixed in advance: divide delta among several.

    >>> round(margin_penalty(m=1000000, theta=0.2, delta=0.05), 4)
    0.0919
    """
    theta, delta = as_share(theta, "theta"), as_share(delta, "delta", ends=False)
    if theta == 0:
        raise InputError("Equation (1) needs theta above 0.")
    complexity = math.sqrt(2 * log_growth(m, vc_dimension) / m)
    return 2 / theta * complexity + math.sqrt(math.log(1 / delta) / (2 * m))


def margin_error_bound(edge: ArrayLike, theta: ArrayLike, rounds: ArrayLike) -> Floats:
    """Equation (2): a bound on the share of training margins <= theta.

    `edge` is the smallest edge of any of the rounds. The arguments broadcast.

    >>> margin_error_bound(edge=0.1, theta=0.05, rounds=[100, 1000]).round(4)
    array([0.3579, 0.    ])
    """
    count = as_numbers(rounds, "The number of rounds")
    if (count < 1).any():
        raise InputError("The number of rounds must be at least 1.")
    return _exp(count * _log_factor(0.5 - _within(edge, "An edge", 0, 0.5), theta))


def margin_error_product(errors: ArrayLike, theta: ArrayLike) -> Floats:
    """Equation (2) before each round's error is replaced by the worst, so never looser.

    The last axis has the bound after each round; any before it are those of theta.

    >>> margin_error_product(errors=[0.3, 0.4], theta=0.05).round(4)
    array([0.9361, 0.9266])
    """
    thetas = as_numbers(theta, "theta")[..., None]
    return _exp(_log_factor(_within(errors, "An error", 0, 0.5), thetas).cumsum(axis=-1))


def theta_limit(edge: float) -> float:
    """The theta below which equation (2) falls to zero. It is a little more than the edge.

    >>> round(theta_limit(edge=0.1), 4)
    0.1007
    """
    twice = 2 * float(_within(edge, "An edge", 0, 0.5))
    if twice in (0, 1):
        return twice
    return -math.log1p(-(twice**2)) / (2 * math.atanh(twice))


def rounds_to_fit(m: int, edge: float) -> int:
    """By equation (2), this many rounds with at least this edge leave no training error."""
    m = as_count(m, "The number of points", least=1)
    if _within(edge, "An edge", 0, 0.5) == 0:
        raise InputError("With no edge, no number of rounds is enough.")
    return math.floor(math.log(m) / (2 * edge**2)) + 1


def _log_factor(error: Floats, theta: ArrayLike) -> Floats:
    """The log of what a round with this error multiplies the bound by."""
    theta = _within(theta, "theta", 0, 1)
    with np.errstate(divide="ignore"):
        return np.log(4 * error ** (1 - theta) * (1 - error) ** (1 + theta)) / 2


def _exp(exponent: Floats) -> Floats:
    return np.exp(np.minimum(exponent, _LARGEST_EXPONENT))


def _within(values: ArrayLike, name: str, least: float, most: float) -> Floats:
    numbers = as_numbers(values, name)
    if ((numbers < least) | (numbers > most)).any():
        raise InputError(f"{name} must be from {least:g} to {most:g}.")
    return numbers
