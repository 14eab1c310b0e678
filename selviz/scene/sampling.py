"""Edits that involve the source or the truth."""

from dataclasses import replace

import numpy as np
from msgspec import UNSET
from msgspec.structs import replace as revised

from selviz.arguments import as_count
from selviz.geometry.hypothesis import Hypothesis
from selviz.sample import MAX_BOARD_POINTS, InputError, Window
from selviz.scene.data import WINDOW, Data, decimals
from selviz.scene.recipe import MAX_SEED, Component, Recipe, random_truth
from selviz.scene.scene import Scene
from selviz.selective.spaces import CLASSES, version_space
from selviz.sources import TwoArcs, labelled


def mixture_in(window: Window) -> tuple[Component, ...]:
    """Two overlapping Gaussians that fill the window."""
    sd_x, sd_y = (window.size * 0.12).tolist()
    centres = window.corner + window.size * [(0.35, 0.625), (0.65, 0.375)]
    return tuple(Component(1.0, x, y, sd_x, sd_y, 0.3) for x, y in centres.tolist())


def classes_in(window: Window) -> tuple[Component, ...]:
    """A Gaussian for each class. Their shapes differ, so the best boundary is curved."""
    left, right, sd_left, sd_right = (window.size[0] * np.array([38, 62, 13, 12]) / 100).tolist()
    middle, tall, short = (window.size[1] * np.array([50, 17, 9]) / 100).tolist()
    return (
        Component(1.0, window.xmin + left, window.ymin + middle, sd_left, tall, label=-1),
        Component(1.0, window.xmin + right, window.ymin + middle, sd_right, short, label=1),
    )


def without_classes(recipe: Recipe) -> Recipe:
    """A recipe for the same points that leaves their labels to a truth."""
    if not recipe.draws_labels:
        return recipe
    parts = sorted(recipe.components, key=lambda part: part.label == 1)
    return revised(
        recipe, source="mixture", components=tuple(revised(part, label=UNSET) for part in parts)
    )


def window_for(data: Data) -> Window:
    """Where a sample that replaces these points goes: a file's or the arcs' window is theirs."""
    theirs = data.origin == "file" or (data.recipe and data.recipe.source == "arcs")
    return WINDOW if theirs else data.window


def new_sample(recipe: Recipe, kind: str, window: Window = WINDOW) -> Data:
    """A sample labelled by a random truth of that kind; the arcs and two classes need none."""
    if recipe.draws_labels:
        return Data.sampled(recipe, None, window)
    if recipe.source == "arcs":
        return Data.sampled(recipe, TwoArcs.truth, TwoArcs().support)
    return Data.sampled(recipe, random_truth(kind, window, recipe.seed), window)


def next_seed(recipe: Recipe) -> Recipe:
    return revised(recipe, seed=(recipe.seed + 1) % (MAX_SEED + 1))


def resampled(scene: Scene, least: int = 12) -> Scene:
    """A fresh i.i.d. sample without noise, whose truth is in the scene's hypothesis class."""
    data = scene.data
    recipe = data.recipe if data.recipe and data.recipe.source != "arcs" else None
    recipe = next_seed(without_classes(recipe or Recipe("uniform", 0, 0)))
    recipe = revised(recipe, size=max(len(data.y), least), noise=0.0)
    return scene.with_new_data(new_sample(recipe, scene.settings.hypotheses, window_for(data)))


def remade(data: Data, recipe: Recipe) -> Data:
    """A sample by another recipe, with the same truth and window."""
    return Data.sampled(recipe, data.truth, data.window)


def with_more_points(data: Data, count: int) -> Data:
    """More points from the source, labelled by the truth. A sample stays i.i.d."""
    if data.source is None or not data.can_label_new_points:
        raise InputError("Random points need a source and a truth to label them. Start a sample.")
    size = as_count(len(data.y) + count, "The number of points", most=MAX_BOARD_POINTS)
    if data.origin == "sampled" and data.recipe:
        return remade(data, revised(data.recipe, size=size))
    seed = int.from_bytes(data.digest[:4])
    X, y = labelled(data.source, data.truth, count, seed, data.noise, decimals(data.window))
    return data.with_points(np.vstack([data.X, X]), np.append(data.y, y))


def with_truth(data: Data, truth: Hypothesis) -> Data:
    """The same points, labelled by another truth."""
    if data.recipe:
        data = replace(data, recipe=without_classes(data.recipe))
    if data.origin == "sampled" and data.recipe:
        return Data.sampled(data.recipe, truth, data.window)
    if data.origin == "file":
        # Invented labels must not pass for the file's, so the points become a drawing.
        data = data.relabelled(data.y, "drawn")
    # Labels that the old truth got wrong are the noise, which stays.
    flips = data.y * data.truth.predict(data.X) if data.truth and data.noise else 1
    return replace(data.with_points(data.X, truth.predict(data.X) * flips), truth=truth)


def with_consistent_truth(data: Data, hypotheses: str | None) -> Data:
    """Keep the truth of hand-made points while it fits; else choose a member of the class."""
    if data.origin in ("sampled", "file") or data.noise or data.classes_overlap:
        return data
    if data.truth_mistakes == 0 and (hypotheses is None or data.truth_is_in(hypotheses)):
        return data
    truth = _a_consistent_member(data, hypotheses) if hypotheses else None
    if truth is not None:
        return replace(data, truth=truth, truth_redrawn=data.truth is not None)
    # With none to choose, a sample's own truth is still the one to measure against.
    return data if data.recipe or data.truth is None else replace(data, truth=None)


def _a_consistent_member(data: Data, hypotheses: str) -> Hypothesis | None:
    if not len(data.y):
        return CLASSES[hypotheses].random_truth(data.window, 0)
    space = version_space(data.X, data.y, hypotheses)
    if space.is_empty:
        return None
    # Not the central one: that is the predictor, which would then never be wrong.
    members = space.members(data.window, 7)
    return members[data.digest[0] % len(members)] if members else space.typical(data.window)
