"""The curves, their areas, and what each threshold gives."""

import numpy as np

from selviz.scene import Scene
from selviz.scene.settings import TABLE
from selviz.views.context import RenderContext
from selviz.views.picture import Frame, Notice, Picture, Readout, Slider
from selviz.views.scores.chart import marker, with_traces
from selviz.views.scores.models import READING_CODE, Scored, comparison, digits

SENTENCE = "A model that answers only its surest rows errs less. The lower its curve, the better."
CONVENTION = Notice(
    "AURC is the mean risk of the k surest rows over every k, with tied rows averaged over their "
    "orders. Excess AURC subtracts that of the ideal order, which rejects every wrong row first; "
    "“random” rejects blindly."
)
STEP = TABLE["scores_coverage"].least


def curves_view(scene: Scene, context: RenderContext) -> Picture:
    models, share = comparison(scene, context), scene.settings.scores_coverage
    chosen = models.chosen
    shares = np.arange(STEP, 1 + STEP / 2, STEP).round(6).tolist()
    frames = context.cached("frames", _frames, chosen, shares)
    return Picture(
        SENTENCE,
        notices=[*models.notices, CONVENTION],
        slider=Slider("scores_coverage", STEP, 1, STEP, _frame(chosen, share), frames, pace=0.04),
        panels=[
            with_traces(models.chart, marker()),
            models.table("All rows", ["Rows", "Error rate", "AURC", "Excess AURC"], _summary),
        ],
        downloads=chosen.downloads(),
        code=lambda: (
            f"{READING_CODE}point = np.searchsorted(curve.coverage, {share})\n{chosen.point_code()}"
            'print("AURC", curve.aurc)'
        ),
    )


def _frames(scored: Scored, shares: list[float]) -> list[Frame]:
    return [_frame(scored, share) for share in shares]


def _frame(scored: Scored, share: float) -> Frame:
    curve = scored.curve
    point = int(np.searchsorted(curve.coverage, share))
    area = Readout(
        "AURC", digits(curve.aurc), f"area under the curve; excess {digits(curve.excess_aurc)}"
    )
    spot = curve.coverage[[point]], curve.risk[[point]]
    readouts = [*scored.readouts(point), area]
    return Frame(share, f"at least {share:.1%}", readouts=readouts, traces={"point": spot})


def _summary(scored: Scored) -> list[str]:
    curve = scored.curve
    return [f"{curve.rows:,}", *map(digits, (curve.random_risk, curve.aurc, curve.excess_aurc))]
