"""The models on the page, their curves, and what every view says about them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from selviz.files import csv_text
from selviz.scene import Scene
from selviz.scene.data import Model
from selviz.selective.curve import Curve, risk_coverage
from selviz.sources import uniforms
from selviz.steps import Steps
from selviz.views.charts import Chart
from selviz.views.context import RenderContext
from selviz.views.numbers import counted
from selviz.views.picture import Download, Notice, Readout, Table
from selviz.views.scores.chart import curves_chart, shortened

EXAMPLE_NOTICE = Notice(
    "These scores are simulated: two made-up models with the same mistakes, one of which knows "
    "better when it is wrong. Add your own in the sidebar."
)
BACKWARDS = Notice("This does worse than rejecting at random. Should “Lower is surer” be switched?")
READING_CODE = """\
# Save the scores first, with Scores (CSV).
scores = selviz.read_scores("scores.csv")
curve = selviz.risk_coverage(scores.confidence, scores.correct)
"""


@cache
def example() -> tuple[Model, ...]:
    """Calibrated confidences, and the same blurred by noise and rounded into ties."""
    from scipy.special import expit, ndtri

    ease, luck, noise = uniforms(0, (3, 5000))
    log_odds = np.abs(2.6 + 2.6 * ndtri(ease))
    correct = luck < expit(log_odds)
    blurred = np.abs(log_odds + 2.2 * ndtri(noise))
    return (
        Model("simulated, sharp", expit(log_odds).round(5), correct),
        Model("simulated, blurred", expit(blurred).round(3), correct),
    )


def models_in(scene: Scene) -> tuple[tuple[Model, ...], int]:
    """The user's models or else the example, and which of them is chosen."""
    models = scene.data.models or example()
    return models, min(scene.settings.scores_model, len(models) - 1)


@dataclass(frozen=True, eq=False)
class Scored:
    """A model with its curve. A point is an index into the curve's arrays."""

    model: Model
    curve: Curve

    def rule(self, threshold: float) -> str:
        """Which rows are answered, to every digit: a rounded threshold would be another one."""
        exact = float(threshold)
        return f"≤ {0.0 - exact!r}" if self.model.lower_is_surer else f"≥ {exact!r}"

    def readouts(self, point: int) -> list[Readout]:
        curve = self.curve
        answered, wrong = int(curve.accepted[point]), int(curve.errors[point])
        return [
            Readout("Threshold", self.rule(curve.thresholds[point]), "answer at these scores"),
            Readout(
                "Coverage",
                digits(curve.coverage[point]),
                f"{answered:,} of {counted(curve.rows, 'row')} answered",
            ),
            Readout("Risk", digits(curve.risk[point]), f"{wrong:,} of those answers wrong"),
        ]

    def point_code(self) -> str:
        """Python that prints `readouts`, given `point`."""
        sign = "-" if self.model.lower_is_surer else ""
        return (
            f'print("Threshold", {sign}curve.thresholds[point])\n'
            'print("Coverage", curve.coverage[point])\n'
            'print("Risk", curve.risk[point])\n'
        )

    def downloads(self) -> list[Download]:
        model, curve = self.model, self.curve
        sign, score = (-1, "uncertainty") if model.lower_is_surer else (1, "confidence")

        def curve_csv() -> str:
            counts = {"accepted": curve.accepted, "errors": curve.errors}
            shares = {"coverage": curve.coverage, "risk": curve.risk}
            return csv_text({"threshold": sign * curve.thresholds} | shares | counts)

        def scores_csv() -> str:
            return csv_text({score: sign * model.confidence, "correct": model.correct.astype(int)})

        return [
            Download("Curve (CSV)", "curve.csv", curve_csv),
            Download("Scores (CSV)", "scores.csv", scores_csv),
        ]


@dataclass(frozen=True)
class ScoredModels:
    """All the models."""

    everyone: list[Scored]
    chosen: Scored
    chart: Chart
    notices: list[Notice]

    def table(
        self, title: str, headings: Sequence[str], cells: Callable[[Scored], Sequence[str]]
    ) -> Table:
        rows = [[shortened(each.model.name), *cells(each)] for each in self.everyone]
        return Table(title, dict(zip(["Model", *headings], zip(*rows, strict=True), strict=True)))


def comparison(scene: Scene, context: RenderContext) -> ScoredModels:
    models, chosen = models_in(scene)
    everyone = context.run("Sorting the scores", _scored, models)
    named = [(each.model.name, each.curve) for each in everyone]
    chart = context.cached("curves", curves_chart, named, chosen)
    notices = [] if scene.data.models else [EXAMPLE_NOTICE]
    if everyone[chosen].curve.aurc > 1.2 * everyone[chosen].curve.random_risk:
        notices = [BACKWARDS]
    return ScoredModels(everyone, everyone[chosen], chart, notices)


def digits(share: float) -> str:
    """Four significant digits, as a good model's risks are small. Only 1 reads as 1."""
    return "> 0.9999" if 0.99995 <= share < 1 else f"{share:.4g}"


def _scored(models: Sequence[Model]) -> Steps[list[Scored]]:
    everyone: list[Scored] = []
    for model in models:
        yield len(everyone) / len(models)
        everyone.append(Scored(model, risk_coverage(model.confidence, model.correct)))
    return everyone
