"""What to show, and to offer, when no hypothesis fits the points."""

from functools import partial

import numpy as np
import shapely

from selviz.boosting import best_line
from selviz.picture import UNDO, Action, Notice
from selviz.picture.layers import Layer, Marks, Shape
from selviz.picture.numbers import counted
from selviz.picture.palette import ALARM, faded
from selviz.sample import MAX_SWEEP_POINTS
from selviz.scene import Data, Scene, drawing
from selviz.scene.recipe import random_truth
from selviz.scene.sampling import with_truth
from selviz.selective.spaces import CLASSES, NESTED, VersionSpace, version_space
from selviz.views.common.spaces import allowed_mistakes, strict_space
from selviz.views.context import RenderContext

# The other classes can put + on either side.
POSITIVE_SIDES = {"threshold": "to its right", "interval": "inside", "rectangle": "inside"}


def conflict_layers(strict: VersionSpace) -> list[Layer]:
    """The points that conflict, each class's joined up so that the two can be seen to meet."""
    X, y = strict.X[strict.conflict], strict.y[strict.conflict]
    hulls = [shapely.multipoints(X[y == label]).convex_hull for label in np.unique(y)]
    joins = [Shape(hull, faded(ALARM, 0.12), ALARM, 2, "dash") for hull in hulls]
    rings = Marks(X, "circle", ALARM, 27, True, "conflicting points", id="conflicting-points")
    return [*joins, rings] if strict.allows_mistakes else [rings]


def fewest_mistakes(scene: Scene, context: RenderContext) -> int | None:
    """None where it cannot be counted, or a drag should not wait for it."""
    strict = strict_space(scene, context)
    if not strict.allows_mistakes or len(strict.y) > MAX_SWEEP_POINTS or context.dragging:
        return None
    return context.run("Counting mistakes", strict.fewest_mistakes_steps)


def true_line_mistakes(data: Data) -> int | None:
    """How many points a sample's own true line mislabels."""
    return data.truth_mistakes if data.recipe and data.truth_is_in("lines") else None


def no_fit_notice(scene: Scene, context: RenderContext) -> Notice:
    strict, allowed = strict_space(scene, context), allowed_mistakes(scene)
    text = (
        f"No {strict.noun} fits these points with at most {counted(allowed, 'mistake')}."
        if allowed
        else f"No {strict.noun} fits these points: the {len(strict.conflict)} ringed ones conflict."
    )
    if _one_spot(strict):
        text += " They are on one spot, to the 15 digits that count."
    actions = [UNDO]
    if strict.noun in POSITIVE_SIDES:
        text += f" {_a(strict.noun).capitalize()} says + only {POSITIVE_SIDES[strict.noun]}."
        if context.cached("swapped", _fits_swapped, scene.data, scene.settings.hypotheses):
            actions.append(Action("points:swap", "Swap the labels", _swapped))
    if richer := context.cached(
        "richer class", _richer_class, scene.data, scene.settings.hypotheses
    ):
        text += f" A {CLASSES[richer].noun} fits them."
        choose = partial(Scene.with_settings, hypotheses=richer, mistakes=0)
        actions.append(Action("hypotheses:richer", f"Use {richer}", choose))
    if (fewest := fewest_mistakes(scene, context)) is not None:
        text += f" The best line makes {counted(fewest, 'mistake')}."
        start = true_line_mistakes(scene.data) or fewest
        allow = partial(Scene.with_settings, mistakes=start)
        actions += [
            Action("mistakes:allow", f"Allow up to {counted(start, 'mistake')}", allow),
            Action("points:drop", "Drop the best line's mistakes", _without_mistakes),
        ]
    elif not strict.allows_mistakes:
        text += " Mistakes can be allowed for lines only."
        actions.append(_relabelling(strict.noun))
    elif len(strict.y) > MAX_SWEEP_POINTS:
        text += f" Mistakes can be counted and allowed for up to {MAX_SWEEP_POINTS:,} points."
    actions.append(
        Action("boost", "Boost them", lambda other: other.with_new_data(scene.data), "boosting")
    )
    return Notice(text, actions, alert=True)


def _richer_class(data: Data, hypotheses: str) -> str | None:
    """The simplest class that includes this one and fits the points."""
    richer = NESTED[NESTED.index(hypotheses) + 1 :] if hypotheses in NESTED else ()
    return next((name for name in richer if not version_space(data.X, data.y, name).is_empty), None)


def _fits_swapped(data: Data, hypotheses: str) -> bool:
    """A file's labels mean something, so they are never swapped."""
    return data.origin != "file" and not version_space(data.X, -data.y, hypotheses).is_empty


def _swapped(scene: Scene) -> Scene:
    return scene.with_new_data(drawing.flipped(scene.data, np.arange(len(scene.data.y))))


def foreign_truth_notice(noun: str) -> Notice:
    """Worded with care: the truth may still equal a member, as a threshold does a line."""
    text = (
        f"The rule that labelled these points may not be {_a(noun)}, so a sure answer may be wrong."
    )
    return Notice(text, [_relabelling(noun)])


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _relabelling(noun: str) -> Action:
    return Action("points:relabel", f"Label them by a true {noun}", _relabelled)


def _one_spot(strict: VersionSpace) -> bool:
    return len({f"{x:.14e} {y:.14e}" for x, y in strict.X[strict.conflict]}) == 1


def _without_mistakes(scene: Scene) -> Scene:
    data = scene.data
    wrong = np.flatnonzero(best_line(data.X, data.y).predict(data.X) != data.y)
    return scene.with_new_data(drawing.erased(data, wrong))


def _relabelled(scene: Scene) -> Scene:
    data = scene.data
    seed = data.recipe.seed if data.recipe else 0
    truth = random_truth(scene.settings.hypotheses, data.window, seed)
    return scene.with_new_data(with_truth(data, truth))
