"""What a task may ask: goals for the drawing, the labels of spots, numbers and sentences."""

import math
import re
from fractions import Fraction
from string import ascii_uppercase
from typing import Annotated, Literal

from msgspec import Meta, Struct

from selviz.sample import InputError

MAX_GOALS, MAX_SPOTS, MAX_QUESTIONS = 4, 12, 8
MAX_QUESTION_LETTERS, MAX_ANSWER_LETTERS = 300, 1_000
SPOT_NAMES = ascii_uppercase[:MAX_SPOTS]

# What a spot may be called, with the label that a version space predicts there.
Call = Literal["+", "-", "?"]
CALLS: dict[int, Call] = {1: "+", -1: "-", 0: "?"}

# What a goal may measure, in words.
MEASURES = {
    "points": "points",
    "spots": "different spots",
    "smaller_class": "spots of each class",
    # Not "coverage", which on the page is a probability under the points' source.
    "coverage": "share of the window answered",
    "spare_points": "points outside the compression set",
    "conflict": "points in the conflict",
    "fewest_mistakes": "mistakes by the best line",
    "rounds_to_fit": "rounds until no point is wrong",
}

_NUMBER = re.compile(r"([-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d\d?)?) ?(%|/ ?[1-9]\d*)?")


class Goal(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    measure: str
    at_least: float = -math.inf
    at_most: float = math.inf

    def __post_init__(self) -> None:
        if self.measure not in MEASURES:
            raise InputError(f"a goal's measure must be one of {', '.join(MEASURES)}")


class Question(Struct, frozen=True, forbid_unknown_fields=True):
    """Its right answer is never here, as students get this."""

    text: Annotated[str, Meta(max_length=MAX_QUESTION_LETTERS)]
    kind: Literal["number", "sentence"] = "sentence"


def typed_number(text: str) -> Fraction:
    """Exactly, so that an answer at the very end of its tolerance is right."""
    text = text.strip().lower().replace("−", "-")
    if len(text) > 60 or not (found := _NUMBER.fullmatch(text)):
        raise InputError("Write a number, such as 0.25, 25% or 1/4.")
    digits, divisor = found.groups()
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", digits):
        raise InputError("This comma could be read in two ways. Use a point, or leave it out.")
    number = Fraction(digits.replace(",", "."))
    return number / (100 if divisor == "%" else int(divisor[1:])) if divisor else number
