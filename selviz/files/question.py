"""What the readings of points and of scores share, and what a reader asks about them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from selviz.files.errors import ChoiceError, question
from selviz.files.rows import Rows
from selviz.files.table import FileTable
from selviz.sample import InputError

Answers = Mapping[str, Any]
# For each keyword: its values with their words, or a list of names in which "" is none.
Options = dict[str, dict[Any, str] | list[str]]
# What is in doubt, and the keywords that would settle it.
Doubt = tuple[str, tuple[str, ...]]
PREVIEW_ROWS = 5
MOST_CLASSES_OFFERED = 100

_VERDICT = "correct", "wrong", "other_verdicts"
_FORMULA = "measure", "positive", "likeliest", "lower_is_surer", "anyway"
# Each field's label, and then the answers that depend on it.
_FIELDS = {
    "x": ("Across",),
    "y": ("Up",),
    "label": ("Class column", "negative", "positive"),
    "positive": ("Positive class",),
    "negative": ("Negative class",),
    "outputs": ("The model's output", "formula", "predicted", *_FORMULA, *_VERDICT),
    "formula": ("What it is", *_FORMULA),
    "measure": ("Confidence is", "lower_is_surer", "anyway"),
    "lower_is_surer": ("Surer is",),
    "truth": ("True label", "positive", *_VERDICT),
    "predicted": ("Predicted label", "positive", *_VERDICT),
    "correct": ("Marks the right rows", *_VERDICT),
    "wrong": ("Marks the wrong rows", *_VERDICT),
    "other_verdicts": ("Rows that are neither count as",),
    "model": ("Model",),
    "split": ("Rows to use",),
    "anyway": ("Use it anyway",),
    "sheet": ("Sheet",),
    "decimal": ("Decimal mark",),
}
# Choosing what the other of a pair holds swaps the two.
_PAIRS = ({"x", "y"}, {"negative", "positive"}, {"truth", "predicted"})


class Field(NamedTuple):
    """One choice. `options` maps each value to its words."""

    keyword: str
    label: str
    options: dict[Any, str]
    value: Any


@dataclass(frozen=True)
class Question:
    """`preview` is the first rows as the fields' values would read them."""

    text: str
    asked: tuple[str, ...]
    fields: tuple[Field, ...]
    preview: dict[str, list[str]]
    given: Answers
    # The same choices under the keywords of `read_points` or `read_scores`.
    choices: Mapping[str, Sequence[Any]]

    def answer(self, keyword: str, value: Any) -> dict[str, Any]:
        """The answers after one field is changed."""
        shown, outdated = {f.keyword: f.value for f in self.fields}, set(_FIELDS[keyword][1:])
        if keyword == "label":
            outdated |= {axis for axis in "xy" if shown[axis] == value}
        if keyword == "measure" and shown["formula"] == "confidence":
            outdated |= {"outputs", "formula"}
        kept = {key: old for key, old in self.given.items() if key not in outdated}
        swapped = [key for key in shown if {keyword, key} in _PAIRS and shown[key] == value]
        kept |= dict.fromkeys(swapped, shown[keyword])
        return ({} if keyword == "sheet" else kept) | {keyword: value}

    def accept(self) -> dict[str, Any]:
        """The answers that take the values shown."""
        taken = {*self.asked, "formula"} if "outputs" in self.asked else self.asked
        return dict(self.given) | {f.keyword: f.value for f in self.fields if f.keyword in taken}

    def error(self) -> ChoiceError:
        ways = {"anyway": " That is anyway=True.", "labels": " Give it as labels=."}
        ways["negative"] = " classes is (negative, positive), with None for the rest."
        error = question(self.text + "".join(ways.get(k, "") for k in self.asked), **self.choices)
        error.question = self
        return error


class Reading(ABC):
    """A small value that says how to read a table."""

    @property
    @abstractmethod
    def sentence(self) -> str: ...

    @property
    @abstractmethod
    def answers(self) -> dict[str, Any]:
        """The answers that give this reading."""

    @abstractmethod
    def options(self, table: FileTable, asked: tuple[str, ...]) -> tuple[Options, Answers]:
        """What each field offers, and what Python and the command offer for those asked."""

    @abstractmethod
    def first_rows(self, table: FileTable) -> tuple[Rows, list[str]]:
        """The rows in use, and what the first of them are read as."""

    def question(self, table: FileTable, *doubt: Any, given: Answers | None = None) -> Question:
        """Every way to change this reading. `doubt` is a text and the keywords that it asks for."""
        text, asked = doubt or (self.sentence, ())
        (options, choices), answers = self.options(table, asked), self.answers
        if table.sheets[1:]:
            options["sheet"] = list(table.sheets)
        if answers["decimal"] or "decimal" in asked:
            options["decimal"] = {".": "Point: 1.5", ",": "Comma: 1,5"}
        fields = []
        for keyword in sorted(options, key=lambda keyword: keyword not in asked):
            names, value = options[keyword], {**answers, "sheet": table.sheet}[keyword]
            value = next(iter(names)) if value is None or keyword == "outputs" else value
            words = names if isinstance(names, dict) else {n: n or "None" for n in [*names, value]}
            fields.append(Field(keyword, _FIELDS[keyword][0], words, value))
        choices = {**{k: list(options[k]) for k in ("sheet", "decimal") if k in asked}, **choices}
        first, read = np.arange(min(PREVIEW_ROWS, table.size)), {}
        with suppress(InputError):
            rows, read["Read as"] = self.first_rows(table)
            first = np.flatnonzero(rows.kept)[:PREVIEW_ROWS]
        used = [*answers.get("outputs", ())[:3]]
        used += map(answers.get, ("x", "y", "label", "truth", "predicted", "correct", "wrong"))
        columns = map(table.column, filter(None, used if read else used + table.names[:6]))
        preview = {c.name: [c.text(int(row))[:40] for row in first] for c in columns} | read
        return Question(
            text, asked, tuple(fields), preview, answers if given is None else given, choices
        )
