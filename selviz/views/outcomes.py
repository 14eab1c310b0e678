"""An experiment's charts and tallies, in one style wherever they are shown."""

from collections import Counter

from selviz.experiments.outcome import Plot, Series, Tally
from selviz.views.chart_parts import log_axis, lowered
from selviz.views.charts import Chart, Spec, axis, curve, dots
from selviz.views.numbers import format_fraction
from selviz.views.palette import FOCUS, INK, MUTED, NEGATIVE, POSITIVE, SKY, TRUTH, faded
from selviz.views.picture import Readout

# The colour and dash of a chart's first series in each role, and of its second.
STYLES = {
    "measured": ((INK, "solid"), (SKY, "solid")),
    "trials": ((faded(INK, 0.45), ""), (faded(SKY, 0.45), "")),
    "marked": ((FOCUS, ""), (NEGATIVE, "")),
    "promise": ((NEGATIVE, "dash"), (FOCUS, "dash")),
    "ours": ((TRUTH, "dashdot"), (POSITIVE, "dash")),
    "guide": ((MUTED, "dot"), (FOCUS, "dot")),
}
# A measured curve with no more points than this shows each of them.
FEW = 15


def outcome_chart(chart: Plot) -> Chart:
    traces: list[Spec] = []
    used: Counter[str] = Counter()
    for series in chart.series:
        traces.append(_trace(series, *STYLES[series.role][used[series.role] % 2]))
        used[series.role] += 1
    x, y = _axis(chart.x_name, chart.log_x), _axis(chart.y_name, chart.log_y)
    if chart.from_zero:
        y["rangemode"] = "tozero"
    return Chart(chart.title, traces, x, y)


def tally_readout(tally: Tally) -> Readout:
    low, high = map(format_fraction, tally.interval)
    meaning = (
        f"{tally.count:,} of {tally.trials:,} samples (99.9% interval {low} to {high}); "
        f"promised: {tally.promise} δ = {tally.delta:g}"
    )
    return Readout(
        f"How often: {lowered(tally.event)}",
        f"{format_fraction(tally.rate)}, {tally.verdict}",
        meaning,
    )


def _trace(series: Series, color: str, dash: str) -> Spec:
    name = lowered(series.name)
    if series.role == "marked":
        marker = {"color": color, "size": 17, "symbol": "circle-open", "line": {"width": 2.5}}
        return dots(series.x, series.y, name, marker=marker)
    if series.role == "trials" or not series.joined:
        return dots(series.x, series.y, name, color, size=4 if len(series.x) > FEW else 8)
    spec = curve(series.x, series.y, name, color, dash)
    if series.role == "measured" and len(series.x) <= FEW:
        spec |= {"mode": "lines+markers", "marker": {"color": color, "size": 7}}
    if series.margin is not None:
        spec["error_y"] = {"array": series.margin, "color": color, "thickness": 1.2}
    return spec


def _axis(name: str, log: bool) -> Spec:
    return (log_axis if log else axis)(lowered(name))
