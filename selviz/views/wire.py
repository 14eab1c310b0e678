"""A Picture as the named parts that the stage's JavaScript paints."""

from collections.abc import Collection, Sequence
from typing import Any

import msgspec
import numpy as np
import shapely

from selviz.sample import Floats, Ints
from selviz.scene import Data, Settings
from selviz.scene.drawing import grid_steps
from selviz.scene.settings import TABLE
from selviz.views import palette
from selviz.views.charts import Chart, Spec
from selviz.views.hiding import withheld_frame
from selviz.views.layers import POINT_DEPTH, Layer, Marks, Raster, Shape, depth
from selviz.views.numbers import counted
from selviz.views.picture import Action, Board, Card, Frame, Notice, Panel, Picture, Plane, Slider
from selviz.views.points import diameters, marker_size, shown

PALETTE = {
    "paper": palette.PAPER,
    "muted": palette.MUTED,
    "shades": [palette.NEGATIVE, palette.POSITIVE],
    "onDark": {light[:-2]: dark[:-2] for light, dark in palette.ON_DARK.items()},
}


def _plain_numbers(value: Any) -> Any:
    return np.asarray(value).tolist()


encode = msgspec.json.Encoder(enc_hook=_plain_numbers).encode


def light_parts(picture: Picture, settings: Settings) -> Spec:
    """The parts that are cheap enough to make on every update."""
    parts: Spec = {"palette": PALETTE, "readouts": picture.readouts}
    if picture.board:
        parts["board"] = _board(picture.board, settings)
        parts["layers"] = _board_layers(picture.board, picture)
    if picture.slider:
        parts["slider"] = _slider(picture.slider, picture.board)
    return parts | {f"panel{index}": _panel(panel) for index, panel in enumerate(picture.panels)}


def words(
    sentence: str, notices: Sequence[Notice], heading: str = "", steps: Sequence[Action] = ()
) -> Spec:
    notes = [vars(notice) | {"actions": _actions(notice.actions)} for notice in notices]
    return {"sentence": sentence, "heading": heading, "steps": _actions(steps), "notices": notes}


def points(board: Board) -> Spec:
    data, rows = board.data, shown(board.data)
    return {
        "xy": _packed(data.X[rows], "<f8"),
        "labels": _packed(data.y[rows], "i1"),
        "hollow": None if board.hollow is None else _packed(board.hollow[rows], "i1"),
        "size": marker_size(len(rows)),
    }


def frames(slider: Slider, board: Board | None, hidden: Collection[str]) -> list[Spec]:
    rows = shown(board.data) if board else None
    return [_frame(withheld_frame(frame, hidden), rows) for frame in slider.frames]


def _actions(actions: Sequence[Action]) -> list[Spec]:
    return [{"label": action.label, "key": action.key} for action in actions]


def _packed(values: Any, dtype: str) -> Spec:
    return {"bytes": np.asarray(values, dtype=dtype).tobytes()}


def _board(board: Board, settings: Settings) -> Spec:
    data = board.data
    classes = [
        {
            "label": label,
            "name": data.class_names[label > 0],
            "symbol": palette.CLASS_SYMBOLS[label],
            "color": palette.CLASS_COLORS[label],
        }
        for label in (1, -1)
    ]
    return {
        "window": list(data.window),
        "axes": data.axis_names,
        "classes": classes,
        "grid": grid_steps(data.window) if settings.snap and board.editable else None,
        "editable": board.editable,
        "tap": board.tap and {"label": board.tap.label, "chosen": board.tap.chosen},
        "reportsHover": board.reports_hover,
        "pointDepth": POINT_DEPTH,
    }


def _board_layers(board: Board, picture: Picture) -> Spec:
    grips = [Marks([handle.at], "square", handle.color, size=12) for handle in board.handles]
    return {
        "layers": [_layer(layer) for layer in (*board.layers, *grips)],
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
    spec: Spec = vars(layer) | {"kind": type(layer).__name__.lower(), "depth": depth(layer)}
    if isinstance(layer, Shape):
        spec["geometry"] = msgspec.Raw(shapely.to_geojson(layer.geometry))
    elif isinstance(layer, Marks):
        spec["points"] = _packed(layer.points, "<f8")
    elif isinstance(layer, Raster):
        spec["rows"], spec["columns"] = spec.pop("values").shape
        spec["cells"] = _packed(layer.opacities()[::-1] * 127, "i1")
    return spec


def _slider(slider: Slider, board: Board | None) -> Spec:
    spec = vars(slider) | {
        "label": TABLE[slider.setting].label,
        "now": _frame(slider.now, shown(board.data) if board else None),
    }
    del spec["frames"]
    return spec


def _frame(frame: Frame, rows: Ints | None) -> Spec:
    return {
        "value": frame.value,
        "caption": frame.caption,
        "layers": [_layer(layer) for layer in frame.layers],
        "readouts": frame.readouts,
        "sizes": None if frame.weights is None else _quarter_pixels(frame.weights[rows]),
        "traces": {uid: {"x": x, "y": y} for uid, (x, y) in frame.traces.items()},
    }


def _quarter_pixels(weights: Floats) -> Spec:
    return _packed(diameters(weights) * 4 + 0.5, "u1")


def _panel(panel: Panel) -> Spec:
    if isinstance(panel, Chart):
        return {"kind": "chart", "title": panel.title, "figure": panel.spec()}
    if isinstance(panel, Plane):
        return {
            "kind": "plane",
            "title": panel.title,
            "window": list(panel.window),
            "axes": panel.axis_names,
            "layers": [_layer(layer) for layer in panel.layers],
        }
    if isinstance(panel, Card):
        layers = [_layer(layer) for layer in panel.layers]
        return vars(panel) | {"kind": "card", "window": list(panel.window), "layers": layers}
    return {"kind": "table", "title": panel.title, "columns": dict(panel.columns)}
