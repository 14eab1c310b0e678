"""Version spaces that are a cone of any dimension: half-spaces, and curves after lifting."""

from abc import abstractmethod
from functools import cached_property

from selviz.geometry.hypothesis import Member
from selviz.geometry.lifted_cone import Lift, LiftedCone, unlifted
from selviz.sample import Floats, Ints, Window
from selviz.selective.spaces.base import NO_INDICES, VersionSpace


class LiftedSpace(VersionSpace):
    """The hypotheses sign(form . lift(x)) that fit a sample."""

    def __init__(self, X: Floats, y: Ints, lift: Lift = unlifted) -> None:
        super().__init__(X, y)
        self._cone = LiftedCone(X, y, lift)
        self.conflict = self._cone.conflict

    @cached_property
    def compression_set(self) -> Ints:  # type: ignore[override]
        return NO_INDICES if self.is_empty else self._extreme_points()

    def _extreme_points(self) -> Ints:
        found = self._cone.extreme()
        assert found is not None
        return found

    def _predict(self, Q: Floats) -> Ints:
        return self._cone.labels(Q)

    def _typical(self, window: Window | None) -> Member:
        return self._hypothesis(self._cone.centre)

    @abstractmethod
    def _hypothesis(self, form: Floats) -> Member:
        """The hypothesis of a form on the cone's rays."""
