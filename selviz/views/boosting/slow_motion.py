"""One round in slow motion: fit a rule, give it a say, reweight the points."""

from functools import partial

import numpy as np

from selviz.boosting import Run
from selviz.boosting.boost import reweighted
from selviz.picture import Action, Frame, Notice, Picture, Slider
from selviz.picture.chart_parts import marker
from selviz.picture.charts import Chart, axis, curve
from selviz.picture.layers import Layer, rings
from selviz.picture.markers import MAX_SHOWN
from selviz.picture.numbers import counted
from selviz.picture.palette import ALARM, INK, MUTED
from selviz.scene import Scene
from selviz.scene.settings.boosting import LAST_PHASE
from selviz.steps import Steps
from selviz.views.boosting.boosted import BoostedScene
from selviz.views.boosting.layers import rule_layer, sides, vote_grid, vote_layer
from selviz.views.boosting.readouts import share_readout
from selviz.views.boosting.round_frames import at_rounds, pixels
from selviz.views.boosting.training_set import TrainingSet

SENTENCE = (
    "One round: fit a rule, give it a say, then grow its mistakes until they hold half the weight."
)
FIT, WEIGH, REWEIGHTED, VOTE = 1, 2, LAST_PHASE - 1, LAST_PHASE
CAPTIONS = {
    FIT: "1. fit a rule; larger points count for more",
    WEIGH: "2. the less its error, the more its say",
    REWEIGHTED: "3. now this rule is no better than a coin flip",
    VOTE: "4. add it to the vote",
}


def slow_motion_view(boosted: BoostedScene) -> Picture:
    run, context = boosted.run, boosted.context
    number = min(boosted.settings.slow_round, run.rounds)
    arguments = run, boosted.points, number, pixels(context)
    frames = context.run("Slowing down", _frames, *arguments)
    now = frames[boosted.settings.phase - FIT]
    actions = [
        Action(f"slow_round:{key}", label, partial(_stepped, by=by, last=run.rounds))
        for key, label, by in (("previous", "Previous round", -1), ("next", "Next round", 1))
        if 1 <= number + by <= run.rounds
    ]
    return Picture(
        SENTENCE,
        boosted.board(),
        notices=[Notice(f"This is round {number:,} of {run.rounds:,}.", actions)],
        slider=Slider("phase", FIT, VOTE, 1, now, () if context.dragging else frames, pace=0.6),
        panels=[_balance_chart(), _say_chart(float(run.alphas[number - 1]))],
    )


def _stepped(scene: Scene, by: int, last: int) -> Scene:
    number = min(scene.settings.slow_round, last) + by
    return scene.with_settings(slow_round=min(max(number, 1), last), phase=FIT)


def _frames(run: Run, points: TrainingSet, number: int, size: int) -> Steps[list[Frame]]:
    (weights,) = yield from at_rounds(run, [number], lambda state: state.weights)
    window = points.data.window
    rule, error, alpha = run.rules[number - 1], run.errors[number - 1], run.alphas[number - 1]
    wrong = rule.predict(run.X) != run.y
    line, halves = rule_layer(rule, window), sides(rule, window, verb="")
    ringed = rings(run.X[wrong][:MAX_SHOWN], ALARM, "its mistakes", id="mistakes")
    vote = vote_layer(vote_grid(run, window, size, number))
    say = "½ ln((1 − ε)/ε)" if error else "all of it"
    mistakes, frames = counted(wrong.sum(), "mistake"), []
    for phase in range(FIT, VOTE + 1):
        progress = np.clip((phase - WEIGH) / (REWEIGHTED - WEIGH), 0, 1)
        now = reweighted(weights, wrong, error, progress * alpha)
        lost = float(now[wrong].sum())
        readouts = [
            share_readout("Rule's error", error, f"ε, from {mistakes}", "rule-error"),
            share_readout("Its say, α", alpha, say, "alpha"),
            share_readout("Mistakes' weight", lost, "share of the weight", "mistakes-weight"),
        ]
        traces = {
            "balance": ([lost, 1 - lost], ["wrong", "right"]),
            "say": ([error], [alpha]) if phase >= WEIGH else ([], []),
        }
        caption = CAPTIONS.get(phase, "3. reweight: mistakes grow, the rest shrink")
        if not error and WEIGH < phase <= REWEIGHTED:
            caption = "3. no mistakes, so nothing to reweight"
        layers: list[Layer] = [vote, line] if phase == VOTE else [*halves, line, ringed]
        frames.append(Frame(phase, caption, layers, readouts, points.marker_weights(now), traces))
    return frames


def _balance_chart() -> Chart:
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": [0, 0],
        "y": ["wrong", "right"],
        "marker": {"color": [ALARM, MUTED]},
        "uid": "balance",
        "showlegend": False,
    }
    half = {"type": "line", "x0": 0.5, "x1": 0.5, "y0": 0, "y1": 1, "yref": "paper"}
    return Chart(
        "Weight that this rule gets right and wrong",
        [bars],
        axis("share of the weight", (0, 1), dtick=0.25),
        axis("", type="category"),
        {"shapes": [half | {"line": {"color": INK, "dash": "dash", "width": 1.5}}]},
        id="weights",
    )


def _say_chart(alpha: float) -> Chart:
    errors = np.geomspace(1e-3, 0.5, 80)
    says = np.log((1 - errors) / errors) / 2
    return Chart(
        "A rule's say in the vote",
        [curve(errors, says), marker("say")],
        axis("its weighted error, ε", (0, 0.5)),
        axis("α", (0, 1.08 * max(2, alpha))),
        id="alpha",
    )
