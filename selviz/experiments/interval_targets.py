"""Mannor and Meir's Theorem 1: against k intervals on a line, one cut has an edge of 1/(4k)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from selviz.arguments import as_count, as_numbers, as_weights
from selviz.boosting.bounds import interval_edge_bound, pivot_edge_bound
from selviz.experiments.outcome import Outcome, Plot, Series, experiment
from selviz.experiments.trials import MAX_TRIALS, trial_seed
from selviz.sample import Floats, Ints
from selviz.sources import uniforms
from selviz.steps import Steps

MAX_INTERVALS = 500
SIZES = np.array([10, 30, 100, 300, 1000, 3000, 10_000, 30_000])


class Cut(NamedTuple):
    """The rule that gives `right_label` to all but the first `place` intervals."""

    place: int
    right_label: int
    edge: float


def alternating(count: int) -> Ints:
    """The intervals' labels from left to right. Neighbours with one label would be one interval."""
    return np.resize([1, -1], count)


def as_masses(masses: ArrayLike) -> Floats:
    """The intervals' masses, scaled to sum to 1."""
    numbers = as_numbers(masses, "The masses")
    return as_weights(numbers, as_count(numbers.size, "The number of intervals", 2, MAX_INTERVALS))


def cut_edges(signed: Floats) -> Floats:
    """The edge of "+1 from here on" before each signed mass, along the last axis."""
    from_here = signed[..., ::-1].cumsum(axis=-1)[..., ::-1]
    return from_here - from_here[..., :1] / 2


def best_cut(masses: ArrayLike) -> Cut:
    """The best of all cuts. One inside an interval is never better than one at its ends.

    >>> best_cut(masses=[0.25, 0.5, 0.25])
    Cut(place=1, right_label=-1, edge=0.25)
    """
    shares = as_masses(masses)
    edges = cut_edges(shares * alternating(len(shares)))
    place = int(np.abs(edges).round(12).argmax())
    return Cut(place, 1 if edges[place] > 0 else -1, abs(float(edges[place])))


def worst_masses(intervals: int) -> Floats:
    """The masses that leave the best cut the least edge, by a linear program.

    >>> worst_masses(intervals=3).round(4)
    array([0.3333, 0.3333, 0.3333])
    """
    from scipy.optimize import linprog

    k = as_count(intervals, "The number of intervals", 2, MAX_INTERVALS)
    edges = cut_edges(np.diag(alternating(k)).astype(float)).T
    # The variables are the k masses, then a ceiling on every edge, which is minimised.
    is_ceiling = np.append(np.zeros(k), 1)
    under_ceiling = np.column_stack([np.vstack([edges, -edges]), -np.ones(2 * k)])
    masses = linprog(is_ceiling, under_ceiling, np.zeros(2 * k), [1 - is_ceiling], [1]).x[:k]
    # The mirror image is as bad, and their mean leaves no interval empty.
    return as_masses(np.maximum(masses + masses[::-1], 0))


def draw_intervals(masses: ArrayLike, m: int, seed: int) -> Ints:
    """The interval that each of m random points falls in."""
    return as_masses(masses).cumsum()[:-1].searchsorted(uniforms(seed, m))


def interval_edges_steps(
    masses: ArrayLike = (1, 1, 1, 1, 1), trials: int = 10, seed: int = 0
) -> Steps[Outcome]:
    """The best cut's edge on samples of growing size, beside that on coin-flip labels."""
    shares, trials = as_masses(masses), as_count(trials, "trials", 1, MAX_TRIALS)
    k = len(shares)
    on_target, on_coins = np.empty((2, trials, len(SIZES)))
    for trial in range(trials):
        own_seed = trial_seed(seed, 0, trial)
        landed = draw_intervals(shares, SIZES[-1], own_seed)
        coins = np.sign(uniforms(own_seed, SIZES[-1], stream=1) - 0.5)
        on_target[trial] = [best_cut(np.bincount(landed[:m], minlength=k)).edge for m in SIZES]
        on_coins[trial] = [np.abs(cut_edges(coins[:m] / m)).max() for m in SIZES]
        yield (trial + 1) / trials
    sizes = SIZES.astype(float)
    series = (
        Series(f"{k} intervals", "trials", np.tile(sizes, trials), on_target.ravel()),
        Series("Coin flips", "guide", sizes, on_coins.mean(axis=0)),
        Series("1/(4k)", "promise", sizes, np.full(len(sizes), interval_edge_bound(k))),
        Series("1/(4m)", "promise", sizes, np.array([pivot_edge_bound(m) for m in SIZES])),
    )
    title = "The best cut's edge as the sample grows"
    return Outcome((Plot(title, "Sample size m", "Edge", series, log_x=True),))


interval_edges = experiment(interval_edges_steps)
