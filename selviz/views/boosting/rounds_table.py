"""The table of rounds. It has too many columns to stand beside the board."""

import math
from functools import partial

import numpy as np

from selviz.boosting import Run
from selviz.files import csv_text
from selviz.geometry.line import Line
from selviz.picture import Download, Notice, Picture, Table
from selviz.picture.numbers import format_fraction
from selviz.sample import Floats
from selviz.scene import Data
from selviz.steps import mapped
from selviz.views.boosting.boosted import BoostedScene
from selviz.views.boosting.charts import spaced_rounds
from selviz.views.boosting.round_frames import MAX_FRAMES

SENTENCE = "Every round in numbers: the rule that it found, and the vote with that rule added."
TERMS = (
    "Error is the share of the weight that the rule gets wrong, and alpha is the rule's say in the "
    "vote. The new weights are divided by Z so that they sum to 1, and the product of the Zs is "
    "the mean exponential loss, which the training error never exceeds."
)


def table_view(boosted: BoostedScene) -> Picture:
    run, numbers = boosted.run, _numbers(boosted)
    in_words = partial(rule_text, data=boosted.data)
    rules = boosted.context.run("Writing the rules", mapped, in_words, run.rules)
    tested = f" Test error is the share wrong of {boosted.test.name}." if boosted.test else ""
    return Picture(
        SENTENCE,
        notices=[Notice(TERMS + tested)],
        panels=[_table(rules, numbers)],
        downloads=[Download("Rounds (CSV)", "rounds.csv", lambda: _csv(run, rules, numbers))],
    )


def rule_text(rule: Line, data: Data) -> str:
    """Where the rule is positive, in digits enough to leave every point on its side of the line.

    It is also right to a thousandth of the window. A cut across one axis is given in full.
    """
    if not (rule.a or rule.b):
        return f"always {data.class_names[rule.c > 0]}"
    # The rule reads: up > height + slope * across.
    up, across = (1, 0) if rule.b else (0, 1)
    weights, names, size = (rule.a, rule.b), data.axis_names, data.window.size
    height, slope = -rule.c / weights[up], -weights[across] / weights[up]
    gap = np.abs(data.X[:, up] - slope * data.X[:, across] - height).min(initial=math.inf)
    room = min(gap / 2, (size[up] + abs(slope) * size[across]) / 1000)
    low, high = data.window[across::2]
    ends = np.array([data.X[:, across].min(initial=low), data.X[:, across].max(initial=high)])
    for digits in range(3 if slope else 12, 18):
        short_height, short_slope = (float(f"{value:.{digits}g}") for value in (height, slope))
        if np.abs(short_height - height + (short_slope - slope) * ends).max() <= room:
            break
    term = f" {'+' if slope > 0 else '−'} {_plain(abs(short_slope))} {names[across]}"
    return f"{names[up]} {'><'[weights[up] < 0]} {_plain(short_height)}{term if slope else ''}"


def _plain(value: float) -> str:
    return f"{'−' * (value < 0)}{abs(value)!r}".removesuffix(".0")


def _numbers(boosted: BoostedScene) -> dict[str, Floats]:
    run = boosted.run
    columns = {
        "error": run.errors,
        "edge": run.edges,
        "alpha": run.alphas,
        "Z": run.normalisers,
        "product of Z": run.losses,
        "train error": boosted.training.errors,
        "test error": boosted.test_errors,
        "least margin": boosted.training.least_margins,
    }
    return {name: values for name, values in columns.items() if values is not None}


def _table(rules: list[str], numbers: dict[str, Floats]) -> Table:
    rows = spaced_rounds(len(rules), MAX_FRAMES) - 1
    columns = {
        "round": [f"{row + 1:,}" for row in rows],
        "rule is positive where": [rules[row] for row in rows],
        **{name: [*map(format_fraction, values[rows])] for name, values in numbers.items()},
    }
    some = f"{len(rows)} of the rounds; the CSV has all {len(rules):,}"
    return Table("The rounds" if len(rows) == len(rules) else some, columns, id="rounds")


def _csv(run: Run, rules: list[str], numbers: dict[str, Floats]) -> str:
    exact = dict(zip("abc", run.coefficients.T, strict=True))
    return csv_text(
        {"round": np.arange(run.rounds) + 1, "rule is positive where": rules, **exact, **numbers}
    )
