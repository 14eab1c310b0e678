"""Training and test error by round, which is where label noise makes boosting overfit."""

from selviz.files import csv_text
from selviz.sample import Floats
from selviz.views.boosting.charts import by_round, error_axis, round_axis
from selviz.views.boosting.round_frames import Detail, round_slider, training_readout
from selviz.views.boosting.study import NO_TEST, Study, TestSet
from selviz.views.chart_parts import marker
from selviz.views.charts import Chart, curve
from selviz.views.numbers import format_fraction
from selviz.views.palette import ALARM, MUTED
from selviz.views.picture import Download, Notice, Picture, Readout
from selviz.views.sources import truth_layers

SENTENCE = (
    "Test error is counted on points that boosting never saw. Add label noise to see it overfit."
)


def generalisation_view(study: Study) -> Picture:
    training, test, tested = study.training.errors, study.test, study.test_errors
    rounds, noise = study.run.rounds, study.data.noise

    def details(number: int) -> Detail:
        readouts, heights = [training_readout(study, number)], [training[number - 1]]
        if test and tested is not None:
            heights.append(tested[number - 1])
            readouts.append(Readout("Test error", format_fraction(heights[1]), f"of {test.name}"))
        return readouts, {"errors-now": ([number] * len(heights), heights)}

    curves, notice = [by_round(training, "training")], NO_TEST
    if tested is not None:
        curves.append(by_round(tested, "test", ALARM, "dash"))
        notice = _lowest(tested)
    if noise:
        curves.append(curve([1, max(rounds, 3)], [noise] * 2, "label noise", MUTED, "dot", 1.5))
    heights = error_axis(*(trace["y"] for trace in curves))
    lines = [f'print("Training error", np.mean(run.margins({study.round}) <= 0))']
    if test:
        lines.append(f'print("Test error", np.mean(y_test * run.vote(X_test, {study.round}) <= 0))')
    return Picture(
        SENTENCE,
        study.board(truth_layers(study.data)),
        notices=[notice],
        slider=round_slider(study, details),
        panels=[
            Chart("Error by round", [*curves, marker("errors-now")], round_axis(rounds), heights)
        ],
        downloads=[points_download(test)] if test else [],
        code=lambda: study.code(*lines),
    )


def points_download(test: TestSet) -> Download:
    columns = {"x": test.X[:, 0], "y": test.X[:, 1], "label": test.y}
    return Download("Test points (CSV)", "test.csv", lambda: csv_text(columns))


def _lowest(tested: Floats) -> Notice:
    best = int(tested.argmin())
    return Notice(
        f"Test error is lowest, {format_fraction(tested[best])}, at round {best + 1:,}, "
        f"and ends at {format_fraction(tested[-1])}. The lowest is partly luck."
    )
