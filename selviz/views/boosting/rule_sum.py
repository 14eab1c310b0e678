"""The vote as a sum: a small board for each rule, with its say."""

import numpy as np

from selviz.boosting import Run
from selviz.geometry.line import Line
from selviz.sample import Window

MOST_PLACES = 8
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def sum_columns(run: Run, window: Window, number: int) -> dict[str, list[str]]:
    """The columns of a `Rules` panel after that round. Their length is the same in every round.

    A long sum shows its heaviest rules, the newest, and a count of the others.
    """
    places = min(run.rounds, MOST_PLACES)
    rows = [number - 1] if run.is_perfect(number) else list(range(number))
    others = []
    if len(rows) > places:
        heaviest = np.argsort(-run.alphas[: number - 1], kind="stable")[: places - 2]
        rows = [*sorted(heaviest.tolist()), number - 1]
        others = [f"{number - len(rows):,} more"]
    terms = [f"{run.alphas[row]:#.2g} h{str(row + 1).translate(SUBSCRIPTS)}" for row in rows]
    captions = [terms[0], *(f"+ {term}" for term in (*terms[1:], *others))]
    regions = [_region(run.rules[row], window) for row in rows]
    return {
        "region": regions + [""] * (places - len(regions)),
        "caption": captions + [""] * (places - len(captions)),
    }


def _region(rule: Line, window: Window) -> str:
    corners, _ = rule.cut(window)
    shares = window.normalise(corners or [window.corner]).tolist()
    return "M" + " ".join(f"{x:.3f} {y:.3f}" for x, y in shares) + "Z"
