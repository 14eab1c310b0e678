"""A finished run of AdaBoost, and all that follows from its rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from selviz.arguments import as_count, as_points, as_sample, as_share, by_name
from selviz.geometry.exact import RELATIVE_ERROR, UNDERFLOW, signed_rays
from selviz.geometry.line import Line
from selviz.sample import SIGNS, Classes, Floats, InputError, Ints
from selviz.steps import Steps, finish

Stop = Literal["rounds", "perfect", "chance"]

# The log of the least weight. A weight that underflowed to 0 could never grow again.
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

    def __repr__(self) -> str:
        last = f", ending on an error of {self.errors[-1]:.3g}" if len(self.errors) else ""
        return f"<History of {len(self.errors):,} rounds{last}>"


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """What `adaboost` returns. `rules`, `errors` and `alphas` have an entry for each round run.

    Where a method takes `rounds`, it answers for the first that many, and by default for all.

        run = adaboost(X, y, rounds=50)
        run.vote([(0.5, 0.5)])  # (1,), positive where the vote says +1
        run.margins(rounds=10)  # (m,), after the first ten rounds
    """

    X: Floats
    y: Ints
    learner: str
    rules: tuple[Line, ...]
    errors: Floats
    alphas: Floats
    stop: Stop
    # The two labels as they were given. In `y`, votes and rules, the second is +1.
    classes: Classes = SIGNS
    # Those of the data frame that was boosted. Later frames are matched to them by name.
    columns: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<Run of the {self.learner} learner on {len(self.y):,} points. {self.reason}>"

    @property
    def rounds(self) -> int:
        """How many rounds were run, which may be fewer than were asked for."""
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
        """How far each round's rule beat a coin flip: 1/2 less its error."""
        return 0.5 - self.errors

    @property
    def normalisers(self) -> Floats:
        """Each round's Z, by which the new weights are divided so that they sum to 1."""
        return 2 * np.sqrt(self.errors * (1 - self.errors))

    @property
    def losses(self) -> Floats:
        """The mean exponential loss after each round, which is never below the training error.

        A point's loss is exp(-y F), where F is the sum of alpha times rule. A perfect rule's best
        alpha is infinite, so its loss is 0.
        """
        return self.normalisers.cumprod()

    def vote(self, Q: ArrayLike, rounds: int | None = None) -> Floats:
        """The weighted vote (n,) at the points Q (n, 2), from -1 to 1. With no rounds it is 0."""
        return finish(self.vote_steps(Q, rounds))

    def vote_steps(self, Q: ArrayLike, rounds: int | None = None) -> Steps[Floats]:
        count = self._count(rounds)
        sums = self.running_sums(as_points(by_name(Q, self.columns), "Q"))
        for done, _ in enumerate(islice(sums, count)):
            yield done / count
        return self.normalise(next(sums), count)

    def margins(self, rounds: int | None = None) -> Floats:
        """Label times vote for each training point. A margin of 0 counts as an error."""
        return self.y * self.vote(self.X, rounds) + 0.0

    def weights(self, rounds: int | None = None) -> Floats:
        """The points' weights after that many rounds: those that the next round is fitted to."""
        count = self._count(rounds)
        # A perfect round has no mistakes to move weight to.
        count -= self.is_perfect(count)
        sums = next(islice(self.running_sums(self.X), count, None))
        return weights_from_logs(-self.y * sums)

    def history(self, X: ArrayLike, y: ArrayLike, theta: float = 0.0) -> History:
        """The share of these points with margin <= theta, and their least margin, by round."""
        return finish(self.history_steps(X, y, theta))

    def history_steps(self, X: ArrayLike, y: ArrayLike, theta: float = 0.0) -> Steps[History]:
        points, labels = as_sample(by_name(X, self.columns), y, self.classes)
        if not len(points):
            raise InputError("An error rate needs at least one point.")
        return self._history_steps(points, labels, as_share(theta, "theta"))

    def training_history_steps(self) -> Steps[History]:
        return self._history_steps(self.X, self.y, 0.0)

    def _history_steps(self, points: Floats, labels: Ints, theta: float) -> Steps[History]:
        errors, least = np.empty(self.rounds), np.empty(self.rounds)
        for done, margins in enumerate(self.running_margins(points, labels)):
            errors[done], least[done] = np.count_nonzero(margins <= theta), margins.min()
            yield done / self.rounds
        return History(errors / len(points), least + 0.0)

    def follow_steps(self, row: int) -> Steps[tuple[Floats, Floats]]:
        """One training point's weight going into each round, and its margin coming out."""
        _, margins = yield from self._history_steps(self.X[[row]], self.y[[row]], 0.0)
        logs = -(margins * self.totals[1:])[:-1] - np.log(self.normalisers[:-1]).cumsum()
        weights = np.exp(np.maximum(np.append(0, logs) - np.log(len(self.y)), _LIGHTEST))
        return weights[: self.rounds], margins

    def running_margins(self, points: Floats, labels: Ints) -> Iterator[Floats]:
        """The margins of checked points after 1, 2, ... rounds."""
        for number, sums in enumerate(islice(self.running_sums(points), 1, None), 1):
            yield labels * self.normalise(sums, number)

    def running_sums(self, points: Floats) -> Iterator[Floats]:
        """The sum of alpha times rule at checked points, after 0, 1, 2, ... rounds."""
        sums = np.zeros(len(points))
        yield sums
        for number, term in enumerate(self._terms(points), 1):
            sums = term if self.is_perfect(number) else sums + term
            yield sums

    def normalise(self, sums: Floats, rounds: int) -> Floats:
        """The running sums after that many rounds, as a vote from -1 to 1."""
        return (sums / self.totals[rounds]).round(_VOTE_DECIMALS) + 0.0

    def is_perfect(self, round_number: int) -> bool:
        """Whether that round, counted from 1, made no mistake and so became the whole vote."""
        return self.stop == "perfect" and round_number == self.rounds

    @cached_property
    def coefficients(self) -> Floats:
        """The rules' (a, b, c), a row a round."""
        return np.array([(rule.a, rule.b, rule.c) for rule in self.rules]).reshape(-1, 3)

    def _terms(self, points: Floats) -> Iterator[Floats]:
        """Each round's alpha times its rule's answer at the points."""
        columns = signed_rays(points)
        largest = np.abs(columns).max(axis=1, initial=0)
        at_once = max(_VALUES_AT_ONCE // max(len(points), 1), 1)
        for start in range(0, self.rounds, at_once):
            rounds = slice(start, start + at_once)
            with np.errstate(over="ignore", invalid="ignore"):
                values = self.coefficients[rounds] @ columns
                rounding = (
                    2 * RELATIVE_ERROR * np.abs(self.coefficients[rounds]) @ largest + UNDERFLOW
                )
            # Where a line passes within rounding error of a point, only exact arithmetic can tell.
            for row in np.flatnonzero(~(np.abs(values).min(axis=1, initial=np.inf) > rounding)):
                values[row] = self.rules[start + row].predict(points)
            yield from np.copysign(self.alphas[rounds, None], values, out=values)

    @cached_property
    def totals(self) -> Floats:
        """What the vote is divided by after 0, 1, 2, ... rounds: the sum of its alphas."""
        totals = np.append(1.0, self.alphas.cumsum())
        if self.stop == "perfect":
            totals[-1] = 1.0
        return totals

    def _count(self, rounds: int | None) -> int:
        return self.rounds if rounds is None else min(as_count(rounds, "rounds"), self.rounds)
