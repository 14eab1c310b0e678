"""The labels and confidences of any fitted classifier that follows scikit-learn's conventions."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from selviz.arguments import as_numbers
from selviz.sample import SIGNS, Bools, Classes, Floats, InputError

# Takes the points Q, or the fitted model and Q. Higher is surer.
ConfidenceRule = Callable[..., ArrayLike]

# Probabilities that differ only by rounding must count as tied.
PROBABILITY_DECIMALS = 12


class Predictions(NamedTuple):
    """For each of n points, whether it is called +1, and how surely."""

    positive: Bools
    confidence: Floats


def predictions(
    model: Any,
    X: Floats,
    confidence: ConfidenceRule | None = None,
    classes: Classes | None = None,
    columns: Sequence[str] = (),
) -> Predictions:
    """`classes` are the model's labels for -1 and +1. By default the one that sorts last is +1."""
    if isinstance(model, type) or not (hasattr(model, "predict") or hasattr(model, "vote")):
        raise InputError(f"The model must be a fitted classifier; got {model!r:.60}.")
    if hasattr(model, "fit") and not hasattr(model, "classes_"):
        raise InputError("The model is not fitted yet, or is not a classifier of two classes.")
    if confidence is not None and not callable(confidence):
        raise InputError(f"confidence must be a function of the points; got {confidence!r:.60}.")
    Q = as_table(X, columns or _fitted_columns(model))
    # Each call gets a copy, since a pipeline may scale its input in place.
    rule = _own_confidence if confidence is None else confidence
    sureness = _call(rule, model, Q.copy())
    values = as_numbers(sureness, "The confidence")
    if values.shape not in ((len(Q),), (len(Q), 1)):
        raise InputError(
            f"The confidence must be one number a point, but for {len(Q):,} points "
            f"it has shape {values.shape}."
        )
    return Predictions(_is_positive(model, Q.copy(), classes), values.ravel())


def as_table(X: Floats, columns: Sequence[str]) -> Any:
    """The points as a data frame with these columns. Without any, they stay an array."""
    if not len(columns):
        return X
    if len(columns) != X.shape[1]:
        raise InputError(f"The model must be fitted to two columns, not {len(columns):,}.")
    import pandas

    return pandas.DataFrame(X, columns=list(columns))


def model_labels(model: Any) -> list[Any]:
    """In sorted order. A rule such as a Line has no labels but -1 and +1."""
    return np.unique(getattr(model, "classes_", getattr(model, "classes", SIGNS))).tolist()


def _fitted_columns(model: Any) -> Sequence[str]:
    """A pipeline that starts with "passthrough" does not report the names of its next step."""
    steps = [step for _, step in getattr(model, "steps", ()) if step not in (None, "passthrough")]
    return getattr(steps[0] if steps else model, "feature_names_in_", ())


def _is_positive(model: Any, Q: Floats, classes: Classes | None) -> Bools:
    known, is_run = model_labels(model), hasattr(model, "vote")
    labels = np.take(known, model.vote(Q) > 0) if is_run else np.ravel(model.predict(Q))
    if len(known) != 2 or not np.isin(labels, known).all():
        raise InputError("The model must be a classifier that was fitted to exactly two classes.")
    if classes is None:
        return labels == known[1]
    if not isinstance(classes, tuple | list) or list(classes) not in (known, known[::-1]):
        raise InputError(f"classes must be {known!r:.80}, in either order; got {classes!r:.80}.")
    return labels == classes[1]


def _own_confidence(model: Any, Q: Floats) -> ArrayLike:
    """Scores come before probabilities, which round to 1 far from the boundary."""
    if tuned := _threshold_classifier(model):
        return _distance_from_threshold(model, tuned, Q)
    for method in ("decision_function", "vote"):
        if hasattr(model, method):
            scores = np.asarray(getattr(model, method)(Q))
            return np.abs(scores) if scores.ndim == 1 else np.ptp(scores, axis=1)
    if hasattr(model, "predict_proba"):
        return np.ptp(model.predict_proba(Q), axis=1).round(PROBABILITY_DECIMALS)
    return np.ones(len(Q))


def _threshold_classifier(model: Any) -> Any:
    """The TunedThresholdClassifierCV or FixedThresholdClassifier that gives the answers, if any."""
    if hasattr(model, "best_estimator_"):
        return _threshold_classifier(model.best_estimator_)
    if hasattr(model, "steps"):
        return _threshold_classifier(model.steps[-1][1])
    is_fixed = getattr(model, "threshold", "auto") != "auto" and hasattr(model, "response_method")
    return model if is_fixed or hasattr(model, "best_threshold_") else None


def _distance_from_threshold(model: Any, tuned: Any, Q: Floats) -> Floats:
    """Its scores and probabilities are those of the model inside, whose boundary is elsewhere."""
    if hasattr(tuned, "best_threshold_"):
        # No public attribute says which class's score was tuned.
        cut, label = tuned.best_threshold_, tuned._curve_scorer._get_pos_label()
    else:
        cut, label = tuned.threshold, tuned.pos_label
    is_first = label == model.classes_[0]
    if tuned.response_method == "decision_function" or not hasattr(model, "predict_proba"):
        return np.abs((-1 if is_first else 1) * model.decision_function(Q) - cut)
    # The gap between the two probabilities, once the classes are weighted to tie at the threshold.
    p = model.predict_proba(Q)[:, 0 if is_first else 1]
    return (np.abs(p - cut) / (p * (1 - cut) + (1 - p) * cut + 1e-300)).round(PROBABILITY_DECIMALS)


def _call(rule: ConfidenceRule, model: Any, Q: Floats) -> ArrayLike:
    try:
        inspect.signature(rule).bind(Q)
    except TypeError:
        return rule(model, Q)
    return rule(Q)
