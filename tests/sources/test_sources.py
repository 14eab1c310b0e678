import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from selviz.geometry.line import Line
from selviz.sample import UNIT_WINDOW, InputError, Window
from selviz.scene.presets import PRESETS
from selviz.sources import (
    Arrangement,
    Disc,
    GaussianMixture,
    TwoArcs,
    Uniform,
    labelled,
    uniforms,
)

MIXTURE = GaussianMixture(
    [1, 3], [[0, 0], [2, 1]], [[[1, 0.5], [0.5, 2]], [[0.3, -0.1], [-0.1, 0.2]]]
)
SOURCES = [Uniform((-2, 0, 3, 5)), MIXTURE, TwoArcs()]
IDENTITY = np.eye(2)[None]

HOLED = shapely.box(-1, -1, 2, 2) - shapely.box(0, 0, 1, 0.8)
SHAPES = [
    HOLED,
    shapely.reverse(HOLED),
    shapely.Polygon([(0, 0), (3, 1), (0.5, 0.6), (-1, 3)]),
    shapely.box(-3, 0.2, -0.6, 1) | shapely.box(0.7, -1, 2, 0.5),
    shapely.GeometryCollection([HOLED, shapely.box(-2, -2, 0.8, 0.4), shapely.Point(9, 9)]),
    shapely.Polygon([(-1, -1), (1, 1), (1, -1), (-1, 1)]),
]


@pytest.mark.parametrize("source", SOURCES)
def test_mass_is_the_share_of_draws(source):
    X = source.draw(100_000, seed=1)
    for shape in SHAPES:
        share = shapely.contains_xy(shapely.union_all(shapely.make_valid(shape)), X).mean()
        assert source.mass(shape) == pytest.approx(share, abs=0.005)


@pytest.mark.parametrize("source", SOURCES)
def test_support_holds_everything_and_thin_shapes_nothing(source):
    assert source.mass(shapely.box(*source.support)) == pytest.approx(1, abs=1e-14)
    for thin in shapely.Polygon(), shapely.Point(0, 0), shapely.LineString([(-3, 0), (3, 1)]):
        assert source.mass(thin) == 0


@pytest.mark.parametrize("source", SOURCES)
def test_many_masses_at_once_are_the_single_masses(source):
    shapes = [shapely.Polygon(), *SHAPES, shapely.Point(0, 0)]
    assert source.masses(shapes) == pytest.approx([source.mass(shape) for shape in shapes])


@given(st.lists(st.integers(-3, 3), min_size=2, max_size=2), st.integers(1, 4), st.integers(1, 4))
def test_gaussian_mass_of_boxes_whose_edges_may_meet_the_mean(corner, width, height):
    far = np.add(corner, (width, height))
    expected = np.prod(stats.norm.cdf(far / (1, 2)) - stats.norm.cdf(np.divide(corner, (1, 2))))
    source = GaussianMixture([1], [[0, 0]], [[[1, 0], [0, 4]]])
    assert source.mass(shapely.box(*corner, *far)) == pytest.approx(expected, abs=1e-14)


def test_correlated_quadrant_has_sheppards_mass():
    source = GaussianMixture([1], [[0, 0]], [[[1, 0.6], [0.6, 1]]])
    expected = 1 / 4 + np.arcsin(0.6) / (2 * np.pi)
    assert source.mass(shapely.box(0, 0, 50, 50)) == pytest.approx(expected, abs=1e-14)


def test_density_is_scipys():
    Q = MIXTURE.draw(50, 0)
    first, second = map(stats.multivariate_normal, MIXTURE.means, MIXTURE.covariances)
    assert MIXTURE.density(Q) == pytest.approx(first.pdf(Q) / 4 + 3 * second.pdf(Q) / 4)


def test_contours_are_level_and_find_a_narrow_component():
    source = GaussianMixture([1, 1], [[0, 0], [5, 5]], [np.eye(2), 1e-6 * np.eye(2)])
    paths = source.contours(Window(-6, -6, 6, 6))
    assert any(np.abs(path - 5).max() < 0.01 for path in paths)
    for path in MIXTURE.contours(Window(-6, -6, 6, 6)):
        heights = MIXTURE.density(path)
        assert np.ptp(heights) < 0.03 * heights.mean()
    assert MIXTURE.contours(Window(100, 100, 101, 101)) == []


def test_arc_mass_is_arc_length():
    above = shapely.box(0, 0.5, 2, 2)
    assert TwoArcs().mass(above) == pytest.approx((np.pi / 4 - np.arcsin(0.5 / 2**0.5)) / np.pi)


def test_arc_points_are_never_rounded():
    X, y = labelled(TwoArcs(), TwoArcs.truth, 100, seed=0, decimals=(2, 2))
    assert np.hypot(X[:, 0] - 2 * y, X[:, 1]) == pytest.approx(2**0.5, abs=1e-15)
    assert np.abs(X).max() < 1


def test_samplers_are_frozen_because_links_carry_recipes():
    assert uniforms(0, 3).tolist() == [0.9429375528828795, 0.3163371523854982, 0.7223425886498255]
    assert [source.draw(2, seed=7).round(9).tolist() for source in SOURCES] == [
        [[0.123194914, 3.920127774], [0.127750252, 3.898790496]],
        [[2.430433829, 0.779887745], [1.455904416, 1.149281617]],
        [[-0.724214414, 0.610222204], [-0.720152603, 0.60165658]],
    ]
    X, y = labelled(Uniform(UNIT_WINDOW), Line(1, 1, -1), 8, seed=3, noise=0.4, decimals=(2, 3))
    assert X[:3].tolist() == [[0.5, 0.864], [0.41, 0.096], [0.13, 0.466]]
    assert y.tolist() == [-1, -1, -1, 1, 1, 1, 1, 1]


@pytest.mark.parametrize("source", SOURCES)
def test_a_longer_sample_starts_with_the_shorter(source):
    X, y = labelled(source, Line(1, 1, -1), 47, seed=5, noise=0.3)
    for m in 0, 1, 37:
        short_X, short_y = labelled(source, Line(1, 1, -1), m, seed=5, noise=0.3)
        assert np.array_equal(short_X, X[:m])
        assert np.array_equal(short_y, y[:m])


def test_labels_follow_the_rounded_points_and_flip_at_the_noise_rate():
    truth = Line(1, -1, 0.01)
    X, y = labelled(Uniform(UNIT_WINDOW), truth, 20_000, seed=0, decimals=(1, 1))
    assert np.array_equal(y, np.where(X[:, 0] >= X[:, 1], 1, -1))
    _, noisy = labelled(Uniform(UNIT_WINDOW), truth, 20_000, seed=0, noise=0.2, decimals=(1, 1))
    assert (noisy != y).mean() == pytest.approx(0.2, abs=0.01)


def test_sources_are_values():
    means = np.zeros((1, 2))
    source = GaussianMixture([1], means, IDENTITY)
    means += 1
    assert {source} == {GaussianMixture([1.0], [[0, 0]], IDENTITY)}


@pytest.mark.parametrize(
    "truth",
    [Disc(0.8, 0.5, 0.3, 0.2), Arrangement(tuple(uniforms(2, 24) - 0.5)), Arrangement(())],
)
def test_a_truths_positive_side_is_where_it_says_plus(truth):
    Q = uniforms(1, (2000, 2))
    inside = shapely.contains_xy(truth.positive_side(UNIT_WINDOW), Q)
    assert np.array_equal(inside, truth.predict(Q) > 0)


def test_three_lines_crossing_in_the_window_make_seven_cells():
    cells = Arrangement((1, 0, -0.4, 0, 1, -0.4, 1, 1, -1.1)).cells(UNIT_WINDOW)
    assert len(cells) == 7
    assert sum(cell.area for cell in cells) == pytest.approx(1)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Uniform((0, 0, 0, 1)), "xmin < xmax"),
        (lambda: GaussianMixture([1, 1], [[0, 0]], IDENTITY), "shape"),
        (lambda: GaussianMixture([], [], []), "shape"),
        (lambda: GaussianMixture([0], [[0, 0]], IDENTITY), "positive"),
        (lambda: GaussianMixture([1], [[0, np.nan]], IDENTITY), "NaN"),
        (lambda: GaussianMixture([1], [[0, 0]], [[[1, 1], [1, 1]]]), "positive definite"),
        (lambda: GaussianMixture([1], [[0, 0]], [[[1, 0.5], [0, 1]]]), "symmetric"),
        (lambda: MIXTURE.draw(-1, 0), "whole number"),
        (lambda: MIXTURE.draw(10**12, 0), "limited"),
        (lambda: MIXTURE.draw(3, -1), "seed"),
        (lambda: MIXTURE.mass([(0, 0), (1, 1)]), "shapely"),
        (lambda: MIXTURE.mass(shapely.box(0, 0, np.inf, 1)), "infinity"),
        (lambda: labelled(MIXTURE, Line(1, 0, 0), 3, 0, noise=2), "noise"),
        (lambda: Disc(0, 0, 0, 1), "positive"),
        (lambda: Arrangement((1, 2)), "three a line"),
    ],
)
def test_bad_input_is_named(make, cause):
    with pytest.raises(InputError, match=cause):
        make()


def test_the_iris_preset_has_the_published_measurements():
    from plotly.data import iris

    flowers, data = iris().query("species != 'virginica'"), PRESETS["Iris"]().data
    assert (flowers[["sepal_length", "sepal_width"]].to_numpy() == data.X).all()
    assert ((flowers["species"] == "versicolor") == (data.y > 0)).all()
