"""Two overlapping classes with a known posterior, and so a known best classifier."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from selviz.arguments import as_points, as_share, as_window
from selviz.sample import SIGNS, Classes, Floats, InputError, Ints, Window
from selviz.sources.gaussian import GaussianMixture
from selviz.sources.predictions import ConfidenceRule, model_labels, predictions
from selviz.sources.quadrature import ChowRule, Quadrature, SourceCurve
from selviz.sources.source import Shapes, Source

QUADRATURE_POINTS = 200_000
# The probability inside each density contour of a class.
CONTOUR_MASSES = (0.5, 0.9)
BOUNDARY_GRID = 161
WORSE_THAN_CHANCE = 0.505


@dataclass(frozen=True)
class TwoClasses(Source):
    """A Gaussian mixture for each class. `prior` is the probability of the class +1.

    >>> left = GaussianMixture([1], [(-1, 0)], [np.eye(2)])
    >>> right = GaussianMixture([1], [(1, 0)], [np.eye(2)])
    >>> round(TwoClasses(left, right).best_curve().aurc, 4)
    0.0535
    """

    negative: GaussianMixture
    positive: GaussianMixture
    prior: float = 0.5

    def __post_init__(self) -> None:
        for name in ("negative", "positive"):
            if not isinstance(found := getattr(self, name), GaussianMixture):
                raise InputError(f"The {name} class must be a GaussianMixture; got {found!r:.60}.")
        object.__setattr__(self, "prior", as_share(self.prior, "The prior", ends=False))

    def sample(self, m: int, seed: int = 0) -> tuple[Floats, Ints]:
        """Independent points (m, 2) and their labels (m,), which are -1 and +1."""
        X, component = self._mixture.draw_with_components(m, seed)
        return X, np.where(component < len(self.negative.means), -1, 1).astype(np.int64)

    def posterior(self, Q: ArrayLike) -> Floats:
        """P(+1 | point), of shape (n,), at the points Q (n, 2)."""
        return np.exp(-np.logaddexp(0, -self._log_odds(as_points(Q, "Q"))))

    def best_curve(self) -> SourceCurve:
        """The curve of Chow's rule. No classifier has less risk at any coverage.

        Its thresholds are probabilities of the likelier class.
        """
        return self.quadrature().best_curve

    def chow(self, cost: float) -> ChowRule:
        """The rule of least expected cost, if a mistake costs 1 and a rejection `cost`.

        It has a `threshold` on the probability of the likelier class, its `coverage` and `risk`,
        and the expected `cost` of a decision. From a cost of 1/2 on, it rejects nothing.
        """
        return ChowRule.on_curve(self.best_curve(), as_share(cost, "The cost of a rejection"))

    def curve(
        self,
        fitted_model: Any,
        confidence: ConfidenceRule | None = None,
        classes: Classes | None = None,
    ) -> SourceCurve:
        """The curve of a fitted scikit-learn classifier or pipeline, or of a boosting run.

        `confidence(Q)` or `confidence(fitted_model, Q)` gives (n,) numbers, and higher is surer.
        By default it is the size of the model's score, or else the gap between its probabilities.
        `classes` are the model's labels for -1 and +1. By default the one that sorts last is +1.
        """
        quadrature = self.quadrature()
        curve = quadrature.curve(predictions(fitted_model, quadrature.X, confidence, classes))
        labels = model_labels(fitted_model)
        if classes is None and labels != list(SIGNS) and curve.risk[-1] > WORSE_THAN_CHANCE:
            raise InputError(
                f"If {labels[1]!r:.40} is the class +1, the model is wrong {curve.risk[-1]:.0%} of "
                "the time. Say which labels stand for -1 and +1, in that order, as in "
                f"classes=({labels[1]!r:.40}, {labels[0]!r:.40})."
            )
        return curve

    def quadrature(self, count: int = QUADRATURE_POINTS, noise: float = 0.0) -> Quadrature:
        """About `count` weighted points, for labels that are flipped with probability `noise`."""
        X, masses = self._mixture.lattice(count)
        return Quadrature(X, masses, noise + (1 - 2 * noise) * self.posterior(X))

    def boundary(self, window: Window) -> list[Floats]:
        """(n, 2) paths along which the two classes are equally likely."""
        import contourpy

        window = as_window(window)
        xs, ys = np.linspace(window[:2], window[2:], BOUNDARY_GRID).T
        odds = self._log_odds(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2))
        tracer = contourpy.contour_generator(xs, ys, odds.reshape(len(ys), len(xs)))
        return [np.asarray(path) for path in tracer.lines(0.0)]

    @property
    def support(self) -> Window:
        return self._mixture.support

    def draw(self, m: int, seed: int) -> Floats:
        return self._mixture.draw(m, seed)

    def contours(self, window: Window) -> list[Floats]:
        classes = self.negative, self.positive
        return [path for each in classes for path in each.contours(window, CONTOUR_MASSES)]

    def _measure(self, regions: Shapes) -> Floats:
        return self._mixture.masses(regions)

    @cached_property
    def _mixture(self) -> GaussianMixture:
        """The distribution of the points, whatever their labels."""
        negative, positive = self.negative, self.positive
        return GaussianMixture(
            np.append((1 - self.prior) * negative.shares, self.prior * positive.shares),
            negative.means + positive.means,
            negative.covariances + positive.covariances,
        )

    def _log_odds(self, Q: Floats) -> Floats:
        with np.errstate(invalid="ignore"):  # Both logarithms overflow at a huge distance.
            ratio = self.positive.log_density(Q) - self.negative.log_density(Q)
        return np.nan_to_num(ratio) + np.log(self.prior / (1 - self.prior))
