"""The picture whose slider moves the mixing parameter along one rule's curve."""

from collections.abc import Sequence

from selviz.picture import Frame, Notice, Picture, Slider
from selviz.picture.charts import Chart
from selviz.sample import Floats
from selviz.scene import Scene
from selviz.selective.rivals import Rejector
from selviz.selective.strategies import MIXINGS
from selviz.steps import Steps
from selviz.views.context import RenderContext
from selviz.views.risk import export, text
from selviz.views.risk.axes import RiskAxes
from selviz.views.risk.board import FreshPoints, board, pool_layers
from selviz.views.risk.evaluation import Evaluation

STEPS = len(MIXINGS) - 1


def mixing_picture(
    scene: Scene,
    evaluation: Evaluation,
    context: RenderContext,
    rule: str,
    sentence: str,
    notices: Sequence[Notice],
    chart: Chart,
    test_points: bool = False,
) -> Picture:
    settings, rejector = scene.settings, evaluation.rejector(rule, context)
    at = round(STEPS * settings.mixing)
    inputs = evaluation, rejector, settings.coverage_across, test_points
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
    mixings: Floats,
    evaluation: Evaluation,
    rejector: Rejector,
    coverage_across: bool,
    test_points: bool,
) -> Steps[list[Frame]]:
    rejection = yield from rejector.at_steps(mixings)
    curve, axes, frames = rejection.curve, RiskAxes(0, 1, coverage_across), []
    fresh = FreshPoints(evaluation, rejection) if test_points else None
    pool = "if disputed" if rejection.rule.only_disputed else "of all points"
    for at, layers in enumerate(pool_layers(evaluation, rejection)):
        mixing, coverage, risk = map(float, (mixings[at], curve.coverage[at], curve.risk[at]))
        readouts = text.readouts(evaluation, coverage, risk)
        if fresh:
            marks, count = fresh.at(at)
            layers, readouts = [*layers, *marks], [*readouts, count]
        caption = f"{mixing:.2f}: answer {mixing:.0%} {pool}"
        traces = {"marker": axes.spot(coverage, risk)}
        frames.append(Frame(mixing, caption, layers, readouts, traces=traces))
    return frames
