"""The cloud of curves that fresh samples give, and how many cross their own envelope."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from selviz.experiments.redraws import Redraws, redraws_steps
from selviz.sample import Floats
from selviz.scene import Scene
from selviz.scene.settings.risk import MOST_REDRAW_SEEDS
from selviz.selective.rivals import CONTROLLABLE
from selviz.selective.strategies import SourceTest, Tradeoff
from selviz.views import charts
from selviz.views.chart_parts import marker
from selviz.views.charts import Chart
from selviz.views.context import RenderContext
from selviz.views.palette import ALARM, POSITIVE, TRUTH, faded
from selviz.views.picture import Action, Notice, Picture, Readout
from selviz.views.risk.envelopes import (
    CLEAN_SAMPLE,
    instead,
    lower_envelope,
    plane_around,
    unrealizable,
)
from selviz.views.risk.plane import Plane
from selviz.views.risk.study import Study
from selviz.views.risk.sweep import sweep
from selviz.views.risk.words import curves_download

SENTENCE = "Another sample would have given another curve. How many cross their own lower envelope?"
# The mixings, as positions in a curve, that are enough to draw a faint one.
FEW = [0, 1, 3, 6, 12, 20, 30, 45, 60, 80, 100]


def redraws_view(study: Study, context: RenderContext) -> Picture:
    test, settings, m = study.test, study.scene.settings, len(study.space.y)
    if not isinstance(test, SourceTest):
        text = "Redrawing needs a source and a truth, such as a random sample has."
        return instead(study, context, Notice(text, [CLEAN_SAMPLE], alert=True))
    if reason := unrealizable(study):
        return instead(study, context, reason)
    count, delta, window = settings.redraw_count, settings.envelope_delta, study.scene.data.window
    recipe = test.source, test.truth, m, count, window, settings.hypotheses, settings.redraw_seed

    def cloud() -> Redraws:
        return context.work("Drawing samples", recipe, lambda: redraws_steps(*recipe))

    def chart() -> Chart:
        return _chart(study, study.rejection(CONTROLLABLE, context).curve, cloud(), context)

    text = f"By our variant of Theorem 36, each crosses with chance ≤ {delta:g}."
    notice = Notice(text, [Action("redraw_seed", "Draw again", _with_next_seed)])
    picture = sweep(study, context, CONTROLLABLE, SENTENCE, [notice], chart)
    if context.dragging:
        return replace(picture, readouts=[Readout("Crossed", "…", "counted on release")])
    meaning = f"of {count:,} fresh samples"
    if vacuous := cloud().compression_sizes.count(m):
        meaning += f"; the envelope is vacuous for {vacuous:,}"
    crossed = Readout("Crossed", str(cloud().crossed(delta).sum()), meaning)
    curves = {f"sample {index + 1}": curve for index, curve in enumerate(cloud().curves)}
    return replace(picture, readouts=[crossed], downloads=[curves_download(curves)])


def _with_next_seed(scene: Scene) -> Scene:
    return scene.with_settings(redraw_seed=(scene.settings.redraw_seed + 1) % MOST_REDRAW_SEEDS)


def _chart(study: Study, own: Tradeoff, cloud: Redraws, context: RenderContext) -> Chart:
    settings, sizes = study.scene.settings, np.unique(cloud.compression_sizes).tolist()
    delta = settings.envelope_delta
    paths = np.array([(curve.coverage[FEW], curve.risk[FEW]) for curve in (*cloud.curves, own)])
    coverage, risk = paths[:, 0], paths[:, 1]
    plane = plane_around(study, sizes[-1], coverage, risk).steadied(context, "the redraws")
    close = Plane.around(settings, coverage, risk).steadied(context, "the redraws, close up")
    envelopes = _joined(lower_envelope(size, cloud.m, delta) for size in sizes)
    crossed, faint = cloud.crossed(delta), faded(POSITIVE, min(0.5, 3 / len(paths) ** 0.5))
    traces = [
        charts.curve(*plane.place(*_joined(paths[:-1][~crossed])), "redrawn", faint, width=1),
        charts.curve(*plane.place(*_joined(paths[:-1][crossed])), "crossed", ALARM, width=1.5),
        charts.curve(*plane.place(*envelopes), "envelopes", TRUTH, "dash", 1.2),
        plane.line(own, "yours"),
        marker(),
    ]
    return close.with_close_up(
        plane.chart(f"One curve for each sample of {cloud.m:,} points", traces)
    )


def _joined(paths: Iterable[Floats | tuple[Floats, Floats]]) -> Floats:
    """(coverage, risk) paths as one, broken by NaN between them and where nothing is answered."""
    gap = np.full((2, 1), np.nan)
    joined = np.hstack([gap, *(part for path in paths for part in (np.array(path), gap))])
    joined[1, joined[0] == 0] = np.nan
    return joined
