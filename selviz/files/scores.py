"""A model's outputs: how sure it was of each row, and whether it was right."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from selviz.files import roles as found
from selviz.files.cells import IS_YES, answers, class_key
from selviz.files.errors import listed, question, quoted
from selviz.files.formats import File, read_table
from selviz.files.probabilities import class_probabilities, likeliest_is_true
from selviz.files.roles import IS_RIGHT, Roles, named, names_of
from selviz.files.two_sided import folded, implied_second
from selviz.sample import Bools, Floats, InputError

if TYPE_CHECKING:
    from selviz.files.rows import Rows
    from selviz.files.table import Column, FileTable

MAX_OTHER_COLUMNS = 30


@dataclass(frozen=True, eq=False)
class Scores:
    """`confidence` and `correct` have shape (n,). Higher is surer, so `lower_is_surer` negates."""

    confidence: Floats
    correct: Bools
    lower_is_surer: bool = False
    # How the file was read, which columns were used as what, and which rows were not.
    notes: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    # What `confidence` is in the file's terms, and so what a threshold is compared with.
    measure: str = "confidence"
    # The labels and the unused columns, each with one text for each row of `confidence`.
    other_columns: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def __repr__(self) -> str:
        wrong = int((~self.correct).sum())
        return (
            f"<Scores: {len(self.correct):,} rows, {wrong:,} wrong; confidence is {self.measure}>"
        )


def read_scores(
    path: File,
    *,
    confidence: str | int | None = None,
    score: str | int | None = None,
    correct: str | int | None = None,
    wrong: str | int | None = None,
    truth: str | int | None = None,
    predicted: str | int | None = None,
    probabilities: Sequence[str | int] = (),
    lower_is_surer: bool | None = None,
    model: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
) -> Scores:
    """Scores from a file. Keywords name the columns; those not given are found by their names.

    The result has `confidence` and `correct`, both of shape (n,).
    Where plausible readings give different numbers, `ChoiceError` offers them.

    >>> read_scores(b"truth,predicted,confidence\\ncat,cat,0.9\\ncat,dog,0.6").correct.tolist()
    [True, False]
    """
    from selviz.files.rows import Rows

    if not isinstance(lower_is_surer, bool | np.bool_ | None):
        raise InputError(f"lower_is_surer must be True or False; got {lower_is_surer!r:.40}.")
    table = read_table(path, sheet)
    single = (confidence, score, correct, wrong, truth, predicted)
    several: Any = probabilities if np.ndim(probabilities) else [probabilities]
    given = Roles(
        found.whole_distribution(table, list(map(table.column, several))),
        *(None if name is None else table.column(name) for name in single),
    )
    rows = Rows(table, decimal)
    _keep_one_model(rows, model)
    roles, rows, right, verdict, sureness = _correctness(rows, given)
    roles, values, measure = (roles, *sureness) if sureness else _sureness(rows, roles, right)

    if lower_is_surer is None:
        column = roles.confidence or roles.score
        doubts = column is not None and column.suggests("doubt", "lower")
        lower_is_surer = doubts and column is not None and not column.suggests("negated")
    kept = rows.finish()
    notes = [*table.notes, confidence_note(measure, lower_is_surer), verdict]
    if roles.truth and not (roles.correct or roles.wrong) and right[kept].all():
        notes.append(f"No row is wrong: check that {quoted(roles.truth.name)} is the truth")
    labels = [column for column in (roles.truth, roles.predicted) if column]
    others = rows.texts([*labels, *roles.unused(table)][:MAX_OTHER_COLUMNS])
    values = 0.0 - values[kept] if lower_is_surer else np.array(values[kept])
    reading = tuple(notes), tuple(rows.left_out), measure, others
    return Scores(values, right[kept], bool(lower_is_surer), *reading)


def confidence_note(measure: str, lower_is_surer: bool) -> str:
    return f"Confidence is {measure}{', lower being surer' if lower_is_surer else ''}"


def _keep_one_model(rows: Rows, model: str | None) -> None:
    columns = named(rows.table.columns, "model")
    if not columns:
        if model is not None:
            raise InputError(f"No column names a model: they are {listed(rows.table.names)}.")
        return
    names, codes = rows.classes(columns[0])
    keys = [class_key(name) for name in names]
    if model is not None and class_key(model) in keys:
        rows.kept &= codes == keys.index(class_key(model))
    elif model is not None or len(names) > 1:
        raise question(f"Column {quoted(columns[0].name)} names the models.", model=names)


class Correctness(NamedTuple):
    roles: Roles
    rows: Rows
    right: Bools
    verdict: str
    # The confidence and words for it, where the same probabilities give them too.
    sureness: tuple[Floats, str] | None = None


def _correctness(rows: Rows, given: Roles) -> Correctness:
    """Which rows are right. It is guessed only if every plausible column gives the same answer."""
    if given.correct or given.wrong or given.truth:
        return _judged(rows, given)
    table, readings = rows.table, []
    candidates = found.outcome_candidates(table, given)
    for keyword, column in candidates[:8]:
        change: dict[str, Any] = {keyword: column}
        try:
            readings.append(_judged(rows.copy(), replace(given, **change)))
        except InputError:
            if len(candidates) == 1:
                raise
    verdicts = {
        (one.rows.kept.tobytes(), (one.right & one.rows.kept).tobytes()) for one in readings
    }
    if len(readings) < len(candidates) or len(verdicts) > 1:
        problem = "Several columns could say which rows are right, and they disagree."
        raise question(problem, **_by_keyword(candidates))
    roles, rows, right, *_ = readings[0]
    if not (right[rows.kept].all() or _is_cut_from_score(roles, rows)):
        return readings[0]
    keyword, column = candidates[0]
    if keyword != "truth" and len(candidates) == 1 and not found.is_verdict(column):
        problem = f"By {quoted(column.name)} no row is wrong, so it may mean something else."
        others = names_of(found.label_columns(table, roles))
        raise question(problem, truth=others, **{keyword: [column.name]})
    if truth := roles.truth:
        rivals = [
            column
            for column in found.label_columns(table, roles)
            if not column.suggests("split", "predicted") and _could_replace(column, truth)
        ]
        tried = [column for _, column in candidates]
        if rivals := [c for c in rivals if c not in tried and len(c.classes[0]) > 1]:
            problem = f"{quoted(truth.name)} only repeats the model, so it may not be the truth."
            raise question(problem, truth=names_of([*rivals, truth]))
    return readings[0]


def _is_cut_from_score(roles: Roles, rows: Rows) -> bool:
    """Whether the supposed truth is just the one probability, cut at some threshold."""
    if not roles.truth or len(roles.probabilities) != 1:
        return False
    score, codes = rows.numbers(roles.probabilities[0]), roles.truth.classes[1]
    low, high = (score[rows.kept & (codes == code)] for code in (0, 1))
    # Rounding puts rows of both classes on the threshold itself.
    return bool(len(low) and len(high) and (low.max() <= high.min() or high.max() <= low.min()))


def _could_replace(column: Column, truth: Column) -> bool:
    similar = column.distinct_values & truth.distinct_values or len(column.distinct_values) == len(
        truth.distinct_values
    )
    vaguely = similar and found.may_be_classes(column) and not truth.suggests("surely truth")
    return bool(vaguely) or (found.alike(column, truth) and not column.counts_rows)


def _by_keyword(candidates: list[tuple[str, Column]]) -> dict[str, list[str]]:
    return {key: [c.name for each, c in candidates if each == key] for key, _ in candidates}


def _judged(rows: Rows, roles: Roles) -> Correctness:
    roles = found.with_prediction(rows.table, roles)
    if flag := roles.correct or roles.wrong:
        return Correctness(roles, rows, *_flagged(rows, flag, flag is roles.correct))
    assert roles.truth
    if roles.predicted:
        return Correctness(roles, rows, *_agreeing(rows, roles.truth, roles.predicted))
    likeliest, values, measure = class_probabilities(rows, roles.probabilities)
    right, verdict = likeliest_is_true(rows, roles.probabilities, likeliest, roles.truth)
    sureness = None if roles.confidence or roles.score else (values, measure)
    return Correctness(roles, rows, right, verdict, sureness)


def _flagged(rows: Rows, flag: Column, marks_right: bool) -> tuple[Bools, str]:
    """Which rows a column of verdicts calls right."""
    names, codes = rows.classes(flag)
    is_right = {key: yes == marks_right for key, yes in IS_YES.items()} | IS_RIGHT
    keys = [*map(class_key, names), ""]
    unknown = np.array([key not in is_right for key in keys])
    rows.forbid(flag, unknown[codes], "which is not 1 or 0, true or false, correct or wrong.")
    verdict = f"{quoted(flag.name)} marks {'right' if marks_right else 'wrong'} rows"
    return np.array([is_right.get(key, False) for key in keys])[codes], verdict


def _agreeing(rows: Rows, truth: Column, predicted: Column) -> tuple[Bools, str]:
    """Which rows have the predicted class as their true one. True is 1, and -1 is 0."""
    if predicted is truth:
        raise InputError("truth and predicted must be different columns.")
    (true_names, true_codes), (names, codes) = rows.classes(truth), rows.classes(predicted)
    yes_or_no = answers(true_names) and answers(names)

    def key(name: str) -> object:
        return IS_YES[class_key(name)] if yes_or_no else class_key(name)

    index = {key(name): position for position, name in enumerate(true_names)}
    as_true = np.array([*(index.get(key(name), -1) for name in names), -1])
    if ((as_true < 0).all() and len(names) > 1) or _counted_differently(truth, predicted):
        raise InputError(
            f"{quoted(truth.name)} holds {listed(true_names)}, but {quoted(predicted.name)} holds "
            f"{listed(names)}. Write the classes the same way in both."
        )
    verdict = f"A row is right when {quoted(predicted.name)} equals {quoted(truth.name)}"
    return as_true[codes] == true_codes, verdict


def _counted_differently(one: Column, other: Column) -> bool:
    """Whether one numbers k classes from 0 and the other from 1, in too many rows for chance."""
    names = sorted([one.classes[0], other.classes[0]])
    counted = list(map(str, range(len(names[0]) + 1)))
    return names == [counted[:-1], counted[1:]] and 2 < len(counted) < len(one.text) / 5


def _sureness(rows: Rows, given: Roles, right: Bools) -> tuple[Roles, Floats, str]:
    """The roles with the confidence's, each row's confidence, and what that is in words."""
    roles, *others = candidates = found.confidence_candidates(rows.table, given)
    column = roles.confidence or roles.score
    if column is None:
        return roles, *class_probabilities(rows, roles.probabilities)[1:]
    if others:
        # Naming a column as the confidence takes it as it is, so a two-sided one is a score.
        offered = [
            ("score" if _folded(rows.copy(), each, right) else "confidence", each.score)
            for each in candidates
            if each.score
        ]
        raise question("Several columns could be the confidence.", **_by_keyword(offered))
    if roles.score and (two_sided := _folded(rows, roles, right)):
        if not given.score and not _predicts_second(rows.table, roles, right):
            raise question(
                f"{quoted(column.name)} may be the score of one class, which is sure when it is "
                "low too, and not a confidence.",
                score=[column.name],
                confidence=[column.name],
            )
        return roles, *two_sided
    return roles, rows.numbers(column), quoted(column.name)


def _folded(rows: Rows, roles: Roles, right: Bools) -> tuple[Floats, str] | None:
    """The confidence in a score that is low for one predicted class and high for the other."""
    column = roles.score
    if column is None or column.suggests("doubt"):
        return None
    score, seconds = rows.numbers(column), _predicts_second(rows.table, roles, right)
    if seconds is None:
        return None
    if not seconds and not column.suggests("confidence"):
        seconds = implied_second(column, score, right, rows.kept)
    return next(filter(None, (folded(column, score, each, rows.kept) for each in seconds)), None)


def _predicts_second(table: FileTable, roles: Roles, right: Bools) -> list[Bools] | None:
    """Where the second class was predicted, by each reading of the labels. None if over two."""
    labels = found.label_columns(table, roles)
    guesses = [roles.predicted] if roles.predicted else named(labels, "predicted")
    truths = [roles.truth] if roles.truth else named(labels, "truth")
    if any(len(column.distinct_values) > 2 for column in guesses[:1] + truths[:1]):
        return None
    for column in guesses + truths:
        names, codes = column.classes
        if len(names) == 2 or (len(names) == 1 and answers(names)):
            second = np.array([*(answers(names) or [False, True]), False])[codes]
            # Of "label" and "target", either may be the prediction.
            if not column.suggests("predicted", "surely truth"):
                return [second, second == right]
            return [second if column in guesses else second == right]
    return []
