"""The labels and confidences of any fitted classifier that follows scikit-learn's conventions."""

import inspect
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from selviz.sample import Bools, Floats, InputError, as_numbers

# Takes the points Q, or the fitted model and Q. Higher is surer.
ConfidenceRule = Callable[..., ArrayLike]

# Probabilities that differ only by rounding must count as tied.
PROBABILITY_DECIMALS = 12


class Predictions(NamedTuple):
    """For each of n points, whether it is called +1, and how surely."""

    positive: Bools
    confidence: Floats


def predictions(model: Any, Q: Floats, confidence: ConfidenceRule | None = None) -> Predictions:
    """Of the model's two classes, the one that sorts last is +1."""
    if isinstance(model, type) or not (hasattr(model, "predict") or hasattr(model, "vote")):
        raise InputError(f"The model must be a fitted classifier; got {model!r:.60}.")
    if hasattr(model, "fit") and not hasattr(model, "classes_"):
        raise InputError("The model is not fitted yet, or is not a classifier of two classes.")
    if confidence is not None and not callable(confidence):
        raise InputError(f"confidence must be a function of the points; got {confidence!r:.60}.")
    # Each call gets a copy, since a pipeline may scale its input in place.
    rule = _own_confidence if confidence is None else confidence
    sureness = _call(rule, model, Q.copy())
    values = as_numbers(sureness, "The confidence")
    if values.shape not in ((len(Q),), (len(Q), 1)):
        raise InputError(
            f"The confidence must be one number a point, but for {len(Q):,} points "
            f"it has shape {values.shape}."
        )
    return Predictions(_is_positive(model, Q.copy()), values.ravel())


def _is_positive(model: Any, Q: Floats) -> Bools:
    if hasattr(model, "vote"):
        return model.vote(Q) > 0
    labels = np.ravel(model.predict(Q))
    classes = np.unique(getattr(model, "classes_", (-1, 1)))
    if len(classes) != 2 or not np.isin(labels, classes).all():
        raise InputError("The model must be a classifier that was fitted to exactly two classes.")
    return labels == classes[1]


def _own_confidence(model: Any, Q: Floats) -> ArrayLike:
    """Scores come before probabilities, which round to 1 far from the boundary."""
    for method in ("decision_function", "vote"):
        if hasattr(model, method):
            scores = np.asarray(getattr(model, method)(Q))
            return np.abs(scores) if scores.ndim == 1 else np.ptp(scores, axis=1)
    if hasattr(model, "predict_proba"):
        return np.ptp(model.predict_proba(Q), axis=1).round(PROBABILITY_DECIMALS)
    return np.ones(len(Q))


def _call(rule: ConfidenceRule, model: Any, Q: Floats) -> ArrayLike:
    try:
        inspect.signature(rule).bind(Q)
    except TypeError:
        return rule(model, Q)
    return rule(Q)
