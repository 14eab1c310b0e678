"""AdaBoost beside scikit-learn's, on awkward samples, and in a drag."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.ensemble import AdaBoostClassifier

from benchmarks.measure import Row, duration, medians, ratio, seconds
from selviz.boosting import adaboost
from selviz.experiments.partitions import edge_by_regions
from selviz.picture import wire
from selviz.scene import drawing
from selviz.scene.presets import opening_scene
from selviz.views.context import RenderContext
from selviz.views.pages import VIEWS

ROUNDS = 100
# At 30 updates a second, this leaves the browser a third of the time.
DRAG_SECONDS = 0.022


def disc(m, seed=0, noise=0.1):
    """Two classes of equal size, which is the worst case for the exact line."""
    rng = np.random.default_rng(seed)
    X = rng.random((m, 2))
    inside = np.hypot(*(X - 0.5).T) < 0.4
    return X, np.where(inside ^ (rng.random(m) < noise), 1, -1)


AWKWARD = {
    "on a circle": lambda X, y: (np.column_stack([np.cos(7 * X[:, 0]), np.sin(7 * X[:, 0])]), y),
    "collinear": lambda X, y: (X[:, [0, 0]], y),
    "collinear but for rounding": lambda X, y: (X[:, [0, 0]] * (1, 0.3) + (0, 0.1), y),
    "repeats on a grid of thirtieths": lambda X, y: (np.rint(X * 30) / 30, y),
    "one tiny class": lambda X, y: (X, np.where(np.arange(len(y)) < 5, 1, -1)),
}


def lines(X, y):
    return adaboost(X, y, ROUNDS, "line")


def stumps_with_margins(X, y):
    return adaboost(X, y, ROUNDS, "stump").margins()


def peer(X, y):
    return AdaBoostClassifier(n_estimators=ROUNDS).fit(X, y)


def dragged_scene(seed):
    scene, place = opening_scene("boosting"), 10 * np.random.default_rng(seed).random(2)
    return (scene.with_data(drawing.moved(scene.data, 0, tuple(place))),)


def drag_update(view, scene):
    picture = view.draw(scene, RenderContext(dragging=True))
    return wire.encode(wire.light_parts(picture, scene.settings))


def rows() -> Iterator[Row]:
    stumps, line = ("best stump, with margins", stumps_with_margins), ("best line", lines)
    targets = {200: {stumps: 20}, 1_000: {stumps: 40, line: 2}, 100_000: {stumps: 20}}
    for m, ours in targets.items():
        *times, theirs = medians([*(work for _, work in ours), peer], partial(disc, m), 2)
        for ((name, _), target), taken in zip(ours.items(), times, strict=True):
            work = f"AdaBoost, {name}, {m:,} points, {ROUNDS} rounds"
            yield ratio(work, taken, "scikit-learn's stumps", theirs, target)
    for page, key in ("boosting", "vote"), ("boosting", "margins"), ("weak-learners", "lemma"):
        view = VIEWS[page][key]
        taken = seconds(partial(drag_update, view), 0.5, dragged_scene)
        work = f"One update of a drag on the opening scene: {view.title}"
        yield Row(work, duration(taken), "", duration(DRAG_SECONDS), taken <= DRAG_SECONDS)
    taken = seconds(edge_by_regions)
    yield Row("Figure 1, 60 partitions of 1,000 points", duration(taken), "", "5 s", taken <= 5)
    # Collinear and repeated points take exact arithmetic, which must not cost much more.
    plain = seconds(lines, 0.5, partial(disc, 1_000))
    for name, bend in AWKWARD.items():
        taken = seconds(lines, 0.5, lambda seed, bend=bend: bend(*disc(1_000, seed)))
        work, beside = f"AdaBoost, best line, 1,000 points, {name}", f"a disc, {duration(plain)}"
        yield Row(work, duration(taken), beside, "10x at most", taken <= 10 * plain)
