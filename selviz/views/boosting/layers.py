"""A vote and a rule, as layers of the board."""

import numpy as np
import shapely

from selviz.boosting import Run
from selviz.boosting.shading import vote_grids
from selviz.geometry.hypothesis import Hypothesis
from selviz.geometry.line import Line
from selviz.picture.layers import Raster, Shape
from selviz.picture.palette import INK, NEGATIVE, POSITIVE, faded
from selviz.sample import Floats, Window


def vote_grid(run: Run, window: Window, size: int, rounds: int | None = None) -> Floats:
    return next(vote_grids(run, window, size, [rounds or run.rounds]))


def vote_layer(grid: Floats) -> Raster:
    """Shaded by square root, as the votes of a long run are all small."""
    shades = np.sign(grid) * np.sqrt(np.abs(grid))
    return Raster(shades.astype(np.float16), "the vote: stronger colour is surer", id="vote")


def rule_layer(rule: Line, window: Window) -> Shape:
    line = rule.boundary(window)
    return Shape(line, stroke=INK, width=3, name="this round's rule", id="round-rule")


def sides(rule: Hypothesis, window: Window, verb: str = "says") -> list[Shape]:
    """Without a verb they stay out of the legend."""
    positive = rule.positive_side(window)
    negative = shapely.box(*window).difference(positive)
    return [
        Shape(positive, faded(POSITIVE, 0.16), name=verb and f"{verb} +", id="says-positive"),
        Shape(negative, faded(NEGATIVE, 0.16), name=verb and f"{verb} −", id="says-negative"),
    ]
