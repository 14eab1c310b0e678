"""Plotly charts in one style, as plain dicts: plotly's own objects take 10 ms each to build."""

import html
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from selviz.picture.palette import INK, MUTED, PAPER, faded
from selviz.picture.part import Part

Spec = dict[str, Any]


@dataclass(frozen=True)
class Chart(Part):
    """The title is shown as text. Pass users' words through `escape_plotly` anywhere else."""

    title: str
    traces: Sequence[Spec]
    x: Spec
    y: Spec
    layout: Spec = field(default_factory=dict)
    # Drawn with x up and y across: its traces, and the slider's frames too.
    turned: bool = False

    def spec(self) -> Spec:
        """The figure as plotly takes it, without the title."""
        traces, x, y = list(self.traces), self.x, self.y
        if self.turned:
            traces, x, y = [one | {"x": one["y"], "y": one["x"]} for one in traces], y, x
        layout: Spec = {
            "xaxis": x,
            "yaxis": y,
            "font": {"color": INK, "size": 13},
            "paper_bgcolor": faded(PAPER, 0),
            "plot_bgcolor": faded(PAPER, 0),
            "margin": {"l": 46, "r": 12, "t": 6, "b": 38},
            "showlegend": True,
            "hovermode": "closest",
            "dragmode": False,
        }
        return {"data": traces, "layout": layout | self.layout}


def escape_plotly(text: str) -> str:
    """Text that plotly shows as it is, never as markup, a template or a formula."""
    return html.escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def axis(
    title: str, limits: tuple[float, float] | None = None, log: bool = False, **more: Any
) -> Spec:
    """An axis; give `limits`, in data units, wherever a slider moves the chart."""
    spec: Spec = {
        "title": {"text": escape_plotly(title), "standoff": 6},
        "type": "log" if log else "linear",
        "gridcolor": faded(MUTED, 0.16),
        "linecolor": MUTED,
        "showline": True,
        "zeroline": False,
        "automargin": True,
        "fixedrange": True,
        "exponentformat": "power",
    }
    if limits is not None:
        spec["range"] = [float(np.log10(end) if log else end) for end in limits]
    return spec | more


def trace(x: ArrayLike, y: ArrayLike, name: str = "", id: str = "", **more: Any) -> Spec:
    """One without a name stays out of the legend. Lessons find it by `id`, frames by `uid`."""
    named = {"name": escape_plotly(name), "showlegend": bool(name), "meta": id}
    return {"type": "scatter", "x": x, "y": y} | named | more


def curve(
    x: ArrayLike,
    y: ArrayLike,
    name: str = "",
    color: str = INK,
    dash: str = "solid",
    width: float = 2.5,
    shape: str = "linear",
    **more: Any,
) -> Spec:
    line = {"color": color, "dash": dash, "width": width, "shape": shape}
    return trace(x, y, name, **dict[str, Any](mode="lines", line=line) | more)


def dots(
    x: ArrayLike,
    y: ArrayLike,
    name: str = "",
    color: str = INK,
    size: float = 8,
    symbol: str = "circle",
    **more: Any,
) -> Spec:
    marker = {"color": color, "size": size, "symbol": symbol}
    return trace(
        x, y, name, **dict[str, Any](mode="markers", marker=marker, cliponaxis=False) | more
    )


def area(x: ArrayLike, y: ArrayLike, name: str = "", color: str = MUTED, **more: Any) -> Spec:
    """The inside of a closed outline."""
    filled = {"fill": "toself", "fillcolor": color, "hoverinfo": "skip"}
    return trace(x, y, name, mode="none", **filled | more)
