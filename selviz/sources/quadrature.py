"""Risk-coverage curves as sums over weighted points, each with its chance of being +1."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from selviz.arguments import as_numbers
from selviz.sample import Floats
from selviz.sources.predictions import PROBABILITY_DECIMALS, Predictions


@dataclass(frozen=True, eq=False, repr=False)
class SourceCurve:
    """A risk-coverage curve in probabilities, with one entry for each distinct confidence.

    Answering where confidence >= `thresholds[i]` has `coverage[i]` and `risk[i]`. All three have
    shape (n,), with the surest first, and the last coverage is 1.
    """

    thresholds: Floats
    coverage: Floats
    risk: Floats

    def __repr__(self) -> str:
        return f"<curve under a source: AURC {self.aurc:.4f}, risk {self.risk[-1]:.4f} in all>"

    def risk_at(self, coverage: ArrayLike) -> Floats:
        """The risk at any positive coverage, if tied points are answered at random."""
        shares = as_numbers(coverage, "The coverage")
        return np.interp(shares, *self._from_zero) / shares

    @cached_property
    def aurc(self) -> float:
        """The area under `risk_at`, from coverage 0 to 1."""
        coverage, errors = self._from_zero
        widths, rises = np.diff(coverage), np.diff(errors)
        slopes = np.divide(rises, widths, out=np.zeros_like(rises), where=widths > 0)
        # Between two entries, errors = intercept + slope * coverage. The first intercept is 0.
        intercepts = errors[1:-1] - slopes[1:] * coverage[1:-1]
        return float(errors[-1] + (intercepts * np.log1p(widths[1:] / coverage[1:-1])).sum())

    @cached_property
    def _from_zero(self) -> tuple[Floats, Floats]:
        return np.append(0, self.coverage), np.append(0, self.coverage * self.risk)


class ChowRule(NamedTuple):
    """Answer where the likelier class has probability `threshold` or more, and else reject.

    `cost` is the mean cost of a decision, where a mistake costs 1 and a rejection 1 - `threshold`.
    """

    threshold: float
    coverage: float
    risk: float
    cost: float

    @classmethod
    def on_curve(cls, curve: Any, rejection_cost: float) -> "ChowRule":
        """The curve's thresholds are probabilities of the likelier class."""
        threshold = round(1 - rejection_cost, PROBABILITY_DECIMALS)
        last = np.count_nonzero(curve.thresholds >= threshold) - 1
        coverage, risk = (curve.coverage[last], curve.risk[last]) if last >= 0 else (0, 0)
        cost = rejection_cost * (1 - coverage) + risk * coverage
        return cls(threshold, float(coverage), float(risk), float(cost))


@dataclass(frozen=True, eq=False)
class Quadrature:
    """Points `X` (n, 2) that stand for a source, with `masses` (n,) and P(+1 | point) (n,)."""

    X: Floats
    masses: Floats
    posterior: Floats

    def curve(self, predicted: Predictions) -> SourceCurve:
        order = np.argsort(-predicted.confidence)
        confidence = predicted.confidence[order]
        wrong = np.where(predicted.positive, 1 - self.posterior, self.posterior)
        last_of_tie = np.append(confidence[1:] != confidence[:-1], True)
        answered = self.masses[order].cumsum()[last_of_tie]
        errors = (self.masses * wrong)[order].cumsum()[last_of_tie]
        return SourceCurve(confidence[last_of_tie], answered / answered[-1], errors / answered)

    @cached_property
    def best_curve(self) -> SourceCurve:
        """Chow's rule: say the likelier class, and reject where it is least likely."""
        likelier = np.maximum(self.posterior, 1 - self.posterior).round(PROBABILITY_DECIMALS)
        return self.curve(Predictions(self.posterior > 0.5, likelier))
