"""Lemma 1 on the scene's points, with a coin flip for each label."""

import math
from dataclasses import replace

from selviz.boosting.pivot import PivotConstruction, pivot_construction
from selviz.experiments.coin_flips import coin_flip_edges_steps, coin_flips
from selviz.experiments.outcome import Outcome
from selviz.files import csv_text
from selviz.picture import Action, Board, Download, Notice, Picture, Readout
from selviz.picture.chart_parts import legend_inside
from selviz.picture.charts import Chart
from selviz.picture.layers import Shape
from selviz.picture.palette import INK
from selviz.scene import Data, Scene
from selviz.views.common.outcomes import outcome_chart
from selviz.views.context import RenderContext
from selviz.views.weak_learners.edges import edge_text, sides, without_points

SENTENCE = (
    "Give your points random labels. A line still beats guessing on them, but not on new points."
)
NOTE = "These labels are coin flips. Your own are kept."
ROUNDS, TRIALS = 200, 8


def coins_view(scene: Scene, context: RenderContext) -> Picture:
    if not len(scene.data.y):
        return without_points(SENTENCE, scene)
    seed, degrees = scene.settings.weak_seed, scene.settings.direction
    outcome = context.run(
        "Flipping coins", coin_flip_edges_steps, rounds=ROUNDS, trials=TRIALS, seed=seed
    )
    data, built = context.cached("flips", _flipped, scene.data, seed, degrees)
    layers = [*sides(built.line, data.window), Shape(built.line.boundary(data.window), stroke=INK)]
    boost = Action(
        "boost",
        "Boost these labels",
        lambda other: other.with_new_data(data).with_settings(learner="pivot"),
        page="boosting",
    )
    return Picture(
        SENTENCE,
        Board(data, layers, editable=False),
        [
            Readout("Edge", edge_text(0.5 - built.error), "share right − ½", id="edge"),
            Readout(
                "Promised edge",
                edge_text(built.promised_edge),
                "the least that Lemma 1 allows",
                id="promised-edge",
            ),
            Readout("On new points", edge_text(0), "any rule's edge, on average", id="new-points"),
        ],
        [Notice(NOTE, [boost])],
        panels=_charts(outcome),
        downloads=[Download("Edges (CSV)", "coin-flips.csv", lambda: csv_text(outcome.table))],
    )


def _charts(outcome: Outcome) -> list[Chart]:
    edges, errors = map(outcome_chart, outcome.charts)
    samples, *promises = edges.traces
    traces = [samples | {"showlegend": False}, *promises]
    return [
        replace(edges, traces=traces, layout=legend_inside(0.01, 0)),
        replace(errors, layout=legend_inside(1, 0.5)),
    ]


def _flipped(data: Data, seed: int, degrees: int) -> tuple[Data, PivotConstruction]:
    # The origin "file" has no source or truth, so boosting invents no test points for these labels.
    flips = data.relabelled(coin_flips(len(data.y), seed), "file")
    return flips, pivot_construction(flips.X, flips.y, None, math.radians(degrees), data.window)
