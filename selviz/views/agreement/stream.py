"""Active learning: points arrive one at a time, and only the disputed ones ask for a label."""

import numpy as np

from selviz.scene import Data, Scene
from selviz.scene.data import decimals
from selviz.scene.recipe import random_truth
from selviz.scene.sampling import resampled
from selviz.scene.settings.agreement import MAX_STREAM
from selviz.selective.stream import Stream, stream_steps
from selviz.sources import labelled
from selviz.steps import Steps, portion
from selviz.views.chart_parts import legend_inside, marker
from selviz.views.charts import Chart, axis, curve
from selviz.views.context import RenderContext
from selviz.views.layers import Marks, class_marks
from selviz.views.numbers import format_fraction
from selviz.views.palette import FOCUS, INK, MUTED, TRUTH
from selviz.views.picture import Action, Board, Frame, Notice, Picture, Readout, Slider
from selviz.views.sources import coverage_meaning, measure, source_layers
from selviz.views.spaces import region_layers

SENTENCE = "Points arrive one by one, and only those that land on “I don't know” need a label."
COUNTS = np.arange(MAX_STREAM + 1)


def stream_view(scene: Scene, context: RenderContext) -> Picture:
    data, hypotheses = scene.data, scene.settings.hypotheses
    frames, empty, most_asked = context.work(
        "Streaming points", (data.digest, hypotheses), lambda: _frames(data, hypotheses)
    )
    whose = "this scene's truth" if data.truth_is_in(hypotheses) else "a random truth"
    note = f"Drawn from the source, and labelled by {whose} without noise."
    seen = axis("points seen, m", (0, MAX_STREAM))
    ceiling = min(MAX_STREAM, 1.5 * most_asked + 5)
    asked = [
        curve([0, ceiling], [0, ceiling], "ask always", MUTED, "dash", 1.5),
        curve([], [], "ask if disputed", INK, shape="hv", uid="asked"),
        marker("asked-now"),
    ]
    covered = [
        curve([], [], color=TRUTH, shape="hv", uid="coverage"),
        marker("coverage-now"),
    ]
    return Picture(
        SENTENCE,
        Board(empty, source_layers(data), editable=False),
        notices=[
            Notice(
                note,
                [Action("points:sample", "New sample", resampled)]
                if data.origin == "sampled"
                else [],
            )
        ],
        slider=Slider("seen", 0, MAX_STREAM, 1, frames[scene.settings.seen], frames, pace=0.25),
        panels=[
            Chart(
                "Labels asked for", asked, seen, axis("labels", (0, ceiling)), legend_inside(1, 0)
            ),
            Chart("Coverage", covered, seen, axis("coverage", (0, 1.03))),
        ],
    )


def _frames(data: Data, hypotheses: str) -> Steps[tuple[list[Frame], Data, int]]:
    window, source, seed = data.window, measure(data), data.recipe.seed if data.recipe else 0
    own = data.truth if data.truth_is_in(hypotheses) else None
    truth = own or random_truth(hypotheses, window, seed)
    X, y = labelled(source, truth, MAX_STREAM, seed, decimals=decimals(window))
    stream = yield from portion(stream_steps(X, y, hypotheses), 0, 0.4)
    coverage = yield from portion(stream.coverage_steps(source), 0.4, 0.8)
    regions = []
    for space in stream.spaces:
        regions.append(region_layers(space.regions(window), data))
        yield 0.8 + 0.2 * len(regions) / len(stream.spaces)
    asked = stream.labels_asked
    frames = [
        Frame(
            seen,
            _caption(stream, seen),
            [*regions[asked[seen]], *_marks(stream, seen)],
            [
                Readout("Labels asked", str(asked[seen]), f"of {seen} points; none guessed wrong"),
                Readout("Coverage", format_fraction(coverage[seen]), coverage_meaning(source)),
            ],
            traces={
                "asked": (COUNTS[: seen + 1], asked[: seen + 1]),
                "asked-now": ([seen], [asked[seen]]),
                "coverage": (COUNTS[: seen + 1], coverage[: seen + 1].round(4)),
                "coverage-now": ([seen], [coverage[seen]]),
            },
        )
        for seen in range(MAX_STREAM + 1)
    ]
    empty = Data(window=window, class_names=data.class_names, axis_names=data.axis_names)
    return frames, empty, int(asked[-1])


def _caption(stream: Stream, seen: int) -> str:
    if not seen:
        return "0"
    return f"{seen}: {'disputed, so we ask' if stream.asked[seen - 1] else 'sure, no need to ask'}"


def _marks(stream: Stream, seen: int) -> list[Marks]:
    X, y, asked = stream.X[:seen], stream.labels[:seen], stream.asked[:seen]
    return [
        *class_marks(X[~asked], y[~asked], 7, hollow=True),
        *class_marks(X[asked], y[asked], 13),
        Marks(X[-1:], color=FOCUS, size=27, hollow=True, name="newest point"),
        Marks([], color=MUTED, name="asked"),
        Marks([], color=MUTED, hollow=True, name="not asked"),
    ]
