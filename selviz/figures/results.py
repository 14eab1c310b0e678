"""What `selviz.figure` draws for each kind of result."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import cycle
from typing import Any

import numpy as np
import shapely

from selviz.boosting import Run
from selviz.boosting.run import History
from selviz.boosting.shading import vote_grids
from selviz.experiments.outcome import Outcome
from selviz.picture import Board
from selviz.picture.chart_parts import LEAST_FITTED_COVERAGE
from selviz.picture.charts import Chart, Spec, area, axis, curve, dots
from selviz.picture.layers import Layer, Marks, Shape
from selviz.picture.palette import CLASS_COLORS, INK, MUTED, POSITIVE, SERIES, TRUTH, faded
from selviz.sample import SIGNS, Floats, InputError, Sample, Window
from selviz.scene import Data
from selviz.selective.comparison import AurcDifference
from selviz.selective.curve import Certificate, Curve, risk_coverage
from selviz.selective.scores import Scores
from selviz.selective.spaces import Regions, VersionSpace
from selviz.selective.strategies import Performance, Tradeoff
from selviz.selective.stream import Stream
from selviz.sources import Source, TwoClasses
from selviz.sources.quadrature import ChowRule, SourceCurve
from selviz.steps import finish
from selviz.views.agreement.regions import space_layers
from selviz.views.boosting.charts import by_round, margin_steps, round_axis, run_chart
from selviz.views.boosting.layers import vote_layer
from selviz.views.boosting.round_frames import RESTING_PIXELS
from selviz.views.common.no_fit import conflict_layers
from selviz.views.common.outcomes import outcome_chart
from selviz.views.common.spaces import region_layers
from selviz.views.models.chart import thinned
from selviz.views.scores.chart import curves_chart, outline

SCORE_CURVES = (Curve, Scores)
CURVES = (*SCORE_CURVES, SourceCurve, Tradeoff)
POINTS = (Performance, Certificate, ChowRule)
RUN_FIGURES = ("error", "vote", "margins")
SOURCE_DRAWS = 600


def drawing_of(
    result: object, window: Window | None, show: str | int | None, band: float | None
) -> Board | Chart:
    """`show` chooses, by name or by place, where a result has several figures."""
    if isinstance(result, Outcome):
        return outcome_chart(chosen({plot.title: plot for plot in result.charts}, show))
    if isinstance(result, Run):
        name = chosen({name: name for name in RUN_FIGURES}, show)
        return _vote(result, window) if name == "vote" else _runs_chart({"": result}, name)
    if isinstance(result, Mapping):
        chart = _together({str(name): one for name, one in result.items()}, show, band)
        # Names given from Python get back the dollar signs that mark mathematics.
        traces = [one | {"name": one["name"].replace("&#36;", "$")} for one in chart.traces]
        return replace(chart, traces=traces)
    if show is not None:
        raise InputError(f"A {type(result).__name__} has one figure, so leave `show` out.")
    if isinstance(result, CURVES + POINTS):
        return _risk_chart({"": result}, band)
    return _other_chart(result) or _board(result, window)


def chosen(choices: Mapping[str, Any], show: str | int | None) -> Any:
    for place, (name, choice) in enumerate(choices.items()):
        if show in (None, name, place):
            return choice
    if not choices:
        raise InputError("This has no figure to draw.")
    raise InputError(f"`show` must be one of {', '.join(map(repr, choices))}; got {show!r:.40}.")


def _together(results: dict[str, Any], show: str | int | None, band: float | None) -> Chart:
    if not results:
        raise InputError("The dict of curves is empty.")
    if all(isinstance(result, Run) for result in results.values()):
        return _runs_chart(results, chosen({"error": "error", "margins": "margins"}, show))
    for name, result in results.items():
        if not isinstance(result, CURVES + POINTS):
            raise InputError(
                "A dict must hold only risk-coverage curves and points, or only boosting runs, "
                f"but {name!r:.40} holds a {type(result).__name__}."
            )
    return chosen({"curves": _risk_chart(results, band)}, show)


def _risk_chart(results: dict[str, Any], band: float | None) -> Chart:
    """A lone curve of scores stands between its ideal and random rejection."""
    bands: list[Spec] = []
    traces, least, most = [], 1.0, 0.0
    for (name, given), color in zip(results.items(), cycle(SERIES)):
        result = risk_coverage(given) if isinstance(given, Scores) else given
        if isinstance(result, Curve | SourceCurve):
            name = f"{name or 'model'} (AURC {result.aurc:.3g})"
        coverage, risk = _places(result)
        if np.ptp(coverage):
            traces.append(curve(coverage, risk, name, color))
        else:
            traces.append(dots(coverage[:1], risk[:1], name, color, size=11))
        if band and isinstance(result, Curve):
            low, high = result.risk_band(coverage, band)
            corners = np.append(coverage, coverage[::-1]), np.append(low, high[::-1])
            label = "" if bands else f"{100 * band:g}% pointwise band"
            bands.append(area(*corners, label, faded(color, 0.18)))
            most = max(most, high[-1])
        least = min(least, coverage.min())
        most = max(most, risk[coverage >= min(LEAST_FITTED_COVERAGE, coverage.max())].max())
    if len(results) == 1 and isinstance(result, Curve):
        traces += curves_chart([("", result)], 0).traces[-2:]
    from_zero = not all(isinstance(result, Tradeoff) for result in results.values())
    least, most = 0 if from_zero or least == 1 else least, most or 0.01
    across = axis("coverage", (least - (1 - least) / 60, 1 + (1 - least) / 60))
    return Chart("", [*bands, *traces], across, axis("risk", (-0.02 * most, 1.08 * most)))


def _places(result: Any) -> tuple[Floats, Floats]:
    if isinstance(result, Curve):
        return outline(result)
    if isinstance(result, SourceCurve):
        coverage = np.union1d(thinned(result)[1], np.linspace(0.005, 1, 200))
        return coverage, result.risk_at(coverage)
    coverage, risk = np.atleast_1d(result.coverage, result.risk)
    # With nothing answered there is no risk to speak of.
    answers = (coverage > 0) | (not coverage.any())
    return coverage[answers], risk[answers]


def _runs_chart(runs: dict[str, Run], name: str) -> Chart:
    styled = list(zip(runs.items(), cycle(SERIES)))
    if name == "margins":
        steps = [
            curve(*margin_steps(run.margins()), label, color, shape="hv")
            for (label, run), color in styled
        ]
        names = axis("margin", (-1.02, 1.02)), axis("share with at most this margin", (-0.02, 1.03))
        return Chart("", steps, *names)
    longest = run_chart(max(runs.values(), key=lambda run: run.rounds))
    if len(runs) == 1:
        return longest
    errors = [
        by_round(finish(run.training_history_steps()).errors, label, color)
        for (label, run), color in styled
    ]
    return replace(longest, traces=errors, y=longest.y | axis("training error"))


def _other_chart(result: object) -> Chart | None:
    if isinstance(result, History):
        errors = result.errors
        return Chart("", [by_round(errors, "")], round_axis(len(errors)), axis("share wrong"))
    if isinstance(result, Stream):
        seen = np.arange(len(result.X) + 1)
        asked = curve(seen, result.labels_asked, "asking only where disputed", shape="hv")
        always = curve(seen, seen, "asking every time", MUTED, "dash")
        return Chart("", [asked, always], axis("points seen"), axis("labels asked"))
    if isinstance(result, AurcDifference):
        traces = [
            curve(result.interval, (0, 0), f"{100 * result.level:g}% interval"),
            dots([result.difference], [0], "difference", size=11),
            curve((0, 0), (-1, 1), "no difference", MUTED, "dash"),
        ]
        across = axis("AURC of the first model less that of the second")
        return Chart("", traces, across, axis("", (-1, 1), tickvals=[]))
    return None


def _board(result: Any, window: Window | None) -> Board:
    if isinstance(result, VersionSpace):
        data = _data(result, window)
        if result.is_empty:
            return Board(data, conflict_layers(result.allowing(0)))
        return Board(data, space_layers(result, result.regions(data.window), data, fan=False))
    if isinstance(result, Regions):
        data = Data(window=window or result.window)
        return Board(data, region_layers(result, data))
    if isinstance(result, Sample):
        names = result.class_names, result.axis_names
        return Board(Data(result.X, result.y, *names, window=window or Window.around(result.X)))
    if isinstance(result, Source):
        window = window or Window.around(result.draw(SOURCE_DRAWS, 0))
        return Board(Data(window=window), list(_source_layers(result, window)))
    if hasattr(result, "positive_side") and not isinstance(result, type):
        if window is None:
            raise InputError(f"To draw a {type(result).__name__}, give a window to draw it in.")
        side = Shape(result.positive_side(window), faded(POSITIVE, 0.2), name="says +1")
        return Board(Data(window=window), [side, Shape(result.boundary(window), stroke=INK)])
    raise InputError(
        "figure draws selviz's results, such as a version space, a run, a curve or a dict of "
        f"curves, not {type(result).__name__}."
    )


def _vote(run: Run, window: Window | None) -> Board:
    data = _data(run, window)
    if not run.rounds:
        return Board(data)
    return Board(data, [vote_layer(*vote_grids(run, data.window, RESTING_PIXELS, [run.rounds]))])


def _data(result: VersionSpace | Run, window: Window | None) -> Data:
    if result.X.shape[1] != 2:
        raise InputError(f"Pictures exist only in the plane, not in {result.X.shape[1]} columns.")
    data = Data(result.X, result.y, window=window or Window.around(result.X))
    return replace(data, class_names=class_names(result.classes))


def class_names(classes: tuple[Any, Any]) -> tuple[str, str]:
    return Sample.class_names if classes == SIGNS else (str(classes[0]), str(classes[1]))


def _source_layers(source: Source, window: Window) -> Iterator[Layer]:
    if isinstance(source, TwoClasses):
        for label, part, dash in ((1, source.positive, "solid"), (-1, source.negative, "dash")):
            lines, name = shapely.MultiLineString(part.contours(window)), f"density of {label:+}"
            yield Shape(lines, stroke=CLASS_COLORS[label], dash=dash, name=name)
        best = shapely.MultiLineString(source.boundary(window))
        yield Shape(best, stroke=TRUTH, width=3, name="best boundary")
    elif paths := source.contours(window):
        yield Shape(shapely.MultiLineString(paths), stroke=INK)
    else:
        yield Marks(source.draw(SOURCE_DRAWS, 0), color=MUTED, size=4, name="random draws")
