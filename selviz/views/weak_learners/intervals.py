"""Theorem 1: intervals on a line, their masses, and the best single cut."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import shapely

from selviz.boosting.bounds import interval_edge_bound
from selviz.experiments.interval_targets import (
    alternating,
    as_masses,
    best_cut,
    draw_intervals,
    interval_edges_steps,
    worst_masses,
)
from selviz.files import csv_text
from selviz.files.points import points_csv
from selviz.picture import Board, Download, DragHandle, Frame, Notice, Picture, Slider
from selviz.picture.chart_parts import marker
from selviz.picture.layers import Layer, Shape, Text, class_marks
from selviz.picture.numbers import format_fraction
from selviz.picture.palette import ALARM, CLASS_COLORS, INK, MUTED, faded
from selviz.sample import Floats, Ints, Sample, Window
from selviz.scene import Data, Point, Scene, Settings
from selviz.scene.settings.weak_learners import MAX_INTERVAL_POINTS
from selviz.sources import uniforms
from selviz.views.common.outcomes import outcome_chart
from selviz.views.context import RenderContext
from selviz.views.weak_learners.edges import edge_readout

SENTENCE = (
    "If the labels form k intervals, some cut beats guessing by at least 1/(4k), "
    "however many points there are."
)
LINE = Data(window=Window(0, -0.2, 1, 1.15), axis_names=("x", "relative chance of each interval"))
NARROWEST, LOWEST = 0.01, 0.001


@dataclass(frozen=True, eq=False)
class Bars:
    """Intervals from 0 to 1, each with its mass drawn as a height."""

    ends: Floats
    heights: Floats

    @classmethod
    def of(cls, settings: Settings) -> "Bars":
        k, ends = settings.interval_count, settings.interval_ends
        heights = settings.interval_heights
        inner = np.sort(ends) if len(ends) == k - 1 else np.arange(1, k) / k
        if settings.worst_masses:
            masses = worst_masses(k)
            tops = 0.8 * masses / masses.max()
        else:
            tops = np.array(heights) if len(heights) == k else np.resize([0.6, 0.9, 0.7], k)
        return cls(np.concatenate([[0], inner, [1]]), np.maximum(tops, LOWEST))

    @property
    def middles(self) -> list[float]:
        return ((self.ends[:-1] + self.ends[1:]) / 2).tolist()

    def sample(self, m: int, seed: int) -> tuple[Ints, Floats, Ints]:
        """The interval, place and label of each of m random points."""
        landed, within = draw_intervals(self.heights, m, seed), uniforms(seed, (m, 2), stream=1)
        x = self.ends[landed] + within[:, 0] * np.diff(self.ends)[landed]
        return landed, x, alternating(len(self.heights))[landed]

    def raised(self, index: int, scene: Scene, at: Point) -> Scene:
        heights = self.heights.tolist()
        heights[index] = min(max(at[1], LOWEST), 1.0)
        return scene.with_settings(interval_heights=tuple(heights), worst_masses=False)

    def stretched(self, index: int, scene: Scene, at: Point) -> Scene:
        ends = self.ends.tolist()
        gap = min(NARROWEST, (ends[index + 1] - ends[index - 1]) / 2)
        ends[index] = round(min(max(at[0], ends[index - 1] + gap), ends[index + 1] - gap), 6)
        return scene.with_settings(interval_ends=tuple(ends[1:-1]))


def intervals_view(scene: Scene, context: RenderContext) -> Picture:
    settings, bars = scene.settings, Bars.of(scene.settings)
    k, seed, masses = settings.interval_count, settings.weak_seed, as_masses(bars.heights)
    readouts = [
        edge_readout("True edge", best_cut(masses).edge, "best cut's accuracy − ½", "true-edge"),
        edge_readout("Promised edge", interval_edge_bound(k), f"1/(4k), k = {k}", "promised-edge"),
    ]
    now = _frame(bars, settings.interval_points, seed)
    picture = Picture(
        SENTENCE,
        Board(LINE, _layers(bars), handles=_handles(bars), editable=False),
        readouts,
        [Notice(_note(settings))],
        Slider("interval_points", 10, MAX_INTERVAL_POINTS, 10, now),
    )
    if context.dragging:
        return picture
    outcome = context.run("Drawing samples", interval_edges_steps, masses, seed=seed)
    growth = outcome_chart(outcome.charts[0])
    return replace(
        picture,
        panels=[replace(growth, traces=[*growth.traces, marker()])],
        downloads=[
            Download(
                "Points (CSV)", "points.csv", partial(_csv, bars, settings.interval_points, seed)
            ),
            Download("Edges (CSV)", "interval-edges.csv", lambda: csv_text(outcome.table)),
        ],
        code=partial(_code, masses),
    )


def _note(settings: Settings) -> str:
    if settings.worst_masses:
        return "No masses leave less edge, yet it is still at least twice the promised edge."
    return "A bar is an interval's mass: the chance that a point falls in it. Drag the squares."


def _layers(bars: Bars) -> list[Layer]:
    labels, cut = alternating(len(bars.heights)), best_cut(bars.heights)
    boxes = shapely.box(bars.ends[:-1], 0, bars.ends[1:], bars.heights)
    said = np.where(np.arange(len(labels)) >= cut.place, cut.right_label, -cut.right_label)
    at = float(bars.ends[cut.place])
    layers: list[Layer] = [
        Shape(shapely.multipolygons(boxes[labels == label]), faded(color, 0.3), color, name=name)
        for (label, color), name in zip(CLASS_COLORS.items(), "+−", strict=True)
    ]
    wrong = shapely.MultiPolygon(list(boxes[said != labels]))
    rule = f"says {'+' if cut.right_label > 0 else '−'} {'to its right' if at else 'everywhere'}"
    line = shapely.LineString([(at, -1), (at, 2)])
    layers += [
        Shape(wrong, ALARM, hatched=True, name="its mistakes", id="mistakes"),
        Shape(line, stroke=INK, width=3, name=f"best cut: {rule}", id="best-cut"),
    ]
    for x, top, label, mass in zip(
        bars.middles, bars.heights.tolist(), labels.tolist(), as_masses(bars.heights), strict=True
    ):
        text = format_fraction(mass) if len(labels) <= 8 else f"{mass:.0%}"
        layers.append(Text((x, top + 0.06), text, CLASS_COLORS[label]))
    return layers


def _handles(bars: Bars) -> list[DragHandle]:
    tops = enumerate(zip(bars.middles, bars.heights.tolist(), strict=True))
    ends = enumerate(bars.ends[1:-1].tolist(), start=1)
    return [
        *(DragHandle(top, partial(bars.raised, index), INK) for index, top in tops),
        *(DragHandle((x, 0.0), partial(bars.stretched, index), MUTED) for index, x in ends),
    ]


def _frame(bars: Bars, m: int, seed: int) -> Frame:
    landed, x, y = bars.sample(m, seed)
    # The points lie on the line, and are spread out below it only so that they can be seen.
    depths = -0.04 - 0.13 * uniforms(seed, (m, 2), stream=1)[:, 1]
    marks = class_marks(np.column_stack([x, depths]), y, 5)
    edge = best_cut(np.bincount(landed, minlength=len(bars.heights))).edge
    readout = edge_readout("Sample's edge", edge, "share right − ½", "sample-edge")
    return Frame(m, f"{m:,} points", marks, [readout], traces={"marker": ([m], [edge])})


def _csv(bars: Bars, m: int, seed: int) -> str:
    _, x, y = bars.sample(m, seed)
    return points_csv(Sample(np.column_stack([x, np.zeros(m)]), y))


def _code(masses: Floats) -> str:
    return f"""from selviz.boosting.bounds import interval_edge_bound
from selviz.experiments.interval_targets import best_cut

masses = {masses.tolist()}
print("True edge", best_cut(masses).edge)
print("Promised edge", interval_edge_bound(len(masses)))"""
