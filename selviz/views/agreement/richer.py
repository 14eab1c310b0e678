"""The price of a richer class: coverage under lines, circles and conics on the same points."""

import shapely

from selviz.picture import Plane
from selviz.picture.layers import Layer, Shape, Text
from selviz.picture.numbers import format_fraction
from selviz.picture.palette import FOCUS, MUTED, faded
from selviz.sample import InputError, Window
from selviz.scene import Data
from selviz.selective.spaces import NESTED, VersionSpace, version_space
from selviz.steps import Steps
from selviz.views.common.sources import mass_meaning, measure
from selviz.views.context import RenderContext

TITLE = "On the same points, a richer class answers less"


def coverage_bars(
    space: VersionSpace, hypotheses: str, data: Data, context: RenderContext
) -> Plane:
    """A bar for each class. They are on a canvas, because plotly would slow a drag down."""
    bars = context.run("Comparing classes", _bars, space, hypotheses, data)
    layers: list[Layer] = []
    for row, (name, (coverage, words)) in enumerate(zip(NESTED, bars, strict=True)):
        top, color = len(NESTED) - row - 0.4, FOCUS if name == hypotheses else faded(MUTED, 0.6)
        layers += [
            Shape(shapely.box(0, top - 0.4, 1, top), faded(MUTED, 0.1)),
            Shape(shapely.box(0, top - 0.4, coverage, top), color),
            Text((0.5, top + 0.14), f"{name}: {words}"),
        ]
    axis = f"coverage, as a {mass_meaning(measure(data))}"
    return Plane(TITLE, Window(0, 0, 1, len(NESTED)), (axis, ""), layers, id="classes")


def _bars(own: VersionSpace, hypotheses: str, data: Data) -> Steps[list[tuple[float, str]]]:
    bars: list[tuple[float, str]] = []
    for name in NESTED:
        yield len(bars) / len(NESTED)
        bars.append(_bar(own if name == hypotheses else version_space(data.X, data.y, name), data))
    return bars


def _bar(space: VersionSpace, data: Data) -> tuple[float, str]:
    if space.is_empty:
        return 0.0, "none fits"
    try:
        coverage = space.coverage(measure(data))
    except InputError:  # Past this class's limit; choosing it shows the cause.
        return 0.0, "not measured"
    return coverage, format_fraction(coverage)
