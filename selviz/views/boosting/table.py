"""The table of rounds. It has too many columns to stand beside the board."""

import math

import numpy as np

from selviz.boosting import Run
from selviz.files import csv_text
from selviz.geometry.line import Line
from selviz.picture import Download, Notice, Picture, Table
from selviz.picture.numbers import format_fraction
from selviz.sample import Floats
from selviz.scene import Data
from selviz.views.boosting.boosted import BoostedScene
from selviz.views.boosting.charts import spaced_rounds
from selviz.views.boosting.round_frames import MAX_FRAMES

SENTENCE = "Every round in numbers: the rule that it found, and the vote with that rule added."
TERMS = (
    "Error is the share of the weight that the rule gets wrong, and alpha is the rule's say in the "
    "vote. The new weights are divided by Z so that they sum to 1, and the training error never "
    "exceeds the product of the Zs."
)


def table_view(boosted: BoostedScene) -> Picture:
    numbers = _numbers(boosted)
    tested = f" Test error is the share wrong of {boosted.test.name}." if boosted.test else ""
    return Picture(
        SENTENCE,
        notices=[Notice(TERMS + tested)],
        panels=[boosted.context.cached("table", _table, boosted.run, boosted.data, numbers)],
        downloads=[
            Download("Rounds (CSV)", "rounds.csv", lambda: _csv(boosted.run, boosted.data, numbers))
        ],
    )


def rule_text(rule: Line, data: Data) -> str:
    """Where the rule is positive, to about a thousandth of the window."""
    if not (rule.a or rule.b):
        return f"always {data.class_names[rule.c > 0]}"
    (x, y), window = data.axis_names, data.window
    if not rule.b:
        return f"{x} {'>' if rule.a > 0 else '<'} {_signed(-rule.c / rule.a, 12)}"
    reach = max(abs(window.xmin), abs(window.xmax), abs(window.ymin), abs(window.ymax))
    digits = 3 + max(0, round(math.log10(reach / window.size.min()))) if rule.a else 12
    slope, height = -rule.a / rule.b, -rule.c / rule.b
    term = f" {'+' if slope > 0 else '−'} {abs(slope):.{digits}g} {x}" if rule.a else ""
    return f"{y} {'>' if rule.b > 0 else '<'} {_signed(height, digits)}{term}"


def _signed(value: float, digits: int) -> str:
    return f"{'−' * bool(value < 0)}{abs(value):.{digits}g}"


def _numbers(boosted: BoostedScene) -> dict[str, Floats]:
    run = boosted.run
    columns = {
        "error": run.errors,
        "edge": run.edges,
        "alpha": run.alphas,
        "Z": run.normalisers,
        "product of Z": run.normalisers.cumprod(),
        "train error": boosted.training.errors,
        "test error": boosted.test_errors,
        "least margin": boosted.training.least_margins,
    }
    return {name: values for name, values in columns.items() if values is not None}


def _table(run: Run, data: Data, numbers: dict[str, Floats]) -> Table:
    rows = spaced_rounds(run.rounds, MAX_FRAMES) - 1
    columns = {
        "round": [f"{row + 1:,}" for row in rows],
        "rule is positive where": [rule_text(run.rules[row], data) for row in rows],
        **{name: [*map(format_fraction, values[rows])] for name, values in numbers.items()},
    }
    some = f"{len(rows)} of the rounds; the CSV has all {run.rounds:,}"
    return Table("The rounds" if len(rows) == run.rounds else some, columns, id="rounds")


def _csv(run: Run, data: Data, numbers: dict[str, Floats]) -> str:
    rules = [rule_text(rule, data) for rule in run.rules]
    exact = dict(zip("abc", run.coefficients.T, strict=True))
    return csv_text(
        {"round": np.arange(run.rounds) + 1, "rule is positive where": rules, **exact, **numbers}
    )
