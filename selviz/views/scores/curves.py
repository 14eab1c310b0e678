"""The curves, their areas, and what each threshold gives."""

import numpy as np

from selviz.picture import Frame, Picture, Readout, Slider
from selviz.scene import Scene
from selviz.scene.settings import TABLE
from selviz.views.context import RenderContext
from selviz.views.scores.areas import areas
from selviz.views.scores.chart import chosen_point, with_traces
from selviz.views.scores.downloads import POINT_CODE, downloads, reading_code
from selviz.views.scores.examples import Examples, examples_steps
from selviz.views.scores.models import Scored, scored_models

STEP = TABLE["scores_coverage"].least


def curves_view(scene: Scene, context: RenderContext) -> Picture:
    models, share = scored_models(scene, context), scene.settings.scores_coverage
    chosen, found = models.chosen, areas(scene, context, models)
    examples = context.run(
        "Finding examples", examples_steps, chosen, scene.settings.scores_columns
    )
    frames = context.cached("frames", _frames, chosen, examples, found.readout)
    now = _frame(chosen, examples, found.readout, share)
    return Picture(
        now.sentence,
        notices=[*models.notices, *found.notices],
        slider=Slider("scores_coverage", STEP, 1, STEP, now, frames, pace=0.04),
        panels=[
            with_traces(models.chart, chosen_point()),
            *examples.panels(chosen.curve.point_at(share)),
            found.table,
        ],
        downloads=downloads(chosen),
        code=lambda: (
            f"{reading_code(chosen)}point = curve.point_at({share})\n"
            f'{POINT_CODE}print("AURC", curve.aurc)'
        ),
    )


def _frames(scored: Scored, examples: Examples, area: Readout) -> list[Frame]:
    shares = np.arange(STEP, 1 + STEP / 2, STEP).round(6).tolist()
    return [_frame(scored, examples, area, share) for share in shares]


def _frame(scored: Scored, examples: Examples, area: Readout, share: float) -> Frame:
    curve, point = scored.curve, scored.curve.point_at(share)
    return Frame(
        share,
        f"at least {share:.1%}",
        readouts=[*scored.readouts(point), area],
        traces={"point": (curve.coverage[[point]], curve.risk[[point]])},
        tables=examples.just_rejected(point),
        sentence=scored.result(point),
    )
