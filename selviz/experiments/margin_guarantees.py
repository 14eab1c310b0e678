"""Mannor and Meir's bounds on the true error, beside the test error of boosted stumps."""

from dataclasses import dataclass

import numpy as np

from selviz.arguments import as_count
from selviz.boosting import adaboost_steps
from selviz.boosting.bounds import margin_penalty
from selviz.boosting.costs import MarginCost
from selviz.experiments.outcome import Outcome, Plot, Series, Tally, experiment
from selviz.experiments.trials import MAX_SAMPLE, MAX_TRIALS, trial_seed
from selviz.geometry.hypothesis import Hypothesis
from selviz.geometry.line import Line
from selviz.sample import UNIT_WINDOW, Floats, InputError
from selviz.sources import Arrangement, Disc, Uniform, labelled
from selviz.steps import Steps, portion

TARGETS: dict[str, Hypothesis] = {
    "slanted line": Line(1, 1, -1),
    "band": Arrangement((1, 0, -0.3, -1, 0, 0.7)),
    "disc": Disc(0.5, 0.5, 0.4, 0.4),
}
ROUNDS = 40
TEST_POINTS = 20_000
ERROR_AXIS = "Share wrong"


@dataclass(frozen=True, eq=False)
class Trained:
    """A run's distinct training margins, the share of points at each, and its test error."""

    m: int
    margins: Floats
    shares: Floats
    test_error: float

    def margin_error(self, theta: float) -> float:
        return float(self.shares[self.margins <= theta].sum())

    def margin_bound(self, theta: float, delta: float) -> float:
        return self.margin_error(theta) + margin_penalty(self.m, theta, delta)

    def mean_cost(self, cost: MarginCost) -> float:
        return float(self.shares @ cost(self.margins))

    def slow_bound(self, cost: MarginCost, delta: float) -> float:
        return self.mean_cost(cost) + cost.slow_penalty(self.m, delta)

    def fast_bound(self, cost: MarginCost, delta: float, slack: float) -> float:
        return (1 + slack) * self.mean_cost(cost) + cost.fast_penalty(self.m, delta, slack=slack)


def train_steps(target: str, m: int, seed: int) -> Steps[Trained]:
    """Boost stumps on m uniform points of the unit square, and test on fresh ones."""
    if target not in TARGETS:
        raise InputError(f"The target must be one of {', '.join(TARGETS)}; got {target!r}.")
    m = as_count(m, "m", 1, MAX_SAMPLE)
    X, y = labelled(Uniform(UNIT_WINDOW), TARGETS[target], m + TEST_POINTS, seed)
    run = yield from portion(adaboost_steps(X[:m], y[:m], ROUNDS, "stump"), 0, 0.8)
    margins, counts = np.unique(run.margins(), return_counts=True)
    yield 0.9
    return Trained(m, margins, counts / m, float((y[m:] * run.vote(X[m:]) <= 0).mean()))


def margin_bound_steps(
    m: int = 30_000,
    theta: float = 0.2,
    delta: float = 0.05,
    target: str = "slanted line",
    trials: int = 20,
    seed: int = 0,
) -> Steps[Outcome]:
    """Equation (1), against the sample size and against theta."""
    penalty, trials = margin_penalty(m, theta, delta), as_count(trials, "trials", 1, MAX_TRIALS)
    runs = yield from _train_each(target, [*_sizes_up_to(m), *[m] * (trials - 1)], seed)
    growing, repeats = runs[: len(runs) - trials + 1], runs[-trials:]

    def chart(title: str, x_name: str, x: Floats, cases: list[tuple[Trained, float]]) -> Plot:
        rows = [(r.test_error, r.margin_error(t), r.margin_bound(t, delta)) for r, t in cases]
        tested, margin_errors, bounds = np.transpose(rows)
        series = (
            Series("Test error", "measured", x, tested),
            Series("Training margins ≤ θ", "guide", x, margin_errors),
            Series("Margin bound, with constants", "ours", x, bounds.clip(max=1)),
        )
        return Plot(title, x_name, ERROR_AXIS, series, log_x=x_name != "θ")

    thetas, first = np.arange(1, 51) / 50, repeats[0]
    charts = (
        chart(
            "As the sample grows", "Sample size m", _sizes(growing), [(r, theta) for r in growing]
        ),
        chart(
            f"As the margin θ changes, on {m:,} points", "θ", thetas, [(first, t) for t in thetas]
        ),
    )
    failures = sum(run.test_error > run.margin_bound(theta, delta) for run in repeats)
    bound = first.margin_bound(theta, delta)
    notes = (
        f"The bound is {first.margin_error(theta):.3f} from margins plus a penalty of "
        f"{penalty:.3f}{_vacuous(bound)}. The test error is {first.test_error:.3f}.",
        "The constants are Mohri, Rostamizadeh and Talwalkar's, for a "
        "θ fixed before training. A bound drawn at 1 is vacuous.",
    )
    event = "Test error rose above the bound (Equation 1)"
    return Outcome(charts, (Tally(event, failures, trials, "at most", delta),), notes)


def margin_costs_steps(
    voters: int = 10,
    theta: float = 0.1,
    m: int = 30_000,
    target: str = "slanted line",
    seed: int = 0,
) -> Steps[Outcome]:
    """Definition 1's costs, and what they charge for a run's own margins."""
    cost, delta = MarginCost(voters, theta), 0.05
    (run,) = yield from _train_each(target, [m], seed)
    along = np.linspace(-1, 1, 201)
    step_x, step_y = np.array([[-1.0, 0, 0, 1], [1, 1, 0, 0]])
    below = np.vectorize(run.margin_error)(along)
    shapes = (
        Series(f"Cost, N = {voters}", "ours", along, cost(along)),
        Series("1 if wrong, 0 if right", "guide", step_x, step_y),
        Series("Share of training margins below this", "measured", along, below),
    )
    counts = np.unique([voters, 1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 500])
    family, x = [MarginCost(int(count), theta) for count in counts], counts.astype(float)
    bounds = np.minimum([run.slow_bound(each, delta) for each in family], 1)
    trade = (
        Series("Test error", "measured", x, np.full(len(x), run.test_error)),
        Series("Mean cost", "guide", x, np.array([run.mean_cost(each) for each in family])),
        Series("Bound on the error (ours)", "ours", x, bounds),
    )
    charts = (
        Plot("The cost of a margin", "Margin", "Cost, or share of training points", shapes),
        Plot("Sharper costs need more data", "Voters N", ERROR_AXIS, trade, log_x=True),
    )
    bound = run.slow_bound(cost, delta)
    notes = (
        f"With N = {voters}, B is {cost.height:.3f} and the mean cost {run.mean_cost(cost):.3f}. "
        f"At δ = {delta} Lemma 2 bounds the true error by {bound:.3f}{_vacuous(bound)}.",
        "This family of costs and the constants of its bound are ours. "
        "A bound drawn at 1 is vacuous.",
    )
    return Outcome(charts, notes=notes)


def convergence_rates_steps(
    m: int = 100_000,
    voters: int = 50,
    slack: float = 0.5,
    delta: float = 0.05,
    target: str = "band",
    seed: int = 0,
) -> Steps[Outcome]:
    """Lemma 2's slow rate against Theorem 2's fast one, for the cost with theta = 0."""
    cost, far = MarginCost(voters, 0.0), np.geomspace(100, 1e8, 25).round()
    slow = np.array([cost.slow_penalty(int(size), delta) for size in far])
    fast = np.array([cost.fast_penalty(int(size), delta, slack=slack) for size in far])
    runs = yield from _train_each(target, _sizes_up_to(m), seed)
    rows = [
        (r.test_error, r.slow_bound(cost, delta), r.fast_bound(cost, delta, slack)) for r in runs
    ]
    sizes, (tested, slow_bounds, fast_bounds) = _sizes(runs), np.transpose(rows)
    penalties = (
        Series("Slow rate (our constants)", "ours", far, slow),
        Series("Fast rate (our constants)", "ours", far, fast),
    )
    bounds = (
        Series("Slow rate (our constants)", "ours", sizes, slow_bounds.clip(max=1)),
        Series("Fast rate (our constants)", "ours", sizes, fast_bounds.clip(max=1)),
        Series("Test error", "measured", sizes, tested),
    )
    charts = (
        Plot("The two penalties", "Sample size m", "Penalty", penalties, log_x=True, log_y=True),
        Plot("The whole bounds, on real runs", "Sample size m", ERROR_AXIS, bounds, log_x=True),
    )
    notes = (
        f"On {m:,} points the mean cost is {runs[-1].mean_cost(cost):.3f}. The slow bound is "
        f"{slow_bounds[-1]:.3f}{_vacuous(slow_bounds[-1])}, and the fast bound is "
        f"{fast_bounds[-1]:.3f}{_vacuous(fast_bounds[-1])}.",
        f"The fast bound pays {1 + slack:g} times the mean cost, so it wins only while that cost "
        "is small beside the slow penalty.",
        "The constants are ours. A bound drawn at 1 is vacuous.",
    )
    return Outcome(charts, notes=notes)


def _sizes_up_to(m: int) -> list[int]:
    m = as_count(m, "m", 1, MAX_SAMPLE)
    return sorted({max(1, m // part) for part in (100, 30, 10, 5, 2, 1)})


def _sizes(runs: list[Trained]) -> Floats:
    return np.array([run.m for run in runs], dtype=float)


def _train_each(target: str, sizes: list[int], seed: int) -> Steps[list[Trained]]:
    runs = []
    for place, m in enumerate(sizes):
        steps = train_steps(target, m, trial_seed(seed, 0, place))
        runs.append((yield from portion(steps, place / len(sizes), (place + 1) / len(sizes))))
    return runs


def _vacuous(bound: float) -> str:
    return ", which is vacuous" if bound >= 1 else ""


margin_bound = experiment(margin_bound_steps)
margin_costs = experiment(margin_costs_steps)
convergence_rates = experiment(convergence_rates_steps)
