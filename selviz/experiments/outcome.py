"""What every experiment returns: charts of numbers, tallies of events, and notes."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from selviz.sample import Floats
from selviz.selective.bounds import binomial_inversion
from selviz.steps import Arguments, Steps, finished

# Each end of a tally's interval is wrong this often: rare enough that a class which tries
# hundreds of seeds should still never see noise pass for a refutation.
TAIL_PROBABILITY = 0.0005

# "measured" is what happened, "trials" the same as separate dots, and "marked" a few ringed dots.
# "promise" is the paper's bound, "ours" one that is not the paper's, and "guide" a reference.
Role = Literal["measured", "trials", "marked", "promise", "ours", "guide"]
Promise = Literal["at most", "at least"]


def formula_gives(bound: float) -> str:
    """A vacuous bound's value. Some are cut off at 0."""
    return f"formula gives {bound:,.4g}".replace(" -", " −") if bound else "formula gives 0 or less"


@dataclass(frozen=True, eq=False)
class Series:
    """One curve. A `margin` is the half-width of its error bars."""

    name: str
    role: Role
    x: Floats
    y: Floats
    margin: Floats | None = None
    # False where neighbouring points are unrelated, as with a bound that differs by the sample.
    joined: bool = True


@dataclass(frozen=True, eq=False)
class Plot:
    """The numbers of one chart. `plot["Measured"]` is the series of that name."""

    title: str
    x_name: str
    y_name: str
    series: tuple[Series, ...]
    log_x: bool = False
    log_y: bool = False
    from_zero: bool = False

    def __getitem__(self, name: str) -> Series:
        return {series.name: series for series in self.series}[name]


@dataclass(frozen=True)
class Tally:
    """How often an event happened in independent trials, beside what a theorem says of it.

    A guarantee fails "at most" delta of the time; a limit is reached "at least" that often.
    """

    event: str
    count: int
    trials: int
    promise: Promise
    delta: float
    # The value of the tested bound, unless it differs from sample to sample.
    bound: float | None = None
    # What that value claims, such as "coverage is at least this".
    bound_says: str = ""

    @property
    def rate(self) -> float:
        return self.count / self.trials

    @property
    def interval(self) -> tuple[float, float]:
        """The exact (Clopper-Pearson) 99.9% interval for the event's probability."""
        low = 1 - binomial_inversion(self.trials, self.trials - self.count, TAIL_PROBABILITY)
        return low, binomial_inversion(self.trials, self.count, TAIL_PROBABILITY)

    @property
    def verdict(self) -> Literal["as promised", "within sampling noise", "contradicted"]:
        low, high = self.interval
        if self.promise == "at most":
            kept, possible = self.rate <= self.delta, low <= self.delta
        else:
            kept, possible = self.rate >= self.delta, high >= self.delta
        return "as promised" if kept else "within sampling noise" if possible else "contradicted"


@dataclass(frozen=True, eq=False, repr=False)
class Outcome:
    """An experiment's result. Notes are plain sentences, such as that a bound is vacuous."""

    charts: tuple[Plot, ...]
    tallies: tuple[Tally, ...] = ()
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        counts = [f"{t.event} in {t.count:,} of {t.trials:,}, {t.verdict}" for t in self.tallies]
        return f"<Outcome: {'; '.join(counts or [chart.title for chart in self.charts])}>"

    @property
    def table(self) -> dict[str, list[str | float]]:
        """Every plotted number, a point a row, as columns for `csv_text` or a data frame."""
        names = ("chart", "series", "x is", "x", "y is", "y", "margin")
        rows = [
            (chart.title, series.name, chart.x_name, x, chart.y_name, y, margin)
            for chart in self.charts
            for series in chart.series
            for x, y, margin in zip(
                np.asarray(series.x).tolist(),
                np.asarray(series.y).tolist(),
                [""] * len(series.x) if series.margin is None else series.margin.tolist(),
                strict=True,
            )
        ]
        return {name: [row[place] for row in rows] for place, name in enumerate(names)}


def experiment(steps: Callable[Arguments, Steps[Outcome]]) -> Callable[Arguments, Outcome]:
    """The plain function for an experiment's steps, with an example in its docstring."""
    run = finished(steps)
    run.__name__ = run.__qualname__ = name = steps.__name__.removesuffix("_steps")
    run.__doc__ = (
        f"{inspect.getdoc(steps)}\n\nEach series of its charts has `x` and `y` of shape (n,).\n\n"
        f"    outcome = {name}()\n    outcome.tallies, outcome.table, selviz.figure(outcome)"
    )
    return run
