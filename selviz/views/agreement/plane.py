"""The version space itself, as a shape in a plane whose points are hypotheses."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from selviz.geometry.hypothesis import Hypothesis
from selviz.picture import Plane
from selviz.picture.layers import Layer, Marks, Shape
from selviz.picture.palette import CLASS_COLORS, CLASS_SYMBOLS, INK, MUTED, TRUTH, faded
from selviz.sample import Window
from selviz.scene import Data, Point
from selviz.selective.spaces import Parameters, VersionSpace
from selviz.views.context import RenderContext

# The view zooms in only once the shape is this small in it, so that users see it shrink.
REFIT_BELOW = 0.4


@dataclass(frozen=True, eq=False)
class ParameterView:
    space: VersionSpace
    parameters: Parameters
    frame: Window
    data: Data
    dragging: bool
    # The shape before the last stroke.
    previous: shapely.Geometry | None


def parameter_view(space: VersionSpace, data: Data, context: RenderContext) -> ParameterView | None:
    """The parameter picture, on the last one's axes while they are still valid."""
    name = f"{space.noun} plane"
    last: ParameterView | None = context.recall(name)
    if (
        last
        and last.space is space
        and (last.data.digest, last.dragging) == (data.digest, context.dragging)
    ):
        return last
    return context.cached(name, _next_view, space, data, context.dragging, last)


def _next_view(
    space: VersionSpace, data: Data, dragging: bool, last: ParameterView | None
) -> ParameterView | None:
    last = last if last and _is_an_edit_of(data, last.data) else None
    anchors = last.parameters.anchors if last else None
    parameters = space.parameters(data.window, anchors)
    if parameters is None or not parameters.polygon.area:
        return None
    if last is None or not np.array_equal(parameters.anchors, anchors):  # type: ignore[arg-type]
        return ParameterView(space, parameters, parameters.frame, data, dragging, None)
    previous = last.previous if last.dragging else last.parameters.polygon
    frame = last.frame if dragging or _still_frames(last.frame, parameters) else parameters.frame
    return ParameterView(space, parameters, frame, data, dragging, previous)


def parameter_plane(
    view: ParameterView, space: VersionSpace, truth: Hypothesis | None, more: Sequence[Layer] = ()
) -> Plane:
    parameters = view.parameters
    layers: list[Layer] = [part_layer(parameters, parameters.polygon, INK, 0.12)]
    if view.previous is not None and not view.previous.equals_exact(parameters.polygon):
        before = _flattened(parameters, view.previous)
        name = "before the last edit"
        layers.append(Shape(before, stroke=MUTED, dash="dot", name=name, id="before-last-edit"))
    for label, color in CLASS_COLORS.items():
        edges = shapely.geometrycollections(
            [edge for edge, index in parameters.edges if space.y[index] == label]
        )
        if _is_a_segment(parameters):
            ends = shapely.get_coordinates(_flattened(parameters, edges))
            layers.append(Marks(ends, CLASS_SYMBOLS[label], color, 17))
        else:
            layers.append(Shape(edges, None, color, 3, "solid" if label > 0 else "dash"))
    if truth is not None and (at := parameters.locate(truth)) is not None:
        layers.append(Marks([at], "diamond", TRUTH, 12, name="truth", id="truth"))
    place = "on the segment" if _is_a_segment(parameters) else "in the shape"
    title = f"The version space: each spot {place} is one {space.noun} that fits"
    return Plane(title, view.frame, parameters.axis_names, [*layers, *more], id="version-space")


def part_layer(
    parameters: Parameters, part: shapely.Geometry, color: str, opacity: float, name: str = ""
) -> Shape:
    """A set of hypotheses: a tinted area, or with one parameter a thick segment."""
    if _is_a_segment(parameters):
        stroke = faded(color, opacity + 0.45)
        return Shape(_flattened(parameters, part), stroke=stroke, width=7, name=name)
    return Shape(part, faded(color, opacity), name=name)


def pointed_at(parameters: Parameters, at: Point) -> Point:
    """Where the hypothesis under the pointer is drawn."""
    return (at[0], parameters.polygon.centroid.y) if _is_a_segment(parameters) else at


def _is_a_segment(parameters: Parameters) -> bool:
    return not parameters.axis_names[1]


def _flattened(parameters: Parameters, shape: shapely.Geometry) -> shapely.Geometry:
    """With one parameter the polygon's height means nothing, so only its middle line is drawn."""
    if not _is_a_segment(parameters) or shape.is_empty:
        return shape
    (left, _, right, _), middle = shape.bounds, parameters.polygon.centroid.y
    return shapely.multipoints([(left, middle), (right, middle)]).convex_hull


def _is_an_edit_of(data: Data, earlier: Data) -> bool:
    """A stroke leaves the first or the last point alone; a new sample does not."""
    ends = slice(1), slice(-1, None)
    shared = any(np.array_equal(data.X[end], earlier.X[end]) for end in ends)
    return shared and data.window == earlier.window


def _still_frames(frame: Window, parameters: Parameters) -> bool:
    inside = shapely.box(*frame).contains(parameters.polygon)
    return inside and bool((parameters.frame.size > REFIT_BELOW * frame.size).all())
