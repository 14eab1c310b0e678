"""The weak learners side by side, on one sample."""

from dataclasses import replace

import numpy as np

from selviz.boosting import LEARNERS
from selviz.views.boosting.charts import by_round, error_axis, round_axis
from selviz.views.boosting.limits import most_points
from selviz.views.boosting.round_frames import Detail, round_slider
from selviz.views.boosting.study import Study
from selviz.views.chart_parts import lowered
from selviz.views.charts import Chart, curve
from selviz.views.numbers import format_fraction
from selviz.views.palette import ALARM, DASHES, FOCUS, INK, SKY, TRUTH
from selviz.views.picture import Notice, Picture, Readout, Table

SENTENCE = (
    "A learner with more edge, its lead over a coin flip, needs fewer rounds to fit the points."
)
COLORS = (INK, TRUTH, ALARM, SKY)


def compare_view(study: Study) -> Picture:
    entrants, notices = {}, []
    for name, learner in LEARNERS.items():
        rival = replace(study, learner=name)
        if len(study.y) > most_points(name, study.settings.rounds):
            notices.append(Notice(f"{learner.title} is left out: too many points for it."))
        elif rival.run.rounds:
            entrants[learner.title] = rival
        else:
            notices.append(Notice(f"{learner.title} is left out. {rival.run.reason}"))
    errors = {title: rival.training.errors for title, rival in entrants.items()}

    def details(number: int) -> Detail:
        readouts = [
            Readout(title, format_fraction(values[:number][-1]), "training error")
            for title, values in errors.items()
        ]
        return readouts, {"round-now": ([number, number], [0, 1])}

    curves = [
        by_round(values, lowered(title), COLORS[index % len(COLORS)], DASHES[index % len(DASHES)])
        for index, (title, values) in enumerate(errors.items())
    ]
    chart = Chart(
        "Training error by round",
        [*curves, curve([], [], color=FOCUS, width=1.5, uid="round-now")],
        round_axis(max(map(len, errors.values()))),
        error_axis(*errors.values()),
    )
    summaries = {title: _summary(rival) for title, rival in entrants.items()}
    columns = {"": [*next(iter(summaries.values()))]}
    columns |= {title: [*summary.values()] for title, summary in summaries.items()}
    tested = f", tested on {study.test.name}" if study.test else ""
    return Picture(
        SENTENCE,
        study.board(),
        notices=notices,
        slider=round_slider(study, details),
        panels=[chart, Table(f"Each whole run{tested}", columns)],
    )


def _summary(study: Study) -> dict[str, str]:
    run, (errors, least_margins) = study.run, study.training
    summary = {
        "rounds run": f"{run.rounds:,}",
        "rounds to no error": f"{errors.argmin() + 1:,}" if errors.min() == 0 else "not reached",
        "median edge": format_fraction(float(np.median(run.edges))),
        "least margin": format_fraction(least_margins[-1]),
    }
    if study.test_errors is not None:
        summary["test error"] = format_fraction(study.test_errors[-1])
    return summary
