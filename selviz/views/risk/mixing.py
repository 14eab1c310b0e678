"""The controllable strategy (Definition 34), alone and beside other ways to reject (Remark 40)."""

from dataclasses import replace

import numpy as np

from selviz.picture import Picture, charts
from selviz.picture.chart_parts import marker
from selviz.scene import Scene
from selviz.selective.rivals import CONTROLLABLE
from selviz.views.context import RenderContext
from selviz.views.risk import export, text
from selviz.views.risk.axes import RiskAxes
from selviz.views.risk.evaluation import Evaluation
from selviz.views.risk.mixing_slider import mixing_picture

MIXING = (
    "A point is disputed if the {}s that fit disagree on it. "
    "The more of those we answer, the more we get wrong."
)
WAYS = "Reject by coin toss, or by distance from the predictor; anywhere, or only where disputed."


def mixing_view(scene: Scene, evaluation: Evaluation, context: RenderContext) -> Picture:
    curve = evaluation.rejector(CONTROLLABLE, context).outline
    axes = RiskAxes.around(scene.settings, curve.coverage, curve.risk)
    axes = axes.steadied(context, "the curve")
    is_perfect = not (curve.risk[0] or evaluation.space.mistakes)
    start = "never wrong: perfect learning" if is_perfect else "no disputed point answered"
    ends = [
        charts.dots(*axes.spot(curve.coverage[at], curve.risk[at]), name, size=11, symbol=symbol)
        for at, name, symbol in ((0, start, "square"), (-1, "always answers", "diamond"))
    ]
    chart = axes.chart("The risk-coverage curve", [axes.line(curve), *ends, marker()])
    sentence, notices = MIXING.format(evaluation.space.noun), [text.basis(evaluation)]
    return mixing_picture(
        scene,
        evaluation,
        context,
        CONTROLLABLE,
        sentence,
        notices,
        chart,
        scene.settings.show_test_points,
    )


def ways_view(scene: Scene, evaluation: Evaluation, context: RenderContext) -> Picture:
    rule = scene.settings.rejection_rule
    curves = {name: each.outline for name, each in evaluation.rejectors(context).items()}
    # The chart shows the coverages that the chosen rule spans, and every rule's risks there.
    coverage = curves[rule].coverage
    risks = [curve.risk[curve.coverage >= coverage.min()] for curve in curves.values()]
    axes = RiskAxes.around(scene.settings, coverage, np.concatenate(risks)).steadied(context, rule)
    chart = axes.chart("One curve for each way", [*axes.rule_lines(curves, rule), marker()])
    notices = [text.basis(evaluation)]
    picture = mixing_picture(
        scene, evaluation, context, rule, WAYS, notices, chart, scene.settings.show_test_points
    )
    return replace(picture, downloads=[export.curves_download(curves)])
