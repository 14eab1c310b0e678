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

    def fit_steps(self, knob: Any, X: Floats, y: Ints) -> Steps[Score]:
        """scikit-learn's models see standardised coordinates, so the units do not matter."""
        if self.estimator is None:
            return (yield from adaboost_steps(X, y, knob, "stump")).vote
        estimator = self.estimator(knob, len(y))
        yield 0.0
        centre, spread = X.mean(axis=0), X.std(axis=0)
        spread[np.ptp(X, axis=0) == 0] = 1
        fitted = estimator.fit((X - centre) / spread, y)
        return partial(_score, fitted, centre, spread)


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


def _score(fitted: Any, centre: Floats, spread: Floats, Q: Floats) -> Floats:
    standard = ((Q - centre) / spread).clip(-FURTHEST, FURTHEST)
    if hasattr(fitted, "support_vectors_"):
        return _rbf_score(fitted, standard)
    if hasattr(fitted, "decision_function"):
        return fitted.decision_function(standard)
    return (fitted.predict_proba(standard) @ (-1, 1)).round(PROBABILITY_DECIMALS)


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
