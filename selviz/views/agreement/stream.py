"""Active learning: points arrive one at a time, and only the disputed ones ask for a label."""

import numpy as np
from numpy.typing import ArrayLike

from selviz.picture import Action, Board, Frame, Notice, Picture, Readout, Slider
from selviz.picture.chart_parts import marker
from selviz.picture.charts import Chart, axis, curve
from selviz.picture.layers import Marks, class_marks
from selviz.picture.numbers import counted, format_fraction
from selviz.picture.palette import ALARM, FOCUS, MUTED
from selviz.sample import Floats, InputError, Ints
from selviz.scene import Data, Scene
from selviz.scene.data import decimals
from selviz.scene.recipe import random_truth
from selviz.scene.sampling import resampled
from selviz.scene.settings.agreement import MAX_STREAM
from selviz.selective.stream import Stream, stream_steps
from selviz.sources import labelled, uniforms
from selviz.steps import Steps, portion
from selviz.views.common.sources import coverage_meaning, measure, source_layers
from selviz.views.common.spaces import region_layers
from selviz.views.context import RenderContext

SENTENCE = "Points arrive one by one, and only those that land on “I don't know” need a label."
SHUFFLE_STREAM = 105
NEW_SAMPLE = Action("points:sample", "New sample", resampled)


def stream_view(scene: Scene, context: RenderContext) -> Picture:
    data, hypotheses = scene.data, scene.settings.hypotheses
    frames, empty, most_asked, limits = context.run("Streaming points", _frames, data, hypotheses)
    last = len(frames) - 1
    seen, ceiling = axis("points seen", (0, last)), min(last, 1.5 * most_asked + 5)
    ends = [0, ceiling]
    asked = [
        curve(ends, ends, "asking every time", MUTED, "dash", 1.5, id="asking-every-time"),
        curve([], [], "asking if disputed", shape="hv", uid="asked", id="asking-only-where"),
        marker("asked-now"),
    ]
    covered = [curve([], [], shape="hv", uid="coverage"), marker("coverage-now")]
    now = frames[min(scene.settings.seen, last)]
    return Picture(
        SENTENCE,
        Board(empty, source_layers(data), editable=False),
        notices=[_origin(data, hypotheses), *limits],
        slider=Slider("seen", 0, last, 1, now, frames, pace=0.25),
        panels=[
            Chart("Labels asked", asked, seen, axis("labels", (0, ceiling)), id="labels-asked"),
            Chart("Coverage", covered, seen, axis("coverage", (0, 1.03)), id="coverage"),
        ],
    )


def _streams_own_points(data: Data) -> bool:
    """Whether there is no source and truth to make more points like these."""
    return len(data.y) > 0 and not (data.source and data.truth)


def _origin(data: Data, hypotheses: str) -> Notice:
    if _streams_own_points(data):
        own = counted(len(data.y), "row" if data.origin == "file" else "point")
        some = f"{MAX_STREAM} of your" if len(data.y) > MAX_STREAM else "your"
        return Notice(f"These are {some} {own}, in a shuffled order.")
    whose = "this scene's truth" if data.truth_is_in(hypotheses) else "a random truth"
    text = f"These are random points, labelled by {whose} without noise."
    return Notice(text, [NEW_SAMPLE] if data.origin == "sampled" else [])


def _points(data: Data, hypotheses: str) -> tuple[Floats, Ints]:
    if _streams_own_points(data):
        # Files are often sorted by class.
        order = uniforms(0, len(data.y), SHUFFLE_STREAM).argsort()[:MAX_STREAM]
        return data.X[order], data.y[order]
    window, seed = data.window, data.recipe.seed if data.recipe else 0
    own = data.truth if data.truth_is_in(hypotheses) else None
    truth = own or random_truth(hypotheses, window, seed)
    return labelled(measure(data), truth, MAX_STREAM, seed, decimals=decimals(window))


def _frames(data: Data, hypotheses: str) -> Steps[tuple[list[Frame], Data, int, list[Notice]]]:
    """The frames, a board without points for them, the labels asked, and any early stop."""
    window, source, (X, y) = data.window, measure(data), _points(data, hypotheses)
    stream = yield from portion(stream_steps(X, y, hypotheses), 0, 0.3)
    regions, coverages, limits = [], [], []
    for space in stream.spaces:
        try:
            regions.append(region_layers(space.regions(window), data))
            coverages.append(space.coverage(source))
        except InputError as limit:
            y = y[: np.flatnonzero(stream.asked)[len(coverages) - 1]]
            limits.append(Notice(f"The stream stops after {len(y)} points. {limit}"))
            break
        yield 0.3 + 0.7 * len(regions) / len(stream.spaces)
    counts, asked = np.arange(len(y) + 1), stream.labels_asked[: len(y) + 1]
    coverage = np.take(coverages, asked)
    wrong = np.append(0, (stream.labels[: len(y)] != y).cumsum())
    frames, meaning = [], coverage_meaning(source)
    for seen in range(len(y) + 1):
        inferred = f"of {counted(seen, 'point')}; {wrong[seen] or 'none'} inferred wrongly"
        readouts = [
            Readout("Labels asked", str(asked[seen]), inferred, id="labels-asked"),
            Readout("Coverage", format_fraction(coverage[seen]), meaning, id="coverage"),
        ]
        traces: dict[str, tuple[ArrayLike, ArrayLike]] = {
            "asked": (counts[: seen + 1], asked[: seen + 1]),
            "asked-now": ([seen], [asked[seen]]),
            "coverage": (counts[: seen + 1], coverage[: seen + 1].round(4)),
            "coverage-now": ([seen], [coverage[seen]]),
        }
        layers = [*regions[asked[seen]], *_marks(stream, y, seen)]
        frames.append(Frame(seen, _caption(stream, y, seen), layers, readouts, traces=traces))
    empty = Data(window=window, class_names=data.class_names, axis_names=data.axis_names)
    return frames, empty, int(asked[-1]), limits


def _caption(stream: Stream, y: Ints, seen: int) -> str:
    if not seen:
        return "0"
    if stream.asked[seen - 1]:
        return f"{seen}: not sure, so we ask"
    right = stream.labels[seen - 1] == y[seen - 1]
    return (
        f"{seen}: {'sure, no need to ask' if right else 'sure, but wrong: nothing fits them all'}"
    )


def _marks(stream: Stream, labels: Ints, seen: int) -> list[Marks]:
    """Every point has its real label, whatever the learner inferred."""
    X, y, asked = stream.X[:seen], labels[:seen], stream.asked[:seen]
    wrong = X[stream.labels[:seen] != y]
    marks = [
        *class_marks(X[~asked], y[~asked], 7, hollow=True),
        *class_marks(X[asked], y[asked], 13),
        Marks(X[-1:], color=FOCUS, size=27, hollow=True, name="newest point", id="newest-point"),
        Marks([], color=MUTED, name="asked", id="asked"),
        Marks([], color=MUTED, hollow=True, name="not asked", id="not-asked"),
    ]
    if len(wrong):
        marks.append(Marks(wrong, color=ALARM, size=17, hollow=True, name="wrong", id="wrong"))
    return marks
