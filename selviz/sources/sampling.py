"""Seeded random numbers that are the same in every release, and labelled samples made from it.

A link carries a sample as its recipe. numpy promises a stable stream for its bit generators
but not for `Generator` methods, so everything here starts from raw bits.
"""

from collections.abc import Sequence

import numpy as np

from selviz.arguments import as_count, as_share
from selviz.geometry.hypothesis import Hypothesis
from selviz.sample import Floats, Ints
from selviz.sources.source import Source

MAX_DRAWS = 10_000_000
# Streams of one seed are independent. Callers of `uniforms` pick any others.
POINTS_STREAM, NOISE_STREAM = 101, 102


def uniforms(seed: int, shape: int | tuple[int, ...], stream: int = 0) -> Floats:
    """Uniform numbers strictly between 0 and 1. More rows keep the first rows as they were."""
    entropy = np.random.SeedSequence(as_count(seed, "The seed"), spawn_key=(stream,))
    bits = np.random.PCG64(entropy).random_raw(shape)
    bits >>= np.uint64(12)
    numbers: Floats = np.add(bits.view(np.int64), 0.5)
    numbers *= 2.0**-52
    return numbers


def point_uniforms(m: int, seed: int, each: int) -> Floats:
    """The (m, each) uniforms from which a source makes m points."""
    m = as_count(m, "The number of points m", most=MAX_DRAWS)
    return uniforms(seed, (m, each), POINTS_STREAM)


def labelled(
    source: Source,
    truth: Hypothesis | None,
    m: int,
    seed: int,
    noise: float = 0.0,
    decimals: Sequence[int] | None = None,
) -> tuple[Floats, Ints]:
    """m points, rounded to `decimals` (a count for each axis) and then labelled by the truth.

    Each label is flipped with probability `noise`. Points of a source that has
    `keeps_precision` set are never rounded. With no truth, the source draws the labels too.
    """
    noise = as_share(noise, "The label noise")
    X, y = source.sample(m, seed) if truth is None else (source.draw(m, seed), np.empty(0, int))
    if decimals is not None and not source.keeps_precision:
        for axis, count in enumerate(decimals):
            X[:, axis] = X[:, axis].round(count) + 0.0  # Adding zero clears the sign of -0.0.
    if truth is not None:
        y = np.asarray(truth.predict(X), dtype=np.int64)
    if noise:
        y = np.where(uniforms(seed, m, NOISE_STREAM) < noise, -y, y)
    return X, y
