"""Lemma 1's construction and the experiments of the weak-learners page."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.measure import Row, cost, duration, seconds
from selviz.boosting.pivot import pivot_construction
from selviz.experiments.coin_flips import coin_flip_edges, coin_flips
from selviz.experiments.interval_targets import interval_edges, worst_masses
from selviz.experiments.partitions import edge_by_regions
from selviz.sources import uniforms


def flipped(shape, seed):
    X = shape(uniforms(seed, (200_000, 2)))
    return X, coin_flips(len(X), seed)


def rows() -> Iterator[Row]:
    taken = seconds(edge_by_regions)
    yield Row("Figure 1, 60 partitions of 1,000 points", duration(taken), "", "5 s", taken <= 5)
    shapes = {
        "200 points": lambda X: X[:200],
        "5,000 points": lambda X: X[:5000],
        "200,000 points": lambda X: X,
        "200,000 points tied in one column": lambda X: X * (0, 1),
        "200,000 copies of 100 points": lambda X: np.floor(X * 10),
    }
    for name, shape in shapes.items():
        yield cost(f"Lemma 1, {name}", pivot_construction, partial(flipped, shape))
    yield cost("Lemma 1 on coin flips, with 500 rounds of boosting", coin_flip_edges)
    yield cost("Theorem 1, samples of up to 30,000 points", interval_edges)
    for k in (20, 200):
        yield cost(f"Theorem 1, the worst masses of {k} intervals", partial(worst_masses, k))
