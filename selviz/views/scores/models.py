"""The models on the page, their curves, and the parts that every view of them shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from selviz.picture import Notice, Readout
from selviz.picture.charts import Chart
from selviz.picture.numbers import counted
from selviz.scene import Scene
from selviz.scene.data import Model
from selviz.selective.curve import Curve, risk_coverage
from selviz.steps import Steps
from selviz.views.context import RenderContext
from selviz.views.scores.builtin import BUILT_IN, DESCRIPTIONS
from selviz.views.scores.chart import curves_chart, shortened
from selviz.views.scores.words import digits, result, rule

BACKWARDS = Notice("This does worse than rejecting at random. Should “Lower is surer” be switched?")


def models_in(scene: Scene) -> tuple[tuple[Model, ...], int]:
    """The user's models or else a built-in pair, and which of them is chosen."""
    models = scene.data.models or BUILT_IN[scene.settings.scores_example]()
    return models, min(scene.settings.scores_model, len(models) - 1)


@dataclass(frozen=True, eq=False)
class Scored:
    """A model with its curve. A point indexes the curve's arrays; None answers nothing."""

    model: Model
    curve: Curve

    def readouts(self, point: int | None) -> list[Readout]:
        curve, model = self.curve, self.model
        if point is None:
            return [
                Readout("Coverage", "0", "no row is answered", id="coverage"),
                Readout("Risk", "–", "no answers, so no risk", id="risk"),
                Readout("Threshold", "none", "reject every row", id="threshold"),
            ]
        answered, wrong = int(curve.accepted[point]), int(curve.errors[point])
        threshold = rule(curve.thresholds[point], model.lower_is_surer)
        answered_of = f"{answered:,} of {counted(curve.rows, 'row')} answered"
        return [
            Readout("Coverage", digits(curve.coverage[point]), answered_of, id="coverage"),
            Readout(
                "Risk", digits(curve.risk[point]), f"{wrong:,} of those answers wrong", id="risk"
            ),
            Readout(
                "Threshold", threshold, f"answer when {model.measure} meets this", id="threshold"
            ),
        ]

    def result(self, point: int) -> str:
        return result(self.curve, self.curve.coverage[point], self.curve.risk[point])


@dataclass(frozen=True)
class ScoredModels:
    everyone: list[Scored]
    chosen: Scored
    chart: Chart
    notices: list[Notice]


def scored_models(scene: Scene, context: RenderContext) -> ScoredModels:
    models, index = models_in(scene)
    everyone = context.run("Sorting the scores", _scored, models)
    named = [(each.model.name, each.curve) for each in everyone]
    chart, chosen = context.cached("curves", curves_chart, named, index), everyone[index]
    if scene.data.models:
        origin = " ".join(f"{note.rstrip('.')}." for note in chosen.model.notes)
    else:
        origin = DESCRIPTIONS[scene.settings.scores_example]
    notices = [Notice(origin)] if origin else []
    if chosen.curve.aurc > 1.2 * chosen.curve.random_risk:
        notices.append(BACKWARDS)
    return ScoredModels(everyone, chosen, chart, notices)


def model_columns(
    everyone: Sequence[Scored], rows: Sequence[Sequence[Readout]]
) -> dict[str, list[str]]:
    """The columns of a table with one row of readouts for each model."""
    columns = {cells[0].label: [cell.value for cell in cells] for cells in zip(*rows, strict=True)}
    return {"Model": [shortened(each.model.name) for each in everyone], **columns}


def _scored(models: Sequence[Model]) -> Steps[list[Scored]]:
    everyone: list[Scored] = []
    for model in models:
        yield len(everyone) / len(models)
        everyone.append(Scored(model, risk_coverage(model.confidence, model.correct)))
    return everyone
