"""Version spaces: the hypotheses that fit a sample, and where they all agree.

A new hypothesis class is one subclass of `VersionSpace` and one entry in `CLASSES`. Its
member type names the `kind` under which it is saved as a truth.
"""

from __future__ import annotations

from numpy.typing import ArrayLike

from selviz.arguments import aligned, as_count, as_labels, as_points, column_names
from selviz.sample import InputError
from selviz.selective.spaces.answers import Edge, Probe, Regions
from selviz.selective.spaces.base import VersionSpace, named
from selviz.selective.spaces.curves import CircleSpace, ConicSpace
from selviz.selective.spaces.half_spaces import HalfSpaceSpace
from selviz.selective.spaces.intervals import IntervalSpace
from selviz.selective.spaces.lines import LineSpace
from selviz.selective.spaces.parameters import Parameters
from selviz.selective.spaces.rectangles import RectangleSpace
from selviz.selective.spaces.thresholds import ThresholdSpace
from selviz.steps import Steps, finish

__all__ = [
    "CLASSES",
    "NESTED",
    "Edge",
    "Parameters",
    "Probe",
    "Regions",
    "VersionSpace",
    "version_space",
    "version_space_steps",
]

CLASSES: dict[str, type[VersionSpace]] = {
    "lines": LineSpace,
    "thresholds": ThresholdSpace,
    "intervals": IntervalSpace,
    "rectangles": RectangleSpace,
    "circles": CircleSpace,
    "conics": ConicSpace,
}
# Each of these includes the ones before it.
NESTED = ("lines", "circles", "conics")


def version_space(
    X: ArrayLike, y: ArrayLike, hypotheses: str = "lines", mistakes: int = 0
) -> VersionSpace:
    """The hypotheses of a class that mislabel at most `mistakes` of the points.

    X has shape (m, d). y has shape (m,) and holds any two labels, of which the one that sorts
    last is +1. `hypotheses` is a name in `CLASSES`. With d other than 2 it must be "lines", which
    then means half-spaces. A data frame's columns are matched by name in `predict`.

    This is the paper's strategy. It needs classes that some hypothesis separates, and many more
    points than columns. On real data with many columns the space is usually empty, or answers
    nothing; use `SelectiveClassifier` there.

    >>> space = version_space([(0, 0), (0, 2), (2, 1)], ["yes", "yes", "no"])
    >>> space.predict([(-1, 1), (1, 1), (3, 1)]).tolist()  # 0 is "I don't know"
    [1, 0, -1]
    >>> space.predict_classes([(-1, 1), (1, 1), (3, 1)]).tolist()
    ['yes', None, 'no']
    """
    return finish(version_space_steps(X, y, hypotheses, mistakes))


def version_space_steps(
    X: ArrayLike, y: ArrayLike, hypotheses: str = "lines", mistakes: int = 0
) -> Steps[VersionSpace]:
    """`version_space`, in steps. The input is checked and copied at once."""
    if not isinstance(hypotheses, str) or hypotheses not in CLASSES:
        raise InputError(f"hypotheses must be one of {', '.join(CLASSES)}; got {hypotheses!r}.")
    points, space = as_points(X, columns=None), CLASSES[hypotheses]
    labels, classes = as_labels(aligned(y, X), len(points))
    if points.shape[1] != 2:
        if space is not LineSpace:
            raise InputError(
                f"{hypotheses.capitalize()} exist only in the plane, so X must have shape (m, 2), "
                f"but has shape {points.shape}."
            )
        space = HalfSpaceSpace
    building = space.build(points.copy(), labels, as_count(mistakes, "mistakes"))
    return named(building, classes, column_names(X))
