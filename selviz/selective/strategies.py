"""The risk and coverage of a predictor that may reject (El-Yaniv and Wiener, Definitions 1, 2, 34).

Risk is the chance that an answer differs from the label of a fresh point. That point comes either
from a source, labelled by the truth and then flipped with probability `noise` (`SourceTest`), or
from held-out data, where the figures are fractions of those points (`HeldOutTest`).
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike

from selviz.arguments import as_count, as_numbers, as_sample, as_share, by_name
from selviz.geometry.hypothesis import Hypothesis
from selviz.sample import Bools, Floats, InputError, Window
from selviz.selective.operating import ROUNDING, OperatingPoint, RejectionModel
from selviz.selective.spaces import VersionSpace
from selviz.sources import Source, uniforms
from selviz.sources.source import solid

MIXINGS = np.arange(101) / 100
# Where two regions share an edge, rounding leaves slivers of about 1e-16. They count as no mass.
SLIVER = 1e-13
HELD_OUT_SHARE = 0.3
HOLD_OUT_STREAM = 103


class Performance(NamedTuple):
    risk: float
    coverage: float


class RegionMass(NamedTuple):
    """The chance of landing in a region, and of landing there and being labelled wrongly.

    Each is one number, or an array with one for each of several regions.
    """

    mass: Floats
    errors: Floats


@dataclass(frozen=True, eq=False, repr=False)
class Tradeoff:
    """A rule's coverage and risk at n values of its mixing parameter, each of shape (n,)."""

    mixing: Floats
    coverage: Floats
    risk: Floats
    # Where a coin between two listed points is not the rule itself: the rule's curve at mixings
    # close enough together to find a model's best point.
    refined: Callable[[RejectionModel], "Tradeoff"] | None = None

    def __repr__(self) -> str:
        first, last = (
            f"coverage {self.coverage[at]:.4g} at risk {self.risk[at]:.3g}" for at in (0, -1)
        )
        return f"<risk-coverage curve of {len(self.mixing):,} points, from {first} to {last}>"

    @classmethod
    def after_rejecting(
        cls, mixing: Floats, rejected: RegionMass, everywhere: RegionMass
    ) -> "Tradeoff":
        left = np.array([1 - rejected.mass, everywhere.errors - rejected.errors])
        coverage, errors = np.where(left > SLIVER, left, 0.0)
        # With nothing answered the paper takes the risk to be 0.
        risk = np.divide(errors, coverage, out=np.zeros_like(errors), where=coverage > 0)
        return cls(mixing, coverage, np.where(risk > ROUNDING, np.minimum(risk, 1), 0.0))

    def best(self, model: RejectionModel) -> tuple[float, OperatingPoint] | None:
        """The mixing that a rejection model prefers, and its point, or None if none qualifies.

        The best mixing may lie between two listed ones. The point's position is then that of the
        nearer one. Between two held-out points, a coin decides whether to answer the next.

            mixing, point = curve.best(RiskCeiling(0.01))
        """
        if not isinstance(model, RejectionModel):
            raise InputError("The model must be a RejectCost, a RiskCeiling or a CoverageFloor.")
        curve = self.refined(model) if self.refined else self
        listed = np.array([curve.mixing, curve.coverage, curve.coverage * curve.risk])
        slack = model.slack(curve.coverage, curve.risk)
        before = np.flatnonzero(slack[:-1] * slack[1:] < 0)
        shares = slack[before] / (slack[before] - slack[before + 1])
        on_limit = listed[:, before] + shares * np.diff(listed)[:, before]
        mixing, coverage, errors = np.hstack([listed, on_limit])
        point = model.best(coverage, errors / np.where(coverage > 0, coverage, 1))
        if point is None:
            return None
        chosen = float(mixing[point.position])
        return chosen, point._replace(position=int(np.abs(self.mixing - chosen).argmin()))


@dataclass(frozen=True, eq=False, repr=False)
class SourceTest:
    """Probabilities under a source whose labels are the truth's, flipped at rate `noise`.

    They are the exact masses of polygons, which follow any curved boundary closely.

        test = SourceTest(space, space.typical(window), truth, Uniform(window))
    """

    space: VersionSpace
    predictor: Hypothesis
    truth: Hypothesis
    source: Source
    noise: float = 0.0

    def __post_init__(self) -> None:
        as_share(self.noise, "The label noise")
        if not isinstance(self.source, Source):
            raise InputError("The source must be a Uniform, a GaussianMixture or TwoArcs.")
        _check_parts(self.space, predictor=self.predictor, truth=self.truth)

    def __repr__(self) -> str:
        source = type(self.source).__name__
        return f"<test of {self.predictor!r} against {self.truth!r} on a {source} source>"

    @cached_property
    def wedge(self) -> shapely.Geometry:
        found = wedge(self.predictor, self.truth, self.source.support)
        if self.space.has_exact_regions or not all(map(self._fits, (self.predictor, self.truth))):
            return found
        # Two members differ only where the space rejects, though chords of their curves stray out.
        return solid(found & self.reject_region)

    def _fits(self, hypothesis: Hypothesis) -> bool:
        space = self.space
        return space.includes(hypothesis) and bool((hypothesis.predict(space.X) == space.y).all())

    @cached_property
    def reject_region(self) -> shapely.Geometry:
        return solid(self.space.regions(self.source.support).rejected)

    @cached_property
    def everywhere(self) -> RegionMass:
        return self.with_noise(np.ones(1), self.source.masses([self.wedge]))

    @cached_property
    def disputed(self) -> RegionMass:
        region = self.reject_region
        return self.with_noise(*self.source.masses([region, region & self.wedge])[:, None])

    def with_noise(self, mass: Floats, in_wedge: Floats) -> RegionMass:
        """The errors of regions with these masses, of which `in_wedge` lies in the wedge."""
        return RegionMass(mass, self.noise * mass + (1 - 2 * self.noise) * in_wedge)


class HeldOutTest:
    """Fractions of labelled points that neither the version space nor the predictor has seen.

    X has shape (n, 2) and y shape (n,).

        test = HeldOutTest(space, space.typical(window), X[held], y[held])
    """

    def __init__(
        self, space: VersionSpace, predictor: Hypothesis, X: ArrayLike, y: ArrayLike
    ) -> None:
        _check_parts(space, predictor=predictor)
        points, labels = as_sample(by_name(X, space.columns), y, space.classes)
        if not len(points):
            raise InputError("Risk needs at least one held-out point.")
        self.space, self.predictor, self.X = space, predictor, points.copy()
        self.is_wrong: Bools = predictor.predict(points) != labels
        self.is_disputed: Bools = space.predict(points) == 0
        self.everywhere = RegionMass(np.ones(1), self.is_wrong.mean(keepdims=True))
        self.disputed = RegionMass(
            self.is_disputed.mean(keepdims=True),
            (self.is_disputed & self.is_wrong).mean(keepdims=True),
        )

    def __repr__(self) -> str:
        return f"<test of {self.predictor!r} on {len(self.X):,} held-out points>"


Test = SourceTest | HeldOutTest


def controllable(
    space: VersionSpace,
    predictor: Hypothesis,
    truth: Hypothesis,
    source: Source,
    alpha: float,
    noise: float = 0.0,
) -> Performance:
    """The risk and coverage of the controllable strategy (Definition 34).

    The predictor answers on the whole agreement region, and elsewhere with probability `alpha`.
    At alpha 0 the risk is 0 if predictor and truth are both in the version space and there is no
    noise; otherwise it may be positive.

        risk, coverage = controllable(space, space.typical(window), truth, Uniform(window), 0.5)
    """
    mixing = np.array([as_share(alpha, "The mixing parameter alpha")])
    curve = controllable_curve(SourceTest(space, predictor, truth, source, noise), mixing)
    return Performance(float(curve.risk[0]), float(curve.coverage[0]))


def controllable_curve(test: Test, mixing: ArrayLike = MIXINGS) -> Tradeoff:
    """Definition 34 at n mixings, by default 0, 0.01, ..., 1.

    Coverage and errors are linear in the mixing, so the curve is a hyperbola.

        curve = controllable_curve(test)  # .mixing, .coverage and .risk have shape (n,)
    """
    return at_random(test, as_test(test).disputed, as_mixings(mixing))


def at_random(test: Test, pool: RegionMass, mixing: Floats) -> Tradeoff:
    """Answer a point of the pool with probability `mixing`, and any other point always."""
    rejected = RegionMass((1 - mixing) * pool.mass, (1 - mixing) * pool.errors)
    return Tradeoff.after_rejecting(mixing, rejected, test.everywhere)


def wedge(predictor: Hypothesis, truth: Hypothesis, window: Window) -> shapely.Geometry:
    """The part of the window where the predictor differs from the truth."""
    return solid(solid(predictor.positive_side(window)) ^ solid(truth.positive_side(window)))


def hold_out(m: int, seed: int) -> Bools:
    """Which of m points to hold out, as a mask of shape (m,): 30% of them, chosen by the seed.

    Adding a point at the end moves at most one other in or out.

        held = hold_out(len(y), seed=0)
    """
    lots = uniforms(seed, as_count(m, "m"), HOLD_OUT_STREAM)
    held = np.zeros(m, dtype=bool)
    held[lots.argsort()[: round(HELD_OUT_SHARE * m)]] = True
    return held


def as_test(test: object) -> Test:
    if not isinstance(test, Test):
        raise InputError("The test must be a SourceTest or a HeldOutTest.")
    return test


def as_mixings(mixing: ArrayLike) -> Floats:
    values = np.atleast_1d(as_numbers(mixing, "The mixing parameter"))
    if values.ndim != 1 or not len(values) or values.min() < 0 or values.max() > 1:
        raise InputError("The mixing parameter must be a number from 0 to 1, or a list of them.")
    return values


def _check_parts(space: VersionSpace, **hypotheses: Hypothesis) -> None:
    if not isinstance(space, VersionSpace):
        raise InputError("The space must come from selviz.version_space.")
    for name, hypothesis in hypotheses.items():
        if isinstance(hypothesis, type) or not hasattr(hypothesis, "positive_side"):
            raise InputError(f"The {name} must be a hypothesis, such as selviz.Line(a, b, c).")
