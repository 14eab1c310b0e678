"""A scene's source, truth and predictor, on the board and in words."""

from dataclasses import astuple
from functools import lru_cache, partial

import shapely

from selviz.geometry.hypothesis import Member
from selviz.picture import DragHandle, Notice
from selviz.picture.layers import Shape
from selviz.picture.palette import INK, MUTED, TRUTH, faded
from selviz.sample import Window
from selviz.scene import Data, Point, Scene
from selviz.scene.sampling import with_truth
from selviz.sources import Source, TwoArcs, TwoClasses, Uniform


def measure(data: Data) -> Source:
    """What shares are measured by: the source, or for a file the window's area."""
    return data.source or Uniform(data.window)


def mass_meaning(source: Source) -> str:
    if isinstance(source, Uniform):
        return "share of the window"
    return "share of the arcs' length" if isinstance(source, TwoArcs) else "probability"


def coverage_meaning(source: Source) -> str:
    return f"what is answered, as a {mass_meaning(source)}"


def source_layers(data: Data) -> list[Shape]:
    return _contours(data.source, data.window) if data.source else []


@lru_cache(maxsize=64)
def _contours(source: Source, window: Window) -> list[Shape]:
    paths = [shapely.linestrings(path) for path in source.contours(window)]
    if not paths:
        return []
    # Fewer corners look the same, and are sent with every update of a drag.
    lines = shapely.multilinestrings(paths).simplify(window.size.min() / 2000)
    name = "the arcs" if isinstance(source, TwoArcs) else "density"
    return [Shape(lines, stroke=faded(MUTED, 0.55), width=1, name=name, id="source")]


def truth_layers(data: Data) -> list[Shape]:
    """The truth's boundary, or where classes overlap, the boundary that makes fewest mistakes."""
    if isinstance(data.source, TwoClasses):
        return _best_boundary(data.source, data.window)
    if data.truth is None:
        return []
    return [
        Shape(data.truth.boundary(data.window), stroke=TRUTH, width=3, name="truth", id="truth")
    ]


@lru_cache(maxsize=64)
def _best_boundary(source: TwoClasses, window: Window) -> list[Shape]:
    lines = shapely.MultiLineString(source.boundary(window)).simplify(window.size.min() / 2000)
    return [Shape(lines, stroke=TRUTH, width=3, name="best boundary", id="best-boundary")]


def truth_handles(data: Data) -> list[DragHandle]:
    """Dragging the truth labels the points afresh."""
    truth = data.truth
    if truth is None or not hasattr(truth, "handles"):
        return []

    def move(index: int, scene: Scene, to: Point) -> Scene:
        return scene.with_data(with_truth(scene.data, truth.moved(index, to, data.window)))  # type: ignore[attr-defined]

    places = truth.handles(data.window).tolist()
    return [DragHandle(tuple(at), partial(move, index), TRUTH) for index, at in enumerate(places)]


def predictor_handles(predictor: Member, window: Window) -> list[DragHandle]:
    def move(index: int, scene: Scene, to: Point) -> Scene:
        moved = predictor.moved(index, to, window)
        return scene.with_settings(predictor=astuple(moved))  # type: ignore[call-overload]

    places = predictor.handles(window).tolist()
    return [DragHandle(tuple(at), partial(move, index), INK) for index, at in enumerate(places)]


def truth_notices(data: Data) -> list[Notice]:
    """For wherever the truth is on show."""
    if data.classes_overlap:
        return [Notice("The classes overlap, so even the best boundary, in green, makes mistakes.")]
    if data.truth is None:
        return [Notice("These points have no known truth.")]
    if data.truth_redrawn:
        return [Notice("The truth no longer fitted your points, so another that does was chosen.")]
    return []
