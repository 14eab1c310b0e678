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
    rates = np.array([_alternative_rate(rows * share, risk, delta) for share in COVERAGES.tolist()])
    # A rate of 0 is ruled out by one error.
    when_wrong = np.log(rates / risk, out=np.full(len(rates), -1e100), where=rates > 0)
    when_right = np.log1p(-rates) - math.log1p(-risk)
    logs = np.outer(when_wrong, errors) + np.outer(when_right, accepted - errors)
    # A term that passes by itself is capped, so that it cannot overflow. Underflow is slow.
    return WEIGHTS @ np.exp((logs + math.log(delta)).clip(-100, 10)) >= 1


def _alternative_rate(accepted: float, risk: float, delta: float) -> float:
    """The error rate whose likelihood ratio just reaches 1 / delta after `accepted` such rows.

    It is 0 if none does. This is Newton's method by hand, because importing scipy takes a second.
    """
    needed, rate = -math.log(delta) / accepted, risk * 1e-10
    # The divergence is convex and falls as the rate rises, so the steps rise to the root.
    for step_count in range(50):
        when_wrong, when_right = math.log(rate / risk), math.log1p(-rate) - math.log1p(-risk)
        excess = rate * when_wrong + (1 - rate) * when_right - needed
        if excess <= 1e-7 * needed:
            return rate if step_count else 0.0
        rate += excess / (when_right - when_wrong)
    return rate
