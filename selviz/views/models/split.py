"""Which points the models are fitted to, and what their risk is measured against."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np

from selviz.geometry.hypothesis import Hypothesis
from selviz.picture.numbers import counted
from selviz.sample import Bools, Floats, Ints, Sample, Window
from selviz.scene import Data
from selviz.scene.data import decimals
from selviz.scene.recipe import MAX_SEED
from selviz.selective.strategies import hold_out
from selviz.sources import Source, TwoClasses, labelled, uniforms
from selviz.sources.quadrature import Quadrature, SourceCurve
from selviz.views.risk.evaluation import HOLD_OUT_SEED
from selviz.views.risk.preconditions import LEAST_TO_HOLD_OUT

Basis = Literal["quadrature", "fresh", "second file", "held-out", "training"]

# An SVM's fit grows with the square of the points, and cannot be interrupted.
MOST_TRAINING_POINTS = 5_000
FRESH_POINTS = 5_000
# No sample has a seed this large, so fresh points are independent of it.
FRESH_SEED = MAX_SEED + 1
# The first gives risks to three decimals. The second is for drags.
QUADRATURE_POINTS, FEWER_QUADRATURE_POINTS = 40_000, 8_000


@dataclass(frozen=True, eq=False)
class DataSplit:
    data: Data
    basis: Basis
    # The rows of `data` that the models are fitted to.
    training: Ints
    # The labelled points that curves are counted on, unless there is a quadrature.
    test: Sample
    held: Bools | None = None

    @property
    def X(self) -> Floats:
        return self.data.X[self.training]

    @property
    def y(self) -> Ints:
        return self.data.y[self.training]

    def quadrature(self, dragging: bool) -> Quadrature | None:
        if not isinstance(source := self.data.source, TwoClasses):
            return None
        count = FEWER_QUADRATURE_POINTS if dragging else QUADRATURE_POINTS
        return _quadrature(source, count, self.data.noise) if self.basis == "quadrature" else None

    def task(self, dragging: bool) -> tuple[Floats, Ints, Quadrature | Sample]:
        """The points to fit, their labels, and what to measure the fit on."""
        return self.X, self.y, self.quadrature(dragging) or self.test

    def best_curve(self, dragging: bool) -> SourceCurve | None:
        return quadrature.best_curve if (quadrature := self.quadrature(dragging)) else None

    @property
    def test_name(self) -> str:
        adjectives = {"quadrature": "fresh", "second file": "test"}
        return counted(len(self.test.y), f"{adjectives.get(self.basis, self.basis)} point")

    def describe(self) -> str:
        """What risk is measured against."""
        noise, count = self.data.noise, counted(len(self.test.y), "point")
        flips = f", with {100 * noise:g}% of labels flipped" if noise else ""
        text = {
            "quadrature": f"Probabilities for a new point from the two classes{flips}.",
            "fresh": f"Counted on {count} newly drawn from the source and labelled by the "
            f"green truth{flips}.",
            "second file": f"Counted on the second file's {count}.",
            "held-out": f"Counted on the {len(self.test.y):,} hollow points, 30% held out from "
            "fitting.",
            "training": "Counted on the very points the models were fitted to, which flatters "
            f"them. From {LEAST_TO_HOLD_OUT} points on, 30% are held out.",
        }[self.basis]
        if len(self.training) < len(self.data.y) - (0 if self.held is None else self.held.sum()):
            text += f" The models are fitted to {len(self.training):,} points, taken at random."
        return text


def split_of(data: Data) -> DataSplit:
    """A drawing's truth is only a guess that fits it, so models are never judged by one."""
    rows = np.arange(len(data.y))
    if data.test and len(data.test.y):
        return DataSplit(data, "second file", _capped(rows), data.test)
    if data.recipe:
        fresh = _fresh(data.source, data.truth, data.noise, data.window)
        return DataSplit(
            data, "quadrature" if data.classes_overlap else "fresh", _capped(rows), fresh
        )
    if len(rows) < LEAST_TO_HOLD_OUT:
        return DataSplit(data, "training", rows, Sample(data.X, data.y))
    held = hold_out(len(rows), HOLD_OUT_SEED)
    return DataSplit(
        data, "held-out", _capped(rows[~held]), Sample(data.X[held], data.y[held]), held
    )


def _capped(rows: Ints) -> Ints:
    if len(rows) <= MOST_TRAINING_POINTS:
        return rows
    return np.sort(rows[uniforms(0, len(rows)).argsort()[:MOST_TRAINING_POINTS]])


@lru_cache(maxsize=8)
def _quadrature(source: TwoClasses, count: int, noise: float) -> Quadrature:
    return source.quadrature(count, noise)


@lru_cache(maxsize=8)
def _fresh(source: Source, truth: Hypothesis | None, noise: float, window: Window) -> Sample:
    return Sample(*labelled(source, truth, FRESH_POINTS, FRESH_SEED, noise, decimals(window)))
