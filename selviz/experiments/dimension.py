"""The price of dimension: how much half-spaces answer on Gaussian points in d dimensions."""

from functools import partial

import numpy as np

from selviz.arguments import as_count
from selviz.experiments.growth import by_size, grow, mean_series
from selviz.experiments.outcome import Outcome, experiment
from selviz.sample import Floats, Ints
from selviz.selective.spaces import version_space
from selviz.steps import Steps, portion

DIMENSIONS = (2, 3, 5, 10)
MAX_SAMPLE = 10_000
FRESH_POINTS = 200
# Few enough new points at a time that a step in ten dimensions stays short.
CHUNK = 500


def gaussian_sample(dimension: int, m: int, seed: int) -> tuple[Floats, Ints]:
    """m standard Gaussian points, labelled by the sign of their first coordinate."""
    X = np.random.default_rng(seed).standard_normal((m, dimension))
    return X, np.where(X[:, 0] > 0, 1, -1)


def half_space_steps(
    dimension: int, m: int, trials: int, seed: int
) -> Steps[tuple[Floats, Floats]]:
    """The sizes, and each (trial, size)'s share of fresh points answered and compression size."""
    m = as_count(m, "m", 2, MAX_SAMPLE)
    random = np.random.default_rng([as_count(seed, "The seed"), dimension])

    def measure(X: Floats, y: Ints, _: int) -> tuple[Ints, list[float]]:
        space = version_space(X, y)
        answers = space.predict(random.standard_normal((FRESH_POINTS, dimension)))
        return space.compression_set, [float(np.mean(answers != 0)), len(space.compression_set)]

    return grow(measure, partial(gaussian_sample, dimension), m, trials, seed, CHUNK)


def coverage_by_dimension_steps(m: int = 1_000, trials: int = 10, seed: int = 0) -> Steps[Outcome]:
    """Mean coverage and compression set size as samples grow to m points, in each dimension."""
    coverages, compressions = [], []
    # The time goes roughly as the square of the dimension.
    ends = np.cumsum(np.square([0, *DIMENSIONS])) / np.square(DIMENSIONS).sum()
    for index, dimension in enumerate(DIMENSIONS):
        steps = half_space_steps(dimension, m, trials, seed)
        sizes, (coverage, kept) = yield from portion(steps, ends[index], ends[index + 1])
        coverages.append(mean_series(sizes, coverage, f"d = {dimension}"))
        compressions.append(mean_series(sizes, kept, f"d = {dimension}"))
    charts = (
        by_size("Each dimension costs coverage", "Share of fresh points answered", *coverages),
        by_size("More points are needed to fix the answers", "Compression set size", *compressions),
    )
    note = (
        f"Each dot is the mean of {trials:,} samples, each tried on {FRESH_POINTS} fresh points. "
        "Bars are one standard error of that mean."
    )
    return Outcome(charts, notes=(note,))


coverage_by_dimension = experiment(coverage_by_dimension_steps)
