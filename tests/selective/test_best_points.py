"""Best points beside an oracle that uses no polygons: it integrates along parallels of the line."""

import numpy as np
import pytest
from scipy.stats import norm

from selviz.geometry.line import Line
from selviz.sample import UNIT_WINDOW, InputError, Window
from selviz.selective.operating import CoverageFloor, RejectCost, RiskCeiling
from selviz.selective.rivals import RULES, rejection
from selviz.selective.spaces import CLASSES, version_space
from selviz.selective.strategies import HeldOutTest, SourceTest, controllable_curve
from selviz.sources import GaussianMixture, Uniform, labelled

MEAN, SD = np.array([0.45, 0.55]), 0.2
SQUARE, GAUSSIAN = Uniform(UNIT_WINDOW), GaussianMixture([1], [MEAN], [np.eye(2) * SD**2])
BY_DISTANCE = ["disputed, by distance", "anywhere, by distance"]
SIDES = np.array([[1, 0, 0], [-1, 0, 1], [0, 1, 0], [0, -1, 1]])


def sampled(source, m, seed, noise=0.0):
    truth = CLASSES["lines"].random_truth(UNIT_WINDOW, seed)
    space = version_space(*labelled(source, truth, m, seed))
    return SourceTest(space, space.typical(UNIT_WINDOW), truth, source, noise)


def oracle(test, only_disputed):
    """Coverage and risk after rejecting each of 60,000 bands, from the narrowest."""
    a, b, c = np.array([*vars(test.predictor).values()]) / np.hypot(
        test.predictor.a, test.predictor.b
    )
    normal, along, truth = (
        np.array([a, b]),
        np.array([-b, a]),
        np.array([[*vars(test.truth).values()]]),
    )
    kept = test.space.compression_set
    rows = test.space.y[kept, None] * np.column_stack([test.space.X[kept], np.ones(len(kept))])
    pairs = np.cross(rows[:, None], rows).reshape(-1, 3)
    extreme = pairs[(pairs @ rows.T > -1e-14).all(axis=1) & pairs.any(axis=1)]
    widths = np.append(0, np.geomspace(1e-9, 2, 60_000))

    def density(offsets, lines):
        """Of the part of each parallel that is on the positive side of all the lines."""
        lines = np.vstack([lines, SIDES]) if test.source == SQUARE else lines
        slopes = lines[:, :2] @ along
        cuts = -(np.outer(offsets - c, lines[:, :2] @ normal) + lines[:, 2]) / slopes
        low = cuts[:, slopes > 0].max(axis=1, initial=-np.inf)
        high = np.maximum(low, cuts[:, slopes < 0].min(axis=1, initial=np.inf))
        if test.source == SQUARE:
            return high - low
        chance = np.diff(norm.cdf([low, high], MEAN @ along, SD), axis=0)[0]
        return chance * norm.pdf(offsets - c, MEAN @ normal, SD)

    mass = wedge = 0
    for side in 1, -1:
        offsets = side * (widths[:-1] + widths[1:]) / 2
        mass += density(offsets, np.empty((0, 3))) - only_disputed * density(
            offsets, side * extreme
        )
        wedge += density(offsets, -side * truth)
    coverage = 1 - np.append(0, (mass * np.diff(widths)).cumsum())
    errors = np.append((wedge * np.diff(widths))[::-1].cumsum()[::-1], 0)
    some = coverage > 1e-3
    return coverage[some], test.noise + (1 - 2 * test.noise) * errors[some] / coverage[some]


@pytest.mark.parametrize(
    ("source", "m", "noise"),
    [
        (SQUARE, 12, 0),
        (SQUARE, 500, 0.05),
        (SQUARE, 1000, 0),
        (SQUARE, 100_000, 0),
        (GAUSSIAN, 500, 0),
    ],
)
@pytest.mark.parametrize("name", BY_DISTANCE)
def test_best_points_are_right_at_any_sample_size(source, m, noise, name):
    test = sampled(source, m, seed=m, noise=noise)
    curve = rejection(test, RULES[name], UNIT_WINDOW).curve
    coverage, risk = oracle(test, RULES[name].only_disputed)
    excess, disputed = risk[0] - noise, test.disputed.mass[0]
    for share in 0.07, 0.2, 0.45, 0.497, 0.8:
        ceiling, floor = noise + share * excess, 1 - share * disputed / 2
        allowed = np.flatnonzero(coverage >= floor)
        for model, at in [
            (RiskCeiling(ceiling), np.argmax(risk <= ceiling)),
            (
                CoverageFloor(floor),
                allowed[np.argmax(risk[allowed] <= risk[allowed].min() + 1e-12)],
            ),
            (RejectCost(share), np.argmin(share * (1 - coverage) + coverage * risk)),
        ]:
            _, point = curve.best(model)
            # The oracle's widths are 0.036% apart.
            assert 1 - point.coverage == pytest.approx(1 - coverage[at], rel=1e-3, abs=1e-9), model
            assert point.risk == pytest.approx(risk[at], abs=1e-3 * excess), model


@pytest.mark.parametrize("seed", range(10))
def test_distance_beats_the_coin_when_the_disputed_region_is_under_one_step(seed):
    test = sampled(SQUARE, 1000, seed)
    model = RiskCeiling(test.everywhere.errors[0] / 3)
    by_distance = rejection(test, RULES["anywhere, by distance"], UNIT_WINDOW).curve
    coverage, risk = oracle(test, only_disputed=False)
    expected = coverage[np.argmax(risk <= model.ceiling)]
    found, by_coin = (curve.best(model)[1] for curve in (by_distance, controllable_curve(test)))
    assert found.coverage == pytest.approx(expected, abs=1e-5)
    assert (found.coverage > by_coin.coverage) == (expected > by_coin.coverage)


def test_best_points_around_a_rectangle_match_a_fine_grid():
    truth = CLASSES["rectangles"].random_truth(UNIT_WINDOW, 1)
    space = version_space(*labelled(SQUARE, truth, 40, 2), "rectangles")
    test = SourceTest(space, space.typical(UNIT_WINDOW), truth, SQUARE)
    # A Fibonacci lattice, which no edge along an axis can line up with.
    Q = np.outer(np.arange(832_040) + 0.5, (1 / 832_040, 514_229 / 832_040)) % 1
    box = np.reshape(test.predictor.positive_side(UNIT_WINDOW).bounds, (2, 2))
    beyond = np.maximum(box[0] - Q, Q - box[1])
    distance = np.hypot(*beyond.clip(0).T) - beyond.max(axis=1).clip(max=0)
    wrong = (test.predictor.predict(Q) != truth.predict(Q))[np.argsort(-distance)]
    risk = wrong.cumsum() / np.arange(1, len(Q) + 1)
    curve = rejection(test, RULES["anywhere, by distance"], UNIT_WINDOW).curve
    for ceiling in risk[-1] * np.array([0.02, 0.3, 0.9]):
        expected = np.flatnonzero(risk <= ceiling)[-1] / len(Q)
        assert curve.best(RiskCeiling(ceiling))[1].coverage == pytest.approx(expected, abs=2e-4)


def test_a_strip_is_measured_alike_in_any_units_and_from_any_window():
    source, window = Uniform((0, 0, 10, 2)), Window(-3, 0.5, 4, 3)
    truth = CLASSES["lines"].random_truth(source.support, 1)
    space = version_space(*labelled(source, truth, 20, 2))
    test = SourceTest(space, space.typical(window), truth, source)
    result = rejection(test, RULES["disputed, by distance"], window)
    regions = result.regions(test.reject_region)
    assert 1 - result.curve.coverage == pytest.approx(source.masses(regions), abs=1e-12)


def test_every_held_out_point_is_a_step_of_its_own():
    X, y = labelled(SQUARE, Line(1, 0, -0.503), 5000, seed=1)
    test = HeldOutTest(version_space([], []), Line(1, 0, -0.5), X, y)
    curve = rejection(test, RULES["anywhere, by distance"], UNIT_WINDOW).curve
    distance = np.abs(X[:, 0] - 0.5)
    clear = (distance > distance[test.is_wrong].max()).mean()
    assert 0.99 < clear < 1
    for model in RiskCeiling(0), RejectCost(0.01), CoverageFloor(0.9):
        assert curve.best(model)[1][1:] == pytest.approx((clear, 0))


def test_the_wrong_kind_of_argument_is_named():
    test, rule = sampled(SQUARE, 12, 0), RULES["anywhere, by coin"]
    for call, cause in [
        (lambda: rejection(test, "anywhere, by coin", UNIT_WINDOW), "one of RULES"),
        (lambda: rejection(test.space, rule, UNIT_WINDOW), "SourceTest"),
        (lambda: rejection(test, rule, UNIT_WINDOW, [2]), "from 0 to 1"),
        (lambda: controllable_curve(test.space), "SourceTest"),
        (lambda: controllable_curve(test).best(RiskCeiling), "model must be"),
    ]:
        with pytest.raises(InputError, match=cause):
            call()
