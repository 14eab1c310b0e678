"""Risk against coverage on finite classes: Theorems 35 to 37 and Corollary 38."""

from collections.abc import Callable

import numpy as np

from selviz.arguments import as_count, as_share
from selviz.experiments.outcome import Outcome, Plot, Role, Series, experiment
from selviz.experiments.singletons import MAX_CLASS_SIZE, TRIALS, batch_size, unseen_points
from selviz.experiments.trials import (
    BoundCheck,
    Columns,
    Draw,
    Measurements,
    repeat,
    repeat_at_sizes,
)
from selviz.sample import Floats
from selviz.selective import bounds
from selviz.sources import uniforms
from selviz.steps import Steps

SHARP = "Sharper limit (ours)"
# Each trial is a dot on the plane, and a browser draws only so many at once.
DOTS = 1_000


def consistent_risk_steps(
    m: int = 100, delta: float = 0.05, class_size: int = 20, trials: int = TRIALS, seed: int = 0
) -> Steps[Outcome]:
    """Theorem 35, for a learner that always picks the worst consistent hypothesis."""
    class_size = as_count(class_size, "The class size", 2, MAX_CLASS_SIZE)

    def draw(m: int, trials: int, seed: int) -> Columns:
        ceiling = bounds.finite_risk_ceiling(class_size, m, delta)
        risk, _ = _independent_errors(class_size, ceiling, m, trials, seed)
        return {"Risk": risk, "Theorem 35": ceiling}

    tables = yield from repeat_at_sizes(draw, m, trials, seed, batch_size(class_size))
    return BoundCheck("Risk", "guarantee", {"Theorem 35": "promise"}, delta).outcome(tables, m)


def lower_envelope_steps(
    m: int = 100,
    delta: float = 0.05,
    class_size: int = 20,
    mixing: float = 0.8,
    trials: int = DOTS,
    seed: int = 0,
) -> Steps[Outcome]:
    """Theorem 36, for the controllable strategy with the worst consistent hypothesis."""
    class_size = as_count(class_size, "The class size", 2, MAX_CLASS_SIZE)
    mixing, delta = as_share(mixing, "The mixing parameter"), as_share(delta, "delta", ends=False)

    def envelope(coverage: Floats) -> Floats:
        return bounds.finite_lower_envelope(coverage, class_size, m, delta)

    def draw(m: int, trials: int, seed: int) -> Columns:
        ceiling = bounds.finite_risk_ceiling(class_size, m, delta / 2)
        risk, sure = _independent_errors(class_size, ceiling, m, trials, seed)
        coverage, risk = _mixed(sure, risk, mixing)
        return {"Risk": risk, "Coverage": coverage, "Theorem 36": envelope(coverage)}

    table = yield from repeat(draw, m, trials, seed, batch_size(class_size))
    check = BoundCheck("Risk", "guarantee", {"Theorem 36": "promise"}, delta)
    sure = bounds.finite_coverage_floor(class_size, m, delta / 2)
    plane = _plane(table, sure, ("Theorem 36", "promise", envelope))
    notes = check.vacuous(table, "Theorem 36")
    if sure <= 0:
        notes += (f"Φ₀ is {sure:.3g}, which is vacuous, so every coverage has the same bound.",)
    return Outcome((plane, check.each_trial(table, m)), (check.tally(table, "Theorem 36"),), notes)


def upper_envelope_steps(
    m: int = 100,
    delta: float = 0.05,
    vc_dimension: int = 20,
    mixing: float = 0.9,
    trials: int = DOTS,
    seed: int = 0,
) -> Steps[Outcome]:
    """Theorem 37 on its own construction, for the controllable strategy."""
    draw = _shattered_points(vc_dimension, delta, mixing)
    table = yield from repeat(draw, m, trials, seed, batch_size(vc_dimension))

    def printed(coverage: Floats) -> Floats:
        return bounds.upper_envelope(coverage, vc_dimension, m, delta)

    def sharp(coverage: Floats) -> Floats:
        return bounds.sharp_upper_envelope(coverage, vc_dimension, m, delta)

    table |= {"Theorem 37": printed(table["Coverage"]), SHARP: sharp(table["Coverage"])}
    check = BoundCheck("Risk", "limit", {"Theorem 37": "promise", SHARP: "ours"}, delta)
    start = 1 - bounds.rare_mass(vc_dimension, m, delta) / 2
    plane = _plane(table, start, ("Theorem 37", "promise", printed), (SHARP, "ours", sharp))
    tallies = tuple(check.tally(table, bound) for bound in check.bounds)
    return Outcome((plane, check.each_trial(table, m)), tallies, check.vacuous(table, "Theorem 37"))


def high_coverage_risk_steps(
    m: int = 100, delta: float = 0.05, vc_dimension: int = 20, trials: int = TRIALS, seed: int = 0
) -> Steps[Outcome]:
    """Corollary 38 on the construction of Theorem 37, for a learner that answers everything."""
    construction = _shattered_points(vc_dimension, delta, mixing=1.0)
    corrected = "Corollary 38, corrected"

    def draw(m: int, trials: int, seed: int) -> Columns:
        return {
            **construction(m, trials, seed),
            corrected: bounds.high_coverage_risk_limit(vc_dimension, m, delta)[1],
        }

    tables = yield from repeat_at_sizes(draw, m, trials, seed, batch_size(vc_dimension))
    coverage, risk = bounds.high_coverage_risk_limit(vc_dimension, m, delta)
    note = f"The limit is a risk of {risk:.2g} at a coverage of {coverage:.5g} or more."
    return BoundCheck("Risk", "limit", {corrected: "ours"}, delta).outcome(tables, m, note)


def _independent_errors(
    class_size: int, ceiling: float, m: int, trials: int, seed: int
) -> tuple[Floats, Floats]:
    """The worst risk in each trial's version space, and the mass on which all of it agrees.

    A point is a row of independent coins, and a hypothesis errs where its own coin comes up. Half
    of the class errs a shade more often than the ceiling allows; the rest, from never up to that.
    """
    risks = min(1.0, 1.01 * ceiling) * np.linspace(0, 2, class_size).clip(max=1)
    consistent = uniforms(seed, (trials, class_size)) < (1 - risks) ** m
    return (risks * consistent).max(axis=1), (1 - risks * consistent).prod(axis=1)


def _shattered_points(points: int, delta: float, mixing: float) -> Draw:
    """Rare points with fresh random labels in each trial, and a heavy point of known label."""
    points = as_count(points, "The VC dimension", 1, MAX_CLASS_SIZE)
    mixing, delta = as_share(mixing, "The mixing parameter"), as_share(delta, "delta", ends=False)

    def draw(m: int, trials: int, seed: int) -> Columns:
        mass = bounds.rare_mass(points, m, delta)
        unseen = unseen_points(points, mass, m, trials, seed)
        # However a learner guesses an unseen label, it is wrong half of the time.
        wrong = unseen & (uniforms(seed, unseen.shape) < 0.5)
        coverage, risk = _mixed(1 - mass * unseen.mean(axis=1), mass * wrong.mean(axis=1), mixing)
        return {"Risk": risk, "Coverage": coverage}

    return draw


def _mixed(sure: Floats, risk: Floats, mixing: float) -> tuple[Floats, Floats]:
    coverage = 1 - (1 - mixing) * (1 - sure)
    return coverage, mixing * risk / np.where(coverage > 0, coverage, 1)


def _plane(
    table: Measurements, start: float, *envelopes: tuple[str, Role, Callable[[Floats], Floats]]
) -> Plot:
    """The trials on the paper's plane, from a little below the coverage where envelopes start."""
    lowest = min(start, table["Coverage"].min())
    coverage = np.linspace(max(1e-3, 1 - 1.1 * (1 - lowest)), 1, 200)
    series = [Series("One sample each", "trials", table["Risk"], table["Coverage"])]
    series += [
        Series(name, role, at(coverage).clip(0, 1), coverage) for name, role, at in envelopes
    ]
    title = "Risk and coverage of each sample"
    return Plot(title, "Risk (a probability)", "Coverage (a probability)", tuple(series))


consistent_risk = experiment(consistent_risk_steps)
lower_envelope = experiment(lower_envelope_steps)
upper_envelope = experiment(upper_envelope_steps)
high_coverage_risk = experiment(high_coverage_risk_steps)
