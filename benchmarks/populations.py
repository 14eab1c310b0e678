"""Simulated models with a known AURC, and how often intervals from 2,000 of their rows hold it."""

from collections.abc import Callable
from functools import partial

import numpy as np

import selviz

ROWS = 2_000
# The AURC of this many rows stands for the population's.
POPULATION_ROWS = 2_000_000

Population = Callable[[np.random.Generator, int], tuple[np.ndarray, ...]]


def _rising(worst: float, ties: int, random: np.random.Generator, rows: int) -> tuple:
    """The chance of error rises evenly from 0 to `worst`, so without ties the AURC is worst / 4."""
    confidence, luck = random.random((2, rows))
    return np.floor(confidence * ties) if ties else confidence, luck >= worst * (1 - confidence)


def _logistic(
    ease: float, blurs: tuple[float, ...], decimals: int, random: np.random.Generator, rows: int
) -> tuple:
    """Rows with normal log-odds of being right, and a model for each amount of noise on those."""
    log_odds = np.abs(ease + 3 * random.standard_normal(rows))
    correct = random.logistic(size=rows) < log_odds
    blurred = [np.abs(log_odds + blur * random.standard_normal(rows)) for blur in blurs]
    confidences = [(1 / (1 + np.exp(-each))).round(decimals) for each in blurred]
    return tuple(column for confidence in confidences for column in (confidence, correct))


def _perfect(slips: float, random: np.random.Generator, rows: int) -> tuple:
    """The least sure 5% are wrong, and so is a share `slips` of the others."""
    confidence, luck = random.random((2, rows))
    return confidence, (confidence > 0.05) & (luck >= slips)


def _own_mistakes(random: np.random.Generator, rows: int) -> tuple:
    """Two models that find the same rows hard, but err independently."""
    confidence, luck, other_luck = random.random((3, rows))
    return (
        confidence,
        luck < 0.7 + 0.3 * confidence,
        confidence,
        other_luck < 0.8 + 0.2 * confidence,
    )


POPULATIONS: dict[str, Population] = {
    "errors rise evenly": partial(_rising, 0.3, 0),
    "errors rise evenly, five ties": partial(_rising, 0.3, 5),
    "all rows tied": partial(_rising, 0.3, 1),
    "2% wrong": partial(_rising, 0.04, 0),
    "calibrated": partial(_logistic, 2.6, (0,), 15),
    "blurred, one decimal": partial(_logistic, 2.6, (2,), 1),
    "accurate": partial(_logistic, 6, (0,), 15),
    "accurate, two decimals": partial(_logistic, 6, (0,), 2),
    "a perfect ranking": partial(_perfect, 0),
    "perfect but for rare slips": partial(_perfect, 0.002),
}
PAIRS: dict[str, Population] = {
    "equally good": partial(_logistic, 5, (1, 1), 15),
    "equally good, one decimal": partial(_logistic, 2.6, (1, 1), 1),
    "one is blurred, two decimals": partial(_logistic, 5, (0, 2), 2),
    "each has its own mistakes": _own_mistakes,
}


def interval_coverage(population: Population, trials: int) -> float:
    """The share of samples whose 95% interval holds the population's AURC."""
    random = np.random.default_rng(0)
    truth = selviz.risk_coverage(*population(random, POPULATION_ROWS)).aurc
    curves = (selviz.risk_coverage(*population(random, ROWS)) for _ in range(trials))
    return _share_holding(truth, [curve.aurc_interval() for curve in curves])


def paired_coverage(pair: Population, trials: int) -> float:
    """The share of samples whose 95% interval holds the difference of the population's AURCs."""
    random = np.random.default_rng(0)
    rows = pair(random, POPULATION_ROWS)
    truth = selviz.risk_coverage(*rows[:2]).aurc - selviz.risk_coverage(*rows[2:]).aurc
    intervals = [selviz.compare(*pair(random, ROWS)).interval for _ in range(trials)]
    return _share_holding(truth, intervals)


def _share_holding(truth: float, intervals: list[tuple[float, float]]) -> float:
    return sum(low <= truth <= high for low, high in intervals) / len(intervals)
