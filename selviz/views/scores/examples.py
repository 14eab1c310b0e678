"""The rows behind the curve: those that a threshold just rejects, and the surest mistakes."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from selviz.picture import Pictures, Table
from selviz.sample import Ints
from selviz.steps import Steps
from selviz.views.scores.builtin import digits_file, digits_models
from selviz.views.scores.chart import shortened
from selviz.views.scores.models import Scored

JUST_REJECTED = "Just rejected: the surest rows left unanswered"
SUREST_MISTAKES = "The surest mistakes"
EXAMPLES = 6
MOST_COLUMNS = 6
LONGEST_CELL = 100

Columns = dict[str, Sequence[str]]


class Examples:
    """One model's rows in order of confidence. Tied rows come in no particular order."""

    def __init__(self, scored: Scored) -> None:
        self.model, self.curve = scored.model, scored.curve
        self.are_digits = self.model in digits_models()
        self.surest_first = np.argsort(-self.model.confidence)
        wrong = ~self.model.correct[self.surest_first]
        self.mistakes = self._columns(self.surest_first[np.flatnonzero(wrong)[:EXAMPLES]])

    def just_rejected(self, point: int | None) -> dict[str, Columns]:
        """The columns that change with the threshold, under their table's title."""
        answered = 0 if point is None else self.curve.accepted[point]
        return {JUST_REJECTED: self._columns(self.surest_first[answered:][:EXAMPLES])}

    def panels(self, point: int | None) -> list[Table]:
        tables = self.just_rejected(point) | {SUREST_MISTAKES: self.mistakes}
        return [(Pictures if self.are_digits else Table)(*table) for table in tables.items()]

    def _columns(self, indices: Ints) -> Columns:
        return self._pictures(indices.tolist()) if self.are_digits else self._text(indices.tolist())

    def _pictures(self, rows: list[int]) -> Columns:
        model, images = self.model, digits_file()["images"]
        truth, answer = model.other_columns.values()
        verdicts = ["right" if model.correct[row] else f"it is {truth[row]}" for row in rows]
        return {
            "picture": ["".join(np.base_repr(ink, 17) for ink in images[row]) for row in rows],
            "caption": [
                f"says {answer[row]}\n{verdict}"
                for row, verdict in zip(rows, verdicts, strict=True)
            ],
            "mark": ["" if model.correct[row] else "wrong" for row in rows],
        }

    def _text(self, rows: list[int]) -> Columns:
        model = self.model
        scores = 0.0 - model.confidence[rows] if model.lower_is_surer else model.confidence[rows]
        columns: Columns = {
            "Score": [f"{score:.8g}" for score in scores],
            "Outcome": ["right" if model.correct[row] else "wrong" for row in rows],
        }
        # Quoted, so that no name of the user's can replace one of ours.
        for name, cells in islice(model.other_columns.items(), MOST_COLUMNS):
            columns[f"“{name}”"] = [
                shortened(" ".join(cells[row].split()), LONGEST_CELL) for row in rows
            ]
        return (
            columns
            if model.other_columns
            else {"Row read": [f"{row + 1:,}" for row in rows], **columns}
        )


def examples_steps(scored: Scored) -> Steps[Examples]:
    yield 0.0
    return Examples(scored)
