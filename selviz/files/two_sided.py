"""Scores that are low for one class and high for the other, and so are sure at both ends."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from selviz.files.errors import quoted
from selviz.sample import Bools, Floats

if TYPE_CHECKING:
    from selviz.files.table import Column


def folded(column: Column, score: Floats, second: Bools, kept: Bools) -> tuple[Floats, str] | None:
    """The confidence and words for it, if the score decides where `second` is predicted."""
    name, seen, stated = quoted(column.name), score[kept], column.suggests("confidence")
    least, most = seen.min(initial=np.inf), seen.max(initial=-np.inf)
    total = 1 if most <= 1 else 100
    is_share = least >= 0 and most <= total
    if second[kept].all() or not second[kept].any():
        # With one class predicted, only its small probabilities show that they are the other's.
        if stated or second[kept].any() or not 0 <= least <= most <= 0.5:
            return None
        return 1 - score, f"1 − {name}"
    if np.median(score[kept & second]) < np.median(score[kept & ~second]):
        second = ~second
    low, high = score[kept & ~second], score[kept & second]
    # A true confidence could fall apart like this by accident, but only if it has few values.
    counts = len(np.unique(low)), len(np.unique(high))
    no_accident = math.comb(sum(counts), min(*counts, 20)) > 10_000
    if stated and not no_accident:
        return None
    centre = total / 2 if is_share else 0
    at_centre = least < centre < most and min((low <= centre).mean(), (high >= centre).mean()) > 0.9
    if not at_centre and not (no_accident and low.max() <= high.min()):
        return None
    if is_share and least <= centre:
        words = f"{name} or {total} − {name}, whichever is the predicted class's probability"
        return np.where(second, score, total - score), words
    if at_centre:
        return np.abs(score), f"the absolute value of {name}"
    cut = float(low.max() + high.min()) / 2
    return np.abs(score - cut), f"the distance of {name} from {cut!r}, where the prediction changes"


def is_surest_at_both_ends(share: Floats, right: Bools) -> bool:
    """Whether low and high shares are both right more often than middling ones, beyond chance."""
    low, high = right[share < 0.25], right[share > 0.75]
    middle = right[np.abs(share - 0.5) <= 0.25]
    if not (len(low) and len(middle) and len(high) and 0 <= share.min() <= share.max() <= 1):
        return False
    errors = (right.std() * math.sqrt(1 / len(end) + 1 / len(middle)) for end in (low, high))
    gains = (end.mean() - middle.mean() for end in (low, high))
    return all(gain > 2 * error for gain, error in zip(gains, errors, strict=True))
