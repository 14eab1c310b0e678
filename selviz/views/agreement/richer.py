"""The price of a richer class: coverage under lines, circles and conics on the same points."""

from selviz.sample import InputError
from selviz.scene import Data
from selviz.selective.spaces import NESTED, VersionSpace, version_space
from selviz.steps import Steps
from selviz.views.charts import Chart, axis
from selviz.views.context import RenderContext
from selviz.views.numbers import format_fraction
from selviz.views.palette import FOCUS, MUTED, faded
from selviz.views.sources import mass_meaning, measure

TITLE = "On the same points, a richer class answers less"


def coverage_chart(
    space: VersionSpace, hypotheses: str, data: Data, context: RenderContext
) -> Chart:
    """A bar for each class, with that of the scene's own `space` picked out."""
    heights, texts = zip(
        *context.run("Comparing classes", _bars, space, hypotheses, data), strict=True
    )
    bars = {
        "type": "bar",
        "x": NESTED,
        "y": heights,
        "text": texts,
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "skip",
        "showlegend": False,
        "marker": {
            "color": [FOCUS if name == hypotheses else faded(MUTED, 0.5) for name in NESTED]
        },
    }
    across = axis("each class includes those to its left", type="category", showgrid=False)
    return Chart(TITLE, [bars], across, axis(f"coverage ({mass_meaning(measure(data))})", (0, 1.1)))


def _bars(own: VersionSpace, hypotheses: str, data: Data) -> Steps[list[tuple[float, str]]]:
    bars: list[tuple[float, str]] = []
    for name in NESTED:
        yield len(bars) / len(NESTED)
        bars.append(_bar(own if name == hypotheses else version_space(data.X, data.y, name), data))
    return bars


def _bar(space: VersionSpace, data: Data) -> tuple[float, str]:
    if space.is_empty:
        return 0.0, f"no {space.noun} fits"
    try:
        coverage = space.coverage(measure(data))
    except InputError:  # Past this class's limit; choosing it shows the cause.
        return 0.0, "not measured"
    return coverage, format_fraction(coverage)
