"""What both views of the page share: the models, the one on the board, and the board itself."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from selviz.models.catalogue import KINDS
from selviz.models.fitting import BuiltInModel, Candidate, Fit, OwnModel, fit_steps
from selviz.models.surface import Surface, surface_steps
from selviz.picture import Action, Board, Notice
from selviz.picture.layers import HELD_OUT, Layer, Shape
from selviz.picture.markers import class_word
from selviz.picture.palette import MUTED
from selviz.scene import Scene, Settings
from selviz.scene.presets import opening_scene
from selviz.scene.settings.models import KNOBS
from selviz.views.common.sources import source_layers, truth_handles, truth_layers
from selviz.views.common.spaces import rejected_layer
from selviz.views.context import RenderContext, WaitsForRelease
from selviz.views.models.split import DataSplit

GRID, DRAG_GRID = 128, 72
# A model whose fit took longer does not follow a drag.
QUICK_FIT_SECONDS = 0.05
# The models whose knob is the number of points that vote.
VOTING = ("neighbours", "forest")


def candidates(settings: Settings, own: OwnModel | None) -> list[Candidate]:
    """The model on the board comes first. The user's own is first or last."""
    keys = sorted(KINDS, key=lambda key: key != settings.classifier)
    knobs = {key: getattr(settings, name) for key, name in KNOBS.items()}
    models: list[Candidate] = [BuiltInModel(key, knobs.get(key)) for key in keys]
    if own:
        models.insert(0 if settings.show_own_model else len(models), own)
    return models


def job_name(model: Candidate) -> str:
    return f"Fitting: {model.title}"


def fit_on_board(model: Candidate, split: DataSplit, context: RenderContext) -> tuple[Fit, Surface]:
    """During a drag both are coarser, and the last full fit is kept."""
    dragging, earlier = context.dragging, context.recall(job_name(model))
    if dragging and earlier and earlier.seconds > QUICK_FIT_SECONDS:
        raise WaitsForRelease
    job = "Following the drag" if dragging else job_name(model)
    fit = context.run(job, fit_steps, model, *split.task(dragging))
    grid = split.data.window, DRAG_GRID if dragging else GRID, model.confidence is None
    return fit, context.run("Shading the answers", surface_steps, fit.predictor, *grid)


def board_of(split: DataSplit, layers: Sequence[Layer] = ()) -> Board:
    data = split.data
    known = [*source_layers(data), *truth_layers(data)] if data.recipe else []
    held = [] if split.held is None else [HELD_OUT]
    handles = truth_handles(data) if data.recipe else ()
    return Board(data, [*known, *layers, *held], split.held, handles)


def hatched(surface: Surface, threshold: float, stroke: str = MUTED) -> Shape:
    return replace(rejected_layer(surface.rejected(threshold), 0.6), stroke=stroke, width=1)


def missing_class(split: DataSplit) -> Notice | None:
    if len(np.unique(split.y)) == 2:
        return None
    text = "A model needs points of both classes. Click the board to add some."
    if len(np.unique(split.data.y)) == 2:
        text = "One class has so few points that none is among those fitted. Add some more of it."
    return Notice(text, [Action("points:sample", "Start from a sample", with_sample)], alert=True)


def with_sample(scene: Scene) -> Scene:
    return scene.with_new_data(opening_scene("models").data)


def one_answer_notices(model: Candidate, split: DataSplit, surface: Surface) -> list[Notice]:
    """Says why the whole board has one colour."""
    if np.ptp(surface.signs):
        return []
    text = f"The model answers {class_word(split.data, int(surface.signs[0, 0]))} everywhere"
    fewest = int(min((split.y > 0).sum(), (split.y < 0).sum()))
    knob = model.knob if isinstance(model, BuiltInModel) and model.key in VOTING else None
    if knob is None or knob <= fewest:
        return [Notice(f"{text}. Add points of the other class, or try another model.", alert=True)]
    text += f", as {min(knob, len(split.y))} points vote and one class has only {fewest}."
    # Few enough for the smaller class to win a vote.
    name, count = KNOBS[model.key], 3 if model.key == "neighbours" and fewest > 2 else 1
    fewer = Action(name, f"Let {count} vote", lambda scene: scene.with_settings(**{name: count}))
    return [Notice(text, [fewer], alert=True)]
