"""How this page shows a line and its edge."""

import shapely

from selviz.geometry.hypothesis import Hypothesis
from selviz.picture import Action, Board, Notice, Picture
from selviz.picture.layers import Shape
from selviz.picture.numbers import format_fraction
from selviz.picture.palette import NEGATIVE, POSITIVE, faded
from selviz.sample import Window
from selviz.scene.presets import opening_scene
from selviz.scene.scene import Scene


def edge_text(edge: float) -> str:
    """An edge is a difference, so an exact 0 can come out as 1e-17."""
    return format_fraction(round(edge, 12))


def sides(rule: Hypothesis, window: Window, verb: str = "says") -> list[Shape]:
    positive = rule.positive_side(window)
    return [
        Shape(positive, faded(POSITIVE, 0.16), name=f"{verb} +"),
        Shape(shapely.box(*window).difference(positive), faded(NEGATIVE, 0.16), name=f"{verb} −"),
    ]


def without_points(sentence: str, scene: Scene) -> Picture:
    example = Action(
        "points:example",
        "Use an example",
        lambda s: s.with_new_data(opening_scene("boosting").data),
    )
    notice = Notice("Lemma 1 needs at least one point. Click the board to add some.", [example])
    return Picture(sentence, Board(scene.data), notices=[notice])
