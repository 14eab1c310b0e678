"""Active learning: the reject region is the query region.

A learner that asks only for the labels of disputed points ends with the same version space as
one that is told every label, so long as some hypothesis of the class fits them all.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from selviz.arguments import as_count, as_sample
from selviz.sample import Bools, Floats, Ints
from selviz.selective.spaces import VersionSpace, version_space
from selviz.sources import Source
from selviz.steps import Steps, finish

# Each label asked keeps a space, and on some streams every label is asked.
MAX_STREAM_POINTS = 1_000


@dataclass(frozen=True, eq=False, repr=False)
class Stream:
    """A pass over the points `X`, in order.

    `asked` marks those that were disputed on arrival. `labels` holds the answers to them and the
    inferred labels of the rest. `spaces[n]` is the version space of the first n points asked
    about, so its indices count among `X[asked]`.
    """

    X: Floats
    labels: Ints
    asked: Bools
    spaces: tuple[VersionSpace, ...]

    def __repr__(self) -> str:
        return f"<stream of {len(self.X):,} points, {self.asked.sum():,} labels asked>"

    @property
    def labels_asked(self) -> Ints:
        """How many labels were asked after 0, 1, ..., m points."""
        return np.concatenate([[0], self.asked.cumsum()])

    def space(self, seen: int) -> VersionSpace:
        """The version space after that many points."""
        return self.spaces[self.labels_asked[as_count(seen, "seen", most=len(self.X))]]

    def coverage(self, source: Source) -> Floats:
        """The coverage after 0, 1, ..., m points."""
        return np.array([space.coverage(source) for space in self.spaces])[self.labels_asked]


def stream(X: ArrayLike, y: ArrayLike, hypotheses: str = "lines") -> Stream:
    """Go through the points in order, and look at a label only where the hypotheses disagree.

    X has shape (m, 2) and y shape (m,), with m up to 1,000.

        stream(X, y).labels_asked[-1]  # how many labels were needed in all
    """
    return finish(stream_steps(X, y, hypotheses))


def stream_steps(X: ArrayLike, y: ArrayLike, hypotheses: str = "lines") -> Steps[Stream]:
    points, answers = as_sample(X, y)
    m = as_count(len(points), "The number of points in a stream", most=MAX_STREAM_POINTS)
    points = points.copy()
    spaces = [version_space([], [], hypotheses)]
    labels, asked = np.zeros(m, dtype=np.int64), np.zeros(m, dtype=bool)
    # A point once answered stays answered, so only the disputed ones are looked at again.
    disputed = np.arange(m)
    while len(disputed):
        first, rest = disputed[0], disputed[1:]
        asked[first], labels[first] = True, answers[first]
        spaces.append(spaces[-1].with_point(points[first], answers[first]))
        labels[rest] = spaces[-1].predict(points[rest])
        disputed = rest[labels[rest] == 0]
        yield first / m
    return Stream(points, labels, asked, tuple(spaces))
