"""The coverage of CSS on finite classes: Theorems 8 and 11, Remark 12 and Corollary 13.

Each hypothesis is positive on one rare point of its own, so only that point can rule it out.
"""

import numpy as np

from selviz.arguments import as_count
from selviz.experiments.outcome import Outcome, experiment
from selviz.experiments.trials import BoundCheck, Columns, repeat_at_sizes
from selviz.sample import Bools
from selviz.selective import bounds
from selviz.steps import Steps

MAX_CLASS_SIZE = 10_000
TRIALS = 2_000


def batch_size(class_size: int) -> int:
    """How many trials on a class of this size make one short step."""
    return 200_000 // class_size


def unseen_points(points: int, mass: float, m: int, trials: int, seed: int) -> Bools:
    """(trials, points): which of some equally rare points, of this total mass, a sample misses."""
    masses = [*[mass / points] * points, 1 - mass]
    return np.random.default_rng(seed).multinomial(m, masses, trials)[:, :-1] == 0


def finite_coverage_steps(
    m: int = 100, delta: float = 0.05, class_size: int = 20, trials: int = TRIALS, seed: int = 0
) -> Steps[Outcome]:
    """Theorem 8, on singletons and the empty set, which is the target."""
    points = as_count(class_size, "The class size", 2, MAX_CLASS_SIZE) - 1

    def draw(m: int, trials: int, seed: int) -> Columns:
        # A point of mass q is missed with chance (1 - q)^m, which costs most at q = 1 / (m + 1).
        mass = min(1.0, points / (m + 1))
        return {
            "Coverage": 1 - mass * unseen_points(points, mass, m, trials, seed).mean(axis=1),
            "Theorem 8": bounds.finite_coverage_floor(class_size, m, delta),
        }

    tables = yield from repeat_at_sizes(draw, m, trials, seed, batch_size(class_size))
    return BoundCheck("Coverage", "guarantee", {"Theorem 8": "promise"}, delta).outcome(tables, m)


def coverage_limit_steps(
    m: int = 100, delta: float = 0.05, class_size: int = 20, trials: int = TRIALS, seed: int = 0
) -> Steps[Outcome]:
    """Theorem 11 on its own construction, beside the guarantee that it nearly meets."""
    return _limit("Theorem 11", "Theorem 8", m, delta, class_size, trials, seed)


def explicit_coverage_limit_steps(
    m: int = 100, delta: float = 0.05, class_size: int = 20, trials: int = TRIALS, seed: int = 0
) -> Steps[Outcome]:
    """Corollary 13, on the construction of Theorem 11."""
    return _limit("Corollary 13", "Theorem 11", m, delta, class_size, trials, seed)


def empty_target_steps(
    m: int = 20, delta: float = 0.05, class_size: int = 100, trials: int = TRIALS, seed: int = 0
) -> Steps[Outcome]:
    """Remark 12: add the empty set, make it the target, and spread the mass evenly."""
    points = as_count(class_size, "The class size", 2, MAX_CLASS_SIZE) - 1

    def draw(m: int, trials: int, seed: int) -> Columns:
        return {
            "Coverage": 1 - unseen_points(points, 1.0, m, trials, seed).mean(axis=1),
            "Theorem 11": bounds.finite_coverage_limit(class_size, m, delta),
            "m / (|F| − 1) (ours)": m / points,
        }

    tables = yield from repeat_at_sizes(draw, m, trials, seed, batch_size(class_size))
    check = BoundCheck(
        "Coverage", "limit", {"m / (|F| − 1) (ours)": "ours", "Theorem 11": "guide"}, delta
    )
    below = check.events(tables[m], "Theorem 11").mean()
    note = (
        f"Coverage was at or below the general limit (Theorem 11) in {below:.1%} of the samples. "
        "This case is the harder one only until m is about twice |F|."
    )
    return Outcome((check.each_trial(tables[m], m), check.by_size(tables)), notes=(note,))


def _limit(
    tested: str, beside: str, m: int, delta: float, class_size: int, trials: int, seed: int
) -> Steps[Outcome]:
    # With two hypotheses one rare point settles the matter, which the proof overlooks.
    class_size = as_count(class_size, "The class size", 3, MAX_CLASS_SIZE)

    def draw(m: int, trials: int, seed: int) -> Columns:
        mass = bounds.rare_mass(class_size, m, delta)
        unseen = unseen_points(class_size, mass, m, trials, seed)
        # The target is the first hypothesis. Once it is seen, or alone, nothing is in dispute.
        disputed = unseen[:, 0] & (unseen.sum(axis=1) > 1)
        return {
            "Coverage": 1 - mass * unseen.mean(axis=1) * disputed,
            "Theorem 8": bounds.finite_coverage_floor(class_size, m, delta),
            "Theorem 11": bounds.finite_coverage_limit(class_size, m, delta),
            "Corollary 13": bounds.explicit_coverage_limit(class_size, m, delta),
        }

    tables = yield from repeat_at_sizes(draw, m, trials, seed, batch_size(class_size))
    check = BoundCheck("Coverage", "limit", {tested: "promise", beside: "guide"}, delta)
    return check.outcome(tables, m)


finite_coverage = experiment(finite_coverage_steps)
coverage_limit = experiment(coverage_limit_steps)
explicit_coverage_limit = experiment(explicit_coverage_limit_steps)
empty_target = experiment(empty_target_steps)
