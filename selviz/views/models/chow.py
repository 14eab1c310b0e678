"""The view of Chow's rule: what is rejected at a cost, by the true posterior and by a model's."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from selviz.models.fitting import Fit, ModelError, Predictor, by_posterior
from selviz.models.surface import Surface, surface_steps
from selviz.picture import Action, Frame, Notice, Picture, Readout, Slider
from selviz.picture.layers import Layer, Raster, Shape
from selviz.picture.numbers import format_percent
from selviz.picture.palette import INK, VIOLET, faded
from selviz.sample import Floats, Window
from selviz.scene import Scene
from selviz.scene.settings.models import COST_STEP, MOST_COST
from selviz.selective.curve import Curve
from selviz.sources import TwoClasses
from selviz.sources.predictions import PROBABILITY_DECIMALS, Predictions
from selviz.sources.quadrature import ChowRule, SourceCurve
from selviz.steps import Steps, mapped
from selviz.views.context import RenderContext, Unfinished
from selviz.views.models import board
from selviz.views.models.frames import measured
from selviz.views.models.section import Section
from selviz.views.models.split import DataSplit, split_of

SENTENCE = (
    "A mistake costs 1, so Chow's rule rejects where an answer would cost more than a rejection."
)
COSTS = np.arange(COST_STEP, MOST_COST + COST_STEP / 2, COST_STEP).round(2).tolist()
DEEPEST_SHADE = 0.4
OVERLAPPING = Action("points:sample", "Use two known classes", board.with_sample)


class Classifier(NamedTuple):
    """The curve's thresholds are probabilities. Elsewhere, confidence is the gap between two."""

    predictor: Predictor
    curve: Curve | SourceCurve
    surface: Surface


@dataclass(frozen=True)
class CostFrames:
    """The best classifier is known only for two overlapping classes, and a model needs points."""

    split: DataSplit
    best: Classifier | None
    model: Classifier | None
    section: Section

    @cached_property
    def shading(self) -> Raster:
        surface = self._main.surface
        name = "likelier class" if self.best else "model's likelier class"
        return Raster(DEEPEST_SHADE * surface.signs * surface.confidence, name, id="posterior")

    def at(self, cost: float) -> Frame:
        gap = round(1 - 2 * cost, PROBABILITY_DECIMALS)
        layers: list[Layer] = [board.hatched(self._main.surface, gap, INK)]
        whose = "by the best rule" if self.best else "by the model"
        readouts = _readouts(self._main.curve, cost, whose)
        if self.best and self.model:
            readouts += [
                Readout(f"Model's {one.id}", one.value, id=f"model-{one.id}")
                for one in _readouts(self.model.curve, cost)
            ]
            region, fill = self.model.surface.rejected(gap), faded(VIOLET, 0.05)
            name, id = "the model rejects", "model-rejects"
            layers.append(Shape(region, fill, VIOLET, 1.5, "dash", name=name, id=id))
        caption = f"{cost:g}, so answer if {format_percent(1 - cost)} sure"
        return Frame(cost, caption, layers, readouts, traces=self.section.traces(cost))

    @property
    def _main(self) -> Classifier:
        main = self.best or self.model
        assert main
        return main


def _readouts(curve: Curve | SourceCurve, cost: float, whose: str = "") -> list[Readout]:
    rule = ChowRule.on_curve(curve, cost)
    return [
        Readout("Coverage", measured(rule.coverage, curve), whose, id="coverage"),
        Readout("Risk", measured(rule.risk, curve) if rule.coverage else "none", whose, id="risk"),
        Readout("Cost of a decision", measured(rule.cost, curve), whose, id="cost"),
    ]


def chow_view(scene: Scene, context: RenderContext) -> Picture:
    data, settings = scene.data, scene.settings
    split = context.cached("split", split_of, data)
    best, (model, notices) = _best(split, context), _model(scene, split, context)
    if not (best or model):
        return Picture(SENTENCE, board.board_of(split), notices=notices)
    predictors = tuple(one.predictor for one in (best, model) if one)
    section = context.cached("section", Section, settings.chow_line, data.window, predictors)
    maker = context.cached("cost frames", CostFrames, split, best, model, section)
    basis = split.describe()
    if not best:
        basis += " The true probabilities of these points are unknown, so these are the model's."
    canvas = board.board_of(split, [maker.shading, *section.layers()])
    slider = Slider("chow_cost", COST_STEP, MOST_COST, COST_STEP, maker.at(settings.chow_cost))
    picture = Picture(
        SENTENCE,
        replace(canvas, handles=[*section.handles(), *canvas.handles]),
        notices=[*notices, Notice(basis, [] if best else [OVERLAPPING], split.basis == "training")],
        slider=slider,
        panels=[section.chart(data)],
        code=partial(_code, split, settings.chow_cost) if best and not data.noise else None,
        invitation="Drag the gold line.",
    )
    if context.dragging:
        return picture
    try:
        frames = context.run("Preparing the slider", mapped, maker.at, COSTS)
    except Unfinished as work:
        work.picture = picture
        raise
    return replace(picture, slider=replace(slider, frames=frames))


def _best(split: DataSplit, context: RenderContext) -> Classifier | None:
    source, noise = split.data.source, split.data.noise
    if split.basis != "quadrature" or not isinstance(source, TwoClasses):
        return None
    return context.run("Finding the best rule", _best_steps, source, noise, split.data.window)


def _best_steps(source: TwoClasses, noise: float, window: Window) -> Steps[Classifier]:
    """As finely as `TwoClasses.chow` does."""
    predictor = partial(_by_truth, source, noise)
    surface = yield from surface_steps(predictor, window, board.GRID, True)
    return Classifier(predictor, source.quadrature(noise=noise).best_curve, surface)


def _by_truth(source: TwoClasses, noise: float, Q: Floats) -> Predictions:
    return by_posterior(noise + (1 - 2 * noise) * source.posterior(Q))


def _model(
    scene: Scene, split: DataSplit, context: RenderContext
) -> tuple[Classifier | None, list[Notice]]:
    if notice := board.missing_class(split):
        return None, [notice]
    chosen = board.candidates(scene.settings, context.own_model)[0].with_probabilities()
    try:
        fit, surface = board.fit_on_board(chosen, split, context)
    except ModelError as error:
        return None, [Notice(str(error), alert=True)]
    model = context.cached("model's rule", _classifier, fit, surface)
    return model, board.one_answer_notices(chosen, split, surface)


def _classifier(fit: Fit, surface: Surface) -> Classifier:
    likelier = ((1 + fit.curve.thresholds) / 2).round(PROBABILITY_DECIMALS)
    return Classifier(fit.predictor, replace(fit.curve, thresholds=likelier), surface)


def _code(split: DataSplit, cost: float) -> str:
    return f"from selviz import GaussianMixture\nprint(selviz.{split.data.source!r}.chow({cost}))"
