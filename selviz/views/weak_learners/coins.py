"""Lemma 1 on the scene's points, with a coin flip for each label."""

import math
from dataclasses import replace
from functools import partial

from selviz.boosting.pivot import PivotConstruction, pivot_construction
from selviz.experiments.coin_flips import coin_flip_edges_steps, coin_flips
from selviz.files import csv_text
from selviz.picture import Action, Board, Download, Notice, Picture
from selviz.picture.layers import Shape
from selviz.picture.palette import INK
from selviz.sample import MAX_ROUNDS
from selviz.scene import Data, Scene
from selviz.views.boosting.boosted import COIN_FLIPS
from selviz.views.boosting.layers import sides
from selviz.views.boosting.limits import MAX_WORK
from selviz.views.common.outcomes import outcome_chart
from selviz.views.context import RenderContext
from selviz.views.weak_learners.edges import edge_readout, without_points

SENTENCE = (
    "Give your points random labels. A line still beats guessing on them, but not on new points."
)
NOTE = "These labels are coin flips. Boosting them replaces your own, until you Undo."
ROUNDS, TRIALS = 200, 8
# The pivot learner fits coin flips in about four rounds a point, and more in a large sample.
ROUNDS_A_POINT = 15


def coins_view(scene: Scene, context: RenderContext) -> Picture:
    if not len(scene.data.y):
        return without_points(SENTENCE, scene)
    seed, degrees = scene.settings.weak_seed, scene.settings.direction
    outcome = context.run(
        "Flipping coins", coin_flip_edges_steps, rounds=ROUNDS, trials=TRIALS, seed=seed
    )
    data, built = context.cached("flips", _flipped, scene.data, seed, degrees)
    layers = [*sides(built.line, data.window), Shape(built.line.boundary(data.window), stroke=INK)]
    boost = Action("boost", "Boost these labels", partial(_with_flips, data), "boosting")
    return Picture(
        SENTENCE,
        Board(data, layers, editable=False),
        [
            edge_readout("Edge", 0.5 - built.error, "share right − ½", "edge"),
            edge_readout("Promised edge", built.promised_edge, "by Lemma 1", "promised-edge"),
            edge_readout("On new points", 0, "any rule's mean edge", "new-points"),
        ],
        [Notice(NOTE, [boost])],
        panels=[outcome_chart(chart) for chart in outcome.charts],
        downloads=[Download("Edges (CSV)", "coin-flips.csv", lambda: csv_text(outcome.table))],
    )


def _with_flips(flips: Data, scene: Scene) -> Scene:
    """At the end of a run that is long enough to fit them."""
    count = len(flips.y)
    rounds = min(max(ROUNDS_A_POINT * count, ROUNDS), MAX_ROUNDS, MAX_WORK // count)
    scene = scene.with_settings(learner="pivot", rounds=rounds, round=MAX_ROUNDS)
    return scene.with_new_data(replace(flips, label_name=COIN_FLIPS))


def _flipped(data: Data, seed: int, degrees: int) -> tuple[Data, PivotConstruction]:
    # The origin "file" has no source or truth, so boosting invents no test points for these labels.
    flips = data.relabelled(coin_flips(len(data.y), seed), "file")
    return flips, pivot_construction(flips.X, flips.y, None, math.radians(degrees), data.window)
