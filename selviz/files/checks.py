"""What cannot be right about a reading of scores. A check may stop a reading, never change it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from selviz.files import outputs
from selviz.files.cells import IS_YES, class_key
from selviz.files.errors import quoted
from selviz.files.names import suggests
from selviz.files.question import Answers, Doubt
from selviz.files.scores import IS_RIGHT, ScoresReading, output_matrix
from selviz.files.table import FileTable
from selviz.sample import Bools
from selviz.selective.curve import risk_coverage

CHECKED_ROWS = 20_000
# Fewer rows than this can look odd by chance, and certify next to nothing.
FEW_ROWS = 20
ANYWAY = "If you know better, use it anyway."


def doubts(reading: ScoresReading, table: FileTable, given: Answers) -> Iterator[Doubt]:
    """The gravest come first, since `anyway` passes all that follow."""
    output = table.column(reading.outputs[0])
    name, is_one = quoted(output.name), len(reading.outputs) == 1
    leak = f"{name} seems to be computed from the true label, which a new row does not have"
    leak += f", so a certificate would be false. {ANYWAY}"
    if is_one and output.suggests("needs truth") and not reading.anyway:
        yield leak, ("outputs", "anyway")
    if not reading.other_verdicts and (problem := _unjudged(reading, table)):
        yield problem, ("other_verdicts",)
    rows, values, right = reading.apply(table)
    if reading.anyway:
        return
    if judge := _repeats_model(reading, table, given, rows.kept, right):
        problem = f"{quoted(judge)} only repeats the model, so it may not say which rows are right."
        yield problem, ("truth", "correct", "wrong")
    used = np.flatnonzero(rows.kept)
    used = used[:: len(used) // CHECKED_ROWS + 1]
    values, right, as_it_is = values[used], right[used], reading.formula == "confidence"
    is_judged, are_enough = reading.is_judged or "positive" in given, len(right) >= FEW_ROWS
    is_guess = reading.positive and (are_enough or class_key(reading.positive) not in IS_YES)
    if is_guess and not is_judged and right.mean() < 0.5:
        problem = f"As the score of {quoted(reading.positive)}, {name} is wrong in most rows."
        yield problem, ("positive",)
    sureness = -values if reading.lower_is_surer else values
    if "lower_is_surer" not in given and risk_coverage(sureness, right).is_backwards:
        problem = f"By {name}, the surest rows are clearly wrong more often than the others."
        if as_it_is:
            yield f"{problem} Is it the other way round?", ("lower_is_surer", "formula")
        yield f"{problem} {ANYWAY}", ("outputs", "truth", "anyway")
    if as_it_is and not reading.lower_is_surer:
        low = values <= (0 if values.min() < 0 else 0.5 if values.max() <= 1 else 50)
        is_open = not given.keys() & {"formula", "lower_is_surer"}
        if is_open and low.any() and risk_coverage(values[low], right[low]).is_backwards:
            problem = f"Rows with a low {name} are right more often than middling ones"
            yield f"{problem}, so it may be the score of one of two classes.", ("formula",)
        # The true class's probability, or its margin, is in the low half in every wrong row.
        is_low = len(np.unique(values[~right])) >= FEW_ROWS and low[~right].all()
        is_verdict = (values == right).all() and not right.all() and are_enough
        if (is_low and low.mean() < 0.5) or is_verdict:
            yield leak, ("outputs", "anyway")
    if are_enough and not (is_one or is_judged) and _are_mismatched(reading, table, right):
        problem = f"{name} and the next columns seem to be ranks, or in another order than the "
        yield f"{problem}classes. {ANYWAY}", ("predicted", "anyway")
    for column in (column for column in table.columns if column.suggests("example")):
        ids = np.asarray(column.cells)[rows.kept]
        some = ids[:: len(ids) // FEW_ROWS + 1]
        if all(1 < (ids == one).sum() <= len(ids) / FEW_ROWS for one in some):
            problem = f"Each {quoted(column.name)} is in several rows, which a certificate would "
            yield f"{problem}count as separate evidence. Keep one row each. {ANYWAY}", ("anyway",)


def _are_mismatched(reading: ScoresReading, table: FileTable, right: Bools) -> bool:
    """Columns that fall in every row, or that only their order ties to numbered classes."""
    matrix = np.array([table.column(name).sampled_numbers for name in reading.outputs])
    fall, is_chance = not (np.diff(matrix, axis=0) > 0).any(), right.mean() < 1.1 / len(matrix)
    by_order = table.column(reading.truth).is_numeric and not reading.outputs[0][-1].isdigit()
    return bool((fall and len(matrix) > 2) or (is_chance and (fall or by_order)))


def _unjudged(reading: ScoresReading, table: FileTable) -> str:
    """Leaving out the rows with a third verdict, or with no prediction, would flatter the model."""
    flag = reading.correct or reading.wrong
    if not (flag or reading.predicted):
        return ""
    names, codes = (column := table.column(flag or reading.predicted)).classes
    odd = [bool(flag) and class_key(name) not in IS_YES | IS_RIGHT for name in names]
    # Where only the right rows are marked, a blank may well mean wrong.
    rows = np.array([*odd, not flag or len(names) < 2]).take(codes)
    rows &= rows.any() and replace(reading, other_verdicts="wrong").apply(table)[0].kept
    reason = f"which is neither right nor wrong. What should such rows ({rows.sum():,}) count as?"
    return table.refusal(column, int(rows.argmax()), reason) if rows.any() else ""


def _repeats_model(
    reading: ScoresReading, table: FileTable, given: Answers, kept: Bools, right: Bools
) -> str:
    """A vaguely named column by which the model is perfect, perhaps at another threshold."""
    sure = {"correct": "verdict", "wrong": "verdict"}
    if not (reading.correct or reading.wrong):
        sure = {"truth": "surely truth", "predicted": "predicted"}
    names = {key: getattr(reading, key) for key in sure if key not in given}
    vague = [name for key, name in names.items() if name and not suggests(name, sure[key])]
    if not vague:
        return ""
    column, is_perfect = table.column(vague[0]), right[kept].all()
    if not reading.is_judged:
        # The model may cut elsewhere than at 0.5, and rounding may tie its answer with another.
        matrix = output_matrix(reading.chosen_rows(table), reading.likeliest, -1e99)
        missed = matrix[:, kept & ~right]
        is_perfect |= ((missed == missed.max(axis=0)).sum(axis=0) > 1).all()
        if len(column.classes[0]) == 2 >= len(matrix):
            is_perfect |= outputs.gap(matrix[0], column.classes[1], kept) is not None
    used = reading.truth, reading.predicted, *reading.outputs
    others = (other for other in table.columns if other.name not in used)
    has_rival = any(1 < len(c.distinct_values) <= len(column.distinct_values) for c in others)
    is_telling = has_rival or kept.sum() >= FEW_ROWS or "truth" not in sure
    return column.name if is_perfect and is_telling else ""
