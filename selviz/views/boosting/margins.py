"""The margins now and at pinned rounds, and the least of them beside the best possible."""

from functools import partial

from selviz.boosting import LEARNERS
from selviz.boosting.best_margin import MAX_MARGIN_POINTS, best_least_margin_steps
from selviz.scene import Scene
from selviz.steps import Steps
from selviz.views.boosting.charts import margin_chart, margin_steps
from selviz.views.boosting.round_frames import (
    Detail,
    least_margin_readout,
    round_slider,
    states,
    training_readout,
)
from selviz.views.boosting.study import Study
from selviz.views.charts import Spec, curve
from selviz.views.numbers import format_fraction
from selviz.views.palette import ALARM, DASHES, SKY, TRUTH
from selviz.views.picture import Action, Notice, Picture, Readout

SENTENCE = "A margin is how firmly the vote gets a point right. Boosting pushes the least ones up."
PIN_COLORS = (SKY, TRUTH, ALARM)


def margins_view(study: Study) -> Picture:
    rounds, pinned = study.run.rounds, study.settings.pinned_rounds[-len(PIN_COLORS) :]
    best = _best_margin(study)
    pins = sorted({min(pin, rounds) for pin in pinned})

    def details(number: int) -> Detail:
        return [training_readout(study, number), least_margin_readout(study, number), best], {}

    curves = study.work("Pinned margins", lambda: _pinned_curves(study, pins), *pins)
    actions = [Action("pinned_rounds:add", "Pin this round", partial(_pinned, last=rounds))]
    if pins:
        actions.append(
            Action(
                "pinned_rounds:clear", "Clear pins", partial(Scene.with_settings, pinned_rounds=())
            )
        )
    return Picture(
        SENTENCE,
        study.board(),
        notices=[Notice("", actions)],
        slider=round_slider(study, details),
        panels=[margin_chart("Margins now (solid) and at pinned rounds", *curves)],
        code=lambda: study.code(
            f"margins = run.margins({study.round})",
            'print("Training error", np.mean(margins <= 0))',
            'print("Least margin", margins.min())',
        ),
    )


def _best_margin(study: Study) -> Readout:
    if len(study.y) > MAX_MARGIN_POINTS:
        return Readout("Best possible", "?", f"found for up to {MAX_MARGIN_POINTS} points")
    rules = LEARNERS[study.learner].exact
    key = study.sample_key, rules
    steps = partial(best_least_margin_steps, study.X, study.y, study.learner)
    best = study.context.work("Best possible margin", key, steps)
    return Readout("Best possible", format_fraction(round(best, 9)), f"of any vote of {rules}s")


def _pinned_curves(study: Study, pins: list[int]) -> Steps[list[Spec]]:
    curves: list[Spec] = []
    for number, state in enumerate(states(study, pins) if pins else (), 1):
        if state:
            style = PIN_COLORS[len(curves)], DASHES[len(curves) + 1]
            curves.append(curve(*margin_steps(state[1]), f"round {number:,}", *style, 2, "hv"))
        yield number / pins[-1]
    return curves


def _pinned(scene: Scene, last: int) -> Scene:
    number = min(scene.settings.round, last)
    pins = [*(pin for pin in scene.settings.pinned_rounds if pin != number), number]
    return scene.with_settings(pinned_rounds=tuple(pins[-len(PIN_COLORS) :]))
