"""The controllable strategy (Definition 34), alone and beside other ways to reject (Remark 40)."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from selviz.picture import Frame, Notice, Picture, Slider
from selviz.picture.chart_parts import marker
from selviz.picture.charts import Chart, dots
from selviz.sample import Floats
from selviz.scene import Scene
from selviz.selective.rivals import CONTROLLABLE, Rejector
from selviz.selective.strategies import MIXINGS
from selviz.steps import Steps
from selviz.views.context import RenderContext
from selviz.views.risk import export, text
from selviz.views.risk.axes import RiskAxes, spot
from selviz.views.risk.board import FreshPoints, board, pool_layers
from selviz.views.risk.evaluation import Evaluation

STEPS = len(MIXINGS) - 1
MIXING = (
    "A point is disputed if the {}s that fit disagree on it. "
    "The more of those we answer, the more we get wrong."
)
WAYS = "Reject by coin toss, or by distance from the predictor; anywhere, or only where disputed."


def mixing_view(scene: Scene, evaluation: Evaluation, context: RenderContext) -> Picture:
    curve = evaluation.rejector(CONTROLLABLE, context).outline
    axes = RiskAxes.around(scene.settings, curve.coverage, curve.risk)
    axes = axes.steadied(context, "the curve")
    first, last = (spot(curve.coverage[at], curve.risk[at]) for at in (0, -1))
    name, id = "never wrong", "never-wrong"
    if curve.risk[0] or evaluation.space.mistakes:
        name, id = "no disputed point answered", ""
    # It is larger than the slider's dot, which starts on it.
    start = dots(*first, name, size=18, symbol="square", id=id)
    end = dots(*last, "always answers", size=11, symbol="diamond", id="always-answers")
    chart = axes.chart("The risk-coverage curve", [axes.line(curve), start, end, marker()])
    sentence, notices = MIXING.format(evaluation.space.noun), [text.basis(evaluation)]
    return mixing_picture(scene, evaluation, context, CONTROLLABLE, sentence, notices, chart)


def ways_view(scene: Scene, evaluation: Evaluation, context: RenderContext) -> Picture:
    rule = scene.settings.rejection_rule
    curves = {name: each.outline for name, each in evaluation.rejectors(context).items()}
    # The chart shows the coverages that the chosen rule spans, and every rule's risks there.
    coverage = curves[rule].coverage
    risks = [curve.risk[curve.coverage >= coverage.min()] for curve in curves.values()]
    axes = RiskAxes.around(scene.settings, coverage, np.concatenate(risks)).steadied(context, rule)
    chart = axes.chart("One curve for each way", [*axes.rule_lines(curves, rule), marker()])
    notices = [text.basis(evaluation)]
    picture = mixing_picture(scene, evaluation, context, rule, WAYS, notices, chart)
    return replace(picture, downloads=[export.curves_download(curves)])


def mixing_picture(
    scene: Scene,
    evaluation: Evaluation,
    context: RenderContext,
    rule: str,
    sentence: str,
    notices: Sequence[Notice],
    chart: Chart,
) -> Picture:
    """The picture whose slider moves the mixing parameter along one rule's curve."""
    settings, rejector = scene.settings, evaluation.rejector(rule, context)
    at = round(STEPS * settings.mixing)
    test_points = settings.show_test_points and settings.risk_view in ("mixing", "rivals")
    inputs = evaluation, rejector, test_points
    frames: list[Frame] = []
    if context.dragging:
        (now,) = context.run("Measuring the risk", _frames, MIXINGS[[at]], *inputs)
    else:
        frames = context.run("Measuring the curve", _frames, MIXINGS, *inputs)
        now = frames[at]
    return Picture(
        sentence,
        board(evaluation, rejector.rule),
        notices=[*notices, *text.cautions(scene, evaluation)],
        slider=Slider("mixing", 0, 1, 1 / STEPS, now, frames, pace=0.04),
        panels=[chart],
        downloads=[export.curves_download({rule: rejector.outline})],
        code=lambda: export.mixing_code(scene, evaluation, rule, now.value),
    )


def _frames(
    mixings: Floats, evaluation: Evaluation, rejector: Rejector, test_points: bool
) -> Steps[list[Frame]]:
    rejection = yield from rejector.at_steps(mixings)
    curve, frames = rejection.curve, []
    fresh = FreshPoints(evaluation, rejection) if test_points else None
    pool = "if disputed" if rejection.rule.only_disputed else "of all points"
    for at, layers in enumerate(pool_layers(evaluation, rejection)):
        mixing, coverage, risk = map(float, (mixings[at], curve.coverage[at], curve.risk[at]))
        readouts = text.readouts(evaluation, coverage, risk)
        if fresh:
            marks, count = fresh.at(at)
            layers, readouts = [*layers, *marks], [*readouts, count]
        caption = f"{mixing:.2f}: answer {mixing:.0%} {pool}"
        traces = {"marker": spot(coverage, risk)}
        frames.append(Frame(mixing, caption, layers, readouts, traces=traces))
    return frames
