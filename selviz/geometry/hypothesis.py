"""What every classifier of the plane offers. Each is a frozen dataclass of finite floats."""

import math
from collections.abc import Hashable
from typing import ClassVar, Protocol, Self

from numpy.typing import ArrayLike
from shapely import Geometry

from selviz.arguments import as_numbers
from selviz.sample import Floats, InputError, Ints, Window


class Hypothesis(Hashable, Protocol):
    # The name under which links and files hold it as a truth. It never changes.
    kind: ClassVar[str]

    def predict(self, Q: ArrayLike) -> Ints:
        """+1 or -1 for each of the points Q, of shape (n, 2)."""

    def positive_side(self, window: Window) -> Geometry:
        """The part of the window labelled +1."""

    def boundary(self, window: Window) -> Geometry:
        """The lines in the window across which the label changes."""


class Member(Hypothesis, Protocol):
    """A hypothesis of a class that has version spaces. It can be dragged."""

    def handles(self, window: Window) -> Floats:
        """The (n, 2) points in the window by which to drag it."""

    def moved(self, index: int, to: ArrayLike, window: Window) -> Self:
        """The hypothesis after the handle of that index is dragged to a point."""


def keep_finite_floats(hypothesis: object) -> None:
    """Make each field of a frozen dataclass a plain finite float, or refuse it."""
    fields = vars(hypothesis)
    if not all(type(value) is float and math.isfinite(value) for value in fields.values()):
        name = f"The parameters of a {type(hypothesis).__name__}"
        numbers = as_numbers(list(fields.values()), name)
        if numbers.ndim != 1:
            raise InputError(f"{name} must be single numbers.")
        fields.update(zip(list(fields), numbers.tolist(), strict=True))
