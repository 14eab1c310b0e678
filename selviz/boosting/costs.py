"""Margin cost functions (Mannor and Meir's Definition 1) and the two rates they allow.

The paper states Lemma 2 and Theorem 2 only as O(.). This family of costs and every constant
here are ours; docs/reference/weak-learners.md has the proofs.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from selviz.arguments import as_count, as_numbers, as_share
from selviz.boosting.bounds import log_growth
from selviz.sample import Floats, InputError


@dataclass(frozen=True)
class MarginCost:
    """C_N: the chance that N voters drawn from a vote have margin <= theta, scaled to 1 at 0.

    It is admissible with Psi_N(z) = B [z <= theta], and lies above the 0/1 loss.
    """

    voters: int
    theta: float

    def __post_init__(self) -> None:
        as_count(self.voters, "The number of voters", least=1)
        if as_share(self.theta, "theta") == 1:
            raise InputError("A margin cost needs theta below 1.")

    @property
    def height(self) -> float:
        """Definition 1's B, the cost of the worst margin. It is at most 2."""
        return 1 / float(self._chance_of_losing(0.5))

    def __call__(self, margins: ArrayLike) -> Floats:
        right = np.clip((1 + as_numbers(margins, "The margins")) / 2, 0, 1)
        return self.height * self._chance_of_losing(right)

    def _chance_of_losing(self, right: ArrayLike) -> Floats:
        """That too few voters are right, if each is right with this chance."""
        from scipy.special import bdtr

        return bdtr(self._most_right, self.voters, right)

    def slow_penalty(self, m: int, delta: float, vc_dimension: int = 3) -> float:
        """Lemma 2: true error <= mean cost + this, for every N at once. It falls as 1/sqrt(m)."""
        complexity = math.sqrt(2 * self.voters * log_growth(m, vc_dimension) / m)
        return self.height * (complexity + math.sqrt(self._log_inverse_delta(delta) / (2 * m)))

    def fast_penalty(
        self, m: int, delta: float, vc_dimension: int = 3, slack: float = 1.0
    ) -> float:
        """Theorem 2: true error <= (1 + slack) mean cost + this. It falls as log(m)/m."""
        m = as_count(m, "The number of points", least=1)
        if not as_numbers(slack, "The slack") > 0:
            raise InputError(f"The slack must be above 0; got {slack!r}.")
        exponent = self.voters * log_growth(2 * m, vc_dimension) + math.log(4)
        return (
            self.height * (1 + slack) ** 2 / slack * (exponent + self._log_inverse_delta(delta)) / m
        )

    @property
    def _most_right(self) -> int:
        """The most voters that can be right in a margin <= theta, taking theta as typed."""
        return math.floor(self.voters * (1 + Fraction(str(self.theta))) / 2)

    def _log_inverse_delta(self, delta: float) -> float:
        """ln(1/delta), after sharing delta among all N in portions 1/(N(N+1))."""
        return math.log(self.voters * (self.voters + 1) / as_share(delta, "delta", ends=False))


def inflation(slack: float, excess: float) -> float:
    """Theorem 2's printed factor on the mean cost, for costs that exceed 1 by at most `excess`.

    >>> round(inflation(slack=0.1, excess=0.5), 4)
    1.1579
    """
    slack, excess = as_numbers([slack, excess], "The slack and the excess").tolist()
    if not (excess > 0 and 0 < slack < 1 / excess):
        raise InputError("Theorem 2 needs an excess above 0 and a slack between 0 and 1/excess.")
    return (1 + slack) / (1 - slack * excess)
