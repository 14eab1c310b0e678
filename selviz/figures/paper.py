"""The look of a figure in a paper: its true size, readable type, and series that differ in grey."""

import html
import re
import textwrap
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import chain, count, cycle
from numbers import Real
from typing import NamedTuple

import numpy as np

from selviz.picture.charts import Chart, Spec
from selviz.picture.palette import DASHES, INK, PAPER
from selviz.sample import InputError

PIXELS_AN_INCH = 96
POINTS_A_PIXEL = 72 / PIXELS_AN_INCH


class Width(NamedTuple):
    inches: float
    type_points: float
    # Lines and markers are this share of their size on screen.
    scale: float
    # A chart's height over its width, without the legend.
    shape: float

    @property
    def pixels(self) -> int:
        return round(self.inches * PIXELS_AN_INCH)

    @property
    def type_pixels(self) -> float:
        return self.type_points / POINTS_A_PIXEL


WIDTHS = {"page": Width(6.5, 10, 0.8, 0.58), "column": Width(3.25, 8, 0.55, 0.78)}
LEAST_INCHES, MOST_INCHES = 2, 20
# As in Markdown, so that "$5 or $10" is no formula. `escape_plotly` leaves no dollar sign to match.
MATHEMATICS = r"\$(?!\s)[^$]+(?<!\s)\$(?!\d)"

# The lengths of dashes and gaps, in line widths.
PATTERNS = dict(
    zip(DASHES, [(), (4, 2), (1, 1.5), (4, 1.5, 1, 1.5), (8, 2), (9, 2, 1, 2)], strict=True)
)
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x")
# A legend entry is a swatch of this many pixels, then letters this share of the type's size.
SWATCH, LETTER = 46, 0.54
FONT = "Helvetica, Arial, sans-serif"


def as_width(width: object) -> Width:
    """From a name or inches. Between a column and a page, the type grows with the width."""
    if isinstance(width, str) and width in WIDTHS:
        return WIDTHS[width]
    if not isinstance(width, Real) or not LEAST_INCHES <= (inches := float(width)) <= MOST_INCHES:
        raise InputError(
            f'The width must be "page", "column" or {LEAST_INCHES} to {MOST_INCHES} inches; '
            f"got {width!r:.40}."
        )
    sizes, *styles = zip(WIDTHS["column"], WIDTHS["page"], strict=True)
    return Width(inches, *(float(np.interp(inches, sizes, style)) for style in styles))


def for_paper(chart: Chart, width: Width, aspect: float = 0) -> Spec:
    """No title, as that belongs in the caption. `aspect` fixes the plot's height over width."""
    figure = chart.spec()
    traces, layout = list(map(deepcopy, figure["data"])), deepcopy(figure["layout"])
    size = width.type_pixels
    for spec in traces:
        _scale(spec, width)
        # On screen, the page says which model a reference line belongs to.
        if whose := spec.pop("legendgroup", ""):
            spec["name"] += f" ({whose})"
    listed = [spec for spec in traces if spec.get("showlegend")]
    _vary_dashes(traces)
    _vary_symbols([spec for spec in listed if spec.get("mode") == "markers"])
    legend = _wrap_legend(listed, width)
    for axis in (layout["xaxis"], layout["yaxis"]):
        axis["title"]["font"] = {"size": size}
        axis["title"]["text"] = _wrapped(axis["title"]["text"], 0.85 * width.pixels, width)
    margin = {"l": 4.4 * size, "r": size, "t": 0.8 * size, "b": 3.2 * size}
    margin = margin if layout["xaxis"].get("visible", True) else dict.fromkeys(margin, 2)
    plot = width.pixels - margin["l"] - margin["r"]
    height = aspect * plot + margin["t"] + margin["b"] if aspect else width.pixels * width.shape
    place = {"x": 0.5, "y": 0, "xref": "container", "yref": "container"}
    layout |= {
        "template": {},
        "width": width.pixels,
        "height": round(height + legend),
        "margin": margin | {"b": margin["b"] + legend},
        "meta": {"legend_height": legend, "inches": width.inches},
        "paper_bgcolor": PAPER,
        "font": layout["font"] | {"size": size, "family": FONT},
        "legend": place
        | {"orientation": "h", "xanchor": "center", "yanchor": "bottom", "maxheight": 1},
    }
    return {"data": traces, "layout": layout}


def _legend_columns(names: Sequence[str], width: Width) -> int:
    """As many as plotly will fit across."""
    pixels, type_pixels = width.pixels, width.type_pixels
    entries = [SWATCH + LETTER * type_pixels * max(map(len, n.split("<br>"))) for n in names]
    return len(names) if sum(entries) <= pixels else max(1, int(pixels // max(entries)))


def _wrap_legend(listed: list[Spec], width: Width) -> float:
    """Breaks names that are too long for a line, and gives the legend's height."""
    if not listed:
        return 0
    for spec in listed:
        spec["name"] = _wrapped(spec["name"], width.pixels - SWATCH, width)
    names = [spec["name"] for spec in listed]
    rows = -(-len(names) // _legend_columns(names, width))
    return 8 + 19 * rows + 1.3 * width.type_pixels * "".join(names).count("<br>")


def _wrapped(text: str, pixels: float, width: Width) -> str:
    letters = int(pixels / (LETTER * width.type_pixels))
    if len(html.unescape(text)) <= letters or re.search(MATHEMATICS, text):
        return text
    # A break inside a word could cut an escaped character in two.
    return "<br>".join(textwrap.wrap(text, letters, break_long_words=False))


def _scale(spec: Spec, width: Width) -> None:
    if "markers" in spec.get("mode", ""):
        usual = {"color": spec.get("line", {}).get("color", INK), "size": 6, "symbol": "circle"}
        spec["marker"] = usual | spec.get("marker", {})
    marker = spec.get("marker", {})
    for part in (spec.get("line", {}), marker.get("line", {})):
        if "width" in part:
            part["width"] = np.multiply(part["width"], width.scale).tolist()
    if "size" in marker:
        marker["size"] = np.multiply(marker["size"], width.scale).tolist()
    if "textfont" in spec:
        spec["textfont"]["size"] = width.type_pixels


def _vary_dashes(traces: Sequence[Spec]) -> None:
    """Of lines in the legend with one dash, only the thickest keeps it."""
    lines = [(spec, spec["line"]) for spec in traces if "lines" in spec.get("mode", "")]
    lines.sort(key=lambda pair: (not pair[0].get("showlegend"), -pair[1]["width"]))
    asked = [PATTERNS[line["dash"]] for spec, line in lines if spec.get("showlegend")]
    spare, used = (pattern for pattern in _patterns() if pattern not in asked), set()
    # A line that is not in the legend looks like the one there with its colour and dash.
    given: dict[tuple[str, str], tuple[float, ...]] = {}
    for spec, line in lines:
        look, pattern = (line["color"], line["dash"]), PATTERNS[line["dash"]]
        if spec.get("showlegend"):
            pattern = given[look] = next(spare) if pattern in used else pattern
            used.add(pattern)
        pattern = given.get(look, pattern)
        # Thick lines keep short dashes, or a legend's swatch would not show the whole pattern.
        unit = min(max(line["width"], 1), 1.6)
        line["dash"] = ",".join(f"{length * unit:.3g}px" for length in pattern) or "solid"


def _patterns() -> Iterator[tuple[float, ...]]:
    """The usual ones, then a dash with ever more dots."""
    return chain(PATTERNS.values(), ((4, 1.5, *(1, 1.5) * dots) for dots in count(2)))


def _vary_symbols(traces: Sequence[Spec]) -> None:
    """The same for markers of one size and shape."""
    markers = [spec["marker"] for spec in traces if np.ndim(spec["marker"]["size"]) == 0]
    asked = [marker["symbol"] for marker in markers]
    spare, used = cycle([symbol for symbol in SYMBOLS if symbol not in asked] or SYMBOLS), set()
    for marker in markers:
        if (marker["symbol"], marker["size"]) in used:
            marker["symbol"] = next(spare) + "-open" * marker["symbol"].endswith("-open")
        used.add((marker["symbol"], marker["size"]))
