"""Which thresholds provably keep the risk below a target.

Each threshold is tested with a mixture of likelihood ratios, of lower error rates against the
target. By Ville's inequality, with probability 1 - delta no threshold whose true risk exceeds the
target brings that mixture to 1 / delta. docs/reference/scores.md has the proof.
"""

import math

import numpy as np

from selviz.sample import Bools, Floats, Ints

# Each likelihood ratio is most powerful at one of these coverages, and has one of these weights.
COVERAGES = 0.6 / 4.0 ** np.arange(6)
WEIGHTS = np.array([0.7, 0.15, 0.06, 0.03, 0.03, 0.03])
MOST_ROWS_SUGGESTED = 10**12


def rows_to_certify(
    coverage: Floats, seen_risk: Floats, rows: int, risk: float, delta: float
) -> int | None:
    """The first size from `rows` up, to two digits, at which one of these points would pass."""
    while len(coverage) and rows <= MOST_ROWS_SUGGESTED:
        if passes(rows * coverage, rows * coverage * seen_risk, rows, risk, delta).any():
            return rows
        step = 10 ** max(0, len(str(rows)) - 2)
        rows = (rows // step + 1) * step
    return None


def passes(
    accepted: Ints | Floats, errors: Ints | Floats, rows: int, risk: float, delta: float
) -> Bools:
    """Where the mixture of likelihood ratios against the target risk reaches 1 / delta."""
    mixture = np.zeros(np.shape(accepted))
    for coverage, weight in zip(COVERAGES.tolist(), WEIGHTS, strict=True):
        rate = _alternative_rate(rows * coverage, risk, delta)
        when_wrong = errors * math.log(rate / risk) if rate else np.where(errors, -np.inf, 0.0)
        when_right = (accepted - errors) * (math.log1p(-rate) - math.log1p(-risk))
        # A term that passes by itself is capped, so that it cannot overflow.
        mixture += np.exp(
            np.minimum(when_wrong + when_right + math.log(weight) + math.log(delta), 1)
        )
    return mixture >= 1


def _alternative_rate(accepted: float, risk: float, delta: float) -> float:
    """The error rate whose likelihood ratio just reaches 1 / delta after `accepted` such rows.

    It is 0 if none does. This bisects by hand because importing scipy takes a second.
    """
    low, high = 0.0, risk
    for _ in range(32):
        rate = (low + high) / 2
        when_right = math.log1p(-rate) - math.log1p(-risk)
        log_ratio = accepted * (rate * math.log(rate / risk) + (1 - rate) * when_right)
        low, high = (rate, high) if log_ratio > -math.log(delta) else (low, rate)
    return low
