"""The margins: on the exponential loss, now and at pinned rounds, and beside the best possible."""

from functools import partial

from selviz.boosting import LEARNERS, Run
from selviz.boosting.best_margin import MAX_MARGIN_POINTS, best_least_margin_steps
from selviz.picture import Action, Notice, Picture, Readout
from selviz.picture.charts import curve, dots
from selviz.picture.numbers import format_fraction
from selviz.picture.palette import series_style
from selviz.scene import Scene
from selviz.views.boosting.boosted import BoostedScene
from selviz.views.boosting.charts import margin_chart, margin_steps
from selviz.views.boosting.loss import loss_chart, loss_dots
from selviz.views.boosting.readouts import least_margin_readout, share_readout, training_readout
from selviz.views.boosting.round_frames import Details, RoundState, at_rounds, round_slider

SENTENCE = (
    "A point's margin is how firmly the vote gets it right. Small margins cost most, so they rise."
)
MOST_PINS = 3
CLEAR = Action("pinned_rounds:clear", "Clear pins", partial(Scene.with_settings, pinned_rounds=()))


def margins_view(boosted: BoostedScene) -> Picture:
    run = boosted.run
    pins = sorted({min(pin, run.rounds) for pin in boosted.settings.pinned_rounds[-MOST_PINS:]})
    curves, rings = [], []
    states = boosted.context.run("Pinned margins", at_rounds, run, pins, lambda state: state)
    for index, state in enumerate(states, start=2):
        name, (color, dash), id = f"round {state.number:,}", series_style(index), "pinned-round"
        curves.append(curve(*margin_steps(state.margins), name, color, dash, 2, "hv", id=id))
        rings.append(dots(*loss_dots(run, state, run.y != 0), name, color, 9, "circle-open", id=id))
    pin = Action("pinned_rounds:pin", "Pin this round", partial(_pinned, last=run.rounds))
    return Picture(
        SENTENCE,
        boosted.board(),
        [Readout("Best possible", *_best_margin(boosted), id="best-possible")],
        [Notice("", [pin, CLEAR] if pins else [pin])],
        round_slider(boosted, partial(_details, run)),
        [loss_chart(run, boosted.training.least_margins, *rings), margin_chart(*curves)],
        code=lambda: boosted.code(
            f"margins = run.margins({boosted.round})",
            'print("Training error", np.mean(margins <= 0))',
            f'print("Exponential loss", run.losses[{boosted.round - 1}])',
            'print("Least margin", margins.min())',
        ),
    )


def _details(run: Run, state: RoundState) -> Details:
    number, _, margins = state
    loss = share_readout("Exponential loss", run.losses[number - 1], "mean of the points", "loss")
    losses = {f"loss{label}": loss_dots(run, state, run.y == label) for label in (1, -1)}
    return {
        "readouts": [training_readout(margins), loss, least_margin_readout(margins)],
        "traces": {"margins": margin_steps(margins), **losses},
    }


def _best_margin(boosted: BoostedScene) -> tuple[str, str]:
    """Its value, and what that means."""
    points, rules = boosted.points, LEARNERS[boosted.learner].exact
    if len(points.y) > MAX_MARGIN_POINTS:
        return "?", f"found for up to {MAX_MARGIN_POINTS} points"
    if boosted.context.dragging:
        return "…", "found when you let go"
    arguments = points.X, points.y, rules
    best = boosted.context.run("Best possible margin", best_least_margin_steps, *arguments)
    return format_fraction(round(best, 7)), f"for any vote of {rules}s"


def _pinned(scene: Scene, last: int) -> Scene:
    number = min(scene.settings.round, last)
    pins = [*(pin for pin in scene.settings.pinned_rounds if pin != number), number]
    return scene.with_settings(pinned_rounds=tuple(pins[-MOST_PINS:]))
