"""Definitions 15 to 18, worked out for thresholds."""

from itertools import combinations_with_replacement

import numpy as np

from selviz.arguments import as_count
from selviz.experiments.compression import SQUARE, TRUTHS
from selviz.experiments.outcome import Outcome, Plot, Series, experiment
from selviz.sample import Floats
from selviz.selective.spaces import version_space
from selviz.sources import labelled
from selviz.steps import Steps

MAX_POINTS = 1_000
PROBE_COUNTS = range(1, 6)


def characterizing_set_steps(m: int = 10, seed: int = 0) -> Steps[Outcome]:
    """One sample's compression set and characterizing hypothesis, and what H_2 can shatter."""
    X, y = labelled(SQUARE, TRUTHS["thresholds"], as_count(m, "m", 1, MAX_POINTS), seed)
    space = version_space(X, y, "thresholds")
    kept = space.compression_set
    # A pair of probes about each point of the compression set draws the jump there upright.
    x = np.sort([0, 1, *np.add.outer(X[kept, 0], [-1e-9, 1e-9]).ravel()])
    answered = (space.predict(_on_axis(x)) != 0).astype(float)
    sample = Plot(
        f"A sample of {m:,} points",
        "x",
        "Label, or 1 where answered",
        (
            Series("Characterizing hypothesis", "promise", x, answered),
            Series("Sample", "trials", X[:, 0], y.astype(float)),
            Series("Compression set", "marked", X[kept, 0], y[kept].astype(float)),
        ),
    )
    yield 0.5
    counts = np.array(PROBE_COUNTS, dtype=float)
    patterns = np.array([_patterns(count) for count in PROBE_COUNTS], dtype=float)
    shattering = Plot(
        "How samples of two can answer or reject k points",
        "Points k",
        "Ways to answer or reject them",
        (
            Series("Ways that occur", "measured", counts, patterns),
            Series("All 2ᵏ ways", "guide", counts, 2**counts),
        ),
    )
    complexity = counts[patterns == 2**counts].max()
    note = (
        f"{len(kept)} of the {m:,} points fix all the answers. Samples of two can answer or "
        f"reject {complexity:.0f} points in every way, but no more, so γ is {complexity:.0f}."
    )
    return Outcome((sample, shattering), notes=(note,))


def _patterns(count: int) -> int:
    """In how many ways samples of two points answer or reject `count` points in a row."""
    probes, patterns = _on_axis(np.linspace(0.5, count - 0.5, count)), set()
    for left, right in combinations_with_replacement(range(count + 1), 2):
        X = _on_axis(np.array([left - 0.1, right + 0.1]))
        for y in ([-1, -1], [-1, 1], [1, 1]):
            patterns.add(tuple(version_space(X, y, "thresholds").predict(probes) != 0))
    return len(patterns)


def _on_axis(x: Floats) -> Floats:
    return np.column_stack([x, np.zeros(len(x))])


characterizing_set = experiment(characterizing_set_steps)
