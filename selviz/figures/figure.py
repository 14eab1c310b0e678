"""`selviz.figure`: a result as a plotly figure, drawn by the same code as the pages."""

from __future__ import annotations

import html
import os
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from numpy.typing import ArrayLike
from plotly import graph_objects

from selviz.arguments import as_share, as_window
from selviz.figures.paper import PIXELS_AN_INCH, as_width, for_paper
from selviz.figures.pictures import board_figure, figures
from selviz.figures.results import SCORE_CURVES, chosen, drawing_of
from selviz.picture import Board, Picture
from selviz.picture.charts import Spec
from selviz.sample import InputError

if TYPE_CHECKING:
    import matplotlib.figure


class Figure(graph_objects.Figure):
    """A plotly figure that can also be saved for a paper, with no browser.

    Changes to its axes, titles, names and colours are kept in what is saved.

        selviz.figure(curve, width="column").update_xaxes(range=(0.5, 1)).save("curve.pdf")
    """

    # IPython then asks for the bundle below.
    _ipython_display_ = None

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        for axis in (self.layout.xaxis, self.layout.yaxis):
            axis.on_change(partial(_fit_again, axis.range), "type")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a PDF, an SVG or a PNG at 300 dots an inch, as the name's ending says."""
        from selviz.figures.printing import FORMATS, image

        named = isinstance(path, str | os.PathLike)
        if not named or (format := Path(path).suffix.lower()[1:]) not in FORMATS:
            raise InputError(f"The file's name must end in .pdf, .svg or .png; got {path!r:.80}.")
        Path(path).write_bytes(image([self._spec()], format))

    def to_matplotlib(self) -> matplotlib.figure.Figure:
        """The figure that `save` writes, to go on with in matplotlib."""
        from selviz.figures.printing import drawn

        return drawn([self._spec()])

    def _spec(self) -> Spec:
        # `to_dict` would pack the arrays into text.
        traces = [trace.to_plotly_json() for trace in self.data]
        return {"data": traces, "layout": self.layout.to_plotly_json()}

    def __reduce__(self) -> tuple[type, tuple[Spec]]:
        return type(self), (self._spec(),)

    def _repr_mimebundle_(self, *arguments: Any, **keywords: Any) -> dict[str, Any]:
        """With a picture, for where a saved notebook is shown without plotly."""
        from selviz.figures.printing import preview

        bundle = super()._repr_mimebundle_(*arguments, **keywords)
        # The user may have added anything to it, and plotly's own display must still work.
        with suppress(Exception):
            bundle["image/png"] = preview([self._spec()], PIXELS_AN_INCH)
        return bundle | {"text/plain": repr(self)}

    def __repr__(self) -> str:
        names = [html.unescape(one.name) for one in self.data if one.showlegend and one.name]
        return f"<Figure{' of ' * bool(names)}{', '.join(names):.160}>"


def _fit_again(ours: tuple[float, float] | None, axis: Any, kind: str) -> None:
    """A log axis reads its range as exponents, so ours goes when the kind of axis is changed."""
    if axis.range == ours:
        axis.range = None


def figure(
    result: object,
    window: ArrayLike | None = None,
    *,
    show: str | int | None = None,
    width: Literal["page", "column"] | float = "page",
    band: bool | float = False,
) -> Figure:
    """A plotly figure of any result or board, or of a dict of named curves or runs.

    `window` is (xmin, ymin, xmax, ymax), by default one that holds the points. `show` chooses
    among several figures: "error", "vote" or "margins" for a boosting run, and a title or a place
    from 0 for a board or an experiment. `width` is in inches: a page has 6.5, and a column 3.25.
    `band` shades a pointwise confidence band round each curve of scores, at 95% or at the level
    given. In the names of a dict, `$...$` is set as mathematics.

        selviz.figure(run, show="margins")
        selviz.figure({"SVM": curve, "forest": other}, width=4, band=True).save("curves.pdf")
    """
    if not isinstance(show, str | int | None):
        raise InputError(f"`show` must be a name or a place from 0; got {show!r:.40}.")
    size, frame = as_width(width), None if window is None else as_window(window)
    level = _band_level(band, result)
    if isinstance(picture := getattr(result, "picture", None), Picture):
        spec = chosen(figures(picture), show)(size)
        # Only a board or a plane has a frame all round.
        if frame and "mirror" in (layout := spec["layout"])["yaxis"]:
            layout["xaxis"]["range"] = frame[::2]
            layout["yaxis"] |= {"range": frame[1::2], "scaleratio": frame.size[0] / frame.size[1]}
        return Figure(spec)
    drawing = drawing_of(result, frame, show, level)
    if isinstance(drawing, Board):
        return Figure(board_figure(drawing, None, size))
    return Figure(for_paper(drawing, size))


def _band_level(band: bool | float, result: object) -> float | None:
    if band is False:
        return None
    results = result.values() if isinstance(result, Mapping) else [result]
    if not any(isinstance(one, SCORE_CURVES) for one in results):
        raise InputError("Only a curve of scores has a confidence band, so leave `band` out.")
    return 0.95 if band is True else as_share(band, "The band's level", ends=False)
