"""The controllable strategy (Definition 34), alone and beside its rivals (Remark 40)."""

from dataclasses import replace

import numpy as np

from selviz.selective.rivals import CONTROLLABLE, RULES
from selviz.selective.strategies import Tradeoff
from selviz.views import charts
from selviz.views.chart_parts import marker
from selviz.views.charts import Chart
from selviz.views.context import RenderContext
from selviz.views.picture import Picture
from selviz.views.risk import words
from selviz.views.risk.plane import Plane
from selviz.views.risk.study import Study
from selviz.views.risk.sweep import sweep

MIXING = (
    "Where the {}s that fit disagree, a coin decides whether we answer. "
    "Move the slider: more answers bring more risk."
)
RIVALS = (
    "Four ways to reject: by coin, or nearest the boundary first; "
    "anywhere, or only where the {}s that fit disagree."
)


def mixing_view(study: Study, context: RenderContext) -> Picture:
    def chart() -> Chart:
        curve = study.rejection(CONTROLLABLE, context).curve
        plane = Plane.around(study.scene.settings, curve.coverage, curve.risk)
        plane = plane.steadied(context, "the curve")
        start = "mixing 0" if curve.risk[0] or study.space.mistakes else "perfect learning"
        ends = [
            charts.dots(
                *plane.place(curve.coverage[[at]], curve.risk[[at]]), name, size=11, symbol=symbol
            )
            for at, name, symbol in ((0, start, "square"), (-1, "standard learning", "diamond"))
        ]
        return plane.chart("The risk-coverage curve", [plane.line(curve), *ends, marker()])

    sentence = MIXING.format(study.space.noun)
    return sweep(study, context, CONTROLLABLE, sentence, [words.basis(study)], chart)


def rivals_view(study: Study, context: RenderContext) -> Picture:
    rule = study.scene.settings.rejection_rule
    curves = {} if context.dragging else rival_curves(study, context)

    def chart() -> Chart:
        plane = rivals_plane(study, curves, context)
        return plane.chart("One curve for each way", [*plane.rule_lines(curves, rule), marker()])

    picture = sweep(
        study, context, rule, RIVALS.format(study.space.noun), [words.basis(study)], chart
    )
    return replace(picture, downloads=[words.curves_download(curves)])


def rival_curves(study: Study, context: RenderContext) -> dict[str, Tradeoff]:
    return {rule: study.rejection(rule, context).curve for rule in RULES}


def rivals_plane(study: Study, curves: dict[str, Tradeoff], context: RenderContext) -> Plane:
    """The coverages that the chosen rule spans, and every rule's risks there."""
    settings = study.scene.settings
    coverage = curves[settings.rejection_rule].coverage
    risks = [curve.risk[curve.coverage >= coverage.min()] for curve in curves.values()]
    plane = Plane.around(settings, coverage, np.concatenate(risks))
    return plane.steadied(context, settings.rejection_rule)
