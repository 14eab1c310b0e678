"""What cannot be right about a reading of scores. A check may stop a reading, never change it."""

from typing import NamedTuple

import numpy as np

from selviz.files.cells import IS_YES, class_key
from selviz.files.errors import listed, quoted
from selviz.files.question import Answers
from selviz.files.scores import IS_RIGHT, ScoresReading
from selviz.files.table import FileTable
from selviz.sample import Bools
from selviz.selective.curve import risk_coverage

CHECKED_ROWS = 20_000
# Fewer rows than this can look odd by chance, and certify next to nothing.
FEW_ROWS = 20
ANYWAY = "If you know better, use it anyway."


class Doubt(NamedTuple):
    text: str
    asked: tuple[str, ...]


def doubt_about(reading: ScoresReading, table: FileTable, given: Answers) -> Doubt | None:
    output, flag = table.column(reading.outputs[0]), reading.correct or reading.wrong
    name, is_one = quoted(output.name), len(reading.outputs) == 1
    if is_one and output.suggests("needs truth") and not reading.anyway:
        problem = f"{name} seems to be computed from the true label, which a new row does not have"
        return Doubt(f"{problem}, so a certificate would be false. {ANYWAY}", ("outputs", "anyway"))
    if flag and not reading.other_verdicts:
        names, codes = table.column(flag).classes
        if odd := [each for each in names if class_key(each) not in IS_YES | IS_RIGHT]:
            reason = f"which is neither right nor wrong. What should {listed(odd)} count as?"
            row = int((codes == names.index(odd[0])).argmax())
            return Doubt(table.refusal(table.column(flag), row, reason), ("other_verdicts",))
    rows, values, right = reading.apply(table)
    if reading.anyway:
        return None
    if judge := _repeats_model(reading, table, given, rows.kept, right):
        problem = f"{quoted(judge)} only repeats the model, so it may not say which rows are right."
        return Doubt(problem, ("truth", "correct", "wrong"))
    used = np.flatnonzero(rows.kept)
    used = used[:: len(used) // CHECKED_ROWS + 1]
    values, right, as_it_is = values[used], right[used], reading.formula == "confidence"
    is_telling = len(right) >= FEW_ROWS or class_key(reading.positive) not in IS_YES
    if is_one and not (flag or reading.predicted or "positive" in given or reading.likeliest[1:]):
        problem = f"As the score of {quoted(reading.positive)}, {name} is wrong in most rows."
        if right.mean() < 0.5 and is_telling:
            return Doubt(problem, ("positive",))
    sureness = -values if reading.lower_is_surer else values
    if "lower_is_surer" not in given and risk_coverage(sureness, right).is_backwards:
        problem = f"By {name}, the surest rows are clearly wrong more often than the others."
        if as_it_is:
            return Doubt(f"{problem} Is it the other way round?", ("lower_is_surer", "formula"))
        return Doubt(f"{problem} {ANYWAY}", ("outputs", "truth", "anyway"))
    is_open = as_it_is and not (
        reading.lower_is_surer or given.keys() & {"formula", "lower_is_surer"}
    )
    low = values < (0 if values.min() < 0 else 0.5 if values.max() <= 1 else 50)
    if is_open and low.any() and risk_coverage(values[low], right[low]).is_backwards:
        problem = f"Rows with a low {name} are right more often than middling ones"
        return Doubt(f"{problem}, so it may be the score of one of two classes.", ("formula",))
    mistakes = np.unique(sureness[~right])
    is_vague = as_it_is and not output.suggests("confidence") and len(mistakes) >= FEW_ROWS
    if is_vague and 0 <= mistakes[-1] <= 0.5 < np.median(values) and values.max() <= 1:
        problem = f"{name} is never over 0.5 in a wrong row, like the true class's probability."
        return Doubt(f"{problem} {ANYWAY}", ("outputs", "anyway"))
    return None


def _repeats_model(
    reading: ScoresReading, table: FileTable, given: Answers, kept: Bools, right: Bools
) -> str:
    """A vaguely named column by which the model is perfect, perhaps at another threshold."""
    if flag := reading.correct or reading.wrong:
        is_vague = not table.column(flag).suggests("verdict") and not given.keys() & {
            "correct",
            "wrong",
        }
        return flag if is_vague and right[kept].all() else ""
    truth = table.column(reading.truth)
    stated = "truth" in given or truth.suggests("surely truth")
    if stated and reading.predicted and "predicted" not in given:
        guess = table.column(reading.predicted)
        return guess.name if not guess.suggests("predicted") and right[kept].all() else ""
    used = {*reading.outputs, reading.truth, reading.predicted}
    rivals = any(
        c.name not in used and 1 < len(c.distinct_values) <= len(truth.distinct_values)
        for c in table.columns
    )
    if stated or not (rivals or kept.sum() >= FEW_ROWS):
        return ""
    if len(reading.likeliest) == 1 and not reading.predicted:
        score = reading.chosen_rows(table).numbers(table.column(reading.likeliest[0]))
        low, high = (score[kept & (truth.classes[1] == code)] for code in (0, 1))
        if len(low) and len(high) and (low.max() <= high.min() or high.max() <= low.min()):
            return truth.name
    return truth.name if right[kept].all() else ""
