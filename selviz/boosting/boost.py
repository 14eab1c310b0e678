"""AdaBoost: fit a rule to the weights, give it a vote, and move weight to its mistakes."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from selviz.arguments import aligned, as_count, as_labels, as_points, column_names
from selviz.boosting.learner import Fit
from selviz.boosting.learners import learner_named
from selviz.boosting.run import Run, Stop, weights_from_logs
from selviz.geometry.line import Line
from selviz.sample import MAX_ROUNDS, Bools, Floats, InputError, Ints
from selviz.steps import Steps, finish, portion

# An edge below this is only rounding error.
_LEAST_EDGE = 1e-10
# A round at most halves a weight, so none can underflow within this many.
_ROUNDS_BETWEEN_LOGS = 64


class Round(NamedTuple):
    rule: Line
    wrong: Bools  # for each point, whether the rule gets it wrong
    error: float  # the weight of those points
    alpha: float  # the rule's weight in the vote


def adaboost(X: ArrayLike, y: ArrayLike, rounds: int, learner: str = "line", seed: int = 0) -> Run:
    """Run AdaBoost from equal weights on points `X` (m, 2) with two kinds of label `y` (m,).

    The label that sorts last counts as +1, so a positive vote means `run.classes[1]`.

    `learner` is "line" (the best line), "stump" (the best cut across one axis) or "pivot" (Mannor
    and Meir's Lemma 1), and only "pivot" uses the seed. The run ends early at a rule no better
    than chance, which is left out, or at a perfect one, which becomes the whole vote with alpha 1.

        run = adaboost([(0, 0), (1, 0), (2, 0)], [1, -1, 1], rounds=3, learner="stump")
        run.errors  # 1/3, 1/4, 1/6
    """
    return finish(adaboost_steps(X, y, rounds, learner, seed))


def adaboost_steps(
    X: ArrayLike, y: ArrayLike, rounds: int, learner: str = "line", seed: int = 0
) -> Steps[Run]:
    points = as_points(X).copy()
    labels, classes = as_labels(aligned(y, X), len(points))
    rounds = as_count(rounds, "The number of rounds", most=MAX_ROUNDS)
    if not len(points):
        raise InputError("Boosting needs at least one point.")
    preparing = learner_named(learner).prepare(points, labels, as_count(seed, "The seed"))
    start = 20 / (20 + rounds)  # preparing costs about as much as twenty rounds
    fit = yield from portion(preparing, 0, start)

    columns, rules, errors, alphas = column_names(X), [], [], []
    for rule, _, error, alpha in islice(boost(fit, labels, np.zeros(len(labels))), rounds):
        rules.append(rule.with_columns(columns) if columns else rule)
        errors.append(error)
        alphas.append(alpha)
        yield start + (1 - start) * len(rules) / rounds
    stop: Stop = "perfect" if 0 in errors[-1:] else "chance" if len(rules) < rounds else "rounds"
    rounds_run = tuple(rules), np.array(errors), np.array(alphas)
    return Run(points, labels, learner, *rounds_run, stop, classes, columns)


def boost(fit: Fit, y: Ints, log_weights: Floats) -> Iterator[Round]:
    """AdaBoost's rounds, until a rule is perfect or no better than chance."""
    positive = y > 0
    while True:
        # Logs remember weights too small for a float, which a long run can make large again.
        weights = start = weights_from_logs(log_weights)
        for _ in range(_ROUNDS_BETWEEN_LOGS):
            rule, called_positive = fit(weights)
            wrong = called_positive != positive
            error = float((weights * wrong).sum())
            if error > 0.5 - _LEAST_EDGE:
                return
            if error == 0:
                yield Round(rule, wrong, error, alpha=1.0)
                return
            alpha = math.log((1 - error) / error) / 2
            yield Round(rule, wrong, error, alpha)
            weights = reweighted(weights, wrong, error, alpha)
        log_weights = log_weights + np.log(weights / start)


def reweighted(weights: Floats, wrong: Bools, error: float, alpha: float) -> Floats:
    """AdaBoost's update: weights * exp(-alpha * y * h(x)) / Z, where Z makes them sum to 1.

    y * h(x) is +1 where the rule h is right and -1 where it is wrong. So there are only two
    factors, and Z follows from the error without a sum over the points.
    """
    if_right, if_wrong = math.exp(-alpha), math.exp(alpha)
    Z = (1 - error) * if_right + error * if_wrong
    return weights * np.array([if_right / Z, if_wrong / Z]).take(wrong)
