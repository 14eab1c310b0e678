"""One model on the board, and every model's curve in the chart."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from selviz.models.catalogue import KINDS
from selviz.models.fitting import BuiltInModel, Candidate, Fit, ModelError, OwnModel, fit_steps
from selviz.models.surface import surface_steps
from selviz.picture import Action, Board, Download, Frame, Notice, Picture, Slider
from selviz.picture.layers import HELD_OUT, Layer, Raster, Shape
from selviz.picture.palette import INK
from selviz.scene import Scene, Settings
from selviz.scene.presets import opening_scene
from selviz.scene.settings.models import KNOBS, LEAST_SHARE, SHARE_STEP
from selviz.views.common.sources import source_layers, truth_handles, truth_layers
from selviz.views.context import RenderContext, Unfinished, WaitsForRelease
from selviz.views.models.chart import models_chart
from selviz.views.models.export import curves_csv, python_code, with_scores
from selviz.views.models.frames import Frames
from selviz.views.models.split import DataSplit, split_of
from selviz.views.models.sure import sure_steps

SENTENCE = "A model makes fewer mistakes if it says “I don't know” where it is least sure."
INVITATION = "Try the slider."
GRID, DRAG_GRID = 128, 72
# A model whose fit took longer does not follow a drag.
QUICK_FIT_SECONDS = 0.05
DEEPEST_SHADE = 0.5


def models_view(scene: Scene, context: RenderContext) -> Picture:
    split = context.cached("split", split_of, scene.data)
    if len(np.unique(split.y)) < 2:
        return _without_a_model(split, _missing_class(split))
    models = _candidates(scene.settings, context.own_model)
    try:
        return _picture(scene, split, models, context)
    except ModelError as error:
        if isinstance(models[0], OwnModel):
            return _without_a_model(split, Notice(str(error), alert=True))
        picture = _picture(scene, split, models[:-1], context)
        return replace(picture, notices=[Notice(str(error), alert=True), *picture.notices])


def _candidates(settings: Settings, own: tuple | None) -> list[Candidate]:
    """The model on the board comes first. The user's own is first or last."""
    keys = sorted(KINDS, key=lambda key: key != settings.classifier)
    knobs = {key: getattr(settings, name) for key, name in KNOBS.items()}
    models: list[Candidate] = [BuiltInModel(key, knobs.get(key)) for key in keys]
    if own:
        models.insert(0 if settings.show_own_model else len(models), OwnModel(*own))
    return models


def _picture(
    scene: Scene, split: DataSplit, models: Sequence[Candidate], context: RenderContext
) -> Picture:
    """The model on the board is shown first. The slider's frames and the other models follow."""
    chosen, dragging, share = models[0], context.dragging, scene.settings.share_answered
    earlier = {model: fit for model in models if (fit := context.recall(_job(model)))}
    if dragging and chosen in earlier and earlier[chosen].seconds > QUICK_FIT_SECONDS:
        raise WaitsForRelease
    quadrature, size = split.quadrature(dragging), DRAG_GRID if dragging else GRID
    best = quadrature.best_curve if quadrature else None
    task = split.X, split.y, quadrature or split.test
    fit = context.run("Following the drag" if dragging else _job(chosen), fit_steps, chosen, *task)
    grid = fit.predictor, scene.data.window, size, chosen.confidence is None
    surface = context.run("Shading the answers", surface_steps, *grid)
    sure, notices = None, []
    if scene.settings.show_sure_regions:
        hypotheses = scene.settings.hypotheses
        sure, notice = context.run("Finding the sure regions", sure_steps, split, hypotheses, size)
        notices.append(notice)
    maker = context.cached("frame maker", Frames, split, fit, surface, best, sure)
    layers = context.cached("model layers", _model_layers, maker)
    fits = {chosen: fit}

    def picture(frames: Sequence[Frame] = ()) -> Picture:
        return Picture(
            SENTENCE,
            _board(split, layers),
            notices=[*notices, _basis(split, models, fits)],
            slider=Slider("share_answered", LEAST_SHARE, 1, SHARE_STEP, maker.at(share), frames),
            panels=[models_chart(fits, earlier, chosen, best)],
            downloads=[Download("Curves (CSV)", "models.csv", partial(curves_csv, fits, best))],
            code=partial(python_code, split, chosen, share)
            if isinstance(chosen, BuiltInModel)
            else None,
            invitation=INVITATION,
        )

    if dragging:
        return picture()
    if earlier.get(chosen) is not fit and math.isfinite(context.deadline):
        # A new fit is painted at once, and does not wait for the rest of the slice.
        context = replace(context, deadline=0)
    frames: Sequence[Frame] = ()
    try:
        frames = context.run("Preparing the slider", Frames.steps, maker)
        for model in models[1:]:
            fits[model] = context.run(_job(model), fit_steps, model, *task)
    except Unfinished as work:
        work.picture = picture(frames)
        raise
    return picture(frames)


def _job(model: Candidate) -> str:
    return f"Fitting: {model.title}"


def _model_layers(frames: Frames) -> list[Layer]:
    surface = frames.surface
    return [
        Raster(
            DEEPEST_SHADE * surface.signs * surface.ranks(), "answer, deeper if surer", id="answer"
        ),
        Shape(
            surface.boundary(),
            stroke=INK,
            width=2,
            dash="dash",
            name="model's boundary",
            id="model-boundary",
        ),
        *(frames.sure.layers if frames.sure else ()),
    ]


def _board(split: DataSplit, layers: Sequence[Layer] = ()) -> Board:
    data = split.data
    known = [*source_layers(data), *truth_layers(data)] if data.recipe else []
    held = [] if split.held is None else [HELD_OUT]
    handles = truth_handles(data) if data.recipe else ()
    return Board(data, [*known, *layers, *held], split.held, handles)


def _basis(split: DataSplit, models: Sequence[Candidate], fits: dict[Candidate, Fit]) -> Notice:
    """What the numbers are measured against, and what the model's confidence is."""
    chosen, actions = models[0], []
    if isinstance(chosen, BuiltInModel):
        confidence = f"The model's confidence is {KINDS[chosen.key].confidence}."
    else:
        rule = "your rule" if chosen.confidence else "its own score or probability"
        confidence = f"The board shows your model, with confidence from {rule}."
    if split.basis != "training":
        send = partial(with_scores, split, models, fits)
        actions.append(Action("send-scores", "Send held-out scores to Scores", send, "scores"))
    return Notice(f"{split.describe()} {confidence}", actions, alert=split.basis == "training")


def _without_a_model(split: DataSplit, notice: Notice) -> Picture:
    return Picture(SENTENCE, _board(split), notices=[notice])


def _missing_class(split: DataSplit) -> Notice:
    text = "A model needs points of both classes. Click the board to add some."
    if len(np.unique(split.data.y)) == 2:
        text = "One class has so few points that none is among those fitted. Add some more of it."
    return Notice(text, [Action("points:sample", "Start from a sample", _with_sample)], alert=True)


def _with_sample(scene: Scene) -> Scene:
    return scene.with_new_data(opening_scene("models").data)
