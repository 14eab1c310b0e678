"""The built-in models. A fit gives a score: its sign is the answer, and its size the confidence."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from selviz.boosting import adaboost_steps
from selviz.sample import Floats, Ints
from selviz.sources.predictions import PROBABILITY_DECIMALS
from selviz.steps import Steps

Score = Callable[[Floats], Floats]

TREES = 50
MOST_NEWTON_STEPS = 100
# In standard deviations. Trees take 32-bit floats, which anything much further would overflow.
FURTHEST = 1e6
# Kernel values computed at once, few enough to stay in the processor's cache.
KERNEL_BLOCK = 32_768


class Kind(NamedTuple):
    title: str
    # What its confidence is, in words.
    confidence: str
    # From the knob and the number of points to an unfitted estimator. None for our boosting.
    estimator: Callable[[Any, int], Any] | None

    def fit_steps(self, knob: Any, X: Floats, y: Ints, as_gap: bool = False) -> Steps[Score]:
        """With `as_gap`, the score is the model's estimate of P(+1) - P(-1).

        All but boosting see standardised coordinates, so the units do not matter.
        """
        if self.estimator is None:
            run = yield from adaboost_steps(X, y, knob, "stump")
            # The sum of the weighted rules estimates half the log-odds (Friedman et al. 2000).
            return partial(_gap, run.vote, 2 * run.alphas.sum()) if as_gap else run.vote
        # Logistic regression is solved here, so that the page opens without scikit-learn.
        estimator = None if self.estimator is _logistic else self.estimator(knob, len(y))
        yield 0.0
        centre, spread = X.mean(axis=0), X.std(axis=0)
        spread[np.ptp(X, axis=0) == 0] = 1
        standard = (X - centre) / spread
        if estimator is None:
            weights = _logistic_weights(np.column_stack([standard, np.ones(len(y))]), y, (1, 1, 0))
            score = partial(_standardised, partial(_linear, weights), centre, spread)
            return partial(_gap, score, 1.0) if as_gap else score
        fitted = estimator.fit(standard, y)
        if hasattr(fitted, "predict_proba"):
            return partial(_standardised, partial(_share_of_votes, fitted), centre, spread)
        score = partial(_standardised, partial(_rbf_score, fitted), centre, spread)
        # An SVM has no probabilities, so a sigmoid is fitted to its scores.
        if as_gap:
            return partial(_gap, score, *_logistic_weights(score(X)[:, None], y, (1,)))
        return score


def _logistic(_: None, m: int) -> Any:
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression()


def _svm(gamma: float, m: int) -> Any:
    from sklearn.svm import SVC

    return SVC(gamma=gamma)


def _neighbours(k: int, m: int) -> Any:
    from sklearn.neighbors import KNeighborsClassifier

    return KNeighborsClassifier(min(k, m))


def _forest(leaf: int, m: int) -> Any:
    from sklearn.ensemble import RandomForestClassifier

    return RandomForestClassifier(TREES, min_samples_leaf=leaf, random_state=0)


KINDS = {
    "logistic": Kind("Logistic regression", "the distance from its line", _logistic),
    "svm": Kind("RBF SVM", "the size of its score", _svm),
    "neighbours": Kind("Nearest neighbours", "how far the neighbours agree", _neighbours),
    "forest": Kind("Random forest", "how far the trees agree", _forest),
    "boosting": Kind("Boosting", "how one-sided its vote is", None),
}


def _logistic_weights(features: Floats, y: Ints, penalties: tuple[int, ...]) -> Floats:
    """By Newton's method, the least of the log loss plus half of each penalised weight's square."""
    weights = np.zeros(len(penalties))
    for _ in range(MOST_NEWTON_STEPS):
        gap = np.tanh(features @ weights / 2)
        gradient = features.T @ (gap - y) / 2 + weights * penalties
        hessian = features.T * (1 - gap**2) @ features / 4 + np.diag(penalties)
        step = np.linalg.solve(hessian, gradient)
        # A full step can overshoot when one class is rare.
        weights -= step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-10:
            break
    return weights


def _standardised(score: Score, centre: Floats, spread: Floats, Q: Floats) -> Floats:
    return score(((Q - centre) / spread).clip(-FURTHEST, FURTHEST))


def _gap(score: Score, log_odds: float, Q: Floats) -> Floats:
    """P(+1) - P(-1), where one unit of the score has these log-odds."""
    return np.tanh(log_odds / 2 * score(Q))


def _linear(weights: Floats, Q: Floats) -> Floats:
    return Q @ weights[:2] + weights[2]


def _share_of_votes(fitted: Any, Q: Floats) -> Floats:
    return (fitted.predict_proba(Q) @ (-1, 1)).round(PROBABILITY_DECIMALS)


def _rbf_score(svm: Any, Q: Floats) -> Floats:
    """`svm.decision_function(Q)` by matrix products, where libsvm takes one pair at a time."""
    vectors, weights = svm.support_vectors_, svm.dual_coef_[0]
    # |q - v|² = (q, |q|², 1) · (-2v, 1, |v|²)
    left = np.column_stack([Q, np.einsum("ij,ij->i", Q, Q), np.ones(len(Q))])
    right = -svm.gamma * np.vstack([-2 * vectors.T, np.ones(len(vectors)), (vectors**2).sum(1)])
    scores, rows = np.empty(len(Q)), KERNEL_BLOCK // len(vectors) + 1
    for start in range(0, len(Q), rows):
        kernel = left[start : start + rows] @ right
        scores[start : start + rows] = np.exp(kernel, out=kernel) @ weights
    return scores + svm.intercept_[0]
