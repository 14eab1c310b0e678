"""The certificate beside MAPIE's, and AURC's intervals: their speed, and how often they hold."""

import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from mapie.risk_control import BinaryClassificationController
from scipy.stats import bootstrap
from sklearn.datasets import make_classification
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression

import selviz
from benchmarks.measure import Row, medians, ratio
from benchmarks.populations import PAIRS, POPULATIONS, ROWS, interval_coverage, paired_coverage

TRIALS = 3_000
RISK = 0.02
SAMPLES = 40


def _rows(count: int, seed: int) -> tuple[np.ndarray, ...]:
    return POPULATIONS["calibrated"](np.random.default_rng(seed), count)


def _ours(*rows: np.ndarray) -> object:
    return selviz.risk_coverage(*rows).aurc_interval()


def _bootstrap(*rows: np.ndarray) -> object:
    """With our own quick AURC, and by percentiles, the cheapest of scipy's methods."""
    options = {"paired": True, "n_resamples": 1000, "method": "percentile", "batch": 20}
    return bootstrap(rows, lambda *sample: selviz.risk_coverage(*sample).aurc, **options)


def _held(work: str, share: float) -> Row:
    measured = f"held in {share:.1%} of {TRIALS:,} samples"
    return Row(work, measured, target="93 to 97%", met=0.93 <= share <= 0.97)


def _certified(confidence: np.ndarray, correct: np.ndarray) -> float:
    certificate = selviz.risk_coverage(confidence, correct).certify(RISK)
    return certificate.coverage if certificate else 0


def _controlled(confidence: np.ndarray, correct: np.ndarray, **options: Any) -> float:
    """The precision of "this answer is right" is one minus the risk."""
    controller = BinaryClassificationController(
        lambda values: np.column_stack([1 - values, values]), "precision", 1 - RISK, 0.95, **options
    )
    threshold = controller.calibrate(confidence, correct.astype(int)).best_predict_param
    return 0 if threshold is None else float((confidence >= threshold).mean())


def _certificates(count: int) -> Iterator[Row]:
    """A logistic regression on three classes. MAPIE's grid is tuned on rows of its own."""
    shape = {"n_informative": 12, "n_classes": 3, "n_clusters_per_class": 1, "class_sep": 1.3}
    X, y = make_classification(200_000, flip_y=0.003, random_state=0, **shape)
    model = LogisticRegression().fit(X[:3000], y[:3000])

    def drawn(seed: int) -> tuple[np.ndarray, np.ndarray]:
        rows = np.random.default_rng(seed).integers(3000, len(y), count)
        return X[rows], y[rows]

    def scored(Q: np.ndarray, truth: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        P = model.predict_proba(Q)
        return P.max(axis=1), P.argmax(axis=1) == truth

    samples = [scored(*drawn(seed)) for seed in range(1, SAMPLES + 1)]
    grid = np.quantile(scored(*drawn(0))[0], np.linspace(0, 0.95, 100))
    in_turn = {"list_predict_params": grid[:60], "fwer_method": "fixed_sequence"}
    peers = {
        "MAPIE's defaults": _controlled,
        "MAPIE, a grid of 100 quantiles": partial(_controlled, list_predict_params=grid),
        "MAPIE, the lowest 60 in fixed sequence": partial(_controlled, **in_turn),
    }
    ours = np.mean([_certified(*sample) for sample in samples])
    for name, peer in peers.items():
        theirs = np.mean([peer(*sample) for sample in samples])
        work = f"Coverage certified at risk {RISK}, {count:,} rows"
        yield Row(work, f"{ours:.3f}", f"{name}, {theirs:.3f}", "as much", bool(ours >= theirs))
        if count >= 5_000:
            times = medians([_certified, peer], lambda seed: scored(*drawn(seed)))
            yield ratio(f"A certificate from {count:,} scores", times[0], name, times[1], 10)
    if count >= 5_000:
        selective = selviz.SelectiveClassifier(FrozenEstimator(model), RISK)
        times = medians([selective.fit, lambda *rows: _controlled(*scored(*rows))], drawn)
        work = f"`SelectiveClassifier.fit`, {count:,} rows, with the model's own time"
        yield ratio(work, times[0], "MAPIE's defaults", times[1], 2)


def rows() -> Iterator[Row]:
    # Both libraries warn when a sample certifies nothing.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        for count in (1_000, 5_000, 50_000):
            yield from _certificates(count)
    for count in (10_000, 100_000):
        ours, theirs = medians([_ours, _bootstrap], partial(_rows, count))
        peer = "`scipy.stats.bootstrap`, 1,000 resamples"
        yield ratio(f"AURC and its interval, {count:,} rows", ours, peer, theirs, 20)
    for name, population in POPULATIONS.items():
        yield _held(f"95% interval, {ROWS:,} rows: {name}", interval_coverage(population, TRIALS))
    for name, pair in PAIRS.items():
        yield _held(f"95% interval of a difference: {name}", paired_coverage(pair, TRIALS))
