"""How lines fare on Gaussian mixtures as the sample grows: Lemmas 31 and 32, Corollary 33.

These results give orders of growth and no constants. So each measurement is shown as it is, and
divided by its order: the claim is that this ratio stays bounded.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from selviz.arguments import as_count
from selviz.experiments.outcome import Outcome, Plot, Series, experiment
from selviz.experiments.trials import trial_seed
from selviz.geometry.line import Line
from selviz.sample import Floats, Ints
from selviz.selective.bounds import compression_coverage_floor
from selviz.selective.spaces import version_space
from selviz.sources import GaussianMixture, labelled
from selviz.steps import Steps

MAX_SAMPLE = 1_000_000
MAX_COMPONENTS = 12
MAX_TRIALS = 1_000
CHUNK = 100_000
TRUTH = Line(1.0, 0.3, -0.2)
NO_CONSTANT = (
    "The result has no constant: it says only that the second curve stays bounded as m grows. "
    "Bars are one standard error of the mean."
)

# From a size and a seed to that many labelled points.
Sampler = Callable[[int, int], tuple[Floats, Ints]]
# From the points so far to those that still matter, and to the numbers measured on them.
Measure = Callable[[Floats, Ints, int], tuple[Ints, list[float]]]


def mixture(components: int) -> GaussianMixture:
    """Equal round Gaussians, spaced evenly on a circle that the true line cuts."""
    count = as_count(components, "The number of Gaussians", 1, MAX_COMPONENTS)
    angles = 2 * np.pi * np.arange(count) / count
    means = 1.5 * (count > 1) * np.column_stack([np.cos(angles), np.sin(angles)])
    return GaussianMixture(np.ones(count), means, [np.eye(2)] * count)


def hull_growth_steps(
    m: int = 100_000, components: int = 1, trials: int = 10, seed: int = 0
) -> Steps[Outcome]:
    """Lemma 31: hull vertices of the positive points, which come from sliced Gaussians."""

    def measure(X: Floats, y: Ints, _: int) -> tuple[Ints, list[float]]:
        positive = np.flatnonzero(y > 0)
        # With one class only, the compression set is the corners of its hull.
        corners = positive[version_space(X[positive], y[positive]).compression_set]
        return corners, [len(corners)]

    sizes, (corners,) = yield from grow(measure, _sampler(components), m, trials, seed)
    return _against("Corners of the hull", sizes, corners, "ln m", np.log(sizes))


def compression_growth_steps(
    m: int = 100_000, components: int = 2, trials: int = 10, seed: int = 0
) -> Steps[Outcome]:
    """Lemma 32: the size of the compression set."""

    def measure(X: Floats, y: Ints, _: int) -> tuple[Ints, list[float]]:
        kept = version_space(X, y).compression_set
        return kept, [len(kept)]

    sizes, (kept,) = yield from grow(measure, _sampler(components), m, trials, seed)
    return _against("Compression set size", sizes, kept, "ln m", np.log(sizes))


def rejection_decay_steps(
    m: int = 100_000, delta: float = 0.05, components: int = 2, trials: int = 10, seed: int = 0
) -> Steps[Outcome]:
    """Corollary 33: the mass that CSS rejects, beside our compression bound."""
    source = mixture(components)

    def measure(X: Floats, y: Ints, m: int) -> tuple[Ints, list[float]]:
        space = version_space(X, y)
        floor = compression_coverage_floor(len(space.compression_set), m, delta)
        return space.compression_set, [1 - space.coverage(source), 1 - floor]

    sizes, (rejected, ceiling) = yield from grow(measure, _sampler(components), m, trials, seed)
    ours = Series("Compression bound (ours)", "ours", sizes, ceiling.mean(axis=0))
    order = np.log(sizes) ** 4 / sizes
    return _against("Chance of rejecting", sizes, rejected, "((ln m)⁴ / m)", order, ours)


def grow(
    measure: Measure, sampler: Sampler, m: int, trials: int, seed: int, chunk: int = CHUNK
) -> Steps[tuple[Floats, Floats]]:
    """The sizes, and (measurements, trials, sizes) of samples that each grow to m points.

    A sample grows a chunk at a time and keeps only the points that still matter.
    """
    m, trials = as_count(m, "m", 2, MAX_SAMPLE), as_count(trials, "trials", 2, MAX_TRIALS)
    sizes = np.geomspace(10, m, 1 + max(0, round(2 * np.log10(m / 10)))).round().astype(int)
    sizes[-1] = m
    stops = np.union1d(sizes, np.arange(chunk, m, chunk)).tolist()
    found = []
    for trial in range(trials):
        (X, y), rows = sampler(0, seed), []
        for start, stop in zip([0, *stops], stops, strict=False):
            more, labels = sampler(stop - start, trial_seed(seed, trial, start))
            X, y = np.concatenate([X, more]), np.concatenate([y, labels])
            kept, values = measure(X, y, stop)
            X, y = X[kept], y[kept]
            if stop in sizes:
                rows.append(values)
            yield (trial + stop / m) / trials
        found.append(rows)
    return sizes.astype(float), np.moveaxis(np.array(found, dtype=float), 2, 0)


def _sampler(components: int) -> Sampler:
    return partial(labelled, mixture(components), TRUTH)


def _against(
    name: str, sizes: Floats, values: Floats, rate: str, order: Floats, *bound: Series
) -> Outcome:
    """A measurement, and its ratio to a rate of growth. One with a bound spans many decades."""
    ratio, log = mean_series(sizes, values / order), bool(bound)
    charts = (
        by_size("As the sample grows", name, mean_series(sizes, values), *bound, log_y=log),
        by_size("Divided by the promised rate of growth", f"{name} / {rate}", ratio, log_y=log),
    )
    return Outcome(charts, notes=(NO_CONSTANT,))


def mean_series(sizes: Floats, values: Floats, name: str = "") -> Series:
    """The mean of (trials, sizes) values, with its standard error."""
    error = values.std(axis=0, ddof=1) / np.sqrt(len(values))
    return Series(
        name or f"Mean of {len(values)} samples", "measured", sizes, values.mean(axis=0), error
    )


def by_size(title: str, y_name: str, *series: Series, log_y: bool = False) -> Plot:
    return Plot(
        title, "Sample size m", y_name, series, log_x=True, log_y=log_y, from_zero=not log_y
    )


hull_growth = experiment(hull_growth_steps)
compression_growth = experiment(compression_growth_steps)
rejection_decay = experiment(rejection_decay_steps)
