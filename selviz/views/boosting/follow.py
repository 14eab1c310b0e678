"""One point followed through the rounds."""

from dataclasses import replace
from functools import partial

from selviz.views.boosting.charts import by_round, round_axis
from selviz.views.boosting.round_frames import Detail, round_slider, state_steps
from selviz.views.boosting.study import Study
from selviz.views.chart_parts import marker
from selviz.views.charts import Chart, axis
from selviz.views.layers import Marks
from selviz.views.numbers import format_fraction
from selviz.views.palette import FOCUS, MUTED
from selviz.views.picture import Picture, Readout, Tap

SENTENCE = "Click a point to follow it. Its weight grows whenever a rule gets it wrong."
FOLLOW = Tap("Follow", lambda scene, at: scene.with_settings(followed=at))


def follow_view(study: Study) -> Picture:
    row = _followed_row(study)
    weights, margins = study.work("Following a point", partial(study.run.follow_steps, row), row)
    relative = weights * len(study.y)

    def details(number: int) -> Detail:
        weight, margin, times = weights[number - 1], margins[number - 1], relative[number - 1]
        readouts = [
            Readout("Its weight", format_fraction(weight), f"going in: {times:.3g} × the average"),
            Readout("Its margin", format_fraction(margin), "coming out: right if above 0"),
        ]
        return readouts, {"margin-now": ([number], [margin]), "weight-now": ([number], [times])}

    ring = Marks(study.X[[row]], color=FOCUS, size=30, hollow=True, name="followed point")
    rounds = round_axis(study.run.rounds)
    heights = axis("× average", (0, 1.08 * max(2, relative.max())))
    signed = axis("margin", (-1.08, 1.08), zeroline=True, zerolinecolor=MUTED)
    return Picture(
        SENTENCE,
        replace(study.board([ring]), tap=FOLLOW),
        slider=round_slider(study, details, row),
        panels=[
            Chart("Its weight", [by_round(relative, ""), marker("weight-now")], rounds, heights),
            Chart("Its margin", [by_round(margins, ""), marker("margin-now")], rounds, signed),
        ],
        code=lambda: study.code(
            f'print("Its weight", run.weights({study.round - 1})[{row}])',
            f'print("Its margin", run.margins({study.round})[{row}])',
        ),
    )


def _followed_row(study: Study) -> int:
    if study.settings.followed is None:
        _, margins = study.work("Last margins", lambda: state_steps(study, study.run.rounds))
        return int(margins.argmin())
    return study.data.window.nearest(study.X, study.settings.followed)
