"""What the page needs before it can measure a risk, and the actions that supply it."""

from collections.abc import Callable, Sequence

import numpy as np

from selviz.picture import UNDO, Action, Board, Notice, Picture
from selviz.picture.layers import Layer
from selviz.sample import Bools
from selviz.scene import Data, Scene
from selviz.scene.sampling import resampled, with_more_points
from selviz.views.common.no_fit import conflict_layers, no_fit_notice
from selviz.views.common.sources import source_layers, truth_handles, truth_layers
from selviz.views.common.spaces import space_of, strict_space
from selviz.views.context import RenderContext
from selviz.views.risk.evaluation import Evaluation, held_out
from selviz.views.view import Draw

DrawEvaluation = Callable[[Scene, Evaluation, RenderContext], Picture]

# With fewer, a held-out risk would move in steps too large to mean anything.
LEAST_TO_HOLD_OUT = 50

RANDOM_SAMPLE = Action("points:sample", "Start a random sample", resampled)


def when_ready(view: DrawEvaluation) -> Draw:
    """The view of a scene's evaluation, or else a picture of what the scene lacks."""

    def checked(scene: Scene, context: RenderContext) -> Picture:
        data, held = scene.data, held_out(scene.data)
        if len(np.unique(data.y)) < 2:
            return _lacking(data, _missing_class(data))
        if held is not None and len(held) < LEAST_TO_HOLD_OUT:
            return _too_few(scene, context)
        training = scene if held is None else scene.with_data(_without(data, held))
        if len(np.unique(training.data.y)) < 2:
            text = "One class has so few points that all are held out. Add some more of it."
            return _lacking(data, Notice(text, [RANDOM_SAMPLE], alert=True), held=held)
        space = space_of(training, context)
        if not space.is_empty:
            inputs = data, held, space, scene.settings.predictor
            return view(scene, context.cached("evaluation", Evaluation.of, *inputs), context)
        notice = no_fit_notice(training, context)
        if held is not None:
            actions = [action for action in notice.actions if action.page is None]
            notice = Notice(f"The hollow points are held out. {notice.text}", actions, alert=True)
        return _lacking(data, notice, conflict_layers(strict_space(training, context)), held)

    return checked


def _without(data: Data, held: Bools) -> Data:
    return data.with_points(data.X[~held], data.y[~held])


def _lacking(
    data: Data, notice: Notice, layers: Sequence[Layer] = (), held: Bools | None = None
) -> Picture:
    shown = [*source_layers(data), *truth_layers(data), *layers]
    return Picture(
        "Risk needs a predictor that fits the points, and something to test it on.",
        Board(data, shown, hollow=held, handles=truth_handles(data)),
        notices=[notice],
    )


def _missing_class(data: Data) -> Notice:
    missing = [f"{data.class_names[label > 0]:.20}" for label in (1, -1) if label not in data.y]
    actions = [RANDOM_SAMPLE]
    if data.can_label_new_points:
        actions.insert(0, Action("points:more", "Add 10 random points", _with_ten_more))
    text = f"There is no point of class {' or '.join(missing)} yet. Click the board to add one."
    return Notice(text, actions, alert=True)


def _with_ten_more(scene: Scene) -> Scene:
    return scene.with_data(with_more_points(scene.data, 10))


def _too_few(scene: Scene, context: RenderContext) -> Picture:
    data, strict = scene.data, strict_space(scene, context)
    text = (
        f"With no known truth, risk is counted on held-out points, which needs "
        f"{LEAST_TO_HOLD_OUT} points in all; there are {len(data.y)}."
    )
    if not strict.is_empty:
        return _lacking(data, Notice(text, [RANDOM_SAMPLE], alert=True))
    text = f"No {strict.noun} fits these points: the ringed ones conflict. {text}"
    return _lacking(data, Notice(text, [UNDO, RANDOM_SAMPLE], alert=True), conflict_layers(strict))
