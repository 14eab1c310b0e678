"""Fitting a model, ours or the user's own, and measuring its risk-coverage curve."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, NamedTuple

import numpy as np

from selviz.models.catalogue import KINDS, Score
from selviz.sample import SIGNS, Classes, Floats, InputError, Ints, Sample
from selviz.selective.curve import Curve, risk_coverage
from selviz.sources.predictions import ConfidenceRule, Predictions, as_table, predictions
from selviz.sources.quadrature import Quadrature, SourceCurve
from selviz.steps import Steps, portion

Predictor = Callable[[Floats], Predictions]

POINTS_A_STEP = 10_000


class ModelError(InputError):
    """The user's own model or confidence rule failed. The message holds its error."""


@dataclass(frozen=True)
class BuiltInModel:
    """One of `KINDS`, with the value of its knob."""

    key: str
    knob: float | None = None
    confidence: ClassVar[None] = None

    @property
    def title(self) -> str:
        return KINDS[self.key].title

    def fit_steps(self, X: Floats, y: Ints) -> Steps[Predictor]:
        score = yield from KINDS[self.key].fit_steps(self.knob, X, y)
        return partial(_by_score, score)


@dataclass(frozen=True)
class OwnModel:
    """A scikit-learn classifier or pipeline. A clone is fitted, to the user's own labels."""

    estimator: Any
    confidence: ConfidenceRule | None = None
    classes: Classes = SIGNS
    # With these, the model and the rule get the points as a data frame.
    columns: tuple[str, ...] = ()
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

    def _predict(self, fitted: Any, Q: Floats) -> Predictions:
        with _reporting("Your model or its confidence rule failed on new points"):
            return predictions(fitted, Q, self.confidence, self.classes, self.columns)


Candidate = BuiltInModel | OwnModel


class Fit(NamedTuple):
    predictor: Predictor
    curve: Curve | SourceCurve
    # The processor time of the fit alone, which decides whether it can follow a drag.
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


def _timed(steps: Steps[Predictor]) -> Steps[tuple[Predictor, float]]:
    """The clock starts after the first step, which loads the libraries."""
    yield next(steps)
    start = time.process_time()
    predictor = yield from steps
    return predictor, time.process_time() - start


@contextmanager
def _reporting(failure: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        name = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        raise ModelError(f"{failure}. {name}{error!s:.600}") from error
