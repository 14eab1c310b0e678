"""The run as it goes: weights, rule and vote, beside the sum of rules and the training error."""

from functools import partial

from selviz.boosting import Run
from selviz.picture import Picture, Rules
from selviz.picture.chart_parts import marker
from selviz.sample import Window
from selviz.views.boosting.boosted import BoostedScene
from selviz.views.boosting.charts import error_chart, margin_chart, margin_steps
from selviz.views.boosting.readouts import least_margin_readout, share_readout, training_readout
from selviz.views.boosting.round_frames import Details, RoundState, round_slider
from selviz.views.boosting.rule_sum import sum_columns

SENTENCE = (
    "Each round adds a simple rule to a vote. Points it gets wrong grow, and count more next round."
)
SUM = "The vote adds up the rules, each times its say"


def vote_view(boosted: BoostedScene) -> Picture:
    run = boosted.run
    slider = round_slider(boosted, partial(_details, run, boosted.data.window))
    return Picture(
        SENTENCE,
        boosted.board(),
        slider=slider,
        panels=[
            Rules(SUM, slider.now.tables[SUM], id="sum"),
            error_chart(run, boosted.training.errors, marker()),
        ],
        lesson_panels=[margin_chart()],
        code=lambda: boosted.code(
            f"margins = run.margins({boosted.round})",
            f'print("Rule\'s error", run.errors[{boosted.round - 1}])',
            'print("Training error", np.mean(margins <= 0))',
            'print("Least margin", margins.min())',
        ),
    )


def _details(run: Run, window: Window, state: RoundState) -> Details:
    number, _, margins = state
    error = share_readout(
        "Rule's error", run.errors[number - 1], "share of the weight", "rule-error"
    )
    now = [number] * 2, [(margins <= 0).mean(), run.losses[number - 1]]
    return {
        "readouts": [error, training_readout(margins), least_margin_readout(margins)],
        "traces": {"marker": now, "margins": margin_steps(margins)},
        "tables": {SUM: sum_columns(run, window, number)},
    }
