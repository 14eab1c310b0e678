"""A picture of a board, which a saved notebook shows to someone who has no kernel."""

from typing import Any

from selviz.figures.paper import Width
from selviz.figures.pictures import figures
from selviz.picture import Picture
from selviz.picture.charts import escape_plotly

WIDTH = Width(inches=4, type_points=9, scale=0.75, shape=0.95)
MOST_FIGURES = 3
# More than the screen's 96, to be sharp on a dense one.
DOTS_AN_INCH = 144


def still(picture: Picture) -> tuple[dict[str, Any], dict[str, Any]]:
    """The data and the metadata of a notebook's output."""
    from selviz.figures.printing import preview

    makers = list(figures(picture).items())[:MOST_FIGURES]
    specs = [make(WIDTH) for _, make in makers]
    for spec, (title, _) in zip(specs, makers, strict=True):
        spec["layout"]["title"] = {"text": escape_plotly(title)}
    words = {"text/plain": picture.sentence}
    if not specs:
        return words, {}
    png = preview(specs, DOTS_AN_INCH)
    return words | {"image/png": png}, {"image/png": {"width": WIDTH.pixels * len(specs)}}
