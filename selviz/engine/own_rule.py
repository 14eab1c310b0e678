"""A rule for the student to drag, before a lesson shows all the rules that fit."""

from dataclasses import replace

from selviz.engine.progress import LessonProgress
from selviz.picture import Picture, Readout
from selviz.picture.layers import Layer, Shape, rings
from selviz.picture.palette import ALARM, CLASS_COLORS, INK, faded
from selviz.scene.lesson import rule_of
from selviz.views.common.sources import predictor_handles


def with_own_rule(picture: Picture, progress: LessonProgress) -> Picture:
    board, step, dragged = picture.board, progress.step, progress.scene.settings.predictor
    assert board
    # The predictor of another class may have been dragged on the risk-coverage page.
    parameters = dragged if len(dragged) == len(step.own_rule) else step.own_rule
    rule, data = rule_of(progress.start.settings.hypotheses, parameters), board.data
    window, wrong = data.window, rule.predict(data.X) != data.y
    layers: list[Layer] = [
        Shape(
            rule.positive_side(window),
            faded(CLASS_COLORS[1], 0.12),
            name="it says +",
            id="says-positive",
        ),
        Shape(rule.boundary(window), stroke=INK, width=2.5, name="your rule", id="your-rule"),
        rings(data.X[wrong], ALARM, "wrong", id="wrong"),
    ]
    handles = predictor_handles(rule, window)
    count = int(wrong.sum())
    readouts = [
        Readout(
            "Mistakes", f"{count:,}", "points it gets wrong" if count else "it fits", id="mistakes"
        )
    ]
    if step.mark:
        label = data.class_names[int(rule.predict([step.mark])[0] > 0)]
        readouts.append(
            Readout("At the gold spot", label, "is what your rule says", id="gold-spot")
        )
    board = replace(board, layers=[*board.layers, *layers], handles=handles)
    return replace(picture, board=board, readouts=[*readouts, *picture.readouts])
