"""The predictor on the board, and what a rule rejects there at each mixing."""

from dataclasses import astuple
from functools import partial

import numpy as np
import shapely

from selviz.sample import Floats, Window
from selviz.scene import Point, Scene
from selviz.scene.data import decimals
from selviz.selective.rivals import Rejection, Rule
from selviz.selective.strategies import SourceTest, wedge
from selviz.sources import labelled, uniforms
from selviz.sources.source import solid
from selviz.views.layers import Layer, Marks, Shape
from selviz.views.palette import ALARM, CLASS_COLORS, INK, MUTED, faded
from selviz.views.picture import Board, DragHandle, Readout
from selviz.views.risk.study import Study
from selviz.views.sources import source_layers, truth_handles, truth_layers
from selviz.views.spaces import region_layers

TEST_POINTS = 200
# Beyond any seed that a sample can have, so that test points are never the sample's own.
TEST_SEED = 2**40


def board(study: Study, rule: Rule) -> Board:
    """What the slider does not change."""
    data, window = study.scene.data, study.scene.data.window
    layers: list[Layer] = [Shape(study.regions.rejected, stroke=MUTED, dash="dot", name="disputed")]
    if rule.only_disputed:
        layers = region_layers(study.regions, data, study.space.mistakes)[1:]
    if data.truth and study.held is None:
        layers.append(
            Shape(
                wedge(study.predictor, data.truth, window), faded(ALARM, 0.4), name="predictor errs"
            )
        )
    layers += [
        *source_layers(data),
        *truth_layers(data),
        Shape(study.predictor.boundary(window), stroke=INK, width=2, dash="dash", name="predictor"),
    ]
    if study.held is not None:
        layers.append(Marks([], color=MUTED, hollow=True, name="held out"))
    return Board(data, layers, study.held, [*_predictor_handles(study), *truth_handles(data)])


def pool_layers(study: Study, rejection: Rejection, mixing: Floats) -> list[list[Layer]]:
    """For each mixing, the rule's pool: hatched where rejected, else in the predictor's colours."""
    window = study.scene.data.window
    pool = shapely.box(*window)
    if rejection.rule.only_disputed:
        # Fewer corners look the same, and every frame carries them.
        pool = solid(study.regions.rejected.simplify(window.size.min() / 20_000))
    rejected, positive = rejection.regions(pool, mixing), study.predictor.positive_side(window)
    sides = np.array([solid(pool & positive), solid(pool - positive)])
    frames: list[list[Layer]] = []
    for share, region in zip(mixing.tolist(), rejected, strict=True):
        answered, colour, hatch = sides, share, 1 - share
        if rejection.bands:
            answered, colour, hatch = shapely.difference(sides, solid(region)), 1, 1
        colours = [faded(CLASS_COLORS[label], 0.2 * colour) for label in (1, -1)]
        hatching = Shape(region, faded(MUTED, 0.45 * hatch), hatched=True, name="“I don't know”")
        frames.append([*map(Shape, answered, colours), hatching])
    return frames


class Trial:
    """Test points, each with a coin flip of its own that holds for every mixing."""

    def __init__(self, study: Study, rejection: Rejection) -> None:
        test, data = study.test, study.scene.data
        if isinstance(test, SourceTest):
            places = decimals(data.window)
            X, y = labelled(test.source, test.truth, TEST_POINTS, TEST_SEED, test.noise, places)
        else:
            X, y = data.X[study.held][:TEST_POINTS], data.y[study.held][:TEST_POINTS]
        self.X, self.rejection = X, rejection
        self.is_wrong = study.predictor.predict(X) != y
        self.in_pool = (study.space.predict(X) == 0) | (not rejection.rule.only_disputed)
        bands = rejection.bands
        self.lots = bands.distance(X) if bands else uniforms(TEST_SEED, len(X))

    def at(self, mixing: float) -> tuple[list[Layer], Readout]:
        widths, listed = self.rejection.widths, self.rejection.curve.mixing
        cut = 1 - mixing if widths is None else np.interp(mixing, listed, widths)
        answered = ~self.in_pool | (self.lots >= cut)
        wrong = answered & self.is_wrong
        marks: list[Layer] = [
            Marks(self.X[answered & ~wrong], "diamond", faded(INK, 0.65), 6, name="answered"),
            Marks(self.X[~answered], "diamond", MUTED, 9, hollow=True, name="rejected"),
            Marks(self.X[wrong], "x", ALARM, 12, name="wrong"),
        ]
        meaning = f"of {len(self.X)} answered, {wrong.sum()} of them wrongly"
        return marks, Readout("Test points", str(answered.sum()), meaning)


def _predictor_handles(study: Study) -> list[DragHandle]:
    predictor, window = study.predictor, study.scene.data.window
    # A larger window shifts the grips off the truth's, which lie close to the same line.
    larger = Window(*window.corner, *(window.corner + 1.2 * window.size))
    if (window.normalise(predictor.handles(larger)) <= 1).all():
        window = larger

    def move(index: int, scene: Scene, to: Point) -> Scene:
        moved = predictor.moved(index, to, window)
        return scene.with_settings(predictor=astuple(moved))  # type: ignore[call-overload]

    places = predictor.handles(window).tolist()
    return [DragHandle(tuple(at), partial(move, index), INK) for index, at in enumerate(places)]
