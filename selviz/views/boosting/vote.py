"""The run as it goes: weights, rule and vote, beside the margins and the training error."""

from selviz.views.boosting.charts import error_chart, margin_chart
from selviz.views.boosting.round_frames import (
    Detail,
    least_margin_readout,
    round_slider,
    training_readout,
)
from selviz.views.boosting.study import Study
from selviz.views.chart_parts import marker
from selviz.views.numbers import format_fraction
from selviz.views.picture import Picture, Readout

SENTENCE = (
    "Each round fits one weak rule, minding large points most, and adds it to a weighted vote."
)


def vote_view(study: Study) -> Picture:
    run, errors = study.run, study.training.errors

    def details(number: int) -> Detail:
        readouts = [
            Readout("Rule's error", format_fraction(run.errors[number - 1]), "share of the weight"),
            training_readout(study, number),
            least_margin_readout(study, number),
        ]
        return readouts, {"error-now": ([number], [errors[number - 1]])}

    return Picture(
        SENTENCE,
        study.board(),
        slider=round_slider(study, details),
        panels=[
            margin_chart("Margins: how firmly each point is right"),
            error_chart(run, errors, marker("error-now")),
        ],
        code=lambda: study.code(
            f"margins = run.margins({study.round})",
            f'print("Rule\'s error", run.errors[{study.round - 1}])',
            'print("Training error", np.mean(margins <= 0))',
            'print("Least margin", margins.min())',
        ),
    )
