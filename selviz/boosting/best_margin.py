"""The largest least margin that any vote of a learner's rules can have on a sample.

By von Neumann's minimax theorem it equals the least, over weightings of the points, of the best
rule's correlation. The linear program has a variable for every rule, so it is solved over a few
of them, and the weak learner finds the ones that it lacks (column generation). Each vote found
bounds the answer from below and each weighting from above, so the result checks itself.
"""

from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from selviz.arguments import as_sample
from selviz.boosting.boost import boost
from selviz.boosting.learners import learner_named
from selviz.boosting.simplex import PackingProgram
from selviz.sample import InputError
from selviz.steps import Steps, finish, portion

MAX_MARGIN_POINTS = 300

_PRECISION = 1e-8
# A few rounds of boosting from the program's weights find many useful rules for each solve.
_FIRST_ROUNDS = 200
_ROUNDS = 15


def best_least_margin(X: ArrayLike, y: ArrayLike, learner: str = "line") -> float:
    """The best least margin on `X` (m, 2) and `y` (m,), for m up to `MAX_MARGIN_POINTS`.

    The pivot learner has the best line's answer.

        best_least_margin([(0, 0), (1, 0), (2, 0)], [1, -1, 1])  # 1/3, to 8 decimals
    """
    return finish(best_least_margin_steps(X, y, learner))


def best_least_margin_steps(X: ArrayLike, y: ArrayLike, learner: str = "line") -> Steps[float]:
    points, labels = as_sample(X, y)
    m = len(points)
    if not 1 <= m <= MAX_MARGIN_POINTS:
        raise InputError(
            f"The best least margin is computed for 1 to {MAX_MARGIN_POINTS} points; got {m:,}."
        )
    exact = learner_named(learner_named(learner).exact)
    fit = yield from portion(exact.prepare(points, labels, 0), 0, 0)
    # Give the rules as many votes as possible, with at most 1 in all against any point.
    program = PackingProgram(m)
    weights, rounds = np.full(m, 1 / m), _FIRST_ROUNDS
    # A rule and its opposite tie at 0, so no sample does worse.
    lower, upper = 0.0, 1.0
    while True:
        wrong = fit(weights)[1] != (labels > 0)
        if not wrong.any():
            return 1.0
        upper = min(upper, 1 - 2 * weights[wrong].sum())
        if upper - lower <= _PRECISION:
            return lower
        progress = np.log(upper - lower) / np.log(_PRECISION)
        mistakes = [wrong]
        for found in islice(boost(fit, labels, np.log(weights + 1e-3 / m)), rounds):
            mistakes.append(found.wrong)
            yield progress
        program.add(np.transpose(mistakes))
        yield from portion(program.solve_steps(), progress, progress)
        votes, prices = program.solution()
        lower = max(lower, float(1 - 2 * (program.columns @ votes).max() / votes.sum()))
        weights, rounds = prices / prices.sum(), _ROUNDS
