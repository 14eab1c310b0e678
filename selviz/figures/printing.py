"""Draws our plotly figures with matplotlib, which writes PDF, SVG and PNG without a browser."""

import io
import re
import threading
import warnings
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure, SubFigure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator, MultipleLocator

from selviz.figures.paper import PATTERNS, PIXELS_AN_INCH, POINTS_A_PIXEL
from selviz.figures.text import choose_fonts, matplotlib_text
from selviz.picture.charts import Spec
from selviz.picture.palette import INK
from selviz.sample import InputError

FORMATS = ("pdf", "svg", "png")
PRINT_DPI = 300
MOST_LEGEND_COLUMNS = 5
MARKERS = {"circle": "o", "triangle-up": "^", "square": "s", "diamond": "D", "x": "X"}
# Publishers refuse Type 3 fonts. The salt makes one figure always give the same file.
SAVING: Any = {"pdf.fonttype": 42, "svg.hashsalt": "selviz", "hatch.linewidth": 0.5}
# A user's own style could crop the page, and so change its width.
SAVING["savefig.bbox"] = "standard"
UNDATED = {"pdf": {"CreationDate": None}, "svg": {"Date": None}, "png": {}}
# matplotlib's settings and fonts are global, and the app's sessions are threads.
ONE_AT_A_TIME = threading.Lock()


def image(specs: Sequence[Spec], format: str, dpi: int = PRINT_DPI, strict: bool = True) -> bytes:
    """A file of the figures, side by side. If `strict`, it refuses letters that no font has."""
    quiet = warnings.catch_warnings(action="ignore", category=UserWarning)
    with ONE_AT_A_TIME, matplotlib.rc_context(SAVING), quiet:
        figure, file = drawn(specs), io.BytesIO()
        if strict and (lacking := choose_fonts(figure)):
            raise InputError(
                f"No installed font has the letters {lacking:.20}, so they would print as boxes. "
                "On a page, save SVG or PNG instead. Or install a font such as Noto Sans CJK, and "
                "clear matplotlib's font cache."
            )
        figure.savefig(file, format=format, dpi=dpi, metadata=UNDATED[format])
        return file.getvalue()


def preview(specs: Sequence[Spec], dpi: int) -> bytes:
    """A PNG for a saved notebook. Nobody asked for it, so a missing letter is no fault."""
    return image(specs, "png", dpi, strict=False)


def drawn(specs: Sequence[Spec]) -> Figure:
    width = sum(_inches(spec["layout"]) for spec in specs)
    figure = Figure((width, 1), PIXELS_AN_INCH, layout="constrained", facecolor="white")
    parts: Any = figure.subfigures(1, len(specs)) if len(specs) > 1 else [figure]
    heights = [_draw(spec, part) for spec, part in zip(specs, parts, strict=True)]
    figure.set_figheight(max(heights) / PIXELS_AN_INCH)
    choose_fonts(figure)
    return figure


def _inches(layout: Spec) -> float:
    """The exact width that was asked for, unless plotly's whole pixels have been changed since."""
    asked, pixels = layout["meta"]["inches"], layout["width"]
    return asked if round(asked * PIXELS_AN_INCH) == pixels else pixels / PIXELS_AN_INCH


def _draw(spec: Spec, figure: Figure | SubFigure) -> float:
    """Gives the height that it needs, in pixels."""
    layout, axes = spec["layout"], figure.add_subplot()
    size, entries = layout["font"]["size"] * POINTS_A_PIXEL, []
    tops = defaultdict[Any, float](float)
    for order, trace in enumerate(spec["data"]):
        if trace.get("visible", True) is not True:
            continue
        if trace["type"] not in TRACES:
            raise InputError(f"A {trace['type']} trace can be saved only by plotly's write_image.")
        if trace["type"] == "bar" and layout.get("barmode") == "stack":
            places, lengths = (trace[name] for name in _bar_axes(trace))
            trace = trace | {"base": [tops[place] for place in places]}
            tops.update(zip(places, np.add(trace["base"], lengths), strict=True))
        swatch = TRACES[trace["type"]](axes, trace, size, order + 2)
        if swatch and trace.get("name") and trace.get("showlegend", True):
            entries.append((swatch, trace["name"]))
    axes.spines[["top", "right"]].set_visible(layout["xaxis"].get("mirror", False))
    if layout["xaxis"].get("visible") is False:
        axes.set_axis_off()
    for name in "xy":
        _axis(axes, name, layout[f"{name}axis"], size)
    if "scaleanchor" in layout["yaxis"]:
        axes.set_aspect(layout["yaxis"]["scaleratio"])
    for shape in layout.get("shapes", ()):
        _rule(axes, shape)
    for note in layout.get("annotations", ()):
        _annotate(axes, note, size)
    if title := layout.get("title", {}).get("text"):
        axes.set_title(matplotlib_text(title), fontsize=size, loc="left", wrap=True)
    legend = _legend(figure, entries, size) if entries and layout.get("showlegend", True) else 0
    return layout["height"] - layout["meta"]["legend_height"] + legend


def _legend(figure: Figure | SubFigure, entries: list[tuple[Any, str]], size: float) -> float:
    """In as few rows as will fit across. Gives its height in pixels."""
    swatches, names = (
        [swatch for swatch, _ in entries],
        [matplotlib_text(name) for _, name in entries],
    )
    spacing: Any = {"handlelength": 2.6, "handletextpad": 0.5, "columnspacing": 1, "borderpad": 0}
    look = spacing | {"labelspacing": 0.3, "borderaxespad": 0.2, "frameon": False, "fontsize": size}
    columns = min(len(names), MOST_LEGEND_COLUMNS)
    while True:
        legend = figure.legend(swatches, names, loc="outside lower center", ncols=columns, **look)
        choose_fonts(legend)
        extent = legend.get_window_extent()
        if columns == 1 or extent.width <= 0.97 * figure.bbox.width:
            return extent.height
        legend.remove()
        columns -= 1


def _scatter(axes: Axes, trace: Spec, size: float, order: int) -> Any:
    """Each kind of trace returns its swatch for the legend."""
    x, y = (np.asarray(trace.get(name, ()), dtype=float) for name in "xy")
    mode, line = trace.get("mode", "lines"), trace.get("line", {})
    if trace.get("fill") == "toself":
        return _area(axes, np.column_stack([x, y]), trace, order)
    look: dict[str, Any] = {"linestyle": "none"}
    if "lines" in mode:
        look = _stroke(line)
        steps = "steps-post" if line.get("shape") == "hv" else "default"
        axes.plot(x, y, drawstyle=steps, zorder=order, **look)
    if bars := trace.get("error_y"):
        color = _color(bars.get("color", INK))
        axes.errorbar(x, y, bars["array"], fmt="none", color=color, lw=0.7, zorder=order)
    if "markers" in mode:
        marker = {"color": line.get("color", INK), "size": 6} | trace.get("marker", {})
        look |= _markers(axes, x, y, marker, order)
    if "text" in mode:
        color = _color(trace.get("textfont", {}).get("color", INK))
        for across, up, text in zip(x, y, trace["text"], strict=True):
            place: Any = {"ha": "center", "va": "center", "clip_on": True, "zorder": order}
            axes.text(across, up, matplotlib_text(text), color=color, fontsize=size, **place)
    return Line2D([], [], **look)


def _markers(axes: Axes, x: Any, y: Any, marker: Spec, order: int) -> dict[str, Any]:
    """Gives the look of a typical one."""
    symbols, color = np.atleast_1d(marker.get("symbol", "circle")), _color(marker["color"])
    sizes = np.asarray(marker["size"]) * POINTS_A_PIXEL
    look = {}
    for symbol in sorted(set(symbols), reverse=True):
        own, hollow = np.broadcast_to(symbols == symbol, x.shape), symbol.endswith("-open")
        shape = MARKERS.get(symbol.removesuffix("-open"), "o")
        face, edge = ("none", 0.8) if hollow else (color, 0)
        areas = np.broadcast_to(sizes, x.shape)[own] ** 2
        axes.scatter(
            x[own], y[own], areas, marker=shape, facecolors=face, edgecolors=color,
            linewidths=edge, zorder=order,
        )  # fmt: skip
        look = {"marker": shape, "mfc": face, "mec": color, "mew": edge}
    return look | {"markersize": min(8, np.median(sizes)) if sizes.size else 5}


def _area(axes: Axes, corners: Any, trace: Spec, order: int) -> Patch:
    """A row of NaN ends each ring."""
    gaps = np.isnan(corners).any(axis=1)
    pieces = [piece[~np.isnan(piece[:, 0])] for piece in np.split(corners, np.flatnonzero(gaps))]
    rings = [Path(np.vstack([ring, ring[:1]]), closed=True) for ring in pieces if len(ring)]
    color = _color(trace.get("fillcolor", INK))
    look: dict[str, Any] = {"facecolor": color, "linewidth": 0}
    if "fillpattern" in trace:
        color = _color(trace["fillpattern"].get("fgcolor", INK))
        # PDF readers differ over see-through hatching, so it is mixed with white here.
        grey = 1 - color[3] * (1 - np.array(color[:3]))
        look = {"facecolor": "none", "edgecolor": tuple(grey), "hatch": "////", "linewidth": 0}
    axes.add_patch(PathPatch(Path.make_compound_path(*rings), zorder=order, **look))
    return Patch(**look)


def _bars(axes: Axes, trace: Spec, size: float, order: int) -> Any:
    colors = [_color(color) for color in np.atleast_1d(trace.get("marker", {}).get("color", INK))]
    along, out = _bar_axes(trace)
    draw: Any = axes.bar if along == "x" else axes.barh
    bars = draw(trace[along], trace[out], 0.8, trace.get("base", 0), color=colors, zorder=order)
    if "text" in trace:
        axes.bar_label(bars, [matplotlib_text(text) for text in trace["text"]], fontsize=size)
    return bars


def _bar_axes(trace: Spec) -> tuple[str, str]:
    """The axis of the bars' places, and that of their lengths."""
    return ("y", "x") if trace.get("orientation") == "h" else ("x", "y")


def _shading(axes: Axes, trace: Spec, size: float, order: int) -> None:
    stops = [(place, _color(color)) for place, color in trace["colorscale"]]
    (rows, columns), dx, dy = np.shape(trace["z"]), trace["dx"], trace["dy"]
    left, bottom = trace["x0"] - dx / 2, trace["y0"] - dy / 2
    axes.imshow(
        trace["z"],
        LinearSegmentedColormap.from_list("shades", stops),
        vmin=trace["zmin"],
        vmax=trace["zmax"],
        origin="lower",
        extent=(left, left + columns * dx, bottom, bottom + rows * dy),
        interpolation="none",
    )


TRACES = {"scatter": _scatter, "bar": _bars, "heatmap": _shading}


def _axis(axes: Axes, name: str, spec: Spec, size: float) -> None:
    axis, log = getattr(axes, f"{name}axis"), spec.get("type") == "log"
    set_limits = getattr(axes, f"set_{name}lim")
    if log:
        getattr(axes, f"set_{name}scale")("log", nonpositive="clip")
    elif spec.get("type") != "category":
        ticks = MaxNLocator("auto", steps=[1, 2, 5, 10], min_n_ticks=3)
        axis.set_major_locator(MultipleLocator(spec["dtick"]) if "dtick" in spec else ticks)
    limits = getattr(axes, f"get_{name}lim")()
    if "range" in spec and not spec.get("autorange"):
        limits = np.power(10.0, spec["range"]) if log else spec["range"]
    if "tickvals" in spec:
        labels = spec.get("ticktext", [f"{value:,g}" for value in spec["tickvals"]])
        axis.set_ticks(spec["tickvals"], map(matplotlib_text, labels))
        axis.set_ticks([], minor=True)
    if alias := spec.get("labelalias"):
        axis.set_major_formatter(lambda at, _: alias.get(f"{at:g}", f"{at:g}".replace("-", "−")))
    set_limits(0 if spec.get("rangemode") == "tozero" and not log else limits[0], limits[1])
    axis.set_label_text(matplotlib_text(spec.get("title", {}).get("text", "")), fontsize=size)
    axis.set_tick_params(labelsize=size, length=2.5, width=0.6)
    axis.get_offset_text().set_fontsize(size)
    axis.grid(False)
    if spec.get("showgrid", True) and spec.get("type") != "category":
        axis.grid(color=_color(spec["gridcolor"]), alpha=0.16, linewidth=0.6, zorder=0)
    if spec.get("zeroline"):
        (axes.axvline if name == "x" else axes.axhline)(0, color="grey", linewidth=0.6)


def _rule(axes: Axes, shape: Spec) -> None:
    if shape["type"] != "line":
        raise InputError(f"A {shape['type']} shape can be saved only by plotly's write_image.")
    ends = (shape["x0"], shape["x1"]), (shape["y0"], shape["y1"])
    look = _stroke(shape.get("line", {}))
    axes.add_artist(Line2D(*ends, transform=_coordinates(axes, shape), zorder=1000, **look))


def _annotate(axes: Axes, note: Spec, size: float) -> None:
    # On a log axis, plotly places a note by its exponent.
    x, y = (
        10 ** note[name] if scale == "log" and not _is_share(note, name) else note[name]
        for name, scale in (("x", axes.get_xscale()), ("y", axes.get_yscale()))
    )
    color, points = _color(note.get("font", {}).get("color", INK)), note.get("showarrow", True)
    pixels = (note.get("ax", -10), note.get("ay", -30)) if points else (0, 0)
    label = axes.annotate(
        matplotlib_text(note["text"]),
        (x, y),
        (POINTS_A_PIXEL * pixels[0], -POINTS_A_PIXEL * pixels[1]),
        xycoords=_coordinates(axes, note),
        textcoords="offset points",
        arrowprops={"arrowstyle": "-", "color": color, "linewidth": 0.6} if points else None,
        bbox={"facecolor": "white", "alpha": 0.6, "linewidth": 0, "pad": 1},
        ha=note.get("xanchor", "center").replace("auto", "center"),
        va=re.sub("auto|middle", "center", note.get("yanchor", "center")),
        color=color,
        fontsize=size,
        zorder=1000,
    )
    label.set_in_layout(_is_share(note, "y"))


def _is_share(item: Spec, name: str) -> bool:
    """Whether it is placed by a share of the plot, and not in the data's units."""
    return item.get(f"{name}ref", "").endswith(("paper", "domain"))


def _coordinates(axes: Axes, item: Spec) -> Any:
    across, up = (axes.transAxes if _is_share(item, name) else axes.transData for name in "xy")
    return matplotlib.transforms.blended_transform_factory(across, up)


def _stroke(line: Mapping[str, Any]) -> dict[str, Any]:
    width, dash = line.get("width", 2), line.get("dash", "solid")
    lengths = PATTERNS.get(dash) or [float(n) / width for n in re.findall(r"[\d.]+", dash)]
    style = (0, tuple(lengths)) if lengths else "solid"
    color = _color(line.get("color", INK))
    return {"color": color, "linewidth": width * POINTS_A_PIXEL, "linestyle": style}


def _color(color: str) -> tuple[float, float, float, float]:
    if not color.startswith("rgb"):
        return matplotlib.colors.to_rgba(color)
    red, green, blue, *opacity = map(float, re.findall(r"[\d.e-]+", color))
    return red / 255, green / 255, blue / 255, (opacity or [1])[0]
