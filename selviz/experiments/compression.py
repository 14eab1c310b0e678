"""Infinite classes: Theorems 14, 20 and 21, Lemma 27 and Corollary 28.

Each trial builds the real version space of a fresh sample. In the plane it is measured exactly.
"""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from selviz.arguments import as_count
from selviz.experiments.dimension import DIMENSIONS, FRESH_POINTS, half_space_steps
from selviz.experiments.outcome import Outcome, Plot, Role, Series, experiment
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
from selviz.steps import Steps, portion

SQUARE = Uniform(UNIT_WINDOW)
# The classes that the experiments offer, each with the rule that labels its points.
TRUTHS: dict[str, Hypothesis] = {
    "thresholds": Threshold(0.5),
    "intervals": Interval(0.3, 0.7),
    "lines": Line(2.0, 1.0, -1.5),
    "rectangles": CLASSES["rectangles"].random_truth(UNIT_WINDOW, 0),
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
        chart("On the arcs, every point matters", SIZE, "Median compression set size"),
    )
    coverage = np.concatenate([table["Coverage"] for table in bad.values()])
    notes = (
        f"The best coverage of all {len(coverage):,} samples on the arcs was {coverage.max():.3g}, "
        "measured by arc length.",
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
        "A rule that fits can err only where a cautious learner rejects. The chance of "
        f"rejecting was above the bound in {doubtful:,} of the {trials:,} samples."
    )
    return check.outcome(tables, m, note)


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
    ceiling = Plot(
        "The most that the complexity can be", met.x_name, "Complexity γ", series, log_y=True
    )
    usual = max(3, _usual_size(table))
    note = (
        f"At n = {usual} the lemma allows a complexity of {bounds.linear_complexity(usual):,.0f}. "
        "The coverage bound built on it says nothing until m is several times that."
    )
    return Outcome((met, ceiling), notes=(note,))


def linear_coverage_steps(
    m: int = 100, delta: float = 0.05, trials: int | None = None, seed: int = 0, dimension: int = 2
) -> Steps[Outcome]:
    """Corollary 28, beside two bounds that say something at sizes one can draw.

    Points are uniform on a square, or beyond the plane Gaussian. Unless given, there are 400 trials
    in the plane and fewer beyond it.
    """
    dimension = as_count(dimension, "The dimension", 2, max(DIMENSIONS))
    floors: Mapping[str, tuple[Role, Callable[[int, int, float], float]]] = {
        "Corollary 28": ("promise", partial(bounds.linear_coverage_floor, dimension=dimension)),
        OURS: ("ours", bounds.compression_coverage_floor),
        LATER: ("guide", bounds.later_coverage_floor),
    }
    trials = 4 * TRIALS // dimension**2 if trials is None else trials
    if dimension == 2:
        tables = yield from _at_sizes(_on_square("lines", _basics), m, trials, seed)
    else:
        grown, (coverages, kept) = yield from half_space_steps(dimension, m, trials, seed)
        tables = {
            int(size): {"Coverage": coverages[:, i], SIZE: kept[:, i]}
            for i, size in enumerate(grown)
        }
    table, size = tables[m], _usual_size(tables[m])
    for name, (_, floor) in floors.items():
        table[name] = np.array([floor(int(n), m, delta) for n in table[SIZE]])
    check = BoundCheck("Coverage", "guarantee", {"Corollary 28": "promise", OURS: "ours"}, delta)
    sizes = np.unique(np.geomspace(size, 1e9 if dimension == 2 else 1e12, 300).round())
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
    until = "even at a trillion"
    if len(useful := sizes[curves[0].y > 0]):
        unit, word = (1e6, "million") if useful[0] < 1e9 else (1e9, "billion")
        until = f"up to about {useful[0] / unit:.1f} {word}"
    notes = [
        *check.vacuous(table, "Corollary 28"),
        f"With a compression set of {size} it is vacuous {until} points.",
    ]
    tallies = [check.tally(table, "Corollary 28")]
    if dimension == 2:
        tallies.append(check.tally(table, OURS))
    else:
        # Ours gets no tally: an estimate can fall below a tiny bound that the truth keeps.
        notes.append(f"Coverage is estimated from {FRESH_POINTS} fresh points for each sample.")
    return Outcome((check.each_trial(table, m), far), tuple(tallies), tuple(notes))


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


zero_coverage = experiment(zero_coverage_steps)
vc_risk = experiment(vc_risk_steps)
complexity_coverage = experiment(complexity_coverage_steps)
linear_complexity = experiment(linear_complexity_steps)
linear_coverage = experiment(linear_coverage_steps)
