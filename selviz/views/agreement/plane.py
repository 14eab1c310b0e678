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


@dataclass(frozen=True)
class Framed:
    parameters: Parameters
    frame: Window
    data: Data
    dragging: bool
    # The shape before the last stroke.
    ghost: shapely.Geometry | None


def framed_parameters(space: VersionSpace, data: Data, context: RenderContext) -> Framed | None:
    """The parameter picture, on the last one's axes for as long as they will serve."""
    last: Framed | None = context.recall(f"{space.noun} plane")

    def frame() -> Framed | None:
        follows = last is not None and _is_an_edit_of(data, last.data)
        anchors = last.parameters.anchors if last and follows else None
        parameters = space.parameters(data.window, anchors)
        if parameters is None or not parameters.polygon.area:
            return None
        if not (last and follows and np.array_equal(parameters.anchors, anchors)):  # type: ignore[arg-type]
            return Framed(parameters, parameters.frame, data, context.dragging, None)
        ghost = last.ghost if last.dragging else last.parameters.polygon
        keeps = context.dragging or _still_frames(last.frame, parameters)
        return Framed(
            parameters, last.frame if keeps else parameters.frame, data, context.dragging, ghost
        )

    key = data.digest, space.mistakes, context.dragging
    return context.remember(f"{space.noun} plane", key, frame)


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
