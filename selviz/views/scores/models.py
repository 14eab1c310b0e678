"""The models on the page, their curves, and the parts that every view of them shows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from selviz.picture import Action, Notice, Readout
from selviz.picture.charts import Chart
from selviz.picture.numbers import counted, format_fraction
from selviz.picture.paper_axes import as_in_paper
from selviz.scene import Scene
from selviz.scene.data import Model
from selviz.scene.scores import turned
from selviz.selective.curve import Certificate, Curve, inequality, risk_coverage
from selviz.steps import Steps
from selviz.views.context import RenderContext
from selviz.views.scores.builtin import BUILT_IN, DESCRIPTIONS
from selviz.views.scores.chart import curves_chart, shortened
from selviz.views.scores.words import result

BACKWARDS = (
    "These scores rank the rows clearly worse than chance. They may run the other way, as an "
    "entropy does, or be the score of one class and not a confidence."
)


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
        curve = self.curve
        coverage, risk = (format_fraction(0), "no row is answered"), ("–", "no answers, so no risk")
        threshold = "none", "reject every row"
        if point is not None:
            answered = f"{curve.accepted[point]:,} of {counted(curve.rows, 'row')} answered"
            wrong = f"{curve.errors[point]:,} of those answers wrong"
            coverage = format_fraction(curve.coverage[point]), answered
            risk = format_fraction(curve.risk[point]), wrong
            rule = inequality(curve.shortest_threshold(point), curve.lower_is_surer)
            threshold = rule, f"answer when {curve.measure} meets this"
        return [
            Readout("Coverage", *coverage, id="coverage"),
            Readout("Risk", *risk, id="risk"),
            Readout("Threshold", *threshold, id="threshold"),
        ]

    def certificate(self, risk: float, delta: float) -> Certificate | None:
        """Without Python's warning about a backwards ranking, for which the page has a notice."""
        return None if self.curve.is_backwards else self.curve.certify(risk, delta)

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
    chart = replace(chart, turned=as_in_paper(scene.settings, "scores"))
    notices = [] if scene.data.models else [Notice(DESCRIPTIONS[scene.settings.scores_example])]
    if left_out := chosen.model.left_out:
        notices.append(Notice(" ".join(f"Left out: {rows}." for rows in left_out)))
    if chosen.curve.is_backwards:
        label = f"{'Higher' if chosen.model.lower_is_surer else 'Lower'} is surer"
        turn = Action("lower_is_surer", label, partial(turned, index=index))
        notices.insert(0, Notice(BACKWARDS, [turn], alert=True))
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
        everyone.append(Scored(model, risk_coverage(model)))
    return everyone
