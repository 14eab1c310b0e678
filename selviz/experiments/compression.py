"""Infinite classes in the plane: Theorems 14, 20 and 21, Lemma 27 and Corollary 28.

Each trial builds the real version space of a fresh sample and measures it exactly.
"""

from collections.abc import Callable, Mapping

import numpy as np

from selviz.experiments.outcome import Outcome, Plot, Role, Series
from selviz.experiments.trials import (
    BoundCheck,
    Columns,
    Draw,
    Measurements,
    repeat,
    repeat_at_sizes,
)
from selviz.geometry.hypothesis import Hypothesis
from selviz.geometry.line import Line
from selviz.sample import UNIT_WINDOW, Floats, InputError
from selviz.selective import bounds
from selviz.selective.spaces import CLASSES, VersionSpace, version_space
from selviz.selective.spaces.intervals import Interval
from selviz.selective.spaces.thresholds import Threshold
from selviz.selective.strategies import wedge
from selviz.sources import Source, TwoArcs, Uniform, labelled
from selviz.steps import Steps, finished, portion

SQUARE = Uniform(UNIT_WINDOW)
# A class with no truth of its own here takes a random one.
TRUTHS: dict[str, Hypothesis] = {
    "thresholds": Threshold(0.5),
    "intervals": Interval(0.3, 0.7),
    "lines": Line(2.0, 1.0, -1.5),
}
TRUTHS |= {
    name: CLASSES[name].random_truth(UNIT_WINDOW, 0) for name in CLASSES if name not in TRUTHS
}
# The most points in a compression set, which is also the characterizing set complexity.
COMPLEXITIES = {"thresholds": 2, "intervals": 4}
TRIALS, OTHER_TRIALS = 400, 25
SIZE = "Compression set size"
OURS = "Compression bound (ours)"
LATER = "Wiener, Hanneke, El-Yaniv 2015"


def zero_coverage_steps(m: int = 100, trials: int = 10, seed: int = 0) -> Steps[Outcome]:
    """Theorem 14: lines on the two arcs, beside lines on the uniform square."""
    arcs = TwoArcs()

    def on_arcs(m: int, _: int, seed: int) -> Columns:
        return _basics(version_space(*labelled(arcs, arcs.truth, m, seed)), arcs)

    def run(draw: Draw) -> Steps[dict[int, Measurements]]:
        return repeat_at_sizes(draw, m, trials, seed, 1, largest=arcs.max_points)

    bad = yield from portion(run(on_arcs), 0, 0.9)
    good = yield from portion(run(_on_square("lines", _basics)), 0.9, 1)

    def chart(title: str, column: str, axis: str) -> Plot:
        series = (
            Series("Two arcs", "measured", *_medians(bad, column)),
            Series("Uniform square", "guide", *_medians(good, column)),
        )
        return Plot(title, "Sample size m", axis, series, log_x=True, log_y=column == SIZE)

    charts = (
        chart("More points do not help", "Coverage", "Median coverage (a probability)"),
        chart("No point on an arc can be spared", SIZE, "Median compression set size"),
    )
    coverage = np.concatenate([table["Coverage"] for table in bad.values()])
    notes = (
        f"The best coverage of all {len(coverage):,} samples on the arcs was {coverage.max():.3g}, "
        "measured by arc length.",
        f"Samples stop at {arcs.max_points:,} points. With more, neighbours come so close that "
        "floating-point numbers no longer show the arc bending between them.",
    )
    return Outcome(charts, notes=notes)


def vc_risk_steps(
    m: int = 100,
    delta: float = 0.05,
    hypotheses: str = "lines",
    trials: int = TRIALS,
    seed: int = 0,
) -> Steps[Outcome]:
    """Theorem 20, for the worst of the hypotheses at the extremes of the version space."""

    def measure(space: VersionSpace) -> Columns:
        rivals = space.extremes(UNIT_WINDOW) or [space.typical(UNIT_WINDOW)]
        errors = (wedge(rival, TRUTHS[hypotheses], UNIT_WINDOW) for rival in rivals)
        ceiling = bounds.vc_risk_ceiling(space.vc_dimension, len(space.X), delta)
        return {**_basics(space), "Risk": SQUARE.masses(errors).max(), "Theorem 20": ceiling}

    tables = yield from _at_sizes(_on_square(hypotheses, measure), m, trials, seed)
    check, table = BoundCheck("Risk", "guarantee", {"Theorem 20": "promise"}, delta), tables[m]
    doubtful = (1 - table["Coverage"] > table["Theorem 20"]).sum()
    note = (
        "No consistent hypothesis can err on more than CSS rejects, and that mass was above the "
        f"bound in {doubtful:,} of the {trials:,} samples."
    )
    return Outcome(
        (check.each_trial(table, m), check.by_size(tables)),
        (check.tally(table, "Theorem 20"),),
        check.vacuous(table, "Theorem 20") or (note,),
    )


def complexity_coverage_steps(
    m: int = 100,
    delta: float = 0.05,
    hypotheses: str = "thresholds",
    trials: int = TRIALS,
    seed: int = 0,
) -> Steps[Outcome]:
    """Theorem 21 where the class's complexity is known, and our compression bound for any class."""

    def measure(space: VersionSpace) -> Columns:
        size, m = len(space.compression_set), len(space.X)
        columns = {**_basics(space), OURS: bounds.compression_coverage_floor(size, m, delta)}
        if hypotheses == "lines":
            complexity, weight = bounds.linear_complexity(max(size, 3)), 2.0**-size
        elif hypotheses in COMPLEXITIES:
            complexity, weight = COMPLEXITIES[hypotheses], 1 / COMPLEXITIES[hypotheses]
        else:
            return columns
        floor = bounds.complexity_coverage_floor(complexity, m, delta, weight)
        # Intervals have that complexity only once a positive point has been seen.
        if hypotheses == "intervals" and space.y.max() < 0:
            floor = min(floor, 0.0)
        return {**columns, "Theorem 21": floor}

    tables = yield from _at_sizes(_on_square(hypotheses, measure), m, trials, seed)
    known = "Theorem 21" in tables[m]
    roles: dict[str, Role] = {"Theorem 21": "promise", OURS: "ours"} if known else {OURS: "ours"}
    check = BoundCheck("Coverage", "guarantee", roles, delta)
    unknown = f"Theorem 21 needs γ, which we do not know for {hypotheses}. Our bound does not."
    return Outcome(
        (check.each_trial(tables[m], m), check.by_size(tables)),
        tuple(check.tally(tables[m], bound) for bound in roles),
        check.vacuous(tables[m], "Theorem 21") if known else (unknown,),
    )


def linear_complexity_steps(m: int = 100, trials: int = TRIALS, seed: int = 0) -> Steps[Outcome]:
    """Lemma 27 at the compression set sizes that samples of lines really have."""
    draw = _on_square("lines", lambda space: {SIZE: len(space.compression_set)})
    table = yield from repeat(draw, m, trials, seed, 1)
    sizes, counts = np.unique(table[SIZE], return_counts=True)
    met = Plot(
        f"{trials:,} samples of {m:,} points",
        "Compression set size n",
        "Share of samples",
        (Series("Measured", "measured", sizes, counts / trials),),
    )
    orders = np.arange(3, max(12, int(sizes.max())) + 1)
    ceilings = np.array([bounds.linear_complexity(order) for order in orders.tolist()])
    series = (
        Series("Lemma 27", "promise", orders.astype(float), ceilings),
        Series("Sample size m", "guide", orders[[0, -1]].astype(float), np.full(2, float(m))),
    )
    ceiling = Plot("The ceiling", met.x_name, "Characterizing set complexity", series, log_y=True)
    usual = max(3, _usual_size(table))
    note = (
        f"At n = {usual} the lemma allows a complexity of {bounds.linear_complexity(usual):,.0f}. "
        "Theorem 21 says nothing until m is several times that."
    )
    return Outcome((met, ceiling), notes=(note,))


def linear_coverage_steps(
    m: int = 100, delta: float = 0.05, trials: int = TRIALS, seed: int = 0
) -> Steps[Outcome]:
    """Corollary 28, beside two bounds that say something at sizes one can draw."""
    floors: Mapping[str, tuple[Role, Callable[[int, int, float], float]]] = {
        "Corollary 28": ("promise", bounds.linear_coverage_floor),
        OURS: ("ours", bounds.compression_coverage_floor),
        LATER: ("guide", bounds.later_coverage_floor),
    }

    def measure(space: VersionSpace) -> Columns:
        size, m = len(space.compression_set), len(space.X)
        promised = {name: floor(size, m, delta) for name, (_, floor) in floors.items()}
        return {**_basics(space), **promised}

    tables = yield from _at_sizes(_on_square("lines", measure), m, trials, seed)
    check = BoundCheck("Coverage", "guarantee", {"Corollary 28": "promise", OURS: "ours"}, delta)
    size = _usual_size(tables[m])
    sizes = np.unique(np.geomspace(size, 1e9, 300).round())
    curves = [
        Series(name, role, sizes, np.clip([floor(size, int(m), delta) for m in sizes], 0, 1))
        for name, (role, floor) in floors.items()
    ]
    far = Plot(
        f"Each bound for a compression set of {size}",
        "Sample size m",
        "Coverage (a probability)",
        (Series("Median", "measured", *_medians(tables, "Coverage")), *curves),
        log_x=True,
    )
    millions = sizes[curves[0].y > 0][0] / 1e6
    note = (
        f"With a compression set of {size} it is vacuous up to about {millions:.1f} million points."
    )
    return Outcome(
        (check.each_trial(tables[m], m), far),
        tuple(check.tally(tables[m], bound) for bound in check.bounds),
        (*check.vacuous(tables[m], "Corollary 28"), note),
    )


def _on_square(hypotheses: str, measure: Callable[[VersionSpace], Columns]) -> Draw:
    """One trial on the uniform square."""
    if not isinstance(hypotheses, str) or hypotheses not in TRUTHS:
        raise InputError(f"hypotheses must be one of {', '.join(TRUTHS)}; got {hypotheses!r}.")

    def draw(m: int, _: int, seed: int) -> Columns:
        return measure(version_space(*labelled(SQUARE, TRUTHS[hypotheses], m, seed), hypotheses))

    return draw


def _basics(space: VersionSpace, source: Source = SQUARE) -> Columns:
    return {"Coverage": space.coverage(source), SIZE: len(space.compression_set)}


def _at_sizes(draw: Draw, m: int, trials: int, seed: int) -> Steps[dict[int, Measurements]]:
    return repeat_at_sizes(draw, m, trials, seed, 1, other_trials=OTHER_TRIALS)


def _medians(tables: Mapping[int, Measurements], column: str) -> tuple[Floats, Floats]:
    medians = [np.median(table[column]) for table in tables.values()]
    return np.array(list(tables), dtype=float), np.array(medians)


def _usual_size(table: Measurements) -> int:
    return round(float(np.median(table[SIZE])))


zero_coverage = finished(zero_coverage_steps)
vc_risk = finished(vc_risk_steps)
complexity_coverage = finished(complexity_coverage_steps)
linear_complexity = finished(linear_complexity_steps)
linear_coverage = finished(linear_coverage_steps)
