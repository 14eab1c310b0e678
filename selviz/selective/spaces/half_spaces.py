"""The version space of half-spaces, for points with any number of columns but two."""

from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from selviz.arguments import as_points
from selviz.geometry.exact import exact_signs
from selviz.sample import Floats, InputError, Ints
from selviz.selective.spaces.answers import Probe
from selviz.selective.spaces.lifted import LiftedSpace


@dataclass(frozen=True)
class HalfSpace:
    """+1 where weights . x + offset > 0, else -1."""

    weights: tuple[float, ...]
    offset: float

    def predict(self, Q: ArrayLike) -> Ints:
        """+1 or -1 for each of the points Q, of shape (n, d)."""
        points = as_points(Q, "Q", len(self.weights))
        rows = np.column_stack([points, np.ones(len(points))])
        return np.where(exact_signs(rows, np.append(self.weights, self.offset)) > 0, 1, -1)


class HalfSpaceSpace(LiftedSpace):
    """It answers points and gives evidence, but has no regions to draw or measure."""

    noun = "half-space"
    member = HalfSpace

    def __init__(self, X: Floats, y: Ints) -> None:
        super().__init__(X, y)
        self.vc_dimension = X.shape[1] + 1

    def typical(self, window: ArrayLike | None = None) -> Any:
        """A central `HalfSpace` that fits the sample. No window is needed."""
        self._require_members()
        return self._typical(None)

    def probe(self, point: ArrayLike, window: ArrayLike | None = None) -> Probe:
        """The label at one point, with the evidence for it. No window is needed."""
        self._require_members()
        return self._try_both_labels(self._one(point), np.arange(len(self.y)), None)

    def _hypothesis(self, form: Floats) -> Any:
        weights = form[:-1] / self._cone.units
        return HalfSpace(tuple(weights.tolist()), float(form[-1] - weights @ self._cone.origin))

    def _only_in_the_plane(self, *_: object, **__: object) -> NoReturn:
        raise InputError(
            "Regions, coverage, edges, members and pictures exist only in the plane, and these "
            f"points have {self.X.shape[1]} columns. For coverage, count the answers that "
            "predict gives on fresh points."
        )

    coverage = parameters = _checked = _only_in_the_plane
    _regions = _edges = _extremes = _members = _only_in_the_plane
