"""The three ways to choose a point on a risk-coverage curve (El-Yaniv and Wiener, section 9)."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from selviz.arguments import as_numbers, as_share
from selviz.sample import Floats, InputError

# Coverages and risks this close are equal but for rounding.
ROUNDING = 1e-12


class OperatingPoint(NamedTuple):
    position: int  # in the curve's arrays
    coverage: float
    risk: float


class RejectionModel(ABC):
    """What makes one point of a curve better than another."""

    # Losses this close count as equal.
    tie: ClassVar[float] = ROUNDING

    def best(self, coverage: ArrayLike, risk: ArrayLike) -> OperatingPoint | None:
        """The best of n points, given as two arrays of shape (n,), or None if none is allowed.

        Of equally good points it is the one with the most coverage, and then the least risk.
        """
        coverage, risk = _as_curve(coverage, risk)
        loss = self.loss(coverage, risk)
        least = loss.min(initial=np.inf)
        if least == np.inf:
            return None
        equals = np.flatnonzero(loss <= least + self.tie)
        equals = equals[coverage[equals] >= coverage[equals].max() - ROUNDING]
        position = int(equals[risk[equals].argmin()])
        return OperatingPoint(position, float(coverage[position]), float(risk[position]))

    @abstractmethod
    def loss(self, coverage: Floats, risk: Floats) -> Floats:
        """What the best point has least of. It is infinite at points that are not allowed."""

    @abstractmethod
    def slack(self, coverage: Floats, risk: Floats) -> Floats:
        """Negative at points that are not allowed, and linear where a coin mixes two points."""

    @abstractmethod
    def contour(self, point: OperatingPoint | None) -> tuple[Floats, Floats]:
        """A (coverage, risk) path: the points that cost what this one does, or the limit."""


@dataclass(frozen=True)
class RejectCost(RejectionModel):
    """The cost model: a mistake costs 1 and a rejection costs `cost`.

    `RejectCost(0.3).best([0.5, 1], [0, 0.2])` is the point with coverage 0.5.
    """

    cost: float
    # The cost is flat at its least, so a wider tie would move the best point visibly.
    tie: ClassVar[float] = 2e-15

    def __post_init__(self) -> None:
        as_share(self.cost, "The reject cost")

    def expected(self, coverage: ArrayLike, risk: ArrayLike) -> Floats:
        """The generalized rejective risk of equations (8) and (9)."""
        return self.cost + np.multiply(coverage, np.subtract(risk, self.cost))

    def loss(self, coverage: Floats, risk: Floats) -> Floats:
        return self.expected(coverage, risk)

    def slack(self, coverage: Floats, risk: Floats) -> Floats:
        return np.ones_like(coverage)

    def contour(self, point: OperatingPoint | None) -> tuple[Floats, Floats]:
        if point is None:
            return np.empty(0), np.empty(0)
        saving = self.cost - float(self.expected(point.coverage, point.risk))
        if abs(saving) <= ROUNDING:
            return np.array([0.0, 1.0]), np.full(2, self.cost)
        # The path starts where its risk is 0, or 1 if answering costs more than rejecting.
        start = saving / self.cost if saving > 0 else saving / (self.cost - 1)
        coverage = np.union1d(np.geomspace(start, 1, 100), np.linspace(start, 1, 100))
        return coverage, np.clip(self.cost - saving / coverage, 0, 1)


@dataclass(frozen=True)
class RiskCeiling(RejectionModel):
    """Bounded improvement: answer as much as possible with a risk of at most `ceiling`.

    `RiskCeiling(0.1).best([0.5, 1], [0, 0.2])` is the point with coverage 0.5.
    """

    ceiling: float

    def __post_init__(self) -> None:
        as_share(self.ceiling, "The risk ceiling")

    def loss(self, coverage: Floats, risk: Floats) -> Floats:
        return np.where(risk <= self.ceiling + ROUNDING, -coverage, np.inf)

    def slack(self, coverage: Floats, risk: Floats) -> Floats:
        return coverage * (self.ceiling - risk)

    def contour(self, point: OperatingPoint | None = None) -> tuple[Floats, Floats]:
        return np.array([0.0, 1.0]), np.full(2, self.ceiling)


@dataclass(frozen=True)
class CoverageFloor(RejectionModel):
    """Bounded abstention: risk as little as possible with a coverage of at least `floor`.

    `CoverageFloor(0.8).best([0.5, 1], [0, 0.2])` is the point with coverage 1.
    """

    floor: float

    def __post_init__(self) -> None:
        as_share(self.floor, "The coverage floor")

    def loss(self, coverage: Floats, risk: Floats) -> Floats:
        return np.where(coverage >= self.floor - ROUNDING, risk, np.inf)

    def slack(self, coverage: Floats, risk: Floats) -> Floats:
        return coverage - self.floor

    def contour(self, point: OperatingPoint | None = None) -> tuple[Floats, Floats]:
        return np.full(2, self.floor), np.array([0.0, 1.0])


MODELS: dict[str, type[RejectCost | RiskCeiling | CoverageFloor]] = {
    "reject cost": RejectCost,
    "risk ceiling": RiskCeiling,
    "coverage floor": CoverageFloor,
}


def _as_curve(coverage: ArrayLike, risk: ArrayLike) -> tuple[Floats, Floats]:
    coverage, risk = as_numbers(coverage, "Coverage"), as_numbers(risk, "Risk")
    if coverage.ndim != 1 or coverage.shape != risk.shape:
        raise InputError(
            "Coverage and risk must be flat lists of one length, "
            f"but have shapes {coverage.shape} and {risk.shape}."
        )
    return coverage, risk
