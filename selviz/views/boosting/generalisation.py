"""Training and test error by round, which is where label noise makes boosting overfit."""

from functools import partial

from selviz.picture import Notice, Picture
from selviz.picture.chart_parts import marker
from selviz.picture.charts import Chart, curve
from selviz.picture.numbers import format_fraction
from selviz.picture.palette import ALARM, MUTED
from selviz.sample import Floats
from selviz.views.boosting.boosted import NO_TEST, BoostedScene
from selviz.views.boosting.charts import by_round, error_axis, round_axis
from selviz.views.boosting.readouts import share_readout, training_readout
from selviz.views.boosting.round_frames import Details, RoundState, round_slider
from selviz.views.boosting.training_set import TrainingSet, unused_test_notices
from selviz.views.common.sources import truth_layers

SENTENCE = "Test error is counted on points that boosting never saw. Noisy labels make it overfit."


def generalisation_view(boosted: BoostedScene) -> Picture:
    history, test, tested = boosted.training, boosted.test, boosted.test_errors
    rounds, noise, number = boosted.run.rounds, boosted.data.noise, boosted.round
    curves, notice = [by_round(history.errors, "training", id="training")], NO_TEST
    lines = [f'print("Training error", np.mean(run.margins({number}) <= 0))']
    if tested is not None:
        curves.append(by_round(tested, "test", ALARM, "dash", id="test"))
        notice = _lowest(tested)
        lines.append(f'print("Test error", np.mean(y_test * run.vote(X_test, {number}) <= 0))')
    if noise:
        level = [1, max(rounds, 3)], [noise] * 2
        curves.append(curve(*level, "label noise", MUTED, "dot", 1.5, id="label-noise"))
    x, y = round_axis(rounds), error_axis(*(trace["y"] for trace in curves))
    return Picture(
        SENTENCE,
        boosted.board(truth_layers(boosted.data)),
        notices=[notice, *unused_test_notices(boosted.points)],
        slider=round_slider(boosted, partial(_details, boosted.points, tested)),
        panels=[Chart("Error by round", [*curves, marker()], x, y, id="error-round")],
        downloads=[test.download()] if test else [],
        code=lambda: boosted.code(*lines),
    )


def _details(points: TrainingSet, tested: Floats | None, state: RoundState) -> Details:
    readouts, heights = [training_readout(state.margins)], [(state.margins <= 0).mean()]
    if points.test and tested is not None:
        heights.append(tested[state.number - 1])
        meaning = f"share wrong of {points.test.name}"
        readouts.append(share_readout("Test error", heights[1], meaning, "test-error"))
    return {"readouts": readouts, "traces": {"marker": ([state.number] * len(heights), heights)}}


def _lowest(tested: Floats) -> Notice:
    best = int(tested.argmin())
    return Notice(
        f"Test error is lowest, {format_fraction(tested[best])}, at round {best + 1:,}, and ends "
        f"at {format_fraction(tested[-1])}. The lowest is partly luck."
    )
