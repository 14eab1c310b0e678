"""A scene's predictor, and what its risk is measured against."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from selviz.geometry.hypothesis import Member
from selviz.sample import Bools, InputError, Window
from selviz.scene import Data
from selviz.selective.rivals import RULES, Rejector, rejector_steps
from selviz.selective.spaces import Regions, VersionSpace
from selviz.selective.strategies import HeldOutTest, SourceTest, Test, hold_out
from selviz.views.context import RenderContext

HOLD_OUT_SEED = 0


def held_out(data: Data) -> Bools | None:
    """The points set aside to measure risk on. With a source and a truth none are needed."""
    return None if data.source and data.truth else hold_out(len(data.y), HOLD_OUT_SEED)


@dataclass(frozen=True, eq=False)
class Evaluation:
    """It is cached, so as an argument of cached work it stands for all that it was made from."""

    data: Data
    held: Bools | None
    # Of the points that are not held out.
    space: VersionSpace
    predictor: Member
    is_dragged: bool
    test: Test

    @classmethod
    def of(
        cls, data: Data, held: Bools | None, space: VersionSpace, parameters: tuple[float, ...]
    ) -> "Evaluation":
        """`parameters` are those of a predictor that was dragged, if there is one."""
        dragged = None
        # They are ignored if they are another class's.
        with suppress(TypeError, InputError):
            dragged = space.member(*parameters)
        predictor = dragged or space.typical(data.window)
        test: Test
        if data.source and data.truth:
            test = SourceTest(space, predictor, data.truth, data.source, data.noise)
        else:
            # Asked first: where it is refused as too large, so many answers would take too long.
            _ = space.compression_set
            test = HeldOutTest(space, predictor, data.X[held], data.y[held])
        return cls(data, held, space, predictor, dragged is not None, test)

    @property
    def window(self) -> Window:
        return self.data.window

    @cached_property
    def regions(self) -> Regions:
        return self.space.regions(self.window)

    @cached_property
    def predictor_mistakes(self) -> int:
        return int((self.predictor.predict(self.space.X) != self.space.y).sum())

    @property
    def is_outside(self) -> bool:
        """Whether the predictor was dragged out of the version space."""
        return self.is_dragged and self.predictor_mistakes > self.space.mistakes

    def rejector(self, rule: str, context: RenderContext) -> Rejector:
        return context.run(f"Rejecting {rule}", rejector_steps, self.test, RULES[rule], self.window)

    def rejectors(self, context: RenderContext) -> dict[str, Rejector]:
        return {rule: self.rejector(rule, context) for rule in RULES}
