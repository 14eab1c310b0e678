"""One point followed through the rounds."""

from dataclasses import replace
from functools import partial

from selviz.picture import Picture, Readout, TapTool
from selviz.picture.chart_parts import marker
from selviz.picture.charts import Chart, axis
from selviz.picture.layers import Marks
from selviz.picture.numbers import format_fraction
from selviz.picture.palette import FOCUS, MUTED
from selviz.sample import Floats
from selviz.views.boosting.boosted import BoostedScene
from selviz.views.boosting.charts import by_round, round_axis
from selviz.views.boosting.round_frames import Details, round_slider, states_steps

SENTENCE = "Click a point to follow it. Its weight grows whenever a rule gets it wrong."
FOLLOW = TapTool("Follow", lambda scene, at: scene.with_settings(followed=at))


def follow_view(boosted: BoostedScene) -> Picture:
    run, row = boosted.run, _followed_row(boosted)
    weights, margins = boosted.context.run("Following a point", run.follow_steps, row)
    relative = weights * len(run.y)
    ring = Marks(
        run.X[[row]], color=FOCUS, size=30, hollow=True, name="followed point", id="followed-point"
    )
    rounds = round_axis(run.rounds)
    heights = axis("weight ÷ mean", (0, 1.08 * max(2, relative.max())))
    signed = axis("margin", (-1.08, 1.08), zeroline=True, zerolinecolor=MUTED)
    return Picture(
        SENTENCE,
        replace(boosted.board([ring]), tap=FOLLOW),
        slider=round_slider(boosted, partial(_details, weights, margins, len(run.y))),
        panels=[
            Chart(
                "Its weight",
                [by_round(relative, ""), marker("weight-now")],
                rounds,
                heights,
                id="point-weight",
            ),
            Chart(
                "Its margin",
                [by_round(margins, ""), marker("margin-now")],
                rounds,
                signed,
                id="point-margin",
            ),
        ],
        code=lambda: boosted.code(
            f'print("Its weight", run.weights({boosted.round - 1})[{row}])',
            f'print("Its margin", run.margins({boosted.round})[{row}])',
        ),
    )


def _details(weights: Floats, margins: Floats, count: int, number: int) -> Details:
    weight, margin = weights[number - 1], margins[number - 1]
    times = weight * count
    readouts = [
        Readout(
            "Its weight",
            format_fraction(weight),
            f"before this round: {times:.3g} × average",
            id="point-weight",
        ),
        Readout(
            "Its margin",
            format_fraction(margin),
            "after this round: right if above 0",
            id="point-margin",
        ),
    ]
    return readouts, {"margin-now": ([number], [margin]), "weight-now": ([number], [times])}


def _followed_row(boosted: BoostedScene) -> int:
    run, place = boosted.run, boosted.settings.followed
    if place is not None:
        return boosted.data.window.nearest(run.X, place)
    states = boosted.context.run("Last margins", states_steps, run, [run.rounds])
    return int(states[run.rounds].margins.argmin())
