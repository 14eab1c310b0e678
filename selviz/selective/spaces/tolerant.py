"""The lines that make at most k mistakes. This extends the paper, which allows none.

If the true line mislabels at most k sample points, every answer is the true line's.
"""

from collections.abc import Sequence

import numpy as np

from selviz.geometry.cone import Cone
from selviz.geometry.exact import Forms, as_floats, side
from selviz.geometry.hypothesis import Member
from selviz.geometry.line import Line
from selviz.geometry.sieve import hull_steps
from selviz.sample import Floats, Ints, Window
from selviz.selective.spaces.answers import Probe
from selviz.selective.spaces.base import NO_INDICES, VersionSpace
from selviz.selective.spaces.line_class import LineClass
from selviz.selective.spaces.line_errors import LineErrors
from selviz.steps import Steps, finish


class TolerantSpace(LineClass):
    """It has no compression set, conflict or forcing points: any k points may be mislabelled."""

    def __init__(self, strict: VersionSpace, errors: LineErrors, mistakes: int) -> None:
        """`strict` is the same sample's space with no mistakes. Use `cut_steps` next."""
        super().__init__(strict.X, strict.y)
        self._strict, self._errors, self.mistakes = strict, errors, mistakes
        self._cone = Cone([])
        # The lines next to these pairs of spots are enough to dispute every rejected point.
        self._pairs = [errors.best]

    def cut_steps(self) -> Steps[VersionSpace]:
        """Start from where the lines of one best cell agree, and let the others cut that down."""
        if not self.is_empty:
            fitted = self._errors.fitted(*self._errors.best)
            hull = finish(hull_steps(self.X[fitted], self.y[fitted]))
            rays, pairs = yield from self._errors.agreement_steps(hull.rays, self.mistakes)
            self._cone, self._pairs = Cone(rays), self._pairs + pairs
        return self

    def _with_last_point(self, X: Floats, y: Ints) -> Steps[VersionSpace]:
        return finish(self._strict._with_last_point(X, y))._allowing(self.mistakes)

    @property
    def is_empty(self) -> bool:
        return self._errors.fewest > self.mistakes

    def _allowing(self, mistakes: int) -> Steps[VersionSpace]:
        return self._strict._allowing(mistakes)

    def fewest_mistakes_steps(self) -> Steps[int]:
        return self._strict.fewest_mistakes_steps()

    def _why_empty(self) -> str:
        return (
            f"No line fits the sample with mistakes={self.mistakes}: "
            f"the best makes {self._errors.fewest}."
        )

    def _ends(self, facet: int) -> tuple[int, int]:
        """The two outermost sample points on a facet."""
        on_line = np.flatnonzero(Forms([self._cone.facets[facet]]).signs(self.X) == 0)
        places = self._errors.spot_of[on_line]
        return int(on_line[places.argmin()]), int(on_line[places.argmax()])

    def _typical(self, window: Window) -> Line:
        return self._errors.line

    def _extremes(self, window: Window) -> Sequence[Line]:
        """The lines along which a region runs off to infinity."""
        upper = [w > 0 for _, _, w in self._cone.rays]
        leaving = [facet for facet, w in enumerate(upper) if w != upper[(facet + 1) % len(upper)]]
        return [Line(*form) for form in as_floats([self._cone.facets[at] for at in leaving])]

    def _members(self, window: Window, count: int) -> Sequence[Member]:
        pairs = self._errors.scattered(self.mistakes, count)
        return list(dict.fromkeys(self._cell(*pair).typical(window) for pair in pairs))

    def _probe(self, point: Floats, window: Window) -> Probe:
        if label := int(self._predict(point)[0]):
            return Probe(label, (), NO_INDICES)
        starts, stops = self._errors.spots[np.transpose(self._pairs)]
        sides, rivals = side(starts, stops, point), []
        for says in (1, -1):
            # The latest cuts are the outermost, so they leave the point the most room.
            cell = self._cell(*self._pairs[np.append(0, np.flatnonzero(sides == says))[-1]])
            rivals.append(cell.with_point(point[0], says).typical(window))
        return Probe(0, tuple(rivals), NO_INDICES)

    def _cell(self, i: int, j: int) -> VersionSpace:
        """The lines that get right all that the best line next to a pair of spots does."""
        fitted = self._errors.fitted(i, j)
        return type(self._strict)(self.X[fitted], self.y[fitted])
