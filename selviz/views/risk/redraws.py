"""The curves that other samples give, and how many cross their own envelope."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from selviz.experiments.redraws import Redraws, redraws_steps
from selviz.picture import Action, Notice, Picture, Readout
from selviz.picture.chart_parts import marker
from selviz.picture.charts import Spec, curve
from selviz.picture.palette import ALARM, MUTED, TRUTH, faded
from selviz.sample import Floats
from selviz.scene import Scene
from selviz.scene.settings.risk import LEAST_DELTA, MOST_REDRAW_SEEDS
from selviz.selective.rivals import CONTROLLABLE
from selviz.selective.strategies import SourceTest
from selviz.views.context import RenderContext, Unfinished
from selviz.views.risk.axes import RiskAxes
from selviz.views.risk.envelopes import CLEAN_SAMPLE, curve_only, lower_envelope, unrealizable
from selviz.views.risk.evaluation import Evaluation
from selviz.views.risk.export import curves_download
from selviz.views.risk.mixing import mixing_picture

SENTENCE = "Each sample gives another curve, with a guarantee of its own. How many break theirs?"
# These positions in a curve are enough to draw a faint one.
FEW = [0, 1, 3, 6, 12, 20, 30, 45, 60, 80, 100]


def redraws_view(scene: Scene, evaluation: Evaluation, context: RenderContext) -> Picture:
    test, settings, m = evaluation.test, scene.settings, len(evaluation.space.y)
    if not isinstance(test, SourceTest):
        text = "More samples can be drawn only from a known source and truth."
        return curve_only(scene, evaluation, context, Notice(text, [CLEAN_SAMPLE], alert=True))
    if reason := unrealizable(scene, evaluation):
        return curve_only(scene, evaluation, context, reason)
    count, delta = settings.redraw_count, settings.envelope_delta
    own, cloud = evaluation.rejector(CONTROLLABLE, context).outline, _cloud(scene, test, context)
    axes = RiskAxes.around(settings, own.coverage, own.risk)
    traces: list[Spec] = []
    crossed = Readout("Crossed", "…", "counted when you let go", id="crossed")
    if cloud:
        traces, crossed, (least, most) = context.cached("redrawn curves", _summary, cloud, delta)
        axes = RiskAxes.around(settings, [least, own.coverage[0]], [most, own.risk.max()])
    elif last := context.recall("axes of the redraws"):
        limits = [last.least_coverage, own.coverage[0]], [last.most_risk, own.risk.max()]
        axes = RiskAxes.around(settings, *limits)
    axes = axes.steadied(context, "the redraws")
    title = f"{count:,} more samples of {m:,} points"
    chart = axes.chart(title, [*traces, axes.line(own, "yours", id="yours"), marker()])
    text = (
        f"The guarantee is the lower envelope. A curve crosses its own with chance at most "
        f"δ = {delta:g} (our variant of Theorem 36)."
    )
    notice = Notice(text, [Action("redraw_seed", "Draw again", _with_next_seed)])
    picture = mixing_picture(scene, evaluation, context, CONTROLLABLE, SENTENCE, [notice], chart)
    curves = {f"sample {at + 1}": each for at, each in enumerate(cloud.curves if cloud else ())}
    return replace(
        picture, readouts=[crossed], downloads=[curves_download(curves or {"yours": own})]
    )


def _cloud(scene: Scene, test: SourceTest, context: RenderContext) -> Redraws | None:
    """None while the truth is dragged, so that the board and its own curve can follow."""
    settings, window, m = scene.settings, scene.data.window, len(test.space.y)
    count, seed = settings.redraw_count, settings.redraw_seed
    inputs = test.source, test.truth, m, count, window, settings.hypotheses, seed
    timed = replace(context, deadline=0) if context.dragging else context
    try:
        return timed.run("Drawing samples", redraws_steps, *inputs)
    except Unfinished:
        if context.dragging:
            return None
        raise


def _with_next_seed(scene: Scene) -> Scene:
    return scene.with_settings(redraw_seed=(scene.settings.redraw_seed + 1) % MOST_REDRAW_SEEDS)


def _summary(cloud: Redraws, delta: float) -> tuple[list[Spec], Readout, tuple[float, float]]:
    """The cloud's traces, its readout, and the least coverage and most risk to make room for."""
    sizes = sorted(set(cloud.compression_sizes))
    paths = np.array([(each.coverage[FEW], each.risk[FEW]) for each in cloud.curves])
    envelopes = _joined(lower_envelope(size, cloud.m, delta) for size in sizes)
    crossed, faint = cloud.crossed(delta), faded(MUTED, min(0.5, 3 / len(paths) ** 0.5))
    traces = [
        curve(*_joined(paths[~crossed]), "other samples", faint, width=1, id="other-samples"),
        curve(*_joined(paths[crossed]), "crossed", ALARM, width=1.5, id="crossed"),
        curve(*envelopes, "lower envelopes", TRUTH, "dash", 1.2, id="lower-envelopes"),
    ]
    meaning = f"of {len(paths):,} samples"
    if vacuous := cloud.compression_sizes.count(cloud.m):
        meaning += f"; the envelope is vacuous for {vacuous:,}"
    # The axes leave room for any δ, so that its slider moves the envelopes and not them.
    least = min(cloud.floors(LEAST_DELTA).min(), paths[:, 0].min())
    readout = Readout("Crossed", str(crossed.sum()), meaning, id="crossed")
    return traces, readout, (least, paths[:, 1].max())


def _joined(paths: Iterable[Floats | tuple[Floats, Floats]]) -> tuple[Floats, Floats]:
    """(coverage, risk) paths as one, broken by NaN between them and where nothing is answered."""
    gap = np.full((2, 1), np.nan)
    coverage, risk = np.hstack([gap, *(part for path in paths for part in (np.array(path), gap))])
    return coverage.round(9), np.where(coverage == 0, np.nan, risk).round(9)
