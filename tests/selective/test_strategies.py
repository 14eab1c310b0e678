import numpy as np
import pytest
import shapely
from scipy.stats import norm

from selviz.geometry.line import Line
from selviz.sample import UNIT_WINDOW, InputError, Window
from selviz.selective.operating import CoverageFloor, RejectCost, RiskCeiling
from selviz.selective.rivals import RULES, rejection
from selviz.selective.spaces import CLASSES, version_space
from selviz.selective.strategies import (
    HeldOutTest,
    SourceTest,
    controllable,
    controllable_curve,
    hold_out,
)
from selviz.sources import GaussianMixture, TwoArcs, Uniform, labelled

WINDOW = Window(0, 0, 10, 2)
SOURCES = [
    Uniform(WINDOW),
    GaussianMixture([2, 1], [[3, 1], [7, 1]], [[[4, 0.4], [0.4, 0.3]], [[1, 0], [0, 0.2]]]),
]


def strip():
    """The middle fifth of the square is rejected, and the predictor errs on a twentieth."""
    space = version_space([(0.4, 0), (0.4, 1), (0.6, 0), (0.6, 1)], [-1, -1, 1, 1])
    return space, Line(1, 0, -0.5), Line(1, 0, -0.55), Uniform(UNIT_WINDOW)


def sampled(source, hypotheses="lines", m=25, noise=0.0):
    truth = CLASSES[hypotheses].random_truth(WINDOW, seed=1)
    space = version_space(*labelled(source, truth, m, seed=2), hypotheses)
    return SourceTest(space, space.typical(WINDOW), truth, source, noise)


def test_the_strategy_runs_from_perfect_to_standard_learning():
    assert controllable(*strip(), 0) == (0, pytest.approx(0.8))
    assert controllable(*strip(), 0.5) == pytest.approx((0.025 / 0.9, 0.9))
    assert controllable(*strip(), 1) == pytest.approx((0.05, 1))


def test_a_predictor_outside_the_version_space_has_risk_at_mixing_zero():
    space, _, truth, source = strip()
    assert controllable(space, Line(1, 0, -0.3), truth, source, 0).risk == pytest.approx(0.1 / 0.8)


def test_noise_is_a_risk_that_no_rejection_removes():
    assert controllable(*strip(), 0, noise=0.1).risk == pytest.approx(0.1)
    assert controllable(*strip(), 1, noise=0.1).risk == pytest.approx(0.95 * 0.1 + 0.05 * 0.9)


@pytest.mark.parametrize("hypotheses", CLASSES)
@pytest.mark.parametrize("source", SOURCES)
def test_every_rule_matches_a_simulation_of_it(source, hypotheses):
    test = sampled(source, hypotheses, noise=0.05)
    Q, labels = labelled(source, test.truth, 60_000, seed=9, noise=0.05)
    wrong, disputed = test.predictor.predict(Q) != labels, test.space.predict(Q) == 0
    coins = np.random.default_rng(0).random(len(Q))
    for rule in RULES.values():
        result = rejection(test, rule, WINDOW, np.array([0, 0.3, 0.8, 1]))
        pool = disputed if rule.only_disputed else np.ones(len(Q), dtype=bool)
        whole = test.reject_region if rule.only_disputed else shapely.box(*source.support)
        regions = result.regions(whole)
        for at, mixing in enumerate(result.curve.mixing):
            rejected = shapely.contains_xy(regions[at], Q) & (rule.by_distance | (coins > mixing))
            coverage, risk = result.curve.coverage[at], result.curve.risk[at]
            assert coverage == pytest.approx(1 - (1 - mixing) * pool.mean(), abs=0.006)
            assert coverage == pytest.approx(1 - rejected.mean(), abs=0.006)
            assert coverage * risk == pytest.approx((wrong & ~rejected).mean(), abs=0.004)


@pytest.mark.parametrize("hypotheses", CLASSES)
@pytest.mark.parametrize("source", SOURCES)
def test_rules_kept_to_the_reject_region_start_at_exactly_zero_risk(source, hypotheses):
    for m in 0, 1, 2, 25, 3000:
        test = sampled(source, hypotheses, m)
        plain = controllable_curve(test)
        ranked = rejection(test, RULES["disputed, by distance"], WINDOW).curve
        assert plain.risk[0] == ranked.risk[0] == 0
        assert plain.coverage[0] == pytest.approx(test.space.coverage(source))
        assert ranked.coverage == pytest.approx(plain.coverage, abs=5e-4)


def test_distance_from_a_line_under_a_gaussian_has_a_closed_form():
    space, predictor, truth, _ = strip()
    source = GaussianMixture([1], [[0.5, 0]], [np.eye(2) / 25])
    result = rejection(
        SourceTest(space, predictor, truth, source), RULES["anywhere, by distance"], WINDOW
    )
    reach = result.widths * 10 * 5
    assert result.curve.coverage == pytest.approx(2 * norm.sf(reach), abs=1e-12)
    errors = np.maximum(norm.cdf(0.25) - norm.cdf(reach), 0)
    assert result.curve.coverage * result.curve.risk == pytest.approx(errors, abs=1e-12)


def test_distance_is_measured_in_the_windows_units_and_past_its_corners():
    test = sampled(SOURCES[0])
    result = rejection(test, RULES["anywhere, by distance"], WINDOW)
    Q = SOURCES[0].draw(5000, 3)
    distance = np.abs(test.predictor.distance(Q, WINDOW))
    for at in 1, 50, 99:
        region = result.regions(shapely.box(*WINDOW))[at]
        assert np.array_equal(shapely.contains_xy(region, Q), distance < result.widths[at])


def test_a_constant_predictor_has_no_boundary_so_a_coin_decides():
    space, _, truth, source = strip()
    test = SourceTest(space, Line(0, 0, 1), truth, source)
    curve = rejection(test, RULES["anywhere, by distance"], UNIT_WINDOW).curve
    assert curve.risk[1:] == pytest.approx(0.55)


@pytest.mark.parametrize("m", [1, 2, 30, TwoArcs.max_points])
@pytest.mark.parametrize("seed", range(3))
def test_two_arcs_have_no_coverage(m, seed):
    source = TwoArcs()
    space = version_space(*labelled(source, source.truth, m, seed))
    assert space.coverage(source) == 0
    assert len(space.compression_set) == m
    assert controllable(space, source.truth, source.truth, source, 0) == (0, 0)
    assert not space.predict(source.draw(2000, seed + 10)).any()


def test_held_out_figures_are_counts_and_ties_go_together():
    space, predictor, _, _ = strip()
    X = [(0.1, 0.5), (0.45, 0.2), (0.55, 0.9), (0.52, 0.5), (0.9, 0.5), (0.7, 0.1)]
    test = HeldOutTest(space, predictor, X, [-1, 1, 1, -1, 1, -1])
    curve = controllable_curve(test, np.array([0, 0.5, 1]))
    assert curve.coverage == pytest.approx([3 / 6, 4.5 / 6, 1])
    assert curve.risk == pytest.approx([1 / 3, 2 / 4.5, 3 / 6])
    ranked = rejection(test, RULES["anywhere, by distance"], UNIT_WINDOW).curve
    points = set(zip((6 * ranked.coverage).round(9), ranked.risk.round(9), strict=True))
    assert points == {(0, 0), (2, 0), (3, 0.333333333), (5, 0.4), (6, 0.5)}


def test_distance_on_held_out_points_that_are_all_answered():
    space, predictor, _, _ = strip()
    test = HeldOutTest(space, predictor, [(0.1, 0.5), (0.9, 0.5)], [-1, -1])
    curve = rejection(test, RULES["disputed, by distance"], UNIT_WINDOW).curve
    assert (curve.coverage == 1).all()
    assert (curve.risk == 0.5).all()


def test_the_hold_out_is_three_tenths_and_barely_moves_as_points_arrive():
    assert hold_out(50, seed=0).sum() == 15
    assert hold_out(10, seed=0).nonzero()[0].tolist() == [1, 5, 7]
    for m in range(50, 70):
        assert (hold_out(m + 1, 4)[:m] != hold_out(m, 4)).sum() <= 1


def test_the_best_point_may_lie_between_two_listed_mixings():
    curve = controllable_curve(SourceTest(*strip()))
    mixing, point = curve.best(RiskCeiling(0.01))
    assert (mixing, point.risk) == pytest.approx((0.008 / 0.048, 0.01))
    assert curve.best(CoverageFloor(0.851))[0] == pytest.approx(0.255)
    # The cost is linear in the mixing, and a quarter of the reject region is wrong.
    assert [curve.best(RejectCost(cost))[0] for cost in (0.24, 0.26)] == [0, 1]


def test_bad_input_is_named():
    space, predictor, truth, source = strip()
    empty = version_space([(0, 0), (0, 0)], [1, -1])
    for arguments, cause in [
        ((space, predictor, truth, source, 1.5), "alpha"),
        ((space, predictor, truth, source, np.nan), "NaN"),
        ((space, (1, 0, 0), truth, source, 0), "predictor"),
        ((space, predictor, truth, UNIT_WINDOW, 0), "source"),
        ((None, predictor, truth, source, 0), "space"),
        ((empty, predictor, truth, source, 0), "No line fits"),
    ]:
        with pytest.raises(InputError, match=cause):
            controllable(*arguments)


@pytest.mark.parametrize("hypotheses", CLASSES)
@pytest.mark.parametrize("mixing", [np.array([0.5]), np.arange(101) / 100])
def test_a_band_answers_its_share_where_the_mass_comes_in_a_step(hypotheses, mixing):
    arcs = TwoArcs()
    # Every point is in the compression set, which soon takes conics past their limit.
    m = 60 if hypotheses == "conics" else 400
    space = version_space(*labelled(arcs, arcs.truth, m, seed=2), hypotheses)
    test = SourceTest(space, space.typical(arcs.support), arcs.truth, arcs)
    curve = rejection(test, RULES["disputed, by distance"], arcs.support, mixing).curve
    assert (1 - curve.coverage) / test.disputed.mass == pytest.approx(1 - mixing, abs=1e-3)


def test_held_out_labels_are_read_as_the_spaces_classes_even_if_only_one_appears():
    space = version_space([(0, 0), (1, 0)], ["cat", "dog"])
    test = HeldOutTest(space, Line(1, 0, -0.5), [(0, 1), (0.2, 1), (1, 1)], ["cat"] * 3)
    assert test.is_wrong.tolist() == [False, False, True]
