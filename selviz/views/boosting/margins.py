"""The margins now and at pinned rounds, and the least of them beside the best possible."""

from functools import partial

from selviz.boosting import LEARNERS
from selviz.boosting.best_margin import MAX_MARGIN_POINTS, best_least_margin_steps
from selviz.boosting.run import History
from selviz.picture import Action, Notice, Picture, Readout
from selviz.picture.charts import curve
from selviz.picture.numbers import format_fraction
from selviz.picture.palette import ALARM, DASHES, SKY, TRUTH
from selviz.scene import Scene
from selviz.views.boosting.boosted import BoostedScene
from selviz.views.boosting.charts import margin_chart, margin_steps
from selviz.views.boosting.round_frames import (
    Details,
    least_margin_readout,
    round_slider,
    states_steps,
    training_readout,
)

SENTENCE = (
    "A point's margin is how firmly the vote gets it right. Boosting raises the smallest margins."
)
PIN_COLORS = (SKY, TRUTH, ALARM)
CLEAR = Action("pinned_rounds:clear", "Clear pins", partial(Scene.with_settings, pinned_rounds=()))


def margins_view(boosted: BoostedScene) -> Picture:
    run = boosted.run
    pins = [min(pin, run.rounds) for pin in boosted.settings.pinned_rounds[-len(PIN_COLORS) :]]
    states = boosted.context.run("Pinned margins", states_steps, run, pins)
    curves = [
        curve(
            *margin_steps(state.margins),
            f"round {number:,}",
            color,
            dash,
            2,
            "hv",
            id="pinned-round",
        )
        for (number, state), color, dash in zip(
            states.items(), PIN_COLORS, DASHES[1:], strict=False
        )
    ]
    pin = Action("pinned_rounds:pin", "Pin this round", partial(_pinned, last=run.rounds))
    details = partial(_details, boosted.training, len(run.y), _best_margin(boosted))
    return Picture(
        SENTENCE,
        boosted.board(),
        notices=[Notice("", [pin, CLEAR] if pins else [pin])],
        slider=round_slider(boosted, details),
        panels=[margin_chart("Points with at most this margin: now (solid) and pinned", *curves)],
        code=lambda: boosted.code(
            f"margins = run.margins({boosted.round})",
            'print("Training error", np.mean(margins <= 0))',
            'print("Least margin", margins.min())',
        ),
    )


def _details(history: History, count: int, best: Readout, number: int) -> Details:
    training = training_readout(history, count, number)
    return [training, least_margin_readout(history, number), best], {}


def _best_margin(boosted: BoostedScene) -> Readout:
    points, rules = boosted.points, LEARNERS[boosted.learner].exact
    if len(points.y) > MAX_MARGIN_POINTS:
        return Readout(
            "Best possible", "?", f"found for up to {MAX_MARGIN_POINTS} points", id="best-possible"
        )
    if boosted.context.dragging:
        return Readout("Best possible", "…", "found when you let go", id="best-possible")
    arguments = points.X, points.y, rules
    best = boosted.context.run("Best possible margin", best_least_margin_steps, *arguments)
    return Readout(
        "Best possible",
        format_fraction(round(best, 7)),
        f"for any vote of {rules}s",
        id="best-possible",
    )


def _pinned(scene: Scene, last: int) -> Scene:
    number = min(scene.settings.round, last)
    pins = [*(pin for pin in scene.settings.pinned_rounds if pin != number), number]
    return scene.with_settings(pinned_rounds=tuple(pins[-len(PIN_COLORS) :]))
