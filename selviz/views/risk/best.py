"""The best point of each curve under section 9's three rejection models."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from selviz.sample import Floats
from selviz.selective.operating import MODELS, Model, OperatingPoint, RejectCost
from selviz.selective.rivals import RULES, Rejection
from selviz.selective.strategies import Tradeoff
from selviz.views import charts
from selviz.views.chart_parts import marker
from selviz.views.context import RenderContext
from selviz.views.numbers import format_fraction
from selviz.views.palette import FOCUS
from selviz.views.picture import Frame, Picture, Readout, Slider
from selviz.views.risk import words
from selviz.views.risk.board import board, pool_layers
from selviz.views.risk.mixing import rival_curves, rivals_plane
from selviz.views.risk.plane import MARKERS, RULE_COLORS, Plane
from selviz.views.risk.study import Study

SENTENCES = {
    "reject cost": "An error costs 1 and a rejection costs less. Where is each curve cheapest?",
    "risk ceiling": "Answer as much as possible while the risk stays under a ceiling.",
    "coverage floor": "Risk as little as possible while coverage stays above a floor.",
}
CONTOURS = {
    "reject cost": "the line of equal cost",
    "risk ceiling": "the ceiling",
    "coverage floor": "the floor",
}
STEPS = 100
SYMBOLS = ("square", "triangle-up", "diamond", "x")


def best_view(study: Study, context: RenderContext) -> Picture:
    settings = study.scene.settings
    goal, rule = settings.risk_goal, settings.rejection_rule
    setting = goal.replace(" ", "_")
    picture = Picture(
        SENTENCES[goal],
        board(study, RULES[rule]),
        notices=[words.basis(study), *words.cautions(study)],
    )
    if context.dragging and (slider := context.recall("goal slider")):
        waiting = Frame(slider.now.value, "the best point follows on release")
        return replace(picture, slider=replace(slider, now=waiting))
    curves, rejection = rival_curves(study, context), study.rejection(rule, context)
    plane = rivals_plane(study, curves, context)
    least, most = _limits(goal, plane)
    value = min(max(getattr(settings, setting), least), most)
    step = float(f"{(most - least) / STEPS:.3g}")

    def frames_at(values: Sequence[float]) -> list[Frame]:
        return _frames(study, rejection, curves, plane, values)

    values = (least + step * np.arange(STEPS + 1)).round(14).tolist()
    frames = context.remember("goals", (study.key, goal, rule, plane), lambda: frames_at(values))
    slider = context.remember(
        "goal slider",
        (study.key, goal, rule, plane, value),
        lambda: Slider(setting, least, most, step, frames_at([value])[0], frames, pace=0.04),
    )
    traces = [
        *plane.rule_lines(curves, rule),
        charts.curve([], [], color=FOCUS, width=1.5, uid="contour"),
        marker(),
        *(
            charts.dots([], [], "", RULE_COLORS[name], 9, SYMBOLS[index], uid=f"best-{index}")
            for index, name in enumerate(curves)
        ),
    ]
    model = MODELS[goal](value)
    return replace(
        picture,
        slider=slider,
        panels=[plane.chart(f"Each curve's best point, and {CONTOURS[goal]}", traces)],
        downloads=[words.curves_download(curves)],
        code=(lambda: _code(study, rule, model)) if curves[rule].best(model) else None,
    )


def _limits(goal: str, plane: Plane) -> tuple[float, float]:
    """The slider spans the chart, past whose edges the chosen curve's best point stays put."""
    if goal == "risk ceiling":
        return 0, plane.most_risk
    return (plane.least_coverage if goal == "coverage floor" else 0), 1


def _frames(
    study: Study,
    rejection: Rejection,
    curves: dict[str, Tradeoff],
    plane: Plane,
    values: Sequence[float],
) -> list[Frame]:
    models = [MODELS[study.scene.settings.risk_goal](value) for value in values]
    bests = [rejection.curve.best(model) for model in models]
    layers = pool_layers(study, rejection, np.array([best[0] if best else 0.0 for best in bests]))
    frames = []
    for value, model, best, shading in zip(values, models, bests, layers, strict=True):
        point = best[1] if best else None
        traces = {
            "contour": plane.place(*model.contour(point)),
            MARKERS[0]: _spot(plane, best),
        } | {
            f"best-{index}": _spot(plane, curve.best(model))
            for index, curve in enumerate(curves.values())
        }
        caption = f"{value:g}: best at mixing {best[0]:.2f}" if best else f"{value:g}: out of reach"
        frames.append(Frame(value, caption, shading, _readouts(study, model, point), traces=traces))
    return frames


def _spot(plane: Plane, best: tuple[float, OperatingPoint] | None) -> tuple[Floats, Floats]:
    points = [best[1]] if best and best[1].coverage >= plane.least_coverage - 1e-9 else []
    return plane.place([point.coverage for point in points], [point.risk for point in points])


def _readouts(study: Study, model: Model, point: OperatingPoint | None) -> list[Readout]:
    if point is None:
        return [
            Readout("Coverage", "none", "no mixing meets this ceiling"),
            Readout("Risk", "none", "even the least is above it"),
        ]
    readouts = words.readouts(study, point.coverage, point.risk)
    if isinstance(model, RejectCost):
        cost = float(model.expected(point.coverage, point.risk))
        readouts.append(
            Readout("Cost", format_fraction(max(0.0, round(cost, 12))), "mean, per point")
        )
    return readouts


def _code(study: Study, rule: str, model: Model) -> str:
    return (
        f"from selviz.selective.operating import {type(model).__name__}\n"
        f"{words.curve_code(study, rule)}mixing, point = curve.best({model!r})\n"
        f"{words.printing('point.coverage', 'point.risk')}"
    )
