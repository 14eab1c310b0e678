"""The board and its panels as plotly figures that stand alone, in a paper or a notebook."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import shapely

from selviz.figures.paper import WIDTHS, Width, for_paper
from selviz.picture import Board, Frame, Picture, Plane, Rules
from selviz.picture.chart_parts import lowered
from selviz.picture.charts import Chart, Spec, area, axis, curve, dots, escape_plotly, trace
from selviz.picture.layers import POINT_DEPTH, Layer, Marks, Raster, Shape, Text, class_marks, depth
from selviz.picture.markers import diameters, marker_size, shown
from selviz.picture.palette import (
    CLASS_COLORS,
    CLASS_SYMBOLS,
    FOCUS,
    INK,
    MUTED,
    NEGATIVE,
    PAPER,
    POSITIVE,
    faded,
)
from selviz.sample import Floats, Window
from selviz.scene import Data
from selviz.scene.settings import TABLE

PAGE = WIDTHS["page"]
RULES_ACROSS = 4
# The shadings whose views draw the boundary themselves.
OUTLINED = ("answer", "posterior")
# Makes a figure of the width that it is given, by default a page's.
MakeFigure = Callable[..., Spec]


def figures(picture: Picture) -> dict[str, MakeFigure]:
    """Each figure of the picture by its title, at the slider's value."""
    slider, found = picture.slider, dict[str, MakeFigure]()
    frame = slider.now if slider else Frame(0, "")
    when = lowered(f"{TABLE[slider.setting].label} {frame.value:,g}") if slider else ""
    if picture.board:
        found["The board"] = partial(board_figure, picture.board, frame)
    for panel in picture.panels:
        if isinstance(panel, Chart):
            found[panel.title] = partial(_chart_figure, panel, frame, when)
        elif isinstance(panel, Plane):
            found[panel.title] = partial(_plane_figure, panel)
    # These come last, as `selviz.figure` also chooses by place.
    for panel in picture.panels:
        if isinstance(panel, Rules) and picture.board:
            found[panel.title] = partial(_rules_figure, panel, picture.board.data)
    return found


def _chart_figure(chart: Chart, frame: Frame, when: str, width: Width = PAGE) -> Spec:
    """The mark that only shows where the slider stands is left out.

    There is no title to explain a trace, so each that has a name is in the legend.
    """
    traces, has_legend = [], any(spec.get("name") for spec in chart.traces)
    for spec in chart.traces:
        moved = frame.traces.get(spec.get("uid", ""), ())
        spec = spec | dict(zip("xy", moved, strict=False))
        if moved and not spec.get("name"):
            if FOCUS in (spec.get(part, {}).get("color") for part in ("line", "marker")):
                continue
            if has_legend and "line" in spec:
                spec["name"] = escape_plotly(when)
        traces.append(spec)
    return for_paper(replace(chart, traces=_listed_once(traces)), width)


def board_figure(board: Board, frame: Frame | None = None, width: Width = PAGE) -> Spec:
    data, layers = board.data, [*(frame.layers if frame else ()), *board.layers]
    rows = shown(data)
    sizes = np.full(len(rows), marker_size(len(rows)))
    if frame and frame.weights is not None:
        sizes = diameters(frame.weights[rows])
    hollow = np.zeros(len(rows), dtype=bool) if board.hollow is None else board.hollow[rows]
    points = []
    for label, symbol in CLASS_SYMBOLS.items():
        own = data.y[rows] == label
        x, y = data.X[rows[own]].T
        name = data.class_names[label > 0]
        name = name if any(map(str.isalpha, name)) else f"class {name}"
        spec = dots(x, y, name, CLASS_COLORS[label])
        symbols = np.where(hollow[own], f"{symbol}-open", symbol)
        spec["marker"] |= {"size": sizes[own], "symbol": symbols, "opacity": 1}
        # plotly would outline each in white, which hides the smallest.
        spec["marker"]["line"] = {"width": np.where(hollow[own], 1.5, 0)}
        if own.any():
            points.append(spec | {"cliponaxis": True})
    return _canvas_figure(data.window, data.axis_names, layers, points, width)


def _plane_figure(plane: Plane, width: Width = PAGE) -> Spec:
    return _canvas_figure(plane.window, plane.axis_names, plane.layers, [], width)


def _rules_figure(rules: Rules, data: Data, width: Width = PAGE) -> Spec:
    """The small boards in rows, each a unit square with its caption under it."""
    captions, layers = [*filter(None, rules.columns["caption"])], list[Layer]()
    rows, across = shown(data), min(len(captions), RULES_ACROSS)
    rows = rows[data.window.holds(data.X[rows])]
    points, size = data.window.normalise(data.X[rows]), marker_size(len(rows)) / across**0.6
    for place, (path, caption) in enumerate(zip(rules.columns["region"], captions, strict=False)):
        x, y = corner = 1.1 * (place % across), -1.35 * (place // across)
        layers.append(Text((x + 0.5, y - 0.14), caption))
        if path:
            outline = np.array(path[1:-1].split(), dtype=float).reshape(-1, 2) + corner
            whole, plus = shapely.box(x, y, x + 1, y + 1), shapely.multipoints(outline).convex_hull
            for side, color in ((plus, POSITIVE), (whole - plus, NEGATIVE)):
                layers.append(Shape(side, faded(color, 0.25), MUTED, width=1))
            layers += class_marks(points + corner, data.y[rows], size)
    window = Window(-0.02, y - 0.28, 1.1 * across - 0.08, 1.02)
    hidden = [axis("", (window[i], window[i + 2]), visible=False) for i in (0, 1)]
    up = hidden[1] | {"scaleanchor": "x", "scaleratio": 1}
    chart = Chart("", _stacked(layers, [], window), hidden[0], up)
    return for_paper(chart, width, window.size[1] / window.size[0])


def _canvas_figure(
    window: Window,
    names: tuple[str, str],
    layers: Sequence[Layer],
    points: list[Spec],
    width: Width,
) -> Spec:
    traces = _stacked([*layers, *_boundaries(layers, window)], points, window)
    frame: Spec = {"showgrid": False, "mirror": True, "ticks": "outside", "fixedrange": False}
    x, y = (axis(names[i], (window[i], window[i + 2]), constrain="domain", **frame) for i in (0, 1))
    y |= {"scaleanchor": "x", "scaleratio": window.size[0] / window.size[1]}
    return for_paper(Chart("", traces, x, y), width, aspect=1)


def _stacked(layers: Sequence[Layer], points: list[Spec], window: Window) -> list[Spec]:
    stacked = [(depth(layer), spec) for layer in layers for spec in _traces(layer, window)]
    stacked += [(POINT_DEPTH, spec) for spec in points]
    return _listed_once([spec for _, spec in sorted(stacked, key=lambda pair: pair[0])])


def _listed_once(traces: list[Spec]) -> list[Spec]:
    names = [spec.get("name") for spec in traces]
    return [
        spec | {"showlegend": bool(name) and names.index(name) == place}
        for place, (spec, name) in enumerate(zip(traces, names, strict=True))
    ]


def _boundaries(layers: Sequence[Layer], window: Window) -> Iterator[Shape]:
    """In grey the two classes' shades look alike, so a line must part them."""
    import contourpy

    for raster in (one for one in layers if isinstance(one, Raster) and one.id not in OUTLINED):
        counts = raster.values.shape[::-1]
        xs, ys = (
            window[i] + (np.arange(counts[i]) + 0.5) * window.size[i] / counts[i] for i in (0, 1)
        )
        paths = contourpy.contour_generator(xs, ys, raster.values.astype(float)).lines(0.0)
        yield Shape(shapely.MultiLineString(paths), stroke=INK, width=1.2, name="decision boundary")


def _traces(layer: Layer, window: Window) -> Iterator[Spec]:
    if isinstance(layer, Shape):
        yield from _shape_traces(layer)
    elif isinstance(layer, Marks):
        x, y = np.reshape(layer.points, (-1, 2)).T
        symbol = layer.symbol + "-open" * layer.hollow
        if len(x):
            yield dots(x, y, layer.name, layer.color, layer.size, symbol, cliponaxis=True)
    elif isinstance(layer, Raster):
        step = window.size / layer.values.shape[::-1]
        yield {
            "type": "heatmap",
            "z": layer.opacities().round(3),
            **dict(
                zip(("x0", "y0", "dx", "dy"), (*(window.corner + step / 2), *step), strict=True)
            ),
            "zmin": -1,
            "zmax": 1,
            "colorscale": [[0, NEGATIVE], [0.5, PAPER], [1, POSITIVE]],
            "showscale": False,
            "hoverinfo": "skip",
        }
    else:
        label: Spec = {
            "text": [escape_plotly(layer.text)],
            "textfont": {"color": layer.color, "size": 15},
        }
        yield trace([layer.at[0]], [layer.at[1]], mode="text", hoverinfo="skip", **label)


def _shape_traces(shape: Shape) -> Iterator[Spec]:
    parts = shapely.get_parts(shapely.get_parts(shape.geometry))
    solid = shapely.get_dimensions(parts) == 2
    rings = list(shapely.get_rings(shapely.orient_polygons(parts[solid])))
    if shape.fill and rings:
        filled = area(*_joined(rings), shape.name, _fill_in_print(shape.fill))
        if shape.hatched:
            pattern = {"shape": "/", "fgcolor": shape.fill, "bgcolor": faded(PAPER, 0), "size": 7}
            filled["fillpattern"] = pattern | {"solidity": 0.15, "fgopacity": 1}
        yield filled
    if shape.stroke and not shape.geometry.is_empty:
        x, y = _joined([*rings, *parts[~solid]])
        yield curve(x, y, shape.name, shape.stroke, shape.dash, shape.width, hoverinfo="skip")


def _fill_in_print(color: str) -> str:
    """The positive class is the darker, so that the two differ in grey."""
    factor = {POSITIVE: 1.6, NEGATIVE: 0.6}.get(faded(color, 1), 1)
    return faded(color, min(1, factor * float(color.rpartition(",")[2][:-1])))


def _joined(paths: Sequence[shapely.Geometry]) -> tuple[Floats, Floats]:
    """The paths' x and y, with a gap between one path and the next."""
    gap = [(np.nan, np.nan)]
    x, y = np.vstack([part for path in paths for part in (shapely.get_coordinates(path), gap)]).T
    return x, y
