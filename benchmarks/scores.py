"""AURC's intervals: their speed beside a bootstrap, and how often they hold."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.stats import bootstrap

import selviz
from benchmarks.measure import Row, medians, ratio
from benchmarks.populations import PAIRS, POPULATIONS, ROWS, interval_coverage, paired_coverage

TRIALS = 3_000


def _rows(count: int, seed: int) -> tuple[np.ndarray, ...]:
    return POPULATIONS["calibrated"](np.random.default_rng(seed), count)


def _ours(*rows: np.ndarray) -> object:
    return selviz.risk_coverage(*rows).aurc_interval()


def _bootstrap(*rows: np.ndarray) -> object:
    """With our own quick AURC, and by percentiles, the cheapest of scipy's methods."""
    options = {"paired": True, "n_resamples": 1000, "method": "percentile", "batch": 20}
    return bootstrap(rows, lambda *sample: selviz.risk_coverage(*sample).aurc, **options)


def _held(work: str, share: float) -> Row:
    measured = f"held in {share:.1%} of {TRIALS:,} samples"
    return Row(work, measured, target="93 to 97%", met=0.93 <= share <= 0.97)


def rows() -> Iterator[Row]:
    for count in (10_000, 100_000):
        ours, theirs = medians([_ours, _bootstrap], partial(_rows, count))
        peer = "`scipy.stats.bootstrap`, 1,000 resamples"
        yield ratio(f"AURC and its interval, {count:,} rows", ours, peer, theirs, 20)
    for name, population in POPULATIONS.items():
        yield _held(f"95% interval, {ROWS:,} rows: {name}", interval_coverage(population, TRIALS))
    for name, pair in PAIRS.items():
        yield _held(f"95% interval of a difference: {name}", paired_coverage(pair, TRIALS))
