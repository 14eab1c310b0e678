"""The rows behind the curve: those that a threshold just rejects, and the surest mistakes."""

from collections.abc import Sequence

import numpy as np

from selviz.picture import Pictures, Table
from selviz.sample import Ints
from selviz.scene.data import Model
from selviz.steps import Steps
from selviz.views.scores.builtin import digits_file, digits_models
from selviz.views.scores.models import Scored

JUST_REJECTED = "Just rejected: the surest rows left unanswered"
SUREST_MISTAKES = "The surest mistakes"
EXAMPLES = 6
USUAL_COLUMNS = 5
LONGEST_CELL = 400
LETTERS_BESIDE_CHART = 45

Columns = dict[str, Sequence[str]]


class Examples:
    """One model's rows in order of confidence. Tied rows come in no particular order."""

    def __init__(self, scored: Scored, chosen: Sequence[str]) -> None:
        self.model, self.curve = scored.model, scored.curve
        self.shown = shown_columns(self.model, chosen)
        self.are_digits = self.model in digits_models()
        self.surest_first = np.argsort(-self.model.confidence)
        wrong = ~self.model.correct[self.surest_first]
        self.mistakes = self._columns(self.surest_first[np.flatnonzero(wrong)[:EXAMPLES]])

    def just_rejected(self, point: int | None) -> dict[str, Columns]:
        """The columns that change with the threshold, under their table's title."""
        answered = 0 if point is None else self.curve.accepted[point]
        return {JUST_REJECTED: self._columns(self.surest_first[answered:][:EXAMPLES])}

    def panels(self, point: int | None) -> list[Table]:
        kind, cells = Pictures if self.are_digits else Table, self.mistakes.values()
        # Many or long cells would not fit beside the chart.
        letters = sum(max([8, *map(len, column)]) for column in cells)
        wide = letters > LETTERS_BESIDE_CHART and not self.are_digits
        return [
            kind(JUST_REJECTED, self.just_rejected(point)[JUST_REJECTED], wide, id="just-rejected"),
            kind(SUREST_MISTAKES, self.mistakes, wide, id="surest-mistakes"),
        ]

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
        # Quoted, so that no name of the user's can replace one of ours.
        others: Columns = {
            f"“{name}”": [_cell(model.other_columns[name][row]) for row in rows]
            for name in self.shown
        }
        return (others or {"Row read": [f"{row + 1:,}" for row in rows]}) | {
            "Score": [f"{score:.6g}" for score in scores],
            "Outcome": ["right" if model.correct[row] else "wrong" for row in rows],
        }


def shown_columns(model: Model, chosen: Sequence[str]) -> list[str]:
    """Those that the user chose, or else the first two, for the labels, and the wordiest others."""
    columns = model.other_columns
    if kept := [name for name in columns if name in chosen]:
        return kept
    rows = range(min(len(model.correct), 10))
    letters = {
        name: sum(sum(map(str.isalpha, columns[name][r][:999])) for r in rows) for name in columns
    }
    usual = [*columns][:2] + sorted([*columns][2:], key=lambda name: -letters[name])
    return [name for name in columns if name in usual[:USUAL_COLUMNS]]


def _cell(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= LONGEST_CELL else f"{text[: LONGEST_CELL - 1]}…"


def examples_steps(scored: Scored, columns: Sequence[str]) -> Steps[Examples]:
    yield 0.0
    return Examples(scored, columns)
