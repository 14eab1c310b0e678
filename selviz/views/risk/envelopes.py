"""The plane of Figure 1: the two envelopes, and the three zones that they part."""

from dataclasses import replace
from functools import partial

import numpy as np

from selviz.sample import Floats
from selviz.scene import Scene
from selviz.scene.sampling import resampled
from selviz.scene.settings.risk import LEAST_DELTA
from selviz.selective.bounds import (
    class_upper_envelope,
    compression_coverage_floor,
    compression_lower_envelope,
)
from selviz.selective.rivals import CONTROLLABLE
from selviz.selective.spaces import version_space
from selviz.selective.strategies import Tradeoff
from selviz.sources import labelled
from selviz.views import charts
from selviz.views.chart_parts import marker
from selviz.views.charts import Chart, Spec
from selviz.views.context import RenderContext
from selviz.views.numbers import format_fraction
from selviz.views.palette import ALARM, FOCUS, MUTED, TRUTH, faded
from selviz.views.picture import Action, Notice, Picture
from selviz.views.risk.mixing import mixing_view
from selviz.views.risk.plane import Plane
from selviz.views.risk.study import Study
from selviz.views.risk.sweep import sweep

SENTENCE = (
    "Two envelopes bracket c*, the best coverage at zero risk, "
    "and r*, the best risk at full coverage."
)
CLEAN_SAMPLE = Action("points:sample", "Draw one", resampled)
NO_MISTAKES = Action("mistakes:none", "Allow none", partial(Scene.with_settings, mistakes=0))


def envelopes_view(study: Study, context: RenderContext) -> Picture:
    if unmet := _unmet_condition(study, context):
        return instead(study, context, unmet)

    def chart() -> Chart:
        return _chart(study, study.rejection(CONTROLLABLE, context).curve, context)

    return sweep(study, context, CONTROLLABLE, SENTENCE, [_reading(study)], chart)


def instead(study: Study, context: RenderContext, reason: Notice) -> Picture:
    """The plain curve, and why there is no more."""
    picture = mixing_view(study, context)
    return replace(picture, notices=[reason, *picture.notices])


def unrealizable(study: Study) -> Notice | None:
    """Why no bound of the paper can apply to this truth and version space, if so."""
    data, space = study.scene.data, study.space
    if data.noise or (data.truth and not data.truth_is_in(study.scene.settings.hypotheses)):
        text = "Envelopes need a random sample without noise, with a truth chosen in the class."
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


def plane_around(study: Study, size: int, coverage: Floats, risk: Floats) -> Plane:
    """Room for these points, and for the lower envelope wherever δ's slider puts it."""
    floor = compression_coverage_floor(size, len(study.space.y), LEAST_DELTA)
    spans = np.append(coverage, 1 - 1.2 * (1 - floor)), np.append(risk, 1.1 * (1 - floor))
    return Plane.around(study.scene.settings, *spans)


def _unmet_condition(study: Study, context: RenderContext) -> Notice | None:
    data, hypotheses = study.scene.data, study.scene.settings.hypotheses
    if reason := unrealizable(study):
        return reason
    if data.origin in ("drawn", "edited"):
        text = "Guarantees need a random sample, and some of these points were placed by hand."
        return Notice(text, [CLEAN_SAMPLE], alert=True)
    if study.is_outside:
        return Notice("The lower envelope needs a predictor that fits the points.", alert=True)
    if data.origin == "file" and context.remember(
        "held-out conflict", study.key, lambda: version_space(data.X, data.y, hypotheses).is_empty
    ):
        text = f"No {study.space.noun} fits the held-out points as well, so no envelope holds."
        return Notice(text, [CLEAN_SAMPLE], alert=True)
    if _crosses_by_rounding(study, context):
        text = (
            "No envelope holds: these points are rounded to about 1/10,000 of the window, and so "
            "many of them would need finer steps. Use fewer points."
        )
        return Notice(text, alert=True)
    return None


def _crosses_by_rounding(study: Study, context: RenderContext) -> bool:
    """Whether coverage is under its floor, though that of the same points unrounded is not."""
    data, settings, m = study.scene.data, study.scene.settings, len(study.space.y)
    recipe, source, truth = data.recipe, data.source, data.truth
    if not (recipe and source and truth):
        return False

    def is_short(size: int, coverage: float) -> bool:
        return coverage < compression_coverage_floor(size, m, settings.envelope_delta)

    def unrounded() -> tuple[int, float]:
        space = version_space(*labelled(source, truth, m, recipe.seed), settings.hypotheses)
        return len(space.compression_set), space.coverage(source)

    if not is_short(len(study.space.compression_set), 1 - study.test.disputed.mass[0]):
        return False
    return not is_short(*context.remember("unrounded", study.key, unrounded))


def _reading(study: Study) -> Notice:
    space, delta = study.space, study.scene.settings.envelope_delta
    size, m = len(space.compression_set), len(space.y)
    lower = f"holds with probability ≥ {100 * (1 - delta):g}%"
    if study.held is not None:
        lower += " if these rows are i.i.d. (the curve is a held-out count)"
    if size == m:
        lower = "is vacuous, as every point is in the compression set"
    upper = "is a worst case over distributions, which yours may beat"
    if space.vc_dimension < 2:
        upper = f"does not exist for {space.noun}s"
    return Notice(
        f"Our variants of Theorems 36 and 37. The lower envelope {lower}. The upper {upper}."
    )


def _chart(study: Study, curve: Tradeoff, context: RenderContext) -> Chart:
    settings, space, m = study.scene.settings, study.space, len(study.space.y)
    size, delta = len(space.compression_set), settings.envelope_delta
    low, most = lower_envelope(size, m, delta)
    high, least = _upper_envelope(space.vc_dimension, m, delta)
    plane = plane_around(study, size, curve.coverage, curve.risk).steadied(context, "the envelopes")

    def bracket(name: str, coverage: list[float], risk: list[float], ends: list[float]) -> Spec:
        text = f"{name}: {format_fraction(ends[0])} to {format_fraction(ends[1])}"
        color = faded(FOCUS if name == "c*" else MUTED, 0.5)
        return charts.curve(*plane.place(coverage, risk), text, color, width=7)

    achievable = plane.place([0, *low, 1, 0], [0, *most, 1, 1])
    unachievable = plane.place([*high, 1], [*least, 0])
    coverages, risks = [low[0], high[0]], [least[-1], most[-1]]
    traces = [
        charts.area(*achievable, color=faded(TRUTH, 0.15)),
        charts.area(*unachievable, color=faded(ALARM, 0.45)),
        bracket("c*", coverages, [0, 0], coverages),
        bracket("r*", [1, 1], risks, risks),
        charts.curve(*plane.place(low, most), "lower envelope", TRUTH, "dash"),
        charts.curve(*plane.place(high, least), "upper envelope" * bool(least[-1]), ALARM),
        plane.line(curve, "this sample"),
        marker(),
    ]
    edge, forced = _upper_envelope(space.vc_dimension, m, LEAST_DELTA)
    close = Plane.around(settings, [edge[0], *curve.coverage], [forced[-1], *curve.risk])
    close = close.steadied(context, "the close-up")
    span = 1 - plane.least_coverage
    labels = [plane.label(1 - 0.2 * span, 0.4 * plane.most_risk, "unknown", MUTED)]
    if low[0]:
        labels.append(plane.label(1 - 0.8 * span, 0.8 * plane.most_risk, "achievable", TRUTH))
    if least[-1]:
        pointer = {"showarrow": True, "arrowcolor": ALARM, "xref": "x2", "yref": "y2"}
        offset = {"ax": -50, "ay": -30} if plane.coverage_across else {"ax": 45, "ay": 45}
        labels.append(close.label(1, 0, "unachievable", ALARM, **pointer, **offset))
    return close.with_close_up(plane.chart("The curve between its envelopes", traces, labels))


def _upper_envelope(vc_dimension: int, m: int, delta: float) -> tuple[Floats, Floats]:
    """Like `lower_envelope`. Its risk at full coverage is half the coverage that it spans."""
    forced = float(class_upper_envelope([1.0], vc_dimension, m, delta)[0])
    coverage = np.linspace(1 - 2 * forced, 1, 12)
    return coverage, class_upper_envelope(coverage, vc_dimension, m, delta)
