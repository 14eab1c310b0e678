"""A finished run of AdaBoost, and all that follows from its rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from selviz.geometry.exact import DOUBT, TINY, signed_rays
from selviz.geometry.line import Line
from selviz.sample import Floats, InputError, Ints, as_count, as_points, as_sample, as_share
from selviz.steps import Steps, finish

Stop = Literal["rounds", "perfect", "chance"]

# The log of the least weight. Anything lighter counts for nothing, but could never recover from 0.
_LIGHTEST = -600.0
# Votes that are equal but for rounding are made equal, so that a tied vote is exactly 0.
_VOTE_DECIMALS = 12
# Rounds times points in one matrix product: few enough to stay in the processor's cache.
_VALUES_AT_ONCE = 2**14


def weights_from_logs(logs: Floats) -> Floats:
    """Weights in proportion to exp(logs) that sum to 1. None is zero."""
    weights = np.exp(np.maximum(logs - logs.max(), _LIGHTEST))
    return weights / weights.sum()


class History(NamedTuple):
    """How the vote does on some labelled points after each round, from the first."""

    errors: Floats
    least_margins: Floats


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """`rules`, `errors` and `alphas` have one entry for each round that was really run.

    Where a method takes `rounds`, it answers for the first that many, and by default for all.
    """

    X: Floats
    y: Ints
    learner: str
    rules: tuple[Line, ...]
    errors: Floats
    alphas: Floats
    stop: Stop

    def __repr__(self) -> str:
        return f"<Run of the {self.learner} learner on {len(self.y):,} points. {self.reason}>"

    @property
    def rounds(self) -> int:
        return len(self.rules)

    @property
    def reason(self) -> str:
        """Why the run ended, in plain words."""
        if self.stop == "perfect":
            return f"Round {self.rounds:,}'s rule makes no mistake, so it is the whole vote."
        if self.stop == "chance":
            return f"In round {self.rounds + 1:,} the learner found no rule better than chance."
        return f"It ran every round asked for: {self.rounds:,}."

    @property
    def edges(self) -> Floats:
        return 0.5 - self.errors

    @property
    def normalisers(self) -> Floats:
        """Each round's Z. Their running product bounds the training error."""
        return 2 * np.sqrt(self.errors * (1 - self.errors))

    def vote(self, Q: ArrayLike, rounds: int | None = None) -> Floats:
        """The weighted vote at the points Q, from -1 to 1. With no rounds it is 0."""
        count = self._count(rounds)
        return self.normalise(self._tally(as_points(Q, "Q"), count), count)

    def margins(self, rounds: int | None = None) -> Floats:
        """Label times vote for each training point. A margin of 0 counts as an error."""
        return self.y * self.vote(self.X, rounds) + 0.0

    def weights(self, rounds: int | None = None) -> Floats:
        """The points' weights after that many rounds: those that the next round is fitted to."""
        count = self._count(rounds)
        # A perfect round has no mistakes to move weight to.
        count -= self.is_perfect(count)
        return weights_from_logs(-self.y * self._tally(self.X, count))

    def history(self, X: ArrayLike, y: ArrayLike, theta: float = 0.0) -> History:
        """The share of these points with margin <= theta, and their least margin, by round."""
        return finish(self.history_steps(X, y, theta))

    def history_steps(self, X: ArrayLike, y: ArrayLike, theta: float = 0.0) -> Steps[History]:
        (points, labels), theta = as_sample(X, y), as_share(theta, "theta")
        if not len(points):
            raise InputError("An error rate needs at least one point.")
        errors, least = np.empty(self.rounds), np.empty(self.rounds)
        for done, tally in enumerate(islice(self.tallies(points), 1, None)):
            margins = labels * self.normalise(tally, done + 1)
            errors[done], least[done] = np.count_nonzero(margins <= theta), margins.min()
            yield done / self.rounds
        return History(errors / len(points), least + 0.0)

    def follow_steps(self, row: int) -> Steps[tuple[Floats, Floats]]:
        """One training point's weight going into each round, and its margin coming out."""
        _, margins = yield from self.history_steps(self.X[[row]], self.y[[row]])
        logs = -(margins * self._totals[1:])[:-1] - np.log(self.normalisers[:-1]).cumsum()
        weights = np.exp(np.maximum(np.append(0, logs) - np.log(len(self.y)), _LIGHTEST))
        return weights[: self.rounds], margins

    def tallies(self, points: Floats) -> Iterator[Floats]:
        """The sum of alpha times rule at checked points, after 0, 1, 2, ... rounds."""
        tally = np.zeros(len(points))
        yield tally
        for number, ballot in enumerate(self._ballots(points), 1):
            tally = ballot if self.is_perfect(number) else tally + ballot
            yield tally

    def normalise(self, tally: Floats, rounds: int) -> Floats:
        """A tally after that many rounds as a vote from -1 to 1."""
        return (tally / self._totals[rounds]).round(_VOTE_DECIMALS) + 0.0

    def is_perfect(self, round_number: int) -> bool:
        """Whether that round, counted from 1, made no mistake and so became the whole vote."""
        return self.stop == "perfect" and round_number == self.rounds

    @cached_property
    def coefficients(self) -> Floats:
        """The rules' (a, b, c), a row a round."""
        return np.array([(rule.a, rule.b, rule.c) for rule in self.rules]).reshape(-1, 3)

    def _ballots(self, points: Floats) -> Iterator[Floats]:
        """Each round's alpha times its rule's answer at the points."""
        columns = signed_rays(points)
        largest = np.abs(columns).max(axis=1, initial=0)
        at_once = max(_VALUES_AT_ONCE // max(len(points), 1), 1)
        for start in range(0, self.rounds, at_once):
            rounds = slice(start, start + at_once)
            with np.errstate(over="ignore", invalid="ignore"):
                values = self.coefficients[rounds] @ columns
                rounding = 2 * DOUBT * np.abs(self.coefficients[rounds]) @ largest + TINY
            # Where a line passes within rounding error of a point, only exact arithmetic can tell.
            for row in np.flatnonzero(~(np.abs(values).min(axis=1, initial=np.inf) > rounding)):
                values[row] = self.rules[start + row].predict(points)
            yield from np.copysign(self.alphas[rounds, None], values, out=values)

    @cached_property
    def _totals(self) -> Floats:
        totals = np.append(1.0, self.alphas.cumsum())
        if self.stop == "perfect":
            totals[-1] = 1.0
        return totals

    def _count(self, rounds: int | None) -> int:
        return self.rounds if rounds is None else min(as_count(rounds, "rounds"), self.rounds)

    def _tally(self, points: Floats, rounds: int) -> Floats:
        return next(islice(self.tallies(points), rounds, None))
