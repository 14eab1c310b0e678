"""The board and its panels as plotly figures that stand alone, in a paper or a notebook."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import shapely

from selviz.sample import Floats, Window
from selviz.scene.settings import TABLE
from selviz.views.charts import Chart, Spec, area, axis, curve, dots, escape_plotly, trace
from selviz.views.layers import POINT_DEPTH, Layer, Marks, Raster, Shape, depth
from selviz.views.palette import CLASS_COLORS, CLASS_SYMBOLS, NEGATIVE, PAPER, POSITIVE, faded
from selviz.views.picture import Board, Frame, Picture, Plane
from selviz.views.points import diameters, marker_size, shown


def figures(picture: Picture) -> dict[str, Callable[[], Spec]]:
    """Each figure of the picture by its title, at the slider's value, made when called."""
    frame = picture.slider.now if picture.slider else Frame(0, "")
    when = (
        f"{TABLE[picture.slider.setting].label} {frame.caption}"
        if frame.caption and picture.slider
        else ""
    )
    found: dict[str, Callable[[], Spec]] = {}
    if picture.board:
        found["The board"] = partial(board_figure, picture.board, frame, when)
    for panel in picture.panels:
        if isinstance(panel, Chart):
            moves = when and any(spec.get("uid") in frame.traces for spec in panel.traces)
            titled = replace(panel, title=f"{panel.title} ({when})") if moves else panel
            found[panel.title] = partial(chart_figure, titled, frame)
        elif isinstance(panel, Plane):
            found[panel.title] = partial(_plane_figure, panel)
    return found


def chart_figure(chart: Chart, frame: Frame | None = None, height: int = 480) -> Spec:
    moves = frame.traces if frame else {}
    traces = [
        spec | dict(zip("xy", moves.get(spec.get("uid", ""), ()), strict=False))
        for spec in chart.traces
    ]
    figure = replace(chart, traces=traces).spec()
    title = "<br>".join(map(escape_plotly, textwrap.wrap(chart.title, 80)))
    figure["layout"] |= {
        "title": {"text": title, "x": 0.02, "font": {"size": 15}},
        "template": {},
        "width": 680,
        "height": height,
        "paper_bgcolor": PAPER,
        "margin": {"l": 64, "r": 24, "t": 64 if title else 20, "b": 56},
        "legend": {"orientation": "h", "x": 0.08, "y": 0, "yref": "container", "yanchor": "bottom"},
    }
    return figure


def board_figure(board: Board, frame: Frame | None = None, title: str = "") -> Spec:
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
        spec = dots(x, y, data.class_names[label > 0], CLASS_COLORS[label])
        symbols = np.where(hollow[own], f"{symbol}-open", symbol)
        spec["marker"] |= {"size": sizes[own], "symbol": symbols, "opacity": 1}
        points.append(spec | {"cliponaxis": True})
    return _canvas_figure(title, data.window, data.axis_names, layers, points)


def _plane_figure(plane: Plane) -> Spec:
    return _canvas_figure(plane.title, plane.window, plane.axis_names, plane.layers, [])


def _canvas_figure(
    title: str, window: Window, names: tuple[str, str], layers: Sequence[Layer], points: list[Spec]
) -> Spec:
    stacked = [(depth(layer), spec) for layer in layers for spec in _traces(layer, window)]
    stacked += [(POINT_DEPTH, spec) for spec in points]
    traces = [spec for _, spec in sorted(stacked, key=lambda pair: pair[0])]
    listed = set()
    for spec in traces:
        spec["showlegend"] &= spec["name"] not in listed
        listed.add(spec["name"])
    frame: Spec = {"showgrid": False, "mirror": True, "ticks": "outside", "fixedrange": False}
    x, y = (axis(names[i], (window[i], window[i + 2]), constrain="domain", **frame) for i in (0, 1))
    y |= {"scaleanchor": "x", "scaleratio": window.size[0] / window.size[1]}
    return chart_figure(Chart(title, traces, x, y), height=720)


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
            "name": escape_plotly(layer.name),
            "showlegend": bool(layer.name),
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
        filled = area(*_joined(rings), shape.name, shape.fill)
        if shape.hatched:
            pattern = {"shape": "/", "fgcolor": shape.fill, "bgcolor": faded(PAPER, 0), "size": 7}
            filled["fillpattern"] = pattern | {"solidity": 0.15, "fgopacity": 1}
        yield filled
    if shape.stroke and not shape.geometry.is_empty:
        x, y = _joined([*rings, *parts[~solid]])
        yield curve(x, y, shape.name, shape.stroke, shape.dash, shape.width, hoverinfo="skip")


def _joined(paths: Sequence[shapely.Geometry]) -> tuple[Floats, Floats]:
    """The paths' x and y, with a gap between one path and the next."""
    gap = [(np.nan, np.nan)]
    x, y = np.vstack([part for path in paths for part in (shapely.get_coordinates(path), gap)]).T
    return x, y
