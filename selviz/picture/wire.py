"""A Picture as the named parts that the stage's JavaScript paints."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from msgspec import Raw, json

from selviz.picture import Action, Board, Frame, Notice, Panel, Picture, Slider, palette
from selviz.picture.charts import Chart, Spec
from selviz.picture.controls import Control
from selviz.picture.hiding import Hidden, withheld_frame
from selviz.picture.layers import POINT_DEPTH, Layer, Marks, Raster, Shape, depth
from selviz.picture.markers import diameters, marker_size, shown
from selviz.picture.mathml import formula_lines
from selviz.picture.numbers import counted
from selviz.sample import Ints
from selviz.scene import Data, Settings
from selviz.scene.drawing import grid_steps
from selviz.scene.pages import PAGES
from selviz.scene.settings import TABLE

PALETTE = {
    "paper": palette.PAPER,
    "muted": palette.MUTED,
    "focus": palette.FOCUS,
    "shades": [palette.NEGATIVE, palette.POSITIVE],
    "onDark": {light[:-2]: dark[:-2] for light, dark in palette.ON_DARK.items()},
}

encode = json.Encoder(enc_hook=lambda value: np.asarray(value).tolist()).encode


def light_parts(picture: Picture, settings: Settings) -> dict[str, Any]:
    """The parts that are cheap enough to make on every update."""
    parts: dict[str, Any] = {"palette": PALETTE, "readouts": picture.readouts}
    if picture.board:
        parts["board"] = _board(picture.board, settings)
        parts["layers"] = _board_layers(picture.board, picture)
    if picture.slider:
        parts["slider"] = _slider(picture.slider, picture.board)
    return parts | {f"panel{index}": _panel(panel) for index, panel in enumerate(picture.panels)}


def words(
    sentence: str, notices: Sequence[Notice], heading: str = "", steps: Sequence[Action] = ()
) -> Spec:
    notes = [_fields(one, actions=_actions(one.actions)) for one in notices]
    return {"sentence": sentence, "heading": heading, "steps": _actions(steps), "notices": notes}


def points(board: Board) -> Spec:
    data, rows = board.data, shown(board.data)
    hollow = None if board.hollow is None else _packed(board.hollow[rows], "i1")
    xy, labels = _packed(data.X[rows], "<f8"), _packed(data.y[rows], "i1")
    return {"xy": xy, "labels": labels, "hollow": hollow, "size": marker_size(len(rows))}


def frames(slider: Slider, board: Board | None, hidden: Hidden) -> list[Spec]:
    rows = shown(board.data) if board else None
    return [_frame(withheld_frame(frame, hidden), rows) for frame in slider.frames]


def controls(on_show: Sequence[Control], formula: str, most_file_bytes: int) -> Spec:
    return {
        "pages": [
            {"name": key, "title": p.title, "section": p.section} for key, p in PAGES.items()
        ],
        "controls": list(map(control, on_show)),
        "formula": formula_lines(formula),
        "mostFileBytes": most_file_bytes,
    }


def control(one: Control) -> Spec:
    options, children = list((one.options or {}).items()), list(map(control, one.children))
    changes = {"options": options, "children": children, "inHeading": one.in_heading}
    return _fields(one, "change", "act", "in_heading", **changes)


def _fields(source: object, *left_out: str, **changes: Any) -> Spec:
    return {name: value for name, value in vars(source).items() if name not in left_out} | changes


def _actions(actions: Sequence[Action]) -> list[Spec]:
    return [_fields(action, "edit", "page") for action in actions]


def _packed(values: Any, dtype: str) -> Spec:
    """An array, which goes as base64."""
    return {"bytes": np.asarray(values, dtype=dtype).tobytes()}


def _board(board: Board, settings: Settings) -> Spec:
    data, colors = board.data, palette.CLASS_COLORS
    classes = [
        {"label": y, "name": data.class_names[y > 0], "symbol": symbol, "color": colors[y]}
        for y, symbol in palette.CLASS_SYMBOLS.items()
    ]
    return {
        "window": data.window,
        "axes": data.axis_names,
        "classes": classes,
        "grid": grid_steps(data.window) if settings.snap and board.editable else None,
        "editable": board.editable,
        "tap": board.tap and _fields(board.tap, "place"),
        "reportsHover": board.reports_hover,
        "pointDepth": POINT_DEPTH,
    }


def _board_layers(board: Board, picture: Picture) -> Spec:
    squares = [Marks([handle.at], "square", handle.color, size=12) for handle in board.handles]
    return {
        "layers": [_layer(layer) for layer in (*board.layers, *squares)],
        "handles": [handle.at for handle in board.handles],
        "count": len(board.data.y),
        "summary": _summary(board.data, picture),
    }


def _summary(data: Data, picture: Picture) -> str:
    """The board in words, for a screen reader."""
    positive = int((data.y > 0).sum())
    readouts = [*(picture.slider.now.readouts if picture.slider else ()), *picture.readouts]
    return " ".join(
        [
            f"Board with {counted(len(data.y), 'point')}: {positive:,} of class "
            f"{data.class_names[1]} and {len(data.y) - positive:,} of class {data.class_names[0]}.",
            *(f"{readout.label}: {readout.value}." for readout in readouts),
        ]
    )


def _layer(layer: Layer) -> Spec:
    spec = _fields(layer, kind=type(layer).__name__.lower(), depth=depth(layer))
    if isinstance(layer, Shape):
        spec["geometry"] = Raw(shapely.to_geojson(layer.geometry))
    elif isinstance(layer, Marks):
        spec["points"] = _packed(layer.points, "<f8")
    elif isinstance(layer, Raster):
        spec["rows"], spec["columns"] = spec.pop("values").shape
        spec["cells"] = _packed(layer.opacities()[::-1] * 127, "i1")
    return spec


def _slider(slider: Slider, board: Board | None) -> Spec:
    now = _frame(slider.now, shown(board.data) if board else None)
    return _fields(slider, "frames", label=TABLE[slider.setting].label, now=now)


def _frame(frame: Frame, rows: Ints | None) -> Spec:
    weights = frame.weights
    return _fields(
        frame,
        "weights",
        layers=[_layer(layer) for layer in frame.layers],
        # Each point's diameter, in quarters of a pixel.
        sizes=None if weights is None else _packed(diameters(weights[rows]) * 4 + 0.5, "u1"),
        traces={uid: {"x": x, "y": y} for uid, (x, y) in frame.traces.items()},
    )


def _panel(panel: Panel) -> Spec:
    kind = type(panel).__name__.lower()
    if isinstance(panel, Chart):
        return {"kind": kind, "title": panel.title, "figure": panel.spec(), "turned": panel.turned}
    spec = _fields(panel, kind=kind)
    if "layers" in spec:
        spec["layers"] = [_layer(layer) for layer in spec["layers"]]
    return spec
