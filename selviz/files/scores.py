"""One explicit reading of a table as a model's scores."""

from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from selviz.files import outputs
from selviz.files.cells import IS_YES, answers, class_key, label_key
from selviz.files.errors import listed, quoted
from selviz.files.formats import id_column
from selviz.files.question import MOST_CLASSES_OFFERED, PREVIEW_ROWS, Answers, Options, Reading
from selviz.files.rows import Rows
from selviz.files.table import FileTable, Texts
from selviz.sample import Bools, Floats, InputError
from selviz.selective.scores import (
    MEASURES,
    Scores,
    logit_words,
    measure_logits,
    measure_probabilities,
)

MAX_OTHER_COLUMNS = 30
JUDGES = "truth", "predicted", "correct", "wrong"
# Each is also a keyword of `read_scores`, which names the columns.
FORMULAS = {
    "confidence": "A confidence, taken as it is",
    "score": "The score of one of two classes, sure at both ends",
    "probabilities": "Class probabilities",
    "logits": "Logits or log-probabilities",
    "shares": "Class scores, to be divided by their sum",
}
IS_RIGHT = {"correct": True, "right": True, "wrong": False, "incorrect": False, "error": False}
IS_RIGHT |= dict.fromkeys("✓✔✅", True) | dict.fromkeys("✗✘❌", False)
OTHER_VERDICTS = {"wrong": "Wrong", "right": "Right", "skip": "Leave those rows out"}
# For "model" and "split": the column, and its value in the rows to use ("" for any).
RowChoice = tuple[tuple[str, str, str], ...]


def formulas_for(columns: int) -> list[str]:
    return list(FORMULAS)[2:] if columns > 1 else list(FORMULAS)[:4]


@dataclass(frozen=True)
class ScoresReading(Reading):
    """Which rows to use, what says right or wrong, and how the outputs give a confidence."""

    outputs: tuple[str, ...]
    formula: str = "confidence"
    measure: str = "probability"
    lower_is_surer: bool = False
    # What a probability is out of: 1 or 100, or 0 if the output is no probability.
    out_of: int = 1
    # A lone output predicts the class `positive` when it is above `cut`.
    positive: str = ""
    cut: float = 0.5
    # The first that is given judges: a verdict, a predicted label, or the likeliest class.
    correct: str = ""
    wrong: str = ""
    predicted: str = ""
    likeliest: tuple[str, ...] = ()
    truth: str = ""
    other_verdicts: str | None = None
    rows: RowChoice = ()
    decimal: str | None = None
    anyway: bool = False
    # Tells the models of one file apart.
    name: str = ""

    @property
    def answers(self) -> dict[str, Any]:
        derived = "out_of", "cut", "rows", "name"
        kept = {key: value for key, value in asdict(self).items() if key not in derived}
        return kept | {keyword: value for keyword, _, value in self.rows}

    @property
    def is_judged(self) -> bool:
        """Whether right and wrong are known without the outputs."""
        return bool(self.correct or self.wrong or self.predicted)

    @property
    def sentence(self) -> str:
        if flag := self.correct or self.wrong:
            verdict = f"{quoted(flag)} marks the {'right' if self.correct else 'wrong'} rows"
        elif self.predicted:
            verdict = f"a row is right when {quoted(self.predicted)} equals {quoted(self.truth)}"
        else:
            verdict = f"a row is right when its likeliest class is its {quoted(self.truth)}"
            if len(self.likeliest) == 1:
                verdict += f", {quoted(self.likeliest[0])} being for {quoted(self.positive)}"
        only = [f"{quoted(column)} is {quoted(value)}" for _, column, value in self.rows if value]
        start = f"Where {' and '.join(only)}, confidence" if only else "Confidence"
        return f"{start} is {self._words()}{', lower being surer' * self.lower_is_surer}; {verdict}"

    def _words(self, values: Floats | None = None) -> str:
        """The formula in the file's terms. A certificate's threshold is compared with it."""
        first, many = quoted(self.outputs[0]), len(self.outputs) > 3
        names = f"{first} to {quoted(self.outputs[-1])}" if many else listed(self.outputs)
        other = f"{self.out_of} − {first}"
        if self.formula == "confidence":
            return first
        if self.formula == "score" and not self.out_of:
            return f"the distance of {first} from {self.cut!r}".replace("from 0.0", "from 0", 1)
        if self.formula == "score" and self.predicted:
            return (
                f"{first} (or {other} if {quoted(self.predicted)} is not {quoted(self.positive)})"
            )
        if self.formula == "score":
            return f"the larger of {first} and {other}"
        lone = len(self.outputs) == 1
        if self.formula == "logits":
            shown = np.zeros(0) if values is None else values
            return logit_words(shown, self.measure, f" of {names}{' and 0' * lone}")
        if lone:
            first = first if self.out_of else f"exp({first})"
            names = f"{first} and {self.out_of or 1} − {first}"
        divisor = "their sum" if self.formula == "shares" else "100" * (self.out_of == 100)
        taken = MEASURES[self.measure].removesuffix(" probability").removesuffix(" probabilities")
        return f"{taken} of {names}" + f", each divided by {divisor}" * bool(divisor)

    def read(self, table: FileTable) -> Scores:
        rows, values, right = self.apply(table)
        table.forget_numbers()
        kept = rows.finish()
        used = range(table.size) if isinstance(kept, slice) else np.flatnonzero(kept)
        values, key = np.array(values[kept]), id_column(table)
        first = [table.column(name) for name in (self.truth, self.predicted) if name]
        spent = {*self.outputs, *self.likeliest, self.correct, self.wrong}
        spent |= {column.name for column in first}
        others = first + [c for c in table.columns if c.name not in spent and c.sampled_values]
        notes = list(table.notes)
        if dropped := [column.name for column in others[MAX_OTHER_COLUMNS:]]:
            notes.append(
                f"Only {MAX_OTHER_COLUMNS} other columns are kept, so not {listed(dropped)}"
            )
        ids = None if key is None or key in first else np.asarray(key.cells)[kept]
        if ids is not None:
            with suppress(ValueError, OverflowError):
                ids = ids.astype(np.int64)
        return Scores(
            0.0 - values if self.lower_is_surer else values,
            right[kept],
            self.lower_is_surer,
            measure=self._words(values),
            notes=(*notes, self.sentence),
            other_columns={c.name: Texts(c.cells, used) for c in others[:MAX_OTHER_COLUMNS]},
            left_out=tuple(rows.left_out),
            ids=ids,
        )

    def chosen_rows(self, table: FileTable) -> Rows:
        rows = Rows(table, self.decimal)
        for _, column, value in self.rows:
            rows.kept &= _is_class(table, column, value) if value else True
        return rows

    def apply(self, table: FileTable) -> tuple[Rows, Floats, Bools]:
        """The rows in use, and for every row of the table its measure and whether it is right."""
        rows = self.chosen_rows(table)
        right, values = self._right(rows), self._values(rows)
        rows.finish()
        return rows, values, right

    def _values(self, rows: Rows) -> Floats:
        """This reads the outputs and the predicted label, and never the truth or a verdict."""
        column = rows.table.column(self.outputs[0])
        if self.formula in ("confidence", "score"):
            values = rows.numbers(column)
            if self.formula == "confidence":
                return values
            if not self.out_of:
                return np.abs(values - self.cut)
            if not self.predicted:
                return np.maximum(values, self.out_of - values)
            is_positive = _is_class(rows.table, self.predicted, self.positive)
            return np.where(is_positive, values, self.out_of - values)
        matrix = output_matrix(rows, self.outputs, -1e99 if self.formula == "logits" else 0)
        lone = len(matrix) == 1
        if self.formula == "logits":
            return measure_logits(np.vstack([0 * matrix] * lone + [matrix]).T, self.measure)
        if self.formula == "shares":
            sums = matrix.sum(axis=0)
            rows.forbid(column, matrix.min(axis=0) < 0, "and no score in its row may be negative.")
            rows.leave_out(sums == 0, "whose scores are all 0")
            return measure_probabilities((matrix / np.where(sums > 0, sums, 1)).T, self.measure)
        matrix = matrix / self.out_of if self.out_of else np.exp(matrix.clip(max=1))
        if lone:
            rows.forbid(column, np.abs(matrix[0] - 0.5) > 0.5, "which is not a probability.")
            return measure_probabilities(np.vstack([1 - matrix, matrix]).T, self.measure)
        rows.finish()  # A cell that is no number is refused, and not left out with the odd rows.
        odd, count = outputs.no_distribution(matrix) & rows.kept, rows.kept.sum()
        if odd.sum() > max(count / 20, min(2, count // 4)):
            rows.forbid(
                column, odd, f"and the probabilities of {odd.sum():,} rows do not sum to 1."
            )
        else:
            rows.leave_out(odd, "whose probabilities do not sum to 1")
        return measure_probabilities(matrix.T, self.measure)

    def _right(self, rows: Rows) -> Bools:
        table = rows.table
        flag, other = self.correct or self.wrong, self.other_verdicts == "right"
        skips = self.other_verdicts in (None, "skip")
        classes = rows.classes if skips else lambda column: column.classes
        if flag:
            names, codes = classes(table.column(flag))
            meant = {key: yes == bool(self.correct) for key, yes in IS_YES.items()} | IS_RIGHT
            keys = [*map(class_key, names), ""]
            unknown = np.array([skips and key not in meant for key in keys])
            rows.leave_out(unknown.take(codes), "with another verdict")
            return np.array([meant.get(key, other) for key in keys]).take(codes)
        if not self.truth or not (self.predicted or self.likeliest):
            raise InputError("Nothing says which rows are right.")
        true_names, true_codes = rows.classes(table.column(self.truth))
        if "-100" in true_names:
            rows.leave_out(_is_class(table, self.truth, "-100"), "labelled -100, to be ignored")
        if self.predicted:
            names, codes = classes(table.column(self.predicted))
            right = _as_true(self, true_names, names, table.size).take(codes) == true_codes
            return right | (other and codes < 0)
        matrix = output_matrix(rows, self.likeliest, -1e99)
        if len(matrix) > 1:
            places = np.array([*outputs.positions(true_names, self.likeliest), -1])
            return places[true_codes] == matrix.argmax(axis=0)
        if len(true_names) > 2:
            raise InputError(
                f"One output, {quoted(self.likeliest[0])}, needs two classes, but the labels are "
                f"{listed(true_names)}. Add the predicted label, or a probability for each class."
            )
        return (matrix[0] > self.cut) == _is_class(table, self.truth, self.positive)

    def first_rows(self, table: FileTable) -> tuple[Rows, list[str]]:
        rows, values, right = self.apply(table)
        first = np.flatnonzero(rows.kept)[:PREVIEW_ROWS]
        return rows, [f"{values[at]:.4g}, {'right' if right[at] else 'wrong'}" for at in first]

    def options(self, table: FileTable, asked: tuple[str, ...]) -> tuple[Options, Answers]:
        def classes(column: str) -> list[str]:
            return table.column(column).classes[0][:MOST_CLASSES_OFFERED]

        numbers = [column.name for column in table.columns if column.is_numeric]
        labels = ["", *(c.name for c in table.columns if c.is_whole or not c.is_numeric)]
        groups, shown = list(outputs.groups(table)), outputs.group_name(self.outputs)
        formulas = {name: FORMULAS[name] for name in formulas_for(len(self.outputs))}
        options: Options = {"outputs": [shown, *groups, *numbers], "formula": formulas}
        if self.formula not in ("confidence", "score") or self.likeliest[1:]:
            options["measure"] = {name: words.capitalize() for name, words in MEASURES.items()}
        if self.formula == "confidence":
            options["lower_is_surer"] = {False: "Higher", True: "Lower"}
        options |= dict.fromkeys(JUDGES, labels)
        if self.positive and (self.predicted or self.truth):
            options["positive"] = classes(self.predicted or self.truth)
        if self.other_verdicts or "other_verdicts" in asked:
            options["other_verdicts"] = OTHER_VERDICTS
        for keyword, column, value in self.rows:
            options[keyword] = {name: name or "All" for name in [*classes(column), value, ""]}
        plain = [keyword for keyword in asked if keyword in options.keys() - {"outputs", "formula"}]
        choices = {key: [value for value in options[key] if value != ""] for key in plain}
        if "outputs" in asked:
            usable = [c.name for c in outputs.measures(table) if not c.suggests("needs truth")]
            choices |= {"confidence": usable, "score": usable, "probabilities": groups + usable}
            choices |= {"logits": groups + usable, "shares": groups}
        elif "formula" in asked:
            choices |= {formula: [shown] for formula in formulas}
        if self.anyway or "anyway" in asked:
            options["anyway"] = {False: "No", True: "Yes"}
        return options, choices


def output_matrix(rows: Rows, names: tuple[str, ...], absent: float) -> Floats:
    """The outputs, of shape (columns, rows). In a list or a record, some options may be absent."""
    ragged = rows.table.unit == "record" or names[0].endswith(" 0")
    first, *others = map(rows.table.column, names)
    values = [rows.numbers(column, absent if ragged else None) for column in others]
    return np.array([rows.numbers(first), *values])


def _is_class(table: FileTable, column: str, name: str) -> Bools:
    names, codes = table.column(column).classes
    return np.array([*(label_key(each) == label_key(name) for each in names), False])[codes]


def _as_true(reading: ScoresReading, true: list[str], predicted: list[str], size: int) -> Any:
    """For each predicted class, its index among the true ones. True is 1, and -1 is 0."""
    if reading.truth == reading.predicted:
        raise InputError("truth and predicted must be different columns.")
    yes_or_no = answers(true) and answers(predicted)

    def key(name: str) -> object:
        return IS_YES[label_key(name)] if yes_or_no else label_key(name)

    index = {key(name): position for position, name in enumerate(true)}
    as_true = np.array([*(index.get(key(name), -1) for name in predicted), -1])
    counted = list(map(str, range(len(true) + 1)))
    are_shifted = sorted([true, predicted]) == [counted[:-1], counted[1:]]
    are_shifted |= len(true) == len(predicted) == 2 and as_true[:2].min() < 0
    if ((as_true < 0).all() and predicted[1:]) or (are_shifted and 2 < len(counted) < size / 5):
        raise InputError(
            f"{quoted(reading.truth)} holds {listed(true)}, but {quoted(reading.predicted)} holds "
            f"{listed(predicted)}. Write the classes the same way in both."
        )
    return as_true
