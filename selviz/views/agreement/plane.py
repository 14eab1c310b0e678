"""The version space itself, as a shape in a plane whose points are hypotheses."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from selviz.geometry.hypothesis import Hypothesis
from selviz.sample import Window
from selviz.scene import Data
from selviz.selective.spaces import Parameters, VersionSpace
from selviz.views.context import RenderContext
from selviz.views.layers import Layer, Marks, Shape
from selviz.views.palette import CLASS_COLORS, INK, MUTED, TRUTH, faded
from selviz.views.picture import Plane
from selviz.views.points import class_word

# The view zooms in once the shape is this small in it. Until then it is seen to shrink.
REFIT_BELOW = 0.4


@dataclass(frozen=True, eq=False)
class Framed:
    space: VersionSpace
    parameters: Parameters
    frame: Window
    data: Data
    dragging: bool
    # The shape before the last stroke.
    ghost: shapely.Geometry | None


def framed_parameters(space: VersionSpace, data: Data, context: RenderContext) -> Framed | None:
    """The parameter picture, on the last one's axes for as long as they will serve."""
    name = f"{space.noun} plane"
    last: Framed | None = context.recall(name)
    if (
        last
        and last.space is space
        and (last.data.digest, last.dragging) == (data.digest, context.dragging)
    ):
        return last
    return context.cached(name, _framed, space, data, context.dragging, last)


def _framed(space: VersionSpace, data: Data, dragging: bool, last: Framed | None) -> Framed | None:
    last = last if last and _is_an_edit_of(data, last.data) else None
    anchors = last.parameters.anchors if last else None
    parameters = space.parameters(data.window, anchors)
    if parameters is None or not parameters.polygon.area:
        return None
    if last is None or not np.array_equal(parameters.anchors, anchors):  # type: ignore[arg-type]
        return Framed(space, parameters, parameters.frame, data, dragging, None)
    ghost = last.ghost if last.dragging else last.parameters.polygon
    frame = last.frame if dragging or _still_frames(last.frame, parameters) else parameters.frame
    return Framed(space, parameters, frame, data, dragging, ghost)


def parameter_plane(
    framed: Framed, space: VersionSpace, truth: Hypothesis | None, more: Sequence[Layer] = ()
) -> Plane:
    parameters = framed.parameters
    layers: list[Layer] = [Shape(parameters.polygon, faded(INK, 0.12), name="version space")]
    if framed.ghost is not None and not framed.ghost.equals_exact(parameters.polygon):
        layers.append(Shape(framed.ghost, stroke=MUTED, width=1, dash="dot", name="before"))
    for label, color in CLASS_COLORS.items():
        edges = [segment for segment, index in parameters.edges if space.y[index] == label]
        dash = "solid" if label > 0 else "dash"
        name = f"edge from a {class_word(framed.data, label)} point"
        layers.append(Shape(shapely.GeometryCollection(edges), None, color, 3, dash, name=name))
    if truth is not None and (at := parameters.locate(truth)) is not None:
        layers.append(Marks([at], "diamond", TRUTH, 12, name="truth"))
    title = f"The version space: each spot in the shape is one {space.noun} that fits"
    return Plane(title, framed.frame, parameters.axis_names, [*layers, *more])


def _is_an_edit_of(data: Data, earlier: Data) -> bool:
    """A stroke leaves the first or the last point alone; a new sample does not."""
    ends = slice(1), slice(-1, None)
    shared = any(np.array_equal(data.X[end], earlier.X[end]) for end in ends)
    return shared and data.window == earlier.window


def _still_frames(frame: Window, parameters: Parameters) -> bool:
    inside = shapely.box(*frame).contains(parameters.polygon)
    return inside and bool((parameters.frame.size > REFIT_BELOW * frame.size).all())
