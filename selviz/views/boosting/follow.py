"""One point followed through the rounds."""

from dataclasses import replace
from functools import partial

from selviz.picture import Picture, TapTool
from selviz.picture.chart_parts import marker
from selviz.picture.charts import Chart, axis
from selviz.picture.layers import Marks
from selviz.picture.palette import FOCUS, MUTED
from selviz.views.boosting.boosted import BoostedScene
from selviz.views.boosting.charts import by_round, round_axis
from selviz.views.boosting.readouts import share_readout
from selviz.views.boosting.round_frames import Details, RoundState, round_slider

SENTENCE = "Click a point to follow it. Its weight grows whenever a rule gets it wrong."
FOLLOW = TapTool("Follow", lambda scene, at: scene.with_settings(followed=at))


def follow_view(boosted: BoostedScene) -> Picture:
    run, row = boosted.run, _followed_row(boosted)
    weights, margins = boosted.context.run("Following a point", run.follow_steps, row)
    relative = weights * len(run.y)
    point = run.X[[row]]
    ring = Marks(point, color=FOCUS, size=30, hollow=True, name="followed", id="followed-point")
    charts = []
    for name, values, y in (
        ("weight", relative, axis("weight ÷ mean", (0, 1.08 * max(2, relative.max())))),
        ("margin", margins, axis("margin", (-1.08, 1.08), zeroline=True, zerolinecolor=MUTED)),
    ):
        traces = [by_round(values, ""), marker(name)]
        charts.append(Chart(f"Its {name}", traces, round_axis(run.rounds), y, id=f"point-{name}"))
    return Picture(
        SENTENCE,
        replace(boosted.board([ring]), tap=FOLLOW),
        slider=round_slider(boosted, partial(_details, row)),
        panels=charts,
        code=lambda: boosted.code(
            f'print("Its weight", run.weights({boosted.round - 1})[{row}])',
            f'print("Its margin", run.margins({boosted.round})[{row}])',
        ),
    )


def _details(row: int, state: RoundState) -> Details:
    weight, margin = state.weights[row], state.margins[row]
    times, at = weight * len(state.weights), [state.number]
    before = f"before this round: {times:.3g} × average"
    readouts = [
        share_readout("Its weight", weight, before, "point-weight"),
        share_readout("Its margin", margin, "after this round: right if above 0", "point-margin"),
    ]
    return {"readouts": readouts, "traces": {"margin": (at, [margin]), "weight": (at, [times])}}


def _followed_row(boosted: BoostedScene) -> int:
    run, place = boosted.run, boosted.settings.followed
    if place is not None:
        return boosted.data.window.nearest(run.X, place)
    return int((run.y * boosted.context.run("Last margins", run.vote_steps, run.X)).argmin())
