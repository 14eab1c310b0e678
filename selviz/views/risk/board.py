"""The predictor on the board, and what a rule rejects there at each mixing."""

import numpy as np
import shapely

from selviz.picture import Board, DragHandle, Readout
from selviz.picture.layers import HELD_OUT, Layer, Marks, Shape
from selviz.picture.palette import ALARM, CLASS_COLORS, INK, MUTED, faded
from selviz.sample import Window
from selviz.scene.data import decimals
from selviz.selective.rivals import Rejection, Rule
from selviz.selective.strategies import SourceTest, wedge
from selviz.sources import labelled, uniforms
from selviz.sources.source import solid
from selviz.views.common.sources import (
    predictor_handles,
    source_layers,
    truth_handles,
    truth_layers,
)
from selviz.views.common.spaces import for_screen, region_layers, rejected_layer, screen_regions
from selviz.views.risk.evaluation import Evaluation

TEST_POINTS = 200
# Beyond any seed that a sample can have, so that test points are never the sample's own.
TEST_SEED = 2**40


def board(evaluation: Evaluation, rule: Rule) -> Board:
    """The board, with the layers that the slider does not change."""
    data, window = evaluation.data, evaluation.window
    regions, predictor = evaluation.regions, evaluation.predictor
    if rule.only_disputed:
        layers = region_layers(regions, data, evaluation.space.mistakes)[1:]
    else:
        disputed = screen_regions(regions).rejected
        layers = [Shape(disputed, None, MUTED, dash="dot", name="disputed", id="disputed")]
    if data.truth and evaluation.held is None:
        errs, pink = for_screen(wedge(predictor, data.truth, window), window), faded(ALARM, 0.4)
        layers.append(Shape(errs, pink, name="would err", id="predictor-would-err"))
    boundary = predictor.boundary(window)
    dashed = Shape(boundary, None, INK, 2, "dash", name="predictor", id="predictor")
    layers += [*source_layers(data), *truth_layers(data), dashed]
    if evaluation.held is not None:
        layers.append(HELD_OUT)
    return Board(
        data, layers, evaluation.held, [*_predictor_handles(evaluation), *truth_handles(data)]
    )


def pool_layers(evaluation: Evaluation, rejection: Rejection) -> list[list[Layer]]:
    """For each mixing, the rule's pool: hatched where rejected, else in the predictor's colours."""
    window = evaluation.window
    pool = shapely.box(*window)
    if rejection.rule.only_disputed:
        # Every frame sends this outline, so corners too small to see are dropped.
        pool = solid(for_screen(screen_regions(evaluation.regions).rejected, window))
    rejected = rejection.regions(pool)
    positive = solid(for_screen(evaluation.predictor.positive_side(window), window))
    sides = np.array([solid(pool & positive), solid(pool - positive)])
    frames: list[list[Layer]] = []
    for share, region in zip(rejection.curve.mixing.tolist(), rejected, strict=True):
        answered, colour, hatch = sides, share, 1 - share
        if rejection.bands:
            answered, colour, hatch = shapely.difference(sides, solid(region)), 1, 1
        colours = [faded(CLASS_COLORS[label], 0.2 * colour) for label in (1, -1)]
        frames.append([*map(Shape, answered, colours), rejected_layer(region, 0.45 * hatch)])
    return frames


class FreshPoints:
    """Test points, each with a coin flip of its own that holds for every mixing."""

    def __init__(self, evaluation: Evaluation, rejection: Rejection) -> None:
        test, data = evaluation.test, evaluation.data
        if isinstance(test, SourceTest):
            places = decimals(data.window)
            X, y = labelled(test.source, test.truth, TEST_POINTS, TEST_SEED, test.noise, places)
        else:
            X, y = data.X[evaluation.held][:TEST_POINTS], data.y[evaluation.held][:TEST_POINTS]
        self.X, self.rejection = X, rejection
        self.is_wrong = evaluation.predictor.predict(X) != y
        self.in_pool = (evaluation.space.predict(X) == 0) | (not rejection.rule.only_disputed)
        # Points are rejected in this order.
        bands = rejection.bands
        self.ranks = bands.distance(X) if bands else uniforms(TEST_SEED, len(X))

    def at(self, position: int) -> tuple[list[Layer], Readout]:
        """The points at one of the rejection's mixings."""
        widths = self.rejection.widths
        cut = (1 - self.rejection.curve.mixing if widths is None else widths)[position]
        answered = ~self.in_pool | (self.ranks >= cut)
        wrong = answered & self.is_wrong
        right, rejected = self.X[answered & ~wrong], self.X[~answered]
        marks: list[Layer] = [
            Marks(right, "diamond", faded(INK, 0.65), 6, name="answered", id="answered"),
            Marks(rejected, "diamond", MUTED, 9, hollow=True, name="rejected", id="rejected"),
            Marks(self.X[wrong], "x", ALARM, 12, name="wrong", id="wrong"),
        ]
        meaning = f"of {len(self.X)} answered, {wrong.sum()} of them wrongly"
        return marks, Readout("Test points", str(answered.sum()), meaning, id="test-points")


def _predictor_handles(evaluation: Evaluation) -> list[DragHandle]:
    predictor, window = evaluation.predictor, evaluation.window
    # A larger window shifts these handles away from the truth's, which would cover them.
    larger = Window(*window.corner, *(window.corner + 1.2 * window.size))
    if (window.normalise(predictor.handles(larger)) <= 1).all():
        window = larger
    return predictor_handles(predictor, window)
