"""The plane of the paper's Figure 1: the two envelopes, and the three zones that they divide."""

from dataclasses import replace
from functools import partial

import numpy as np

from selviz.picture import Action, Notice, Picture, charts
from selviz.picture.chart_parts import marker
from selviz.picture.charts import Chart
from selviz.picture.numbers import format_fraction
from selviz.picture.palette import ALARM, TRUTH, faded
from selviz.sample import Floats
from selviz.scene import Data, Scene
from selviz.scene.sampling import resampled
from selviz.scene.settings.risk import LEAST_DELTA
from selviz.selective.bounds import (
    class_upper_envelope,
    compression_coverage_floor,
    compression_lower_envelope,
)
from selviz.selective.rivals import CONTROLLABLE
from selviz.selective.spaces import version_space
from selviz.sources import labelled
from selviz.views.context import RenderContext
from selviz.views.risk.axes import RiskAxes
from selviz.views.risk.evaluation import Evaluation
from selviz.views.risk.mixing import mixing_picture, mixing_view
from selviz.views.risk.text import format_near_one

SENTENCE = "Without knowing the truth, what can we promise? An envelope is a bound on the curve."
CLEAN_SAMPLE = Action("points:sample", "Draw a random sample", resampled)
NO_MISTAKES = Action("mistakes:none", "Allow none", partial(Scene.with_settings, mistakes=0))


def envelopes_view(scene: Scene, evaluation: Evaluation, context: RenderContext) -> Picture:
    if unmet := _unmet_condition(scene, evaluation, context):
        return curve_only(scene, evaluation, context, unmet)
    chart, brackets = _chart(scene, evaluation, context)
    notices = [_claims(evaluation, scene.settings.envelope_delta), brackets]
    return mixing_picture(scene, evaluation, context, CONTROLLABLE, SENTENCE, notices, chart)


def curve_only(
    scene: Scene, evaluation: Evaluation, context: RenderContext, reason: Notice
) -> Picture:
    """The curve without envelopes, and the reason why."""
    picture = mixing_view(scene, evaluation, context)
    return replace(picture, notices=[reason, *picture.notices])


def unrealizable(scene: Scene, evaluation: Evaluation) -> Notice | None:
    """Why no bound of the paper can apply to this truth and version space, if so."""
    data, space = scene.data, evaluation.space
    foreign = data.truth and not data.truth_is_in(scene.settings.hypotheses)
    if data.noise or data.classes_overlap or foreign:
        text = f"Envelopes need a random sample without noise, labelled by a true {space.noun}."
        return Notice(text, [CLEAN_SAMPLE], alert=True)
    if space.mistakes:
        text = "No envelope holds once mistakes are allowed. They need a sample without noise."
        actions = [CLEAN_SAMPLE] if space.fewest_mistakes else [NO_MISTAKES]
        return Notice(text, actions, alert=True)
    return None


def lower_envelope(size: int, m: int, delta: float) -> tuple[Floats, Floats]:
    """Coverages from the envelope's last zero-risk point up to 1, and its risks there."""
    floor = compression_coverage_floor(size, m, delta)
    coverage = np.union1d(np.linspace(floor, 1, 30), np.geomspace(max(floor, 1e-6), 1, 30))
    return coverage, compression_lower_envelope(coverage, size, m, delta)


def _upper_envelope(vc_dimension: int, m: int, delta: float) -> tuple[Floats, Floats]:
    """Like `lower_envelope`. Its risk at full coverage is half the coverage that it spans."""
    forced = float(class_upper_envelope([1.0], vc_dimension, m, delta)[0])
    coverage = np.linspace(1 - 2 * forced, 1, 12)
    return coverage, class_upper_envelope(coverage, vc_dimension, m, delta)


def _unmet_condition(scene: Scene, evaluation: Evaluation, context: RenderContext) -> Notice | None:
    data, hypotheses, space = scene.data, scene.settings.hypotheses, evaluation.space
    if reason := unrealizable(scene, evaluation):
        return reason
    if data.origin in ("drawn", "edited"):
        text = "Envelopes need a random sample, and some of these points were placed by hand."
        return Notice(text, [CLEAN_SAMPLE], alert=True)
    if evaluation.is_outside:
        return Notice("The lower envelope needs a predictor that fits the points.", alert=True)
    if data.origin == "file":
        if not context.cached("all rows", version_space, data.X, data.y, hypotheses).is_empty:
            return None
        text = f"No {space.noun} fits the held-out points as well, so no envelope holds."
        return Notice(text, [CLEAN_SAMPLE], alert=True)

    def is_under_floor(size: int, coverage: float) -> bool:
        floor = compression_coverage_floor(size, len(space.y), scene.settings.envelope_delta)
        return coverage < floor

    crosses = is_under_floor(len(space.compression_set), 1 - evaluation.test.disputed.mass[0])
    if crosses and not is_under_floor(*context.cached("unrounded", _unrounded, data, hypotheses)):
        text = (
            "No envelope holds: these points are rounded to about 1/10,000 of the window, and so "
            "many of them would need finer steps. Use fewer points."
        )
        return Notice(text, alert=True)
    return None


def _unrounded(data: Data, hypotheses: str) -> tuple[int, float]:
    """The compression set size and the coverage of a random sample before it was rounded."""
    assert data.recipe and data.source and data.truth
    X, y = labelled(data.source, data.truth, len(data.y), data.recipe.seed)
    space = version_space(X, y, hypotheses)
    return len(space.compression_set), space.coverage(data.source)


def _claims(evaluation: Evaluation, delta: float) -> Notice:
    space, m = evaluation.space, len(evaluation.space.y)
    lower = f"caps the risk, with probability at least {100 * (1 - delta):g}%"
    if evaluation.held is not None:
        lower += " if these rows are a random sample (the curve is a held-out count)"
    if len(space.compression_set) == m:
        lower = "is vacuous: every point is needed to fix what fits, so it promises nothing"
    upper = "is the risk that the worst distribution forces, so yours may beat it"
    if space.vc_dimension < 2:
        upper = f"does not exist for {space.noun}s"
    elif not class_upper_envelope([1.0], space.vc_dimension, m, delta)[0]:
        upper = f"is vacuous at δ = {delta:g}: it forces no risk, and is not drawn"
    return Notice(
        f"The lower envelope {lower}. The upper {upper}. (Our variants of Theorems 36 and 37.)"
    )


def _chart(scene: Scene, evaluation: Evaluation, context: RenderContext) -> tuple[Chart, Notice]:
    space, curve = evaluation.space, evaluation.rejector(CONTROLLABLE, context).outline
    size, m, delta = len(space.compression_set), len(space.y), scene.settings.envelope_delta
    low, most = lower_envelope(size, m, delta)
    high, least = _upper_envelope(space.vc_dimension, m, delta)
    # The axes leave room for any δ, so that its slider moves the envelopes and not them.
    reach = 1 - compression_coverage_floor(size, m, LEAST_DELTA)
    limits = [curve.coverage[0], 1 - 1.1 * reach], [curve.risk.max(), reach]
    axes = RiskAxes.around(scene.settings, *limits).steadied(context, "the envelopes")
    traces = [
        charts.area([0, *low, 1, 0], [0, *most, 1, 1], "achievable", faded(TRUTH, 0.15)),
        charts.curve(low, most, "promised (lower envelope)", TRUTH, "dash", uid="lower"),
        axes.line(curve, "this sample"),
    ]
    if least[-1]:
        traces += [
            charts.area([*high, 1], [*least, 0], color=faded(ALARM, 0.45)),
            charts.curve(high, least, "forced (upper envelope)", ALARM, uid="upper"),
        ]
    brackets = Notice(
        f"Best coverage at zero risk, c*: {format_near_one(low[0])} to {format_near_one(high[0])}. "
        f"Best risk at full coverage, r*: {format_fraction(least[-1])} to "
        f"{format_fraction(most[-1])}."
    )
    return axes.chart("The curve and its envelopes", [*traces, marker()]), brackets
