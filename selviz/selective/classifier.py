"""A scikit-learn classifier that answers only where its risk is certified."""

import warnings
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin, clone
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import train_test_split
from sklearn.utils import Tags, get_tags
from sklearn.utils.validation import check_is_fitted, column_or_1d

from selviz.arguments import aligned, as_share
from selviz.sample import Bools, Floats, InputError
from selviz.selective.curve import risk_coverage
from selviz.selective.scores import (
    MEASURES,
    Scores,
    as_logits,
    as_measure,
    as_probabilities,
    logit_words,
    measure_logits,
    measure_probabilities,
)


class SelectiveClassifier(ClassifierMixin, MetaEstimatorMixin, BaseEstimator):
    """Wraps a classifier or a pipeline, and predicts None where it is not sure enough.

    With probability at least 1 - `delta`, an answer on new data is wrong with probability at most
    `risk`. That needs independent rows from the distribution that the model will meet. Put every
    step that learns from the labels inside `estimator`: one before it has seen the held-out rows.

    `fit` trains a clone of `estimator`, and certifies on a share `held_out` of the rows. If the
    estimator is a `FrozenEstimator` it certifies on all of them, which must be new to it. `measure`
    is "probability", "margin" or "entropy", of `predict_proba` or else of `decision_function`.

    It then has `estimator_`, the held-out `scores_`, and `certificate_`, which is None if nothing
    could be certified. In that case it warns, and rejects every row.

    >>> from sklearn.datasets import load_breast_cancer
    >>> from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
    >>> X, y = load_breast_cancer(return_X_y=True)
    >>> model = SelectiveClassifier(LinearDiscriminantAnalysis(), random_state=0).fit(X, y)
    >>> None in model.predict(X)
    True
    """

    def __init__(
        self,
        estimator: Any,
        risk: float = 0.05,
        delta: float = 0.05,
        measure: str = "probability",
        random_state: Any = None,
        held_out: float = 0.3,
    ) -> None:
        self.estimator, self.risk, self.delta, self.measure = estimator, risk, delta, measure
        self.random_state, self.held_out = random_state, held_out

    def fit(self, X: Any, y: ArrayLike) -> Self:
        """X is whatever the estimator takes, and y has shape (n,)."""
        as_measure(self.measure)
        for name in ("risk", "delta", "held_out"):
            as_share(getattr(self, name), name, ends=False)
        if isinstance(self.estimator, type) or not _output_method(self.estimator):
            raise InputError(
                "The estimator must be a classifier with predict_proba or decision_function; "
                f"got {self.estimator!r:.60}."
            )
        labels, estimator, share = column_or_1d(aligned(y, X), warn=True), self.estimator, 1.0
        if not isinstance(estimator, FrozenEstimator):
            # Stratified rows would not be independent draws.
            X_train, X, y_train, labels = train_test_split(
                X, labels, test_size=self.held_out, random_state=self.random_state
            )
            estimator, share = clone(estimator).fit(X_train, y_train), self.held_out
        predicted = np.asarray(estimator.predict(X))
        if predicted.shape != labels.shape:
            raise InputError(f"X has {len(predicted):,} rows, but y has {len(labels):,} labels.")
        correct = predicted == labels
        if not correct.any() and set(labels).isdisjoint(estimator.classes_):
            raise InputError(f"No label in y is among the classes {estimator.classes_!r:.200}.")
        self.estimator_, self.classes_, self._measure = estimator, estimator.classes_, self.measure
        values, words = self._measured(X)
        lower = self.measure == "entropy"
        self.scores_ = Scores(0.0 - values if lower else values, correct, lower, words)
        curve = risk_coverage(self.scores_)
        self.certificate_ = curve.certify(self.risk, self.delta)
        if self.certificate_ is None:
            needed = curve.rows_needed(self.risk, self.delta)
            warnings.warn(_shortfall(self.risk, curve.rows, needed, share), stacklevel=2)
        return self

    def accepts(self, X: Any) -> Bools:
        """Which rows it answers."""
        check_is_fitted(self)
        values = self._measured(X)[0]
        return (
            self.certificate_.accepts(values) if self.certificate_ else np.zeros(len(values), bool)
        )

    def predict(self, X: Any) -> NDArray[np.object_]:
        """The estimator's own labels, with None for "I don't know"."""
        return np.where(self.accepts(X), self.estimator_.predict(X), np.array(None))

    def score(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The share of all rows that are answered rightly."""
        right = self.predict(X) == column_or_1d(aligned(y, X))
        return float(np.average(right, weights=aligned(sample_weight, X, "X and the weights")))

    @property
    def n_features_in_(self) -> int:
        return self.estimator_.n_features_in_

    @property
    def feature_names_in_(self) -> NDArray[np.object_]:
        return self.estimator_.feature_names_in_

    def __sklearn_tags__(self) -> Tags:
        return replace(super().__sklearn_tags__(), input_tags=get_tags(self.estimator).input_tags)

    def _measured(self, X: Any) -> tuple[Floats, str]:
        method = _output_method(self.estimator_)
        outputs = getattr(self.estimator_, method)(X)
        if method == "predict_proba":
            values = measure_probabilities(as_probabilities(outputs), self._measure)
            return values, MEASURES[self._measure]
        values = measure_logits(as_logits(outputs), self._measure)
        return values, logit_words(values, self._measure)


def _output_method(estimator: object) -> str:
    return next((n for n in ("predict_proba", "decision_function") if hasattr(estimator, n)), "")


def _shortfall(risk: float, rows: int, needed: int | None, share: float) -> str:
    start = f"It rejects every row: {rows:,} held-out rows cannot certify a risk of {risk:g}."
    if needed is None:
        return f"{start} More rows are unlikely to help. Raise the risk, or improve the model."
    in_all = f", or {round(needed / share):,} rows given to fit" * (share < 1)
    return f"{start} It would take roughly {needed:,}{in_all}."
