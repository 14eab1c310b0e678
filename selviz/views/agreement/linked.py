"""What the pointer lights up: a spot in the version space is a line on the board, and back."""

from collections.abc import Sequence

import numpy as np
import shapely

from selviz.picture.layers import Layer, Marks, Shape, Text
from selviz.picture.markers import shown
from selviz.picture.numbers import counted
from selviz.picture.palette import ALARM, CLASS_COLORS, FOCUS, MUTED
from selviz.scene import Data, drawing
from selviz.selective.spaces import VersionSpace
from selviz.views.agreement.plane import ParameterView, part_layer, pointed_at
from selviz.views.context import HoverSpot

# Layers for the board, layers for the plane, and a sentence about them.
Highlights = tuple[list[Layer], list[Layer], str]


def highlights(
    space: VersionSpace, view: ParameterView | None, data: Data, hover: HoverSpot | None
) -> Highlights:
    if hover and hover.over == "plane" and view:
        return _hypothesis(space, view, data, hover)
    if hover and hover.over == "board" and not space.mistakes:
        if len(near := drawing.within(data, hover.at, hover.reach)):
            return _point(space, view, data, int(near[0]))
        edges = space.edges(data.window)
        if (index := _nearest([edge.segment for edge in edges], hover)) is not None:
            segment, holders = edges[index]
            lit: list[Layer] = [
                Shape(segment, stroke=FOCUS, width=5),
                large_rings(data, list(holders)),
            ]
            return (
                lit,
                [],
                f"This edge is fixed by the {counted(len(holders), 'point')} in large rings.",
            )
    if not len(data.y):
        return [], [], f"With no points, every {space.noun} fits. Add one of each class."
    dashed = f"Dashed: the {space.extremes_name} {space.noun}s. " if space.extremes_name else ""
    if view is None:
        return [], [], f"{dashed}Point at an edge to see which points fix it."
    hint = f"{dashed}Point at the version space to see each {space.noun}."
    return [], [], view.parameters.note or hint


def large_rings(data: Data, indices: Sequence[int], name: str = "") -> Marks:
    return Marks(data.X[list(indices)], color=FOCUS, size=31, hollow=True, name=name)


def _hypothesis(
    space: VersionSpace, view: ParameterView, data: Data, hover: HoverSpot
) -> Highlights:
    parameters, window = view.parameters, data.window
    hypothesis = parameters.hypothesis(hover.at)
    wrong = np.flatnonzero(hypothesis.predict(data.X) != data.y)
    color = ALARM if len(wrong) else FOCUS
    board: list[Layer] = [
        Shape(hypothesis.boundary(window), stroke=color, width=3.5),
        Marks(data.X[np.intersect1d(wrong, shown(data))[:200]], "x", ALARM, 20),
    ]
    verdict = f"mislabels {counted(len(wrong), 'point')}" if len(wrong) else "fits every point"
    words = f"This {space.noun} {verdict}."
    edges = parameters.edges
    if (index := _nearest([segment for segment, _ in edges], hover)) is not None:
        board.append(large_rings(data, [edges[index][1]]))
        words += " The point in the large ring makes this edge."
    if parameters.anchors is not None:
        ends = parameters.anchors.tolist()
        board.append(Shape(shapely.LineString(ends), stroke=MUTED, dash="dot"))
        board += [Text(tuple(end), str(value), MUTED) for value, end in enumerate(ends)]
        words += " It slides along the dotted track, from 0 to 1."
    return board, [Marks([pointed_at(parameters, hover.at)], color=color, size=12)], words


def _point(space: VersionSpace, view: ParameterView | None, data: Data, index: int) -> Highlights:
    words = (
        f"This point is in the compression set: without it, more {space.noun}s would fit."
        if index in space.compression_set
        else f"This point adds nothing: every {space.noun} it rules out, others rule out too."
    )
    if view is None:
        return [large_rings(data, [index])], [], words
    excluded = view.parameters.constraint(index, view.frame)
    color = CLASS_COLORS[int(data.y[index])]
    words += (
        " What it rules out is out of view."
        if excluded.is_empty
        else " It rules out the tinted part."
    )
    return [large_rings(data, [index])], [part_layer(view.parameters, excluded, color, 0.3)], words


def _nearest(segments: Sequence[shapely.LineString], hover: HoverSpot) -> int | None:
    """The index of the nearest segment, if one is within reach."""
    if not segments:
        return None
    in_reaches = shapely.transform(segments, lambda corners: (corners - hover.at) / hover.reach)
    distances = shapely.distance(in_reaches, shapely.Point(0, 0))
    return int(distances.argmin()) if distances.min() <= 1 else None
