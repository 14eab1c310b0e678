"""Lemma 1 on labels that mean nothing: it keeps its promise, and predicts nothing."""

import numpy as np

from selviz.arguments import as_count
from selviz.boosting import adaboost_steps
from selviz.boosting.bounds import pivot_edge_bound
from selviz.boosting.pivot import pivot_construction
from selviz.experiments.outcome import Outcome, Plot, Series, experiment
from selviz.experiments.trials import MAX_TRIALS, trial_seed
from selviz.sample import Floats, Ints
from selviz.sources import uniforms
from selviz.steps import Steps, portion

SIZES = np.array([5, 10, 20, 50, 100, 200, 500, 1000])
TEST_POINTS = 5000


def coin_flips(m: int, seed: int) -> Ints:
    return np.where(uniforms(seed, m, stream=1) < 0.5, -1, 1)


def coin_flip_edges_steps(
    m: int = 20, rounds: int = 500, trials: int = 20, seed: int = 0
) -> Steps[Outcome]:
    """Lemma 1's edge at many sample sizes, then AdaBoost with it on m points."""
    m, trials = as_count(m, "m", 1, 1000), as_count(trials, "trials", 1, MAX_TRIALS)
    edges = yield from portion(_edges(trials, seed), 0, 0.4)
    errors = yield from portion(_boosted(m, rounds, seed), 0.4, 1)
    return Outcome((edges, errors))


def _noise(m: int, seed: int) -> tuple[Floats, Ints]:
    return uniforms(seed, (m, 2)), coin_flips(m, seed)


def _edges(trials: int, seed: int) -> Steps[Plot]:
    edges = np.empty((trials, len(SIZES)))
    for trial in range(trials):
        X, y = _noise(SIZES[-1], trial_seed(seed, 0, trial))
        edges[trial] = [0.5 - pivot_construction(X[:m], y[:m]).error for m in SIZES]
        yield (trial + 1) / trials
    sizes = SIZES.astype(float)
    promised = np.array([pivot_edge_bound(m) for m in SIZES])
    series = (
        Series("Samples", "trials", np.tile(sizes, trials), edges.ravel()),
        Series("1/(2m), ours", "ours", sizes, 2 * promised),
        Series("1/(4m)", "promise", sizes, promised),
    )
    title = "Lemma 1's edge on coin flips"
    return Plot(title, "Sample size m", "Edge", series, log_x=True, log_y=True)


def _boosted(m: int, rounds: int, seed: int) -> Steps[Plot]:
    X, y = _noise(m + TEST_POINTS, trial_seed(seed, 1, 0))
    run = yield from portion(adaboost_steps(X[:m], y[:m], rounds, "pivot", seed), 0, 0.5)
    trained = yield from portion(run.history_steps(X[:m], y[:m]), 0.5, 0.7)
    tested = yield from portion(run.history_steps(X[m:], y[m:]), 0.7, 1)
    numbers = np.arange(1.0, run.rounds + 1)
    series = (
        Series("Training", "measured", numbers, trained.errors),
        Series(f"{TEST_POINTS:,} fresh flips", "measured", numbers, tested.errors),
    )
    return Plot(f"Boosting it on {m} coin flips", "Round", "Share wrong", series, log_x=True)


coin_flip_edges = experiment(coin_flip_edges_steps)
