"""An experiment's charts and tallies, in one style wherever they are shown."""

import re
from collections import Counter

from selviz.experiments.outcome import Plot, Series, Tally
from selviz.picture import Readout
from selviz.picture.chart_parts import log_axis, lowered
from selviz.picture.charts import Chart, Spec, axis, curve, dots
from selviz.picture.numbers import format_percent
from selviz.picture.palette import BROWN, FOCUS, INK, MUTED, OLIVE, TEAL, VIOLET, faded

# The colour and dash of a chart's first series in each role, of its second, and so on.
STYLES = {
    "measured": ((INK, "solid"), (TEAL, "solid"), (BROWN, "dash"), (MUTED, "dot")),
    "trials": ((faded(INK, 0.45), ""),),
    "marked": ((FOCUS, ""),),
    "promise": ((VIOLET, "dash"), (BROWN, "dash")),
    "ours": ((OLIVE, "dashdot"), (TEAL, "dash")),
    "guide": ((MUTED, "dot"), (BROWN, "dot")),
}
# A measured curve with no more points than this shows each of them.
FEW = 15
VERDICTS = {
    "as promised": "which keeps the promise of",
    "within sampling noise": "within sampling noise of the promise of",
    "contradicted": "which breaks the promise of",
}


def outcome_chart(chart: Plot) -> Chart:
    traces: list[Spec] = []
    used: Counter[str] = Counter()
    for series in chart.series:
        styles = STYLES[series.role]
        traces.append(_trace(series, *styles[used[series.role] % len(styles)]))
        used[series.role] += 1
    x, y = _axis(chart.x_name, chart.log_x), _axis(chart.y_name, chart.log_y)
    if chart.from_zero:
        y["rangemode"] = "tozero"
    return Chart(chart.title, traces, x, y)


def tally_readout(tally: Tally) -> Readout:
    low, high = map(format_percent, tally.interval)
    meaning = (
        f"samples, or {format_percent(tally.rate)}, {VERDICTS[tally.verdict]} {tally.promise} "
        f"δ = {format_percent(tally.delta)}. Its 99.9% interval is {low} to {high}."
    )
    return Readout(tally.event, f"{tally.count:,} of {tally.trials:,}", meaning)


def _trace(series: Series, color: str, dash: str) -> Spec:
    name = re.sub(r"^(Theorem|Corollary|Lemma) \d[^(]*$", r"bound (\g<0>)", lowered(series.name))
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
