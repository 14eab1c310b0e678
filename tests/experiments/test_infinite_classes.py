from itertools import pairwise

import numpy as np
import pytest
from scipy.spatial import ConvexHull

from selviz.experiments import characterizing, compression, growth
from selviz.experiments.trials import trial_seed
from selviz.selective import bounds
from selviz.selective.spaces import version_space
from selviz.sources import TwoArcs, labelled


def test_arcs_leave_no_coverage_up_to_the_largest_sample():
    coverage, sizes = compression.zero_coverage(m=TwoArcs.max_points, trials=4).charts
    assert coverage["Two arcs"].x.max() == TwoArcs.max_points
    assert coverage["Two arcs"].y.max() < 1e-9 and coverage["Uniform square"].y.min() > 0.9
    assert sizes["Two arcs"].y == pytest.approx(sizes["Two arcs"].x, abs=1)


def test_thresholds_reject_the_known_mean_mass():
    outcome = compression.complexity_coverage(m=10, trials=1500)
    rejected = 1 - outcome.charts[0]["Measured"].y
    assert rejected.mean() == pytest.approx(2 * (1 - 2**-11) / 11, abs=4 * rejected.std() / 38)


def test_a_class_of_unknown_complexity_gets_the_bounds_that_need_none():
    (ours,) = compression.complexity_coverage(hypotheses="rectangles", trials=20).tallies
    assert ours.event.endswith("our bound") and ours.count == 0
    (risk,) = compression.vc_risk(hypotheses="rectangles", trials=5).tallies
    assert risk.bound == pytest.approx(2 / 100 * (4 * np.log(50 * np.e) + np.log(40)))


@pytest.mark.parametrize(
    ("hypotheses", "floor"), [("thresholds", 0.688153), ("intervals", 0.505535)]
)
def test_complexity_coverage_uses_the_known_complexities(hypotheses, floor):
    outcome = compression.complexity_coverage(hypotheses=hypotheses, trials=50)
    assert outcome.charts[0]["Theorem 21"].y == pytest.approx(floor, abs=1e-6)
    assert [tally.count for tally in outcome.tallies] == [0, 0]


def test_intervals_promise_nothing_before_a_positive_is_seen():
    outcome = compression.complexity_coverage(m=2, hypotheses="intervals", trials=50)
    assert outcome.charts[0]["Measured"].y.min() == 0
    assert [tally.count for tally in outcome.tallies] == [0, 0]


def test_vc_risk_of_thresholds_is_the_wider_gap():
    """The two gaps about the cut are near exponential, so the wider has mean 1.5 / (m + 1)."""
    outcome = compression.vc_risk(hypotheses="thresholds", trials=600)
    risk = outcome.charts[0]["Measured"].y
    assert risk.mean() == pytest.approx(1.5 / 101, abs=4 * risk.std() / 24)
    assert outcome.charts[0]["Theorem 20"].y == pytest.approx(0.199744, abs=1e-6)


def test_linear_coverage_is_vacuous_where_ours_is_not():
    outcome = compression.linear_coverage(trials=50)
    trials, far = outcome.charts
    assert trials["Corollary 28"].y.max() == 0 and trials[compression.OURS].y.min() > 0.5
    assert 1e6 < far["Corollary 28"].x[far["Corollary 28"].y > 0].min() < 3e6
    assert all("vacuous" in note for note in outcome.notes)


def test_linear_complexity_covers_the_sizes_that_occur():
    met, ceiling = compression.linear_complexity(trials=50).charts
    assert met["Measured"].y.sum() == pytest.approx(1)
    assert 4 < met["Measured"].x @ met["Measured"].y < 6
    assert ceiling["Lemma 27"].y[0] == bounds.linear_complexity(3)


def test_thresholds_have_complexity_two():
    sample, shattering = characterizing.characterizing_set().charts
    # One run of neighbours is rejected, or none is.
    assert shattering["Ways that occur"].y.tolist() == [1 + k * (k + 1) / 2 for k in range(1, 6)]
    x = sample["Sample"].x
    assert sorted(sample["Compression set"].x) == [x[x < 0.5].max(), x[x > 0.5].min()]
    assert sample["Characterizing hypothesis"].y.tolist() == [1, 1, 0, 0, 1, 1]


def whole_samples(components):
    """The two samples of 1,000 points that the growth experiments see only in pieces."""
    stops = [0, 10, 32, 100, 316, 1000]
    for trial in range(2):
        pieces = [
            labelled(
                growth.mixture(components), growth.TRUTH, stop - start, trial_seed(0, trial, start)
            )
            for start, stop in pairwise(stops)
        ]
        yield tuple(map(np.concatenate, zip(*pieces, strict=True)))


def last(outcome):
    return outcome.charts[0].series[0].y[-1]


def test_hull_growth_counts_the_vertices_of_the_whole_sample():
    counts = [len(ConvexHull(X[y > 0]).vertices) for X, y in whole_samples(1)]
    assert last(growth.hull_growth(m=1000, trials=2)) == np.mean(counts)


def test_forgetting_points_changes_neither_compression_set_nor_coverage():
    spaces = [version_space(X, y) for X, y in whole_samples(2)]
    sizes = [len(space.compression_set) for space in spaces]
    assert last(growth.compression_growth(m=1000, trials=2)) == np.mean(sizes)
    rejected = [1 - space.coverage(growth.mixture(2)) for space in spaces]
    assert last(growth.rejection_decay(m=1000, trials=2)) == pytest.approx(np.mean(rejected))


def test_rejected_mass_falls_like_one_over_m_up_to_a_million():
    mean, ours = growth.rejection_decay(m=1_000_000, trials=3).charts[0].series
    assert mean.x[-1] == 1_000_000 and (mean.y < ours.y).all()
    assert np.polyfit(np.log(mean.x), np.log(mean.y), 1)[0] == pytest.approx(-1, abs=0.12)
