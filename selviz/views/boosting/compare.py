"""The weak learners side by side, on one sample."""

from dataclasses import replace
from functools import partial

import numpy as np

from selviz.boosting import LEARNERS
from selviz.picture import Notice, Picture, Readout, Table
from selviz.picture.chart_parts import lowered
from selviz.picture.charts import Chart, curve
from selviz.picture.numbers import format_fraction
from selviz.picture.palette import FOCUS, series_style
from selviz.sample import Floats
from selviz.scene import Scene
from selviz.views.boosting.boosted import BoostedScene, data_notices, without_run
from selviz.views.boosting.charts import by_round, error_axis, round_axis
from selviz.views.boosting.round_frames import Details, RoundState, round_slider
from selviz.views.context import RenderContext

SENTENCE = (
    "The further a learner's rules beat a coin flip (their edge), the fewer rounds boosting needs."
)


def compare_view(scene: Scene, context: RenderContext) -> Picture:
    """Every learner is listed, even if the one chosen for the board has no run to show."""
    chosen = BoostedScene(scene.data, scene.settings, context, scene.settings.learner)
    every = {name: replace(chosen, learner=name) for name in LEARNERS}
    ran = {name: one for name, one in every.items() if not one.refusal and one.run.rounds}
    if not ran:
        return without_run(chosen)
    on_board = ran.get(chosen.learner) or next(iter(ran.values()))
    errors = {name: one.training.errors for name, one in ran.items()}
    absences = {
        name: "too many points for it" if one.refusal else "no rule beats a coin flip"
        for name, one in every.items()
        if name not in ran
    }
    rounds = max(map(len, errors.values()))
    curves = [
        by_round(errors[name], lowered(learner.title), *series_style(index))
        for index, (name, learner) in enumerate(LEARNERS.items())
        if name in ran
    ]
    chart = Chart(
        "Training error by round",
        [*curves, curve([], [], color=FOCUS, width=1.5, uid="round-now")],
        round_axis(rounds),
        error_axis(*errors.values()),
        id="training-error-round",
    )
    rows = list(_summary(on_board))
    columns = {"": rows} | {
        learner.title: list(_summary(ran[name]).values()) if name in ran else ["–"] * len(rows)
        for name, learner in LEARNERS.items()
    }
    tested = f", tested on {chosen.test.name}" if chosen.test else ""
    notices = data_notices(scene.data)
    if on_board.learner != chosen.learner:
        notices.append(Notice(f"The board shows the {lowered(LEARNERS[on_board.learner].title)}."))
    return Picture(
        SENTENCE,
        on_board.board(),
        notices=notices,
        slider=round_slider(on_board, partial(_details, errors, absences), rounds),
        panels=[chart, Table(f"Each whole run{tested}", columns, id="runs")],
    )


def _details(errors: dict[str, Floats], absences: dict[str, str], state: RoundState) -> Details:
    number = state.number
    readouts = [
        Readout(learner.title, format_fraction(errors[name][:number][-1]), "training error")
        if name in errors
        else Readout(learner.title, "none", absences[name])
        for name, learner in LEARNERS.items()
    ]
    return {"readouts": readouts, "traces": {"round-now": ([number, number], [0, 1])}}


def _summary(boosted: BoostedScene) -> dict[str, str]:
    run, (errors, least_margins) = boosted.run, boosted.training
    fitted = f"{errors.argmin() + 1:,}" if errors.min() == 0 else "–"
    summary = {
        "rounds run": f"{run.rounds:,}",
        "rounds to no error": fitted,
        "median edge": format_fraction(float(np.median(run.edges))),
        "least margin": format_fraction(least_margins[-1]),
    }
    if boosted.test_errors is not None:
        summary["test error"] = format_fraction(boosted.test_errors[-1])
    return summary
