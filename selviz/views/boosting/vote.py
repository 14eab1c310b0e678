"""The run as it goes: weights, rule and vote, beside the margins and the training error."""

from functools import partial

from selviz.boosting import Run
from selviz.boosting.run import History
from selviz.picture import Picture
from selviz.picture.chart_parts import marker
from selviz.views.boosting.boosted import BoostedScene
from selviz.views.boosting.charts import error_chart, margin_chart
from selviz.views.boosting.round_frames import (
    Details,
    least_margin_readout,
    round_slider,
    rule_error_readout,
    training_readout,
)

SENTENCE = (
    "Each round adds a simple rule to a vote. Points it gets wrong grow, and count more next round."
)


def vote_view(boosted: BoostedScene) -> Picture:
    run, history = boosted.run, boosted.training
    return Picture(
        SENTENCE,
        boosted.board(),
        slider=round_slider(boosted, partial(_details, run, history)),
        panels=[
            margin_chart("Points with at most this margin"),
            error_chart(run, history.errors, marker("error-now")),
        ],
        code=lambda: boosted.code(
            f"margins = run.margins({boosted.round})",
            f'print("Rule\'s error", run.errors[{boosted.round - 1}])',
            'print("Training error", np.mean(margins <= 0))',
            'print("Least margin", margins.min())',
        ),
    )


def _details(run: Run, history: History, number: int) -> Details:
    readouts = [
        rule_error_readout(run, number),
        training_readout(history, len(run.y), number),
        least_margin_readout(history, number),
    ]
    return readouts, {"error-now": ([number], [history.errors[number - 1]])}
