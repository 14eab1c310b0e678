"""What the version spaces of all hypothesis classes share (El-Yaniv and Wiener, Definition 3)."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, ClassVar

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from selviz.arguments import as_count, as_labels, as_numbers, as_points, as_window, by_name
from selviz.geometry.exact import snap
from selviz.geometry.hypothesis import Hypothesis, Member
from selviz.sample import SIGNS, Classes, Floats, InputError, Ints, Window
from selviz.selective.spaces.answers import Edge, Probe, Regions
from selviz.selective.spaces.parameters import Parameters
from selviz.sources import Source
from selviz.steps import Steps, finish

NO_INDICES: Ints = np.empty(0, dtype=np.intp)
# One picture asks about the same window many times.
_known_window = lru_cache(maxsize=64)(as_window)


class VersionSpace(ABC):
    """The hypotheses of one class that fit a sample with at most `mistakes` errors.

    A class sets `conflict` or `compression_set` when it is made, and fills in the abstract
    methods. Those get checked arguments and are never called on an empty space.
    """

    noun: ClassVar[str]
    member: ClassVar[type[Any]]
    vc_dimension: int
    # How the legend describes the `extremes`. Without a name they are not drawn.
    extremes_name: ClassVar[str] = ""
    # Whether `regions` are the true sets, and not polygons that follow curves.
    has_exact_regions: ClassVar[bool] = True
    allows_mistakes: ClassVar[bool] = False

    mistakes = 0
    # The caller's labels that -1 and +1 stand for.
    classes: Classes = SIGNS
    # The names of a data frame's columns.
    columns: tuple[str, ...] = ()
    # Indices of points that no hypothesis fits, though one fits any fewer of them.
    conflict = NO_INDICES
    # Indices of a smallest subset with the same version space (Definition 15).
    compression_set = NO_INDICES
    # One picture asks for the regions and then for their coverage.
    _last_regions: Regions | None = None

    def __init__(self, X: Floats, y: Ints) -> None:
        """The arrays must be checked already, and become read-only. Call `version_space`."""
        X.flags.writeable = y.flags.writeable = False
        self.X, self.y = X, y

    @classmethod
    def build(cls, X: Floats, y: Ints, mistakes: int) -> Steps["VersionSpace"]:
        if mistakes:
            raise InputError(f"Mistakes can be allowed for lines only, not for {cls.noun}s.")
        yield 0.0
        return cls(X, y)

    @classmethod
    def random_truth(cls, window: Window, seed: int) -> Member:
        """A hypothesis in short decimals that cuts the window into two sizeable parts."""
        raise NotImplementedError

    @classmethod
    def includes(cls, hypothesis: Hypothesis) -> bool:
        """Whether a hypothesis is known to belong to this class, whatever its type."""
        return isinstance(hypothesis, cls.member)

    @classmethod
    def boundaries(cls, members: Sequence[Member], window: Window) -> shapely.Geometry:
        """The boundaries of several members, as one geometry."""
        return shapely.geometrycollections([member.boundary(window) for member in members])

    def __repr__(self) -> str:
        (m, d), (negative, positive) = self.X.shape, self.classes
        facts = [f"version space of {self.noun}s on {m:,} points"]
        facts += [f"d={d}"] * (d != 2)
        facts += [f"-1 is {negative!r} and +1 is {positive!r}"] * (self.classes != SIGNS)
        facts += [f"mistakes={self.mistakes}"] * (self.mistakes > 0)
        return f"<{', '.join(facts + ['empty'] * self.is_empty)}>"

    @property
    def is_empty(self) -> bool:
        """Whether no hypothesis fits. `conflict` then holds the indices of points that show it."""
        return len(self.conflict) > 0

    @property
    def fewest_mistakes(self) -> int:
        """The fewest errors that a hypothesis of the class makes on the sample."""
        return finish(self.fewest_mistakes_steps())

    def fewest_mistakes_steps(self) -> Steps[int]:
        if self.is_empty:
            raise InputError(f"Mistakes are counted for lines only, not for {self.noun}s.")
        yield 0.0
        return 0

    def allowing(self, mistakes: int) -> "VersionSpace":
        """The same sample's space at another number of mistakes, reusing all that it can."""
        return finish(self.allowing_steps(mistakes))

    def allowing_steps(self, mistakes: int) -> Steps["VersionSpace"]:
        return named(self._allowing(as_count(mistakes, "mistakes")), self.classes, self.columns)

    def with_point(self, point: ArrayLike, label: Any) -> "VersionSpace":
        """The space after one more point, which gets the next index.

        The label is one of `classes`, or else -1 or +1.
        """
        sign, _ = as_labels([label], 1, self.classes)
        X, y = np.concatenate([self.X, self._one(point)]), np.concatenate([self.y, sign])
        return finish(named(self._with_last_point(X, y), self.classes, self.columns))

    def predict(self, Q: ArrayLike) -> Ints:
        """For points Q (n, d): +1 or -1 where all members agree, else 0 (Definition 6).

        Whatever labels the sample had, 0 always means "I don't know".
        """
        self._require_members()
        return self._predict(as_points(by_name(Q, self.columns), "Q", self.X.shape[1]))

    def predict_classes(self, Q: ArrayLike) -> NDArray[np.object_]:
        """`predict` in the sample's own labels, with None for "I don't know"."""
        negative, positive = self.classes
        return np.array([negative, None, positive], dtype=object)[self.predict(Q) + 1]

    def regions(self, window: ArrayLike) -> Regions:
        """Where all members agree (Definition 5), in a window (xmin, ymin, xmax, ymax)."""
        checked = self._checked(window)
        if self._last_regions is None or self._last_regions.window != checked:
            self._last_regions = Regions(*self._regions(checked), checked, self.has_exact_regions)
        return self._last_regions

    def coverage(self, source: Source) -> float:
        """The probability that a point from the source is answered (Definition 1).

        It is exact where the class `has_exact_regions`, and else within about 1e-5.
        """
        if not isinstance(source, Source):
            raise InputError(f"Coverage needs a source, such as Uniform(window); got {source!r}.")
        regions = self.regions(source.support)
        parts = regions.positive, regions.negative
        return min(1.0, float(source.masses(part for part in parts if part.area).sum()))

    def edges(self, window: ArrayLike) -> list[Edge]:
        """The edges of the sure regions within a window (Lemmas 22 to 25)."""
        return self._edges(self._checked(window))

    def typical(self, window: ArrayLike) -> Member:
        """A central member, as clear of the points as the window's scale allows."""
        return self._typical(self._checked(window))

    def extremes(self, window: ArrayLike) -> Sequence[Member]:
        """The hypotheses that bound the space. They are limits, so they may touch points."""
        return self._extremes(self._checked(window))

    def members(self, window: ArrayLike, count: int) -> Sequence[Member]:
        """Up to `count` members, evenly spread, which move little when a point moves little."""
        return self._members(self._checked(window), as_count(count, "count"))

    def probe(self, point: ArrayLike, window: ArrayLike) -> Probe:
        """The label at one point, with the evidence for it."""
        return self._probe(self._one(point), self._checked(window))

    def parameters(self, window: ArrayLike, anchors: Floats | None = None) -> Parameters | None:
        """The space as a shape in a plane of parameters, if it has one.

        Pass the last picture's `anchors` to keep its axes, so a new point only cuts the shape.
        """
        return None if self.is_empty else self._parameters(self._checked(window), anchors)

    @abstractmethod
    def _predict(self, Q: Floats) -> Ints: ...

    @abstractmethod
    def _regions(self, window: Window) -> tuple[shapely.Geometry, shapely.Geometry]:
        """The surely positive and the surely negative part."""

    @abstractmethod
    def _edges(self, window: Window) -> list[Edge]: ...

    @abstractmethod
    def _typical(self, window: Window) -> Member: ...

    @abstractmethod
    def _extremes(self, window: Window) -> Sequence[Member]: ...

    @abstractmethod
    def _members(self, window: Window, count: int) -> Sequence[Member]: ...

    def _parameters(self, window: Window, anchors: Floats | None) -> Parameters | None:
        return None

    def _allowing(self, mistakes: int) -> Steps["VersionSpace"]:
        return self.build(self.X, self.y, mistakes)

    def _with_last_point(self, X: Floats, y: Ints) -> Steps["VersionSpace"]:
        """The space of a sample that is this one and one more point."""
        return self.build(X, y, self.mistakes)

    def _probe(self, point: Floats, window: Window) -> Probe:
        return self._try_both_labels(point, self.compression_set, window)

    def _try_both_labels(self, point: Floats, kept: Ints, window: Any) -> Probe:
        """Lemma 39: see which label some hypothesis can give the point, and fit the `kept` ones."""
        X = np.concatenate([self.X[kept], point])
        trials = {label: type(self)(X, np.append(self.y[kept], label)) for label in (1, -1)}
        for label, trial in trials.items():
            if trial.is_empty:
                return Probe(-label, (), kept[trial.conflict[trial.conflict < len(kept)]])
        return Probe(0, tuple(trial._typical(window) for trial in trials.values()), NO_INDICES)

    def _one(self, point: Any) -> Floats:
        if hasattr(point, "to_frame"):  # A row of a data frame.
            point = np.ravel(by_name(point.to_frame().T, self.columns))
        return as_points(as_numbers(point, "The point")[None], "The point", self.X.shape[1])

    def _checked(self, window: ArrayLike) -> Window:
        self._require_members()
        return _known_window(window) if isinstance(window, Window) else as_window(window)

    def _require_members(self) -> None:
        if self.is_empty:
            raise InputError(self._why_empty())

    def _why_empty(self) -> str:
        *others, last = self.conflict.tolist()
        coordinates = self.X[self.conflict].T
        merged = any(len(set(axis)) > len(set(snap(axis))) for axis in coordinates)
        return (
            f"No {self.noun} fits the sample: the points at indices "
            f"{', '.join(map(str, others))} and {last} conflict."
            + " Coordinates that agree to 15 significant digits count as equal."
            * merged
        )


def named(
    steps: Steps[VersionSpace], classes: Classes, columns: tuple[str, ...]
) -> Steps[VersionSpace]:
    """The space that the steps build, knowing the caller's labels and columns."""
    space = yield from steps
    space.classes, space.columns = classes, columns
    return space


def indices(*found: ArrayLike) -> Ints:
    """Sample indices, sorted and without repeats."""
    return np.unique(np.hstack([NO_INDICES, *found]).astype(np.intp))


def even_shares(count: int, dimensions: int) -> Floats:
    """(count, dimensions) shares that fill the open unit cube evenly, the same each time."""
    steps = np.array([1 / max(count, 1), (5**0.5 - 1) / 2, *(np.sqrt([2, 3, 7, 11, 23]) % 1)])
    return 0.02 + 0.96 * (np.outer(np.arange(count) + 0.5, steps[:dimensions]) % 1)


def short_decimal(share: float, low: float, high: float) -> float:
    """The value that share of the way from low to high, as a short decimal."""
    return round(float(low + share * (high - low)), 2 - int(np.floor(np.log10(high - low))))
