"""A Picture as the named parts that the stage's JavaScript paints."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from msgspec import Raw, Struct, json

from selviz.picture import Action, Board, Frame, Notice, Panel, Picture, Slider, palette
from selviz.picture.charts import Chart, Spec
from selviz.picture.controls import Control
from selviz.picture.hiding import Hidden, withheld_frame
from selviz.picture.layers import POINT_DEPTH, Layer, Marks, Raster, Shape, depth
from selviz.picture.markers import diameters, marker_size, shown
from selviz.picture.mathml import Node, formula_lines
from selviz.picture.numbers import counted
from selviz.sample import Floats, Ints, Window
from selviz.scene import Data, Point, Settings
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


class Sent(Struct, rename="camel"):
    """A part that is made for the stage. All else goes as the fields of its own class."""


class Packed(Sent):
    bytes: bytes


class SentWords(Sent):
    sentence: str
    heading: str
    steps: list[Spec]
    notices: list[Spec]


class SentPoints(Sent):
    xy: Packed
    labels: Packed
    hollow: Packed | None
    size: float


class SentClass(Sent):
    label: int
    name: str
    symbol: str
    color: str


class SentBoard(Sent):
    window: Window
    axes: tuple[str, str]
    classes: list[SentClass]
    grid: Floats | None
    editable: bool
    tap: Spec | None
    reports_hover: bool
    point_depth: int = POINT_DEPTH


class SentLayers(Sent):
    layers: list[Spec]
    handles: list[Point]
    count: int
    summary: str


class SentControls(Sent):
    pages: list[Spec]
    controls: list[Spec]
    formula: list[Node]
    most_file_bytes: int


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
) -> SentWords:
    notes = [_fields(one, actions=_actions(one.actions)) for one in notices]
    return SentWords(sentence, heading, _actions(steps), notes)


def points(board: Board) -> SentPoints:
    data, rows = board.data, shown(board.data)
    hollow = None if board.hollow is None else _packed(board.hollow[rows], "i1")
    xy, labels = _packed(data.X[rows], "<f8"), _packed(data.y[rows], "i1")
    return SentPoints(xy, labels, hollow, marker_size(len(rows)))


def frames(slider: Slider, board: Board | None, hidden: Hidden) -> list[Spec]:
    rows = shown(board.data) if board else None
    return [_frame(withheld_frame(frame, hidden), rows) for frame in slider.frames]


def controls(on_show: Sequence[Control], formula: str, most_file_bytes: int) -> SentControls:
    pages = [
        {"name": name, "title": one.title, "section": one.section} for name, one in PAGES.items()
    ]
    return SentControls(pages, list(map(control, on_show)), formula_lines(formula), most_file_bytes)


def control(one: Control) -> Spec:
    options, children = list((one.options or {}).items()), list(map(control, one.children))
    changes = {"options": options, "children": children, "inHeading": one.in_heading}
    return _fields(one, "change", "act", "in_heading", **changes)


def _fields(source: object, *left_out: str, **changes: Any) -> Spec:
    return {name: value for name, value in vars(source).items() if name not in left_out} | changes


def _actions(actions: Sequence[Action]) -> list[Spec]:
    return [_fields(action, "edit", "page") for action in actions]


def _packed(values: Any, dtype: str) -> Packed:
    return Packed(np.asarray(values, dtype=dtype).tobytes())


def _board(board: Board, settings: Settings) -> SentBoard:
    data = board.data
    classes = [
        SentClass(label, data.class_names[label > 0], symbol, palette.CLASS_COLORS[label])
        for label, symbol in palette.CLASS_SYMBOLS.items()
    ]
    grid = grid_steps(data.window) if settings.snap and board.editable else None
    tap = _fields(board.tap, "place") if board.tap else None
    return SentBoard(
        data.window, data.axis_names, classes, grid, board.editable, tap, board.reports_hover
    )


def _board_layers(board: Board, picture: Picture) -> SentLayers:
    squares = [Marks([handle.at], "square", handle.color, size=12) for handle in board.handles]
    layers = [_layer(layer) for layer in (*board.layers, *squares)]
    places = [handle.at for handle in board.handles]
    return SentLayers(layers, places, len(board.data.y), _summary(board.data, picture))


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
