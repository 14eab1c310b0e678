"""Which formula turns a model's outputs into a confidence.

One column is the hard case. With two classes it may be a confidence, or it may be low for one
class and high for the other, and so sure at both ends. It is read as the second only where the
labels confirm that on every row.
"""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np

from selviz.files import outputs
from selviz.files.errors import quoted
from selviz.files.question import Answers, Doubt
from selviz.files.scores import ScoresReading
from selviz.files.table import FileTable
from selviz.sample import InputError

Found = tuple[ScoresReading, Doubt | None]


def with_formula(reading: ScoresReading, table: FileTable, given: Answers) -> Found:
    columns, formula = list(map(table.column, reading.outputs)), given.get("formula")
    are_logits = all(column.suggests("logit") for column in columns)
    if formula == "probabilities" and are_logits:
        formula = formula if len(columns) == 1 and columns[0].suggests("log probability") else None
        formula = formula or "logits"
    if len(columns) == 1:
        return _of_one(reading, table, formula, given.get("positive"))
    total, name = outputs.total(columns), quoted(outputs.group_name(reading.outputs))
    signed = any((column.sampled_numbers < 0).any() for column in columns)
    are_logits |= signed and all(column.suggests("predicted") for column in columns)
    formula = formula or ("logits" if are_logits else "probabilities" if total else None)
    doubt = None if formula else (f"{name} do not sum to 1.", ("formula",))
    formula = formula or ("logits" if signed else "shares")
    return replace(reading, formula=formula, out_of=total or 1, likeliest=reading.outputs), doubt


def _of_one(
    reading: ScoresReading, table: FileTable, formula: str | None, positive: object
) -> Found:
    as_it_is, column = reading, table.column(reading.outputs[0])
    if len(reading.likeliest) > 1 and not reading.is_judged and formula in (None, "confidence"):
        return as_it_is, None
    source = table.column(reading.likeliest[0]) if len(reading.likeliest) == 1 else column
    rows = reading.chosen_rows(table)
    values = rows.numbers(source)
    seen = values[rows.finish()]
    labels = [table.column(name) for name in (reading.truth, reading.predicted) if name]
    many = [c for c in labels if len(c.distinct_values) > 2 or len(c.classes[0]) > 2]
    are_many = bool(labels) and labels[-1] in many
    classes = (labels[-1].classes[0] if labels and not are_many else []) or ["0", "1"]
    is_log = formula != "logits" and source.suggests("log probability") and seen.max() <= 0
    is_logit = formula == "logits" or (source.suggests("logit") and not is_log)
    out_of = 1 if seen.max() <= 1 or formula == "probabilities" else 100
    if is_log or is_logit or (formula != "probabilities" and np.abs(seen - 50).max() > 50):
        out_of = 0
    cut = math.log(0.5) if is_log else out_of / 2
    positive = outputs.class_of(source.name, classes) if positive in (None, "") else str(positive)
    two_sided = replace(reading, formula="score", out_of=out_of, cut=cut, positive=positive)
    two_sided = replace(two_sided, likeliest=(source.name,))
    if source is not column:
        return replace(two_sided, formula="confidence"), None
    if formula in ("probabilities", "logits"):
        return replace(two_sided, formula=formula), None

    is_stated, has_low_end = column.suggests("confidence"), is_logit or seen.min() < cut
    problem = f"{quoted(column.name)} may be a confidence, or the score of one of two classes."
    if not reading.is_judged:
        if formula == "confidence" or are_many or column.suggests("doubt"):
            problem = "No column is named like a predicted label or a verdict."
            return as_it_is, (problem, ("predicted", "correct", "wrong"))
        guess = "logits" if is_logit else "probabilities" if out_of == 1 or is_log else "score"
        is_plain = formula or (has_low_end and not is_stated and guess != "score")
        doubt = (
            f"{problem} A confidence needs a predicted label.",
            ("formula", "truth", "predicted"),
        )
        return replace(two_sided, formula=formula or guess), None if is_plain else doubt
    if formula == "confidence" or are_many or column.suggests("doubt", "lower"):
        return as_it_is, None
    may_be = (
        has_low_end and not (is_stated or is_log) and (labels or column.suggests("of one class"))
    )
    if reading.predicted and (gap := outputs.gap(values, labels[-1].classes[1], rows.kept)):
        high, low_end, high_end = gap
        is_usual = has_low_end and not is_log and (out_of == 1 or low_end <= cut <= high_end)
        two_sided = replace(two_sided, positive=classes[high])
        if not is_usual:
            two_sided = replace(two_sided, out_of=0, cut=(low_end + high_end) / 2)
        elif not is_stated:
            return two_sided, None
        # A true confidence with few values may fall apart like this by accident.
        may_be = has_low_end = len(np.unique(seen[:1000])) > 10 or (formula and is_usual)
    elif many:
        return as_it_is, None
    elif may_be and reading.truth and not reading.predicted and _explains(two_sided, table):
        return two_sided, None
    elif formula and has_low_end and reading.predicted and not labels[-1].suggests("predicted"):
        # If this were the truth, the confidence would be the true class's probability.
        problem = f"{quoted(reading.predicted)} does not follow the score, as a prediction would."
        return two_sided, (problem, ("predicted",))
    if formula:
        return two_sided if has_low_end else as_it_is, None
    return (two_sided, (problem, ("formula",))) if may_be else (as_it_is, None)


def _explains(reading: ScoresReading, table: FileTable) -> bool:
    """Whether cutting the score gives the file's verdict, or its label, in every row."""
    with suppress(InputError):
        rows, values, right = reading.apply(table)
        by_score = replace(reading, correct="", wrong="").apply(table)[2]
        clear = rows.kept & (values != reading.out_of / 2)
        return len(set((right == by_score)[clear].tolist())) == 1 or bool(by_score[clear].all())
    return False
