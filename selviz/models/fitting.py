"""Fitting a model, ours or the user's own, and measuring its risk-coverage curve."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, NamedTuple

import numpy as np

from selviz.models.catalogue import KINDS, Score
from selviz.sample import SIGNS, Classes, Floats, InputError, Ints, Sample
from selviz.selective.curve import Curve, risk_coverage
from selviz.sources.predictions import (
    PROBABILITY_DECIMALS,
    ConfidenceRule,
    Predictions,
    as_table,
    model_labels,
    predictions,
)
from selviz.sources.quadrature import Quadrature, SourceCurve
from selviz.steps import Steps, own_time, portion

Predictor = Callable[[Floats], Predictions]

POINTS_A_STEP = 10_000


class ModelError(InputError):
    """The user's own model or confidence rule failed. The message holds its error."""


@dataclass(frozen=True)
class BuiltInModel:
    """One of `KINDS`, with the value of its knob."""

    key: str
    knob: float | None = None
    as_gap: bool = False
    confidence: ClassVar[None] = None

    @property
    def title(self) -> str:
        return KINDS[self.key].title

    def fit_steps(self, X: Floats, y: Ints) -> Steps[Predictor]:
        score = yield from KINDS[self.key].fit_steps(self.knob, X, y, self.as_gap)
        return partial(_by_score, score)

    def with_probabilities(self) -> "BuiltInModel":
        """The same model, whose confidence is the gap between its two probabilities."""
        return replace(self, as_gap=True)


@dataclass(frozen=True)
class OwnModel:
    """A scikit-learn classifier or pipeline. A clone is fitted, to the user's own labels."""

    estimator: Any
    confidence: ConfidenceRule | None = None
    classes: Classes = SIGNS
    # With these, the model and the rule get the points as a data frame.
    columns: tuple[str, ...] = ()
    as_gap: bool = False
    key: ClassVar[str] = "own"
    title: ClassVar[str] = "Your model"

    def __hash__(self) -> int:
        return id(self.estimator)

    def fit_steps(self, X: Floats, y: Ints) -> Steps[Predictor]:
        from sklearn.base import clone

        yield 0.0
        # It gets copies, since a pipeline may scale its input in place.
        with _reporting("Your model could not be fitted"):
            fitted = clone(self.estimator)
            # Unseeded, a forest would give other numbers on the same points.
            unset = [name for name, value in fitted.get_params().items() if value is None]
            fitted.set_params(**{name: 0 for name in unset if name.endswith("random_state")})
            labels = np.array(self.classes)[(y > 0).astype(int)]
            fitted.fit(as_table(X.copy(), self.columns), labels)
        return partial(self._predict, fitted)

    def with_probabilities(self) -> "OwnModel":
        return replace(self, confidence=None, as_gap=True)

    def _predict(self, fitted: Any, Q: Floats) -> Predictions:
        if self.as_gap:
            with _reporting("Chow's rule needs your model's predict_proba, which failed"):
                chances = fitted.predict_proba(as_table(Q.copy(), self.columns))
                return by_posterior(chances[:, model_labels(fitted).index(self.classes[1])])
        with _reporting("Your model or its confidence rule failed on new points"):
            return predictions(fitted, Q, self.confidence, self.classes, self.columns)


Candidate = BuiltInModel | OwnModel


class Fit(NamedTuple):
    predictor: Predictor
    curve: Curve | SourceCurve
    # The fit's longest step, which cannot be interrupted. It decides whether a drag is followed.
    seconds: float


def fit_steps(model: Candidate, X: Floats, y: Ints, test: Quadrature | Sample) -> Steps[Fit]:
    """The model fitted to X and y, with its curve on the test points."""
    yield 0.0
    predictor, seconds = yield from portion(_timed(model.fit_steps(X, y)), 0, 0.3)
    predicted = yield from portion(prediction_steps(predictor, test.X), 0.3, 1)
    if isinstance(test, Quadrature):
        return Fit(predictor, test.curve(predicted), seconds)
    correct = predicted.positive == (test.y > 0)
    return Fit(predictor, risk_coverage(predicted.confidence, correct), seconds)


def prediction_steps(predictor: Predictor, Q: Floats) -> Steps[Predictions]:
    parts = []
    for start in range(0, len(Q), POINTS_A_STEP):
        yield start / len(Q)
        parts.append(predictor(Q[start : start + POINTS_A_STEP]))
    return Predictions(*map(np.concatenate, zip(*parts, strict=True)))


def entry_at(curve: Curve | SourceCurve, shares: Any) -> Any:
    """The index of the first threshold that answers at least each share. No tie is split."""
    return np.searchsorted(curve.coverage, np.subtract(shares, 1e-12))


def _by_score(score: Score, Q: Floats) -> Predictions:
    scores = score(Q)
    return Predictions(scores > 0, np.abs(scores))


def by_posterior(positive: Floats) -> Predictions:
    """From P(+1). The confidence is the gap between the two probabilities."""
    return Predictions(positive > 0.5, np.abs(2 * positive - 1).round(PROBABILITY_DECIMALS))


def _timed(steps: Steps[Predictor]) -> Steps[tuple[Predictor, float]]:
    """With its longest step, other than the first, which loads the libraries."""
    share, longest = next(steps), 0.0
    while True:
        yield share
        start = own_time()
        try:
            share = next(steps)
        except StopIteration as end:
            return end.value, max(longest, own_time() - start)
        longest = max(longest, own_time() - start)


@contextmanager
def _reporting(failure: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        name = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        raise ModelError(f"{failure}. {name}{error!s:.600}") from error
