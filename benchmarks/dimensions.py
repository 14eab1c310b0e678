"""Half-spaces beyond the plane, beside the paper's two linear programs a point."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.agreement import two_programs
from benchmarks.measure import Row, medians, ratio
from selviz import version_space
from selviz.sample import Floats, Ints

QUERIES = 1_000
# (dimensions, points): how many times faster a query must be.
TARGETS = {(3, 1_000): 100, (10, 1_000): 15, (30, 1_000): 2}
TARGETS |= {(3, 10_000): 100, (10, 10_000): 15, (30, 10_000): 2}


def gaussian(d: int, m: int, seed: int) -> tuple[Floats, Ints, Floats]:
    random = np.random.default_rng(seed)
    X, Q = random.normal(size=(m, d)), random.normal(size=(QUERIES, d))
    return X, np.where(X @ random.normal(size=d) > 0.3, 1, -1), Q


def binary(d: int, m: int, seed: int) -> tuple[Floats, Ints, Floats]:
    """Columns of 0 and 1 put many queries on a face of the cone, where floats prove nothing."""
    X, _, Q = gaussian(d, m, seed)
    X, Q = (X > 0).astype(float), (Q > 0).astype(float)
    return X, np.where((X - 0.5) @ np.sqrt(np.arange(1, d + 1)) > 0, 1, -1), Q


def answers(X: Floats, y: Ints, Q: Floats) -> Ints:
    return version_space(X, y).predict(Q)


def rows() -> Iterator[Row]:
    for (d, m), target in TARGETS.items():
        works = [answers, lambda X, y, Q: two_programs(X, y, Q[0])]
        ours, theirs = medians(works, partial(gaussian, d, m))
        work = f"one of {QUERIES:,} queries, {d} dimensions, {m:,} points, with the build"
        yield ratio(work, ours / QUERIES, "two HiGHS LPs", theirs, target)
    ours, theirs = medians(works, partial(binary, 12, 1_000))
    work = f"one of {QUERIES:,} queries, 12 columns of 0 and 1, 1,000 points, with the build"
    yield ratio(work, ours / QUERIES, "two HiGHS LPs", theirs, 2)
