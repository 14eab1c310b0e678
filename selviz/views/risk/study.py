"""A scene's predictor, and what its risk is measured against."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from selviz.geometry.hypothesis import Member
from selviz.sample import Bools, InputError
from selviz.scene import Data, Scene
from selviz.selective.rivals import RULES, Rejection, rejection, rejection_steps
from selviz.selective.spaces import Regions, VersionSpace
from selviz.selective.strategies import HeldOutTest, SourceTest, Test, hold_out
from selviz.views.context import RenderContext

HOLD_OUT_SEED = 0


def held_out(data: Data) -> Bools | None:
    """The points set aside to measure risk on, unless a source and a truth make it exact."""
    return None if data.source and data.truth else hold_out(len(data.y), HOLD_OUT_SEED)


@dataclass(frozen=True, eq=False)
class Study:
    scene: Scene
    # Stands for everything that the figures depend on.
    key: Hashable
    # Of the points that are not held out.
    space: VersionSpace
    predictor: Member
    is_dragged: bool
    held: Bools | None
    test: Test

    @classmethod
    def of(
        cls, scene: Scene, space: VersionSpace, held: Bools | None, context: RenderContext
    ) -> "Study":
        data, dragged = scene.data, _dragged_predictor(scene, space)
        fitted = data.digest, scene.settings.hypotheses, space.mistakes
        predictor = dragged or context.remember("fit", fitted, lambda: space.typical(data.window))

        def test() -> Test:
            if data.source and data.truth:
                return SourceTest(space, predictor, data.truth, data.source, data.noise)
            return HeldOutTest(space, predictor, data.X[held], data.y[held])

        key = fitted, predictor
        remembered = context.remember("test", key, test)
        return cls(scene, key, space, predictor, dragged is not None, held, remembered)

    @cached_property
    def regions(self) -> Regions:
        return self.space.regions(self.scene.data.window)

    @cached_property
    def predictor_mistakes(self) -> int:
        return int((self.predictor.predict(self.space.X) != self.space.y).sum())

    @property
    def is_outside(self) -> bool:
        """Whether the predictor was dragged out of the version space."""
        return self.is_dragged and self.predictor_mistakes > self.space.mistakes

    def rejection(self, rule: str, context: RenderContext) -> Rejection:
        window = self.scene.data.window
        return context.work(
            f"Rejecting {rule}", self.key, lambda: rejection_steps(self.test, RULES[rule], window)
        )

    def rejection_at(self, rule: str, mixing: float) -> Rejection:
        """One point of the curve, which is all that a drag has time for."""
        return rejection(self.test, RULES[rule], self.scene.data.window, np.array([mixing]))


def _dragged_predictor(scene: Scene, space: VersionSpace) -> Member | None:
    # The parameters are ignored if they are another class's, or none at all.
    with suppress(TypeError, InputError):
        return space.member(*scene.settings.predictor)
    return None
