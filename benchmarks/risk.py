"""Sources, the four ways to reject, and the risk-coverage views during a drag."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import shapely

from benchmarks.measure import Row, duration, medians, ratio, seconds
from selviz.geometry.line import Line
from selviz.picture import wire
from selviz.sample import UNIT_WINDOW
from selviz.scene import Scene
from selviz.scene.presets import PRESETS, opening_scene
from selviz.selective.spaces import version_space
from selviz.selective.strategies import SourceTest, controllable_curve
from selviz.sources import GaussianMixture, Source, labelled
from selviz.views.context import RenderContext
from selviz.views.risk import VIEWS
from selviz.views.view import View

DRAG_LIMIT = 0.01
MIXTURE = GaussianMixture([1, 2], [[0.3, 0.4], [0.7, 0.6]], [np.eye(2) / 50, np.eye(2) / 90])
TRUTH = Line(1, 0.4, -0.7)


def fresh_test(source: Source, truth: Line, m: int, seed: int = 0) -> partial[SourceTest]:
    """Makes a test that has measured nothing yet."""
    space = version_space(*labelled(source, truth, m, seed))
    return partial(SourceTest, space, space.typical(UNIT_WINDOW), truth, source)


def slowest_drag(scene: Scene, view: View) -> float:
    """Python's time for one update, dragging whichever is slowest: a point, predictor or truth."""
    context, data = RenderContext(), scene.data
    predictor, *_, truth = view.draw(scene, context).board.handles
    context.dragging = True

    def move_point(scene: Scene, to: np.ndarray) -> Scene:
        return scene.with_data(data.with_points(np.vstack([to, data.X[1:]]), data.y))

    def update(moved: Scene) -> None:
        wire.encode(wire.light_parts(view.draw(moved, context), moved.settings))

    def inputs(move: Callable[..., Scene], at: np.ndarray, seed: int) -> tuple[Scene]:
        return (move(scene, at + np.random.default_rng(seed).uniform(-0.05, 0.05, 2)),)

    drags = (move_point, data.X[0]), (predictor.move, predictor.at), (truth.move, truth.at)
    return max(seconds(update, 0.15, partial(inputs, *drag)) for drag in drags)


def rows() -> Iterator[Row]:
    from sklearn.mixture import GaussianMixture as Fitted

    fitted = Fitted(2, random_state=0).fit(MIXTURE.draw(1000, 0))

    def inputs(seed: int) -> tuple[object, ...]:
        test = fresh_test(MIXTURE, TRUTH, 1000, seed)
        return test, (test().reject_region, test().wedge)

    def simulate(_: object, regions: tuple[shapely.Geometry, ...]) -> list[float]:
        Q = fitted.sample(10**5)[0]
        return [shapely.contains_xy(region, Q).mean() for region in regions]

    ours, theirs = medians([lambda test, _: controllable_curve(test()), simulate], inputs)
    work = "exact curve of the controllable strategy, 1,000 points"
    yield ratio(work, ours, "an estimate from 10^5 test points", theirs, 2)
    for view in VIEWS.values():
        scenes = opening_scene("selective"), PRESETS["Separable blobs"]()
        opening, blobs = (
            slowest_drag(each.with_settings(risk_view=view.key, mixing=0.4), view)
            for each in scenes
        )
        work, beside = (
            f"one drag update of {view.title}, opening scene",
            f"on Gaussian blobs, {duration(blobs)}",
        )
        yield Row(work, duration(opening), beside, duration(DRAG_LIMIT), opening <= DRAG_LIMIT)
