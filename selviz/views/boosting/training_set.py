"""The points that boosting is trained on, and those that it is tested on."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from selviz.files import csv_text
from selviz.picture import Download, Notice
from selviz.picture.numbers import counted
from selviz.sample import Bools, Floats, Ints
from selviz.scene import Data
from selviz.scene.data import decimals
from selviz.scene.recipe import MAX_SEED
from selviz.selective.strategies import hold_out
from selviz.sources import labelled

FRESH_POINTS = 5_000


class TestSet(NamedTuple):
    X: Floats
    y: Ints
    name: str  # reads after "of" or "on"

    def download(self) -> Download:
        columns = {"x": self.X[:, 0], "y": self.X[:, 1], "label": self.y}
        return Download("Test points (CSV)", "test.csv", lambda: csv_text(columns))


@dataclass(frozen=True, eq=False)
class TrainingSet:
    """The points of `data` that are not held out."""

    data: Data
    holds_out: bool
    seed: int

    @cached_property
    def held(self) -> Bools:
        count = len(self.data.y)
        return hold_out(count, self.seed) if self.holds_out else np.zeros(count, dtype=bool)

    @cached_property
    def X(self) -> Floats:
        return self.data.X[~self.held]

    @cached_property
    def y(self) -> Ints:
        return self.data.y[~self.held]

    @cached_property
    def test(self) -> TestSet | None:
        """The held-out points, or else the test file, or else new points from the source."""
        data, held = self.data, self.held
        if held.any():
            return TestSet(data.X[held], data.y[held], counted(int(held.sum()), "held-out point"))
        if data.test and len(data.test.y):
            name = f"the {counted(len(data.test.y), 'point')} in {_test_file(data)}"
            return TestSet(data.test.X, data.test.y, name)
        if data.source is None or not data.can_label_new_points:
            return None
        # No sample has a seed this large, so these points are independent of the training points.
        seed, rounding = MAX_SEED + 1 + self.seed, decimals(data.window)
        X, y = labelled(data.source, data.truth, FRESH_POINTS, seed, data.noise, rounding)
        return TestSet(X, y, f"{FRESH_POINTS:,} new points")

    def marker_weights(self, weights: Floats) -> Floats:
        """One weight for each point of the board. Those held out get the average."""
        spread = np.full(len(self.held), 1 / len(weights), dtype=np.float32)
        spread[~self.held] = weights
        return spread  # type: ignore[return-value]


def unused_test_notices(points: TrainingSet) -> list[Notice]:
    text = f"While points are held out, {_test_file(points.data)} is not used."
    return [Notice(text)] if points.data.test and points.held.any() else []


def unused_weights_notices(data: Data) -> list[Notice]:
    text = f"The file's “{data.unused_weights:.60}” column is not used to weight the points."
    return [Notice(text)] if data.unused_weights else []


def _test_file(data: Data) -> str:
    return f"“{data.test_name:.60}”" if data.test_name else "the test file"
