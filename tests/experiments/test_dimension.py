from itertools import pairwise

import numpy as np
import pytest
from scipy.optimize import linprog

from selviz.experiments import compression, dimension
from selviz.experiments.trials import trial_seed
from selviz.selective import bounds
from selviz.selective.spaces import version_space
from selviz.steps import finish


def fits(X, y):
    signed = y[:, None] * np.column_stack([X, np.ones(len(X))])
    return linprog(
        np.zeros(signed.shape[1]), -signed, -np.ones(len(y)), bounds=(None, None)
    ).success


def test_coverage_falls_with_the_dimension_and_rises_with_the_sample():
    curves = dimension.coverage_by_dimension(m=100, trials=10).charts[0].series
    assert [curve.name for curve in curves] == ["d = 2", "d = 3", "d = 5", "d = 10"]
    coverage = np.array([curve.y for curve in curves])
    assert (np.diff(coverage, axis=0) < 0).all() and (np.diff(coverage, axis=1) > 0).all()
    # Ten points in ten dimensions span too little to settle any other.
    assert coverage[-1, 0] == 0 and all(curve.margin[1:].min() > 0 for curve in curves)


def test_the_measured_coverage_is_what_linear_programs_find_on_other_samples():
    _, (coverage, _) = finish(dimension.half_space_steps(5, 32, trials=60, seed=0))
    samples = [dimension.gaussian_sample(5, 33, seed) for seed in range(300)]
    # The last point is answered just when no half-space fits it with its label flipped.
    answered = np.mean([not fits(X, np.append(y[:-1], -y[-1])) for X, y in samples])
    assert coverage[:, -1].mean() == pytest.approx(answered, abs=3 * 0.032)


def test_forgetting_points_keeps_the_compression_set_of_the_whole_sample():
    _, (_, kept) = finish(dimension.half_space_steps(5, 100, trials=2, seed=0))
    pieces = [
        dimension.gaussian_sample(5, stop - start, trial_seed(0, 1, start))
        for start, stop in pairwise([0, 10, 32, 100])
    ]
    whole = version_space(*map(np.concatenate, zip(*pieces, strict=True)))
    assert kept[1, -1] == len(whole.compression_set)


@pytest.mark.parametrize("m", [5, 50])
def test_corollary_28_takes_the_dimension(m):
    outcome = compression.linear_coverage(m=m, dimension=3, trials=9)
    size, promised = int(outcome.charts[1].title.split()[-1]), outcome.charts[1]["Corollary 28"]
    assert promised.y[-1] == bounds.linear_coverage_floor(size, 10**12, 0.05, dimension=3)
    assert promised.x[promised.y > 0].min() > 1e7
    assert "estimated" in outcome.notes[-1]
