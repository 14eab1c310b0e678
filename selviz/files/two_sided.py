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
    low, high = score.compress(kept & ~second), score.compress(kept & second)
    if np.median(high[:999]) < np.median(low[:999]):
        low, high, second = high, low, ~second
    centre = total / 2 if is_share else 0
    at_centre = least < centre < most and min((low <= centre).mean(), (high >= centre).mean()) > 0.9
    if not at_centre and low.max() > high.min():
        return None
    # A true confidence could fall apart like this by accident, but only if it has few values.
    counts = len(np.unique(low)), len(np.unique(high))
    if (stated or not at_centre) and math.comb(sum(counts), min(*counts, 20)) <= 10_000:
        return None
    if is_share and least <= centre:
        words = f"the predicted class's probability ({name} or {total} − {name})"
        return np.where(second, score, total - score), words
    if at_centre:
        return np.abs(score), f"the absolute value of {name}"
    cut = float(low.max() + high.min()) / 2
    return np.abs(score - cut), f"the distance of {name} from {cut!r}, where the prediction changes"


def implied_second(column: Column, score: Floats, right: Bools, kept: Bools) -> list[Bools]:
    """Where a share is over a half or a signed score positive, if its low end is sure too.

    That is so when low rows are clearly right more often than middling ones, and high rows are not
    right less often. With a name like "p_positive", low rows need only not be clearly worse.
    """
    seen, right = score[kept], right[kept]
    if not (seen > 0).any() or (seen.min() >= 0 and seen.max() > 1):
        return []
    centre, reach = (0.5, 0.25) if seen.min() >= 0 else (0, np.median(np.abs(seen)) / 2)
    middle = right[np.abs(seen - centre) <= reach]

    def gain(end: Bools) -> float:
        if not (len(end) and len(middle) and right.std()):
            return 0
        return (end.mean() - middle.mean()) / right.std() / (1 / len(end) + 1 / len(middle)) ** 0.5

    low, high = gain(right[seen < centre - reach]), gain(right[seen > centre + reach])
    is_sure = low > -2 if column.suggests("of one class") else low > 3 and high > -1
    return [score > centre] if is_sure else []
