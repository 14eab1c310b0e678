"""Figure 1: random partitions of the square, and the fit of edge against regions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from selviz.experiments.partitions import PAPER_EXPONENT, Partition, fits, survey_steps
from selviz.files import csv_text
from selviz.files.points import points_csv
from selviz.picture import Action, Board, Download, Frame, Notice, Picture, Readout, Slider
from selviz.picture.chart_parts import marker
from selviz.picture.charts import Chart, axis, curve, dots
from selviz.picture.layers import Layer, Shape, class_marks
from selviz.picture.numbers import counted, format_fraction
from selviz.picture.palette import INK, MUTED, OLIVE, VIOLET, faded
from selviz.sample import UNIT_WINDOW
from selviz.scene import Data, Recipe, Scene
from selviz.steps import Steps
from selviz.views.boosting.layers import sides
from selviz.views.context import RenderContext, Unfinished
from selviz.views.weak_learners.edges import edge_readout

SENTENCE = (
    "Random lines cut the square into regions. The more regions, the less one line beats guessing."
)
REPLACES = "Boosting it replaces your points, until you Undo."
# Three parameters go exactly through three points, which would show nothing.
FEWEST_FITTED = 4
SQUARE = Data(window=UNIT_WINDOW)


@dataclass(eq=False)
class Survey:
    """The partitions found so far with one seed, and their frames. A larger size reuses them."""

    seed: int
    parts: list[Partition] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)

    def grow(self, size: int) -> Steps[list[Frame]]:
        for done in survey_steps(size, seed=self.seed, found=self.parts):
            if len(self.frames) < len(self.parts):
                self.frames.append(_frame(self.parts))
            yield done
        return self.frames[:size]


def partitions_view(scene: Scene, context: RenderContext) -> Picture:
    size = scene.settings.survey_size
    survey = context.cached("survey", Survey, scene.settings.weak_seed)
    try:
        frames = context.run("Finding best lines", survey.grow, size)
    except Unfinished as work:
        if survey.frames:
            work.picture = _picture(scene, survey, ())
        raise
    return _picture(scene, survey, frames)


def _picture(scene: Scene, survey: Survey, frames: Sequence[Frame]) -> Picture:
    size = scene.settings.survey_size
    parts = survey.parts[:size]
    seen = parts[: scene.settings.partition]
    boost = Action("boost", "Boost this partition", partial(_with_partition, parts), "boosting")
    return Picture(
        SENTENCE,
        Board(SQUARE, editable=False),
        notices=[Notice(_note(parts)), Notice(REPLACES, [boost])],
        slider=Slider("partition", 1, size, 1, survey.frames[len(seen) - 1], frames, pace=0.35),
        panels=[_chart(parts)],
        downloads=[
            Download("Points (CSV)", "points.csv", lambda: points_csv(_data(seen[-1]))),
            Download("Partitions (CSV)", "partitions.csv", partial(_csv, parts)),
        ],
        code=partial(_code, seen, survey.seed),
    )


def _with_partition(parts: Sequence[Partition], scene: Scene) -> Scene:
    return scene.with_new_data(_data(parts[: scene.settings.partition][-1]))


def _data(part: Partition) -> Data:
    return Data.sampled(Recipe("uniform", len(part.y), part.seed), part.truth, UNIT_WINDOW)


def _can_fit(seen: Sequence[Partition]) -> bool:
    return len({part.regions for part in seen}) >= FEWEST_FITTED


def _note(parts: Sequence[Partition]) -> str:
    guess = "Mannor and Meir suggest that the edge on k regions is about C/kˡ + E."
    if not _can_fit(parts):
        return guess
    ours, papers = fits(parts)
    return (
        f"{guess} On all {len(parts)} partitions, the best fit (C = {format_fraction(ours.scale)}, "
        f"E = {format_fraction(ours.floor)}) is typically off by {format_fraction(ours.miss)}, and "
        f"the best with their exponent by {format_fraction(papers.miss)}."
    )


def _frame(seen: Sequence[Partition]) -> Frame:
    part, regions = seen[-1], [each.regions for each in seen]
    line = part.line.boundary(UNIT_WINDOW)
    layers: list[Layer] = [
        *sides(part.truth, UNIT_WINDOW, "true class"),
        Shape(part.truth.boundary(UNIT_WINDOW), stroke=faded(MUTED, 0.6), width=1),
        Shape(line, stroke=INK, width=4, name="best line", id="best-line"),
        *class_marks(part.X, part.y, size=5),
    ]
    traces: dict[str, tuple[ArrayLike, ArrayLike]] = {
        "seen": (regions, np.round([each.edge for each in seen], 4)),
        "marker": ([part.regions], [part.edge]),
        "ours": ([], []),
        "papers": ([], []),
    }
    exponent = "…"
    if _can_fit(seen):
        ours, papers = fits(seen)
        along = np.geomspace(min(regions), max(regions), 40).round(2)
        traces |= {"ours": (along, ours(along).round(4)), "papers": (along, papers(along).round(4))}
        exponent = f"{ours.exponent:.2f}"
    readouts = [
        edge_readout("Edge", part.edge, "½ − mean of the two classes' errors", "edge"),
        Readout("Our exponent", exponent, "best fit to the dots so far", id="our-exponent"),
        Readout("Paper's exponent", f"{PAPER_EXPONENT:g}", "as reported", id="paper-exponent"),
    ]
    caption = f"{len(seen)}: {counted(len(part.truth.lines), 'line')}, {part.regions} regions"
    return Frame(len(seen), caption, layers, readouts, traces=traces)


def _chart(parts: Sequence[Partition]) -> Chart:
    traces = [
        dots([], [], "measured", faded(INK, 0.6), 6, uid="seen", showlegend=False, id="measured"),
        curve([], [], "best fit", VIOLET, uid="ours", id="fitted-power"),
        curve([], [], "paper's exponent", OLIVE, "dash", 2, uid="papers", id="fitted-cube"),
        marker(),
    ]
    x = axis("regions, k", (0, max(250, *(1.02 * part.regions for part in parts))))
    title = "The best line's edge against regions"
    return Chart(title, traces, x, axis("edge", (0, 0.55)), id="edges")


def _csv(parts: Sequence[Partition]) -> str:
    return csv_text(
        {
            "lines": [len(part.truth.lines) for part in parts],
            "seed": [part.seed for part in parts],
            "regions": [part.regions for part in parts],
            "edge": [part.edge for part in parts],
        }
    )


def _code(seen: Sequence[Partition], seed: int) -> str:
    fit = 'print("Our exponent", fits(survey)[0].exponent)' if _can_fit(seen) else ""
    return f"""from selviz.experiments.partitions import fits, survey_steps
from selviz.steps import finish

survey = finish(survey_steps({max(len(seen), FEWEST_FITTED)}, seed={seed}))
print("Edge", survey[{len(seen) - 1}].edge)
{fit}"""
