"""A model's scores: how sure it was of each row, and whether it was right."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from selviz.arguments import aligned, as_numbers, row_ids
from selviz.sample import Bools, Floats, InputError

MEASURES = {
    "probability": "the largest probability",
    "margin": "the gap between the two largest probabilities",
    "entropy": "the entropy",
}
# Beyond these log-odds a probability is too close to 1 to keep the rows in order.
MAX_LOG_ODDS = 20
# An entropy with a lower logarithm would round to 0.
MIN_LOG_ENTROPY = -700


@dataclass(frozen=True, eq=False, repr=False)
class Scores:
    """`confidence` and `correct` have shape (n,). A higher confidence is always surer.

    They come from `read_scores`, `from_probabilities`, `from_logits`, or `Scores(confidence,
    correct)`. With `lower_is_surer`, `confidence` is the user's measure negated.

    >>> Scores.from_logits([[2, 0, 0], [0, 1, 0]], [0, 2])
    <Scores: 2 rows, 1 wrong; by the largest probability of the softmax>
    """

    confidence: Floats
    correct: Bools
    lower_is_surer: bool = False
    # What `values` are in the user's terms, and so what a threshold is compared with.
    measure: str = "confidence"
    # Sentences that say how a file was read.
    notes: tuple[str, ...] = ()
    # The true label first, if known, and any other columns, each with one text a row.
    other_columns: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # Which of a file's rows were not used, and why.
    left_out: tuple[str, ...] = ()
    # Whole numbers or texts that identify the rows, by which two models' rows are paired.
    ids: Sequence[str] | NDArray[Any] | None = None

    def __post_init__(self) -> None:
        ids = row_ids(self.confidence) if self.ids is None else self.ids
        confidence, correct = as_scored_rows(self.confidence, self.correct)
        vars(self).update(confidence=confidence, correct=correct, ids=ids)

    def __repr__(self) -> str:
        wrong, surer = int((~self.correct).sum()), ", lower being surer" * self.lower_is_surer
        return f"<Scores: {len(self.correct):,} rows, {wrong:,} wrong; by {self.measure}{surer}>"

    @property
    def values(self) -> Floats:
        """The measure in the user's own numbers, so an entropy is positive."""
        return 0.0 - self.confidence if self.lower_is_surer else self.confidence

    @staticmethod
    def from_probabilities(
        P: ArrayLike,
        truth: ArrayLike,
        classes: ArrayLike | None = None,
        measure: str = "probability",
    ) -> Scores:
        """Scores from class probabilities `P` (n, k) and the true labels (n,).

        `classes` gives each column's label, as a fitted model's `classes_` does. Without it they
        are a frame's column names, or else the labels in sorted order. A `P` of shape (n,) is the
        probability of the second of two classes. `measure` is "probability", "margin" or "entropy".

        >>> Scores.from_probabilities([[0.9, 0.1], [0.6, 0.4]], ["cat", "dog"]).correct.tolist()
        [True, False]
        """
        table = as_probabilities(P)
        values = measure_probabilities(table, measure)
        return _judged(P, table, truth, classes, values, measure, MEASURES[measure])

    @staticmethod
    def from_logits(
        Z: ArrayLike,
        truth: ArrayLike,
        classes: ArrayLike | None = None,
        measure: str = "probability",
    ) -> Scores:
        """`from_probabilities` for the softmax of `Z`, without the ties that rounding makes.

        A value too close to 1 is replaced by its log-odds, and an entropy too close to 0 by its
        logarithm. That keeps the rows in order, and changes no other value.
        """
        table = as_logits(Z)
        values = measure_logits(table, measure)
        return _judged(Z, table, truth, classes, values, measure, logit_words(values, measure))


def measure_probabilities(P: Floats, measure: str) -> Floats:
    """Each row's measure, from its probabilities (n, k) alone. A lower entropy is surer."""
    if as_measure(measure) == "probability":
        return P.max(axis=1)
    ordered = np.sort(P, axis=1)
    if measure == "margin":
        return ordered[:, -1] - ordered[:, -2]
    return 0.0 - (ordered * np.log(np.where(ordered > 0, ordered, 1))).sum(axis=1)


def measure_logits(Z: Floats, measure: str) -> Floats:
    """The same for the softmax of logits (n, k). See `Scores.from_logits`."""
    ordered = np.sort(Z, axis=1).clip(-1e100, 1e100)
    gap, behind = ordered[:, -1] - ordered[:, -2], ordered[:, -1:] - ordered[:, :-1]
    # The other classes' probabilities as multiples of the second largest, which cannot underflow.
    others = np.exp(ordered[:, :-1] - ordered[:, -2:-1])
    total = others.sum(axis=1)
    odds_against = total * np.exp(-gap)
    if as_measure(measure) == "entropy":
        weighted = (behind * others).sum(axis=1)
        entropy = np.log1p(odds_against) + weighted * np.exp(-gap) / (1 + odds_against)
        logarithm = np.log(total + weighted) - gap
        return np.where(logarithm < MIN_LOG_ENTROPY, logarithm, entropy)
    if measure == "margin":
        value, log_odds = -np.expm1(-gap) / (1 + odds_against), gap - np.log(total + 1)
    else:
        value, log_odds = 1 / (1 + odds_against), gap - np.log(total)
    return np.where(log_odds > MAX_LOG_ODDS, log_odds, value)


def logit_words(values: Floats, measure: str, of: str = "") -> str:
    """What `measure_logits` gave. `of` names the logits, as in " of “z0” to “z9”"."""
    words = f"{MEASURES[measure]} of the softmax{of}"
    if measure == "entropy":
        return words + f" (or its logarithm, if under {MIN_LOG_ENTROPY})" * bool((values < 0).any())
    return words + f" (or its log-odds, if over {MAX_LOG_ODDS})" * bool((values > 1).any())


def as_scored_rows(confidence: Any, correct: Any) -> tuple[Floats, Bools]:
    correct = aligned(correct, confidence, "confidence and correct")
    is_checked = type(correct) is np.ndarray and correct.dtype == bool
    flags = correct if is_checked else as_numbers(correct, "correct")
    numbers = as_numbers(confidence, "confidence")
    if numbers.ndim != 1 or numbers.shape != flags.shape:
        raise InputError(
            "confidence and correct must hold one value a row, "
            f"but have shapes {numbers.shape} and {flags.shape}."
        )
    if not len(numbers):
        raise InputError("A risk-coverage curve needs at least one row.")
    if not is_checked and len(stray := flags[(flags != 0) & (flags != 1)]):
        raise InputError(f"correct must be True or False (1 or 0), but holds {stray[0]:g}.")
    return numbers, flags.astype(bool, copy=False)


def as_named_scores(scores: object) -> dict[str, Scores]:
    named = {"model": scores} if isinstance(scores, Scores) else scores
    if not (isinstance(named, Mapping) and named) or not all(
        isinstance(one, Scores) for one in named.values()
    ):
        raise InputError(
            'scores must be a dict of Scores, as in {"net": Scores.from_probabilities(P, truth)}; '
            f"got {scores!r:.60}."
        )
    return {str(name): one for name, one in named.items()}


def as_measure(measure: object) -> str:
    if not isinstance(measure, str) or measure not in MEASURES:
        raise InputError(f"measure must be one of {', '.join(MEASURES)}; got {measure!r:.40}.")
    return measure


def as_probabilities(P: ArrayLike) -> Floats:
    """Checked probabilities, with a column for each class."""
    table = _as_outputs(P, "The probabilities")
    table = np.hstack([1 - table, table]) if table.shape[1] == 1 else table
    # The slack allows for probabilities that were rounded.
    odd = (table.min(axis=1) < -1e-6) | (np.abs(table.sum(axis=1) - 1) > 0.05)
    if odd.any():
        raise InputError(
            f"The probabilities of a row must be from 0 to 1 and sum to 1, but those at index "
            f"{odd.argmax()} do not. For logits or log-probabilities, use Scores.from_logits."
        )
    return table


def as_logits(Z: ArrayLike) -> Floats:
    """Checked logits, with a column for each class."""
    # A class that a model rules out has a logit of minus infinity.
    with suppress(TypeError, ValueError):
        Z = np.maximum(Z, np.float64(-1e100))
    table = _as_outputs(Z, "The logits")
    return np.hstack([np.zeros_like(table), table]) if table.shape[1] == 1 else table


def _as_outputs(outputs: ArrayLike, name: str) -> Floats:
    table = as_numbers(outputs, name)
    if table.ndim not in (1, 2) or not table.size:
        raise InputError(f"{name} must have shape (rows, classes), but have shape {table.shape}.")
    # numpy reduces along short rows many times faster when columns are contiguous.
    return np.asfortranarray(table.reshape(len(table), -1))


def _judged(
    given: Any, table: Floats, truth: Any, classes: Any, values: Floats, measure: str, words: str
) -> Scores:
    truth = aligned(truth, given, "truth and the model's outputs")
    labels = np.asarray(truth, dtype=object)
    if labels.shape not in ((len(table),), (len(table), 1)):
        raise InputError(
            f"truth must hold one label for each of {len(table):,} rows, not shape {labels.shape}."
        )
    found = labels.ravel().tolist()
    if not all(issubclass(kind, Hashable) for kind in set(map(type, found))):
        raise InputError("truth must hold one label a row, and not lists of them.")
    classes = _classes(given, set(found), classes, table.shape[1])
    column_of = {label: column for column, label in enumerate(classes)}
    if unknown := set(found) - column_of.keys():
        raise InputError(
            f"truth holds {unknown.pop()!r:.40}, which is not among the classes {classes!r:.200}."
        )
    true, predicted = np.array([column_of[label] for label in found]), table.argmax(axis=1)
    names = np.array(list(map(str, classes)), dtype=object)
    columns = {"truth": names[true].tolist(), "predicted": names[predicted].tolist()}
    lower = measure == "entropy"
    ids = row_ids(truth if hasattr(truth, "iloc") else given)
    confidence = 0.0 - values if lower else values
    return Scores(confidence, true == predicted, lower, words, other_columns=columns, ids=ids)


def _classes(outputs: Any, labels: set[Any], classes: Any, count: int) -> list[Any]:
    """The label of each of the `count` columns."""
    names, counted = list(getattr(outputs, "columns", ())), list(range(count))
    is_named = len(names) == count and names != counted
    if classes is not None:
        classes = np.asarray(classes, dtype=object).ravel().tolist()
        if not len(classes) == len(set(classes)) == count:
            raise InputError(f"classes must be {count} different labels, one for each column.")
        return names if is_named and set(names) == set(classes) else classes
    if is_named:
        if labels <= set(names):
            return names
    elif 0 in labels and labels <= set(counted):
        return [False, True] if all(isinstance(label, bool) for label in labels) else counted
    elif len(labels) == count and all(isinstance(label, str) for label in labels):
        return sorted(labels)
    elif len(labels) == count:
        as_numbers(list(labels), "Labels that are not all text")
        return sorted(labels)
    raise InputError(
        f"The labels in truth do not say which class each of the {count} columns is for. "
        "Give the columns' labels in order, as in classes=model.classes_."
    )
