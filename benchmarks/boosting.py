"""AdaBoost beside scikit-learn's, and what awkward samples and the limits cost."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.ensemble import AdaBoostClassifier

from benchmarks.measure import Row, cost, medians, ratio
from selviz.boosting import adaboost

ROUNDS = 100


def disc(m, seed=0, noise=0.1):
    """Two classes of equal size, which is the worst case for the exact line."""
    rng = np.random.default_rng(seed)
    X = rng.random((m, 2))
    inside = np.hypot(*(X - 0.5).T) < 0.4
    return X, np.where(inside ^ (rng.random(m) < noise), 1, -1)


def awkward(m):
    X, y = disc(m)
    t = X[:, 0]
    return {
        "on a circle": (np.column_stack([np.cos(7 * t), np.sin(7 * t)]), y),
        "collinear": (np.column_stack([t, t]), y),
        "collinear but for rounding": (np.column_stack([t, 0.3 * t + 0.1]), y),
        "repeats on a grid of thirtieths": (np.rint(X * 30) / 30, y),
        "one tiny class": (X, np.where(np.arange(m) < 5, 1, -1)),
    }


def rows() -> Iterator[Row]:
    targets = {200: {"stump": 20}, 1_000: {"stump": 40, "line": 2}, 100_000: {"stump": 20}}
    for m, learners in targets.items():
        works = [partial(adaboost, rounds=ROUNDS, learner=learner) for learner in learners]
        peer = AdaBoostClassifier(n_estimators=ROUNDS).fit
        *times, theirs = medians([*works, peer], partial(disc, m), 3)
        for (learner, target), ours in zip(learners.items(), times, strict=True):
            work = f"AdaBoost, best {learner}, {m:,} points, {ROUNDS} rounds"
            yield ratio(work, ours, "scikit-learn's stumps", theirs, target)
    for name, (X, y) in awkward(1_000).items():
        work = f"AdaBoost, best line, 1,000 points, {name}, {ROUNDS} rounds"
        yield cost(work, partial(adaboost, X, y, ROUNDS))
    for learner, m, rounds in [
        ("line", 6_000, ROUNDS),
        ("line", 200, 10_000),
        ("stump", 1_000, 10_000),
        ("pivot", 1_000, ROUNDS),
    ]:
        work = f"AdaBoost, {learner} learner, {m:,} points, {rounds:,} rounds"
        yield cost(work, partial(adaboost, *disc(m), rounds, learner))
