"""Four ways to reject: by coin or by distance, and anywhere or only where hypotheses disagree.

A rule has a pool of points it may reject: all of them, or only those that CSS rejects (El-Yaniv and
Wiener's Remark 40). Its mixing parameter is the share of that pool which it answers, so rules with
one pool are compared at equal coverage.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike

from selviz.arguments import as_window
from selviz.sample import Bools, Floats, InputError, Ints, Window
from selviz.selective.bands import Bands
from selviz.selective.operating import ROUNDING, RejectionModel
from selviz.selective.strategies import (
    MIXINGS,
    SLIVER,
    HeldOutTest,
    RegionMass,
    SourceTest,
    Test,
    Tradeoff,
    as_mixings,
    as_test,
    at_random,
)
from selviz.sources.source import Shapes, solid
from selviz.steps import Steps, finish

# One step of a drawn curve holds at most 1 / STEPS of the pool, and of the pool's errors.
STEPS = 24
# Bands are refined until the mass they reject is known to within this share of itself.
PRECISION = 1e-6
MAX_REFINEMENTS = 40


class Rule(NamedTuple):
    by_distance: bool
    only_disputed: bool


# Rejecting disputed points at random is Definition 34 itself.
CONTROLLABLE = "disputed, by coin"
RULES = {
    CONTROLLABLE: Rule(by_distance=False, only_disputed=True),
    "disputed, by distance": Rule(by_distance=True, only_disputed=True),
    "anywhere, by distance": Rule(by_distance=True, only_disputed=False),
    "anywhere, by coin": Rule(by_distance=False, only_disputed=False),
}


@dataclass(frozen=True, eq=False, repr=False)
class Rejection:
    """What a rule achieves at each mixing (`curve`), and what it rejects there.

    With `bands`, it rejects the part of its pool that is nearer the boundary than that mixing's
    entry in `widths`. Without, it rejects each point of its pool with probability 1 - mixing.
    """

    rule: Rule
    curve: Tradeoff
    bands: Bands | None = None
    widths: Floats | None = None

    def __repr__(self) -> str:
        name = next(name for name, rule in RULES.items() if rule == self.rule)
        return f"<rejection {name}: {self.curve!r}>"

    def regions(self, pool: shapely.Geometry) -> Shapes:
        """For each mixing, the part of the pool (or of its visible part) that may be rejected."""
        if self.bands is None or self.widths is None:
            return np.full(len(self.curve.mixing), pool)
        return shapely.intersection(self.bands.within(self.widths), pool)


def rejection(test: Test, rule: Rule, window: ArrayLike, mixing: ArrayLike = MIXINGS) -> Rejection:
    """One of `RULES` at n mixings, by default 0, 0.01, ..., 1. Its `curve` has n points.

    The window, (xmin, ymin, xmax, ymax), sets the units in which distance is measured.

        curve = rejection(test, RULES["anywhere, by distance"], window).curve
        mixing, point = curve.best(RiskCeiling(0.01))
    """
    if not isinstance(rule, Rule):
        raise InputError(f"The rule must be one of RULES, such as RULES[{CONTROLLABLE!r}].")
    rejector = finish(rejector_steps(as_test(test), rule, as_window(window)))
    return finish(rejector.at_steps(as_mixings(mixing)))


def rejector_steps(test: Test, rule: Rule, window: Window) -> Steps["Rejector"]:
    pool = test.disputed if rule.only_disputed else test.everywhere
    if rule.by_distance and pool.mass[0] > SLIVER:
        frame = test.source.support if isinstance(test, SourceTest) else Window.around(test.X)
        bands = Bands(test.predictor, window, frame)
        # With no boundary in reach all points tie, and a coin breaks ties.
        if not bands.boundary.is_empty:
            if isinstance(test, HeldOutTest):
                return _NearestPoints(test, rule, pool, bands)
            return (yield from _NearestMass(test, rule, pool, bands).outline_steps())
    return Rejector(test, rule, pool)


class Rejector:
    """A rule applied to a test. This one tosses a coin, and its subclasses go by distance.

    `outline` is its curve at enough mixings to draw it, however small the predictor's risk is.
    """

    def __init__(self, test: Test, rule: Rule, pool: RegionMass) -> None:
        self.test, self.rule, self.pool = test, rule, pool
        self.outline = at_random(test, pool, MIXINGS)

    def at_steps(self, mixing: Floats) -> Steps[Rejection]:
        """The rule at these mixings. The result at each is independent of the others."""
        yield 0.0
        return Rejection(self.rule, at_random(self.test, self.pool, mixing))

    def _curve(self, rejected: RegionMass) -> Tradeoff:
        mixing = (1 - rejected.mass / self.pool.mass).clip(0, 1)
        return Tradeoff.after_rejecting(mixing, rejected, self.test.everywhere)

    def _listed(self, mixing: Floats, rejected: RegionMass) -> Tradeoff:
        """The curve at these mixings, whose best points are sought between them too."""
        curve = Tradeoff.after_rejecting(mixing, rejected, self.test.everywhere)
        return replace(curve, refined=self._refined)

    def _refined(self, model: RejectionModel) -> Tradeoff:
        return self.outline


class _NearestPoints(Rejector):
    """Rejects held-out points, nearest the boundary first. Points at one distance go together."""

    def __init__(self, test: HeldOutTest, rule: Rule, pool: RegionMass, bands: Bands) -> None:
        super().__init__(test, rule, pool)
        in_pool = test.is_disputed | (not rule.only_disputed)
        distances, group = np.unique(bands.distance(test.X[in_pool]).round(12), return_inverse=True)
        self.mass, self.errors = (
            np.append(0, np.bincount(group, weights).cumsum()) / len(test.X)
            for weights in (None, test.is_wrong[in_pool])
        )
        self.bands = bands
        self.widths = np.concatenate([[0], (distances[:-1] + distances[1:]) / 2, [bands.widest]])
        self.outline = self._curve(RegionMass(self.mass[::-1], self.errors[::-1]))

    def at_steps(self, mixing: Floats) -> Steps[Rejection]:
        yield 0.0
        at = np.searchsorted((self.mass[:-1] + self.mass[1:]) / 2, (1 - mixing) * self.pool.mass)
        curve = self._listed(mixing, RegionMass(self.mass[at], self.errors[at]))
        return Rejection(self.rule, curve, self.bands, self.widths[at])


class _NearestMass(Rejector):
    """Rejects a source's mass, nearest the boundary first.

    A table has a column for each band measured, widest first. Its three rows are the band's width,
    the pool's mass in it, and the mass of the part of that where the predictor is not the truth.
    """

    test: SourceTest

    def __init__(self, test: SourceTest, rule: Rule, pool: RegionMass, bands: Bands) -> None:
        super().__init__(test, rule, pool)
        region = test.reject_region if rule.only_disputed else shapely.box(*test.source.support)
        self.bands = bands
        self.masses = bands.mass_function(
            test.source, np.array([region, solid(region & test.wedge)])
        )
        self.table = self._measured(np.array([bands.widest, 0]))

    def outline_steps(self) -> Steps[Rejector]:
        """Splits the steps of the curve until each is short."""
        _, whole, wrong = self.table[:, 0] + SLIVER
        for done in range(MAX_REFINEMENTS):
            yield 1 - 0.5**done
            _, mass, errors = self.table
            shares = np.maximum(-np.diff(mass) / whole, -np.diff(errors) / wrong)
            # The errors may all lie in a tiny band. Steps that hold some are short beside it.
            growth = -np.diff(np.log(mass + wrong)) * (-np.diff(errors) > 1e-4 * wrong + SLIVER)
            parts = np.ceil(STEPS * np.maximum(shares, growth / 4)).clip(1, STEPS // 2)
            if parts.max() == 1:
                break
            self.table = self._split(self.table, parts.astype(np.intp))
        self.outline = replace(self._table_curve(self.table), refined=self._refined)
        return self

    def at_steps(self, mixing: Floats) -> Steps[Rejection]:
        """Finds each band's width by false position, in its Illinois form."""
        widths, mass = self.table[0, ::-1], np.maximum.accumulate(self.table[1, ::-1])
        wanted = (1 - mixing) * mass[-1]
        found = np.where(mixing > 0, self.table[:, -1:], self.table[:, :1])
        unsolved = np.flatnonzero((mixing > 0) & (mixing < 1))
        above = mass.searchsorted(wanted[unsolved]).clip(1, len(mass) - 1)
        # Rows of widths and of their excess masses, on either side of the mass wanted.
        old, new = (
            np.array([widths[at], mass[at] - wanted[unsolved]]) for at in (above - 1, above)
        )
        for done in range(MAX_REFINEMENTS):
            if not len(unsolved):
                break
            yield 1 - 0.5**done
            tried = self._measured(new[0] - new[1] * (new[0] - old[0]) / (new[1] - old[1]))
            found[:, unsolved], excess = tried, tried[1] - wanted[unsolved]
            old = np.where(excess * new[1] < 0, new, old * [[1], [0.5]])
            off = np.abs(excess) > PRECISION * wanted[unsolved] + SLIVER
            unsolved, old, new = unsolved[off], old[:, off], np.array([tried[0], excess])[:, off]
        curve = self._listed(mixing, self.test.with_noise(*found[1:]))
        return Rejection(self.rule, curve, self.bands, found[0])

    def _refined(self, model: RejectionModel) -> Tradeoff:
        """The outline, with ever shorter steps around every point that could be the best."""
        table = self.table
        for _ in range(MAX_REFINEMENTS):
            curve = self._table_curve(table)
            near = _candidates(model, curve)
            long = -np.diff(table[1]) > PRECISION * (table[1, :-1] + table[2, 0]) + 10 * ROUNDING
            split = (near[:-1] | near[1:]) & long
            if not split.any():
                break
            table = self._split(table, np.where(split, 5, 1))
        return curve

    def _measured(self, widths: Floats) -> Floats:
        return np.vstack([widths, self.masses(widths).clip(0)])

    def _split(self, table: Floats, parts: Ints) -> Floats:
        """The table with each step cut into so many parts, of equal width."""
        step = np.repeat(np.arange(len(parts)), parts - 1)
        share = (1 + np.arange(len(step)) - step.searchsorted(step)) / parts[step]
        widths = table[0, step] + share * (table[0, step + 1] - table[0, step])
        table = np.hstack([table, self._measured(widths)])
        return table[:, np.argsort(-table[0])]

    def _table_curve(self, table: Floats) -> Tradeoff:
        return self._curve(self.test.with_noise(*table[1:]))


def _candidates(model: RejectionModel, curve: Tradeoff) -> Bools:
    """The points that beat their neighbours. Of equals, the one with more coverage wins."""
    loss = model.loss(curve.coverage, curve.risk)
    last_best = np.flatnonzero(loss <= loss.min() + model.tie)[-1]
    # Between two points that are forbidden, the risk may dip under a ceiling.
    loss = np.concatenate([[np.inf], np.where(loss < np.inf, loss, 2 + curve.risk), [np.inf]])
    rises = np.diff(loss) > ROUNDING
    return (~rises[:-1] & rises[1:]) | (np.arange(len(curve.risk)) == last_best)
