"""Running many trials, and setting what they measured beside their bounds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from selviz.arguments import as_count
from selviz.experiments.outcome import Outcome, Plot, Promise, Role, Series, Tally, formula_gives
from selviz.sample import Bools, Floats
from selviz.steps import Steps, portion

MAX_TRIALS = 100_000
MAX_SAMPLE = 100_000
# A measurement this close to its bound is on it.
ROUNDING = 1e-12
SIZE_FACTORS = (0.1, 0.2, 0.5, 2, 5, 10)
EVENTS = {
    ("Coverage", "guarantee"): "fell below",
    ("Risk", "guarantee"): "rose above",
    ("Coverage", "limit"): "was as low as",
    ("Risk", "limit"): "was as high as",
}

# Each measurement and bound by name, with one value for each trial or one for all of them.
Columns = Mapping[str, Floats | float]
# From (m, trials, seed) to the columns of that many trials.
Draw = Callable[[int, int, int], Columns]
Measurements = dict[str, Floats]


def trial_seed(seed: int, first: int, second: int) -> int:
    """A seed of its own for each pair of counts below 2^32."""
    return (as_count(seed, "The seed") << 64) + (first << 32) + second


def repeat(draw: Draw, m: int, trials: int, seed: int, batch: int) -> Steps[Measurements]:
    """Independent trials on samples of m points, `batch` of them a step."""
    m, trials = as_count(m, "m", 1, MAX_SAMPLE), as_count(trials, "trials", 1, MAX_TRIALS)
    parts = []
    for start in range(0, trials, batch):
        count = min(batch, trials - start)
        columns = draw(m, count, trial_seed(seed, m, start))
        parts.append({name: np.full(count, values, float) for name, values in columns.items()})
        yield (start + count) / trials
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def repeat_at_sizes(
    draw: Draw,
    m: int,
    trials: int,
    seed: int,
    batch: int,
    other_trials: int | None = None,
    largest: int = MAX_SAMPLE,
) -> Steps[dict[int, Measurements]]:
    """The trials at m, and `other_trials` (by default as many) at sizes from m / 10 to 10 m."""
    m, trials = as_count(m, "m", 1, largest), as_count(trials, "trials", 1, MAX_TRIALS)
    counts = {
        min(max(1, round(m * factor)), largest): other_trials or trials for factor in SIZE_FACTORS
    } | {m: trials}
    ends = np.cumsum([0, *counts.values()]) / sum(counts.values())
    tables = {}
    for (size, count), start, stop in zip(counts.items(), ends, ends[1:], strict=False):
        tables[size] = yield from portion(repeat(draw, size, count, seed, batch), start, stop)
    return dict(sorted(tables.items()))


@dataclass(frozen=True)
class BoundCheck:
    """A measured column and the columns that bound it, with the tested bound first.

    Low coverage is bad and so is high risk. A guarantee fails when the measurement is worse than
    its bound. A limit, which is an impossibility result, is reached when it is as bad or worse.
    """

    quantity: Literal["Coverage", "Risk"]
    kind: Literal["guarantee", "limit"]
    bounds: Mapping[str, Role]
    delta: float

    def outcome(self, tables: Mapping[int, Measurements], m: int, *notes: str) -> Outcome:
        """Both charts and the tested bound's tally, with the notes unless that bound is vacuous."""
        bound, table = next(iter(self.bounds)), tables[m]
        charts = self.each_trial(table, m), self.by_size(tables)
        return Outcome(charts, (self.tally(table, bound),), self.vacuous(table, bound) or notes)

    def events(self, table: Measurements, bound: str) -> Bools:
        excess = self._worse * (table[self.quantity] - table[bound])
        return excess > ROUNDING if self.kind == "guarantee" else excess >= -ROUNDING

    def tally(self, table: Measurements, bound: str) -> Tally:
        count, values = int(self.events(table, bound).sum()), table[bound]
        value = None if np.ptp(values) else float(values[0])
        event = f"{self.quantity} {EVENTS[self.quantity, self.kind]} {_named(bound)}"
        promise: Promise = "at most" if self.kind == "guarantee" else "at least"
        says = f"{self.quantity.lower()} is at {'most' if self._is_ceiling else 'least'} this"
        return Tally(event, count, len(values), promise, self.delta, value, says)

    def vacuous(self, table: Measurements, bound: str) -> tuple[str, ...]:
        """A note, if the bound says nothing in some of the trials."""
        values = table[bound]
        empty = values >= 1 if self._is_ceiling else values <= 0
        if not empty.any():
            return ()
        where = "here" if empty.all() else f"in {empty.sum():,} of the {len(values):,} samples"
        gives = formula_gives(float(np.median(values[empty])))
        return (
            f"{bound} is vacuous {where}, so it says nothing: {self.quantity.lower()} is always "
            f"{'at most 1' if self._is_ceiling else 'at least 0'}, and its {gives}.",
        )

    def each_trial(self, table: Measurements, m: int) -> Plot:
        """The trials from worst to best, so that the share beyond a bound reads off the axis."""
        order = np.argsort(-self._worse * table[self.quantity], kind="stable")
        shares = np.arange(1, len(order) + 1) / len(order)
        series = [Series("Measured", "measured", shares, table[self.quantity][order])]
        for name, role in self.bounds.items():
            values = table[name][order].clip(0, 1)
            if np.ptp(values):
                series.append(Series(name, role, shares, values, joined=False))
            else:
                series.append(Series(name, role, np.array([0.0, 1.0]), np.full(2, values[0])))
        heights = np.concatenate([each.y for each in series])
        span = np.array([heights.min(), heights.max()])
        series.append(Series("Share δ", "guide", np.full(2, self.delta), span))
        title = f"{len(order):,} samples of {m:,} points"
        return Plot(title, "Share of samples, worst first", self._axis, tuple(series))

    def by_size(self, tables: Mapping[int, Measurements]) -> Plot:
        sizes = np.array(list(tables), dtype=float)

        def quantile(name: str, share: float) -> Floats:
            values = [np.quantile(table[name], share) for table in tables.values()]
            return np.clip(values, 0, 1)

        series = [Series("Median sample", "measured", sizes, quantile(self.quantity, 0.5))]
        # With fewer trials in the tail, its edge would be mostly noise.
        if min(len(table[self.quantity]) for table in tables.values()) * self.delta >= 10:
            edge = quantile(self.quantity, 1 - self.delta if self._worse > 0 else self.delta)
            series.append(
                Series(f"Where the worst {self.delta:.0%} begin", "measured", sizes, edge)
            )
        series += [
            Series(name, role, sizes, quantile(name, 0.5)) for name, role in self.bounds.items()
        ]
        return Plot("As the sample grows", "Sample size m", self._axis, tuple(series), log_x=True)

    @property
    def _worse(self) -> int:
        return 1 if self.quantity == "Risk" else -1

    @property
    def _is_ceiling(self) -> bool:
        return (self.quantity == "Risk") == (self.kind == "guarantee")

    @property
    def _axis(self) -> str:
        return f"{self.quantity} (a probability)"


def _named(bound: str) -> str:
    return "our bound" if bound.endswith("(ours)") else f"the bound ({bound})"
