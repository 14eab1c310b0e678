"""Circles and conics, against linear programs on the lifted points and against known shapes."""

import dataclasses
from itertools import product

import numpy as np
import pytest
import shapely
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from selviz import GaussianMixture, InputError, Line, TwoArcs, Uniform, version_space
from selviz.geometry.conic import Circle, Conic
from selviz.sample import UNIT_WINDOW, Window
from selviz.selective.spaces import CLASSES
from selviz.sources import Disc, labelled

WINDOW = Window(-1.0, -1.0, 5.0, 5.0)
GRID = np.array(list(product(range(5), repeat=2)), dtype=float)
both = pytest.mark.parametrize("name", ["circles", "conics"])
seeds = st.integers(0, 10**6)
few = settings(max_examples=15)


def lifted(name, X):
    x, y = np.reshape(X, (-1, 2)).T
    squares = [x * x + y * y] if name == "circles" else [x * x, x * y, y * y]
    return np.column_stack([*squares, x, y, np.ones(len(x))])


def fits(name, X, y):
    signed = lifted(name, X) * np.array(y)[:, None]
    costs, margins = np.zeros(signed.shape[1]), -np.ones(len(X))
    return not len(X) or linprog(costs, -signed, margins, bounds=(None, None)).status == 0


def two_programs(name, X, y, Q):
    return [fits(name, [*X, q], [*y, 1]) - fits(name, [*X, q], [*y, -1]) for q in Q]


def grid_sample(name, seed):
    """A grid is full of collinear and co-circular points."""
    rng = np.random.default_rng(seed)
    X = rng.choice(GRID, rng.choice([0, 2, 4, 6, 9, 14, 25, 60]))
    rows = lifted(name, X - 2)
    return X, np.where(rows @ rng.normal(size=rows.shape[1]) > 0, 1, -1), rng


def assert_regions_follow_predict(space, window, count=4000):
    """Every spot more than 1e-5 of the window from an edge is in the region that predict says."""
    Q, regions = Uniform(window).draw(count, 10**7), space.regions(window)
    assert regions.positive.is_valid and regions.negative.is_valid
    drawn = 1 * shapely.contains_xy(regions.positive, Q) - shapely.contains_xy(regions.negative, Q)
    off = shapely.points(Q[drawn != space.predict(Q)])
    edges = shapely.union_all(shapely.boundary([regions.positive, regions.negative]))
    assert shapely.dwithin(edges, off, 1e-5 * window.size.max()).all()


@both
@few
@given(seeds)
def test_labels_are_those_of_the_two_programs_at_any_scale(name, seed):
    X, y, rng = grid_sample(name, seed)
    Q = rng.choice(GRID, 8)
    expected = two_programs(name, X, y, Q)
    stretch = (1e-30, 1e60) if name == "conics" else 1e60
    for scale, shift in ((1, 0), (0.1, 0.3), (stretch, 0), (1, (1.7e9, 0))):
        space = version_space(X * scale + shift, y, name)
        assert space.predict(Q * scale + shift).tolist() == expected


@both
@few
@given(seeds)
def test_conflicts_and_compression_sets_are_minimal(name, seed):
    X, y, rng = grid_sample(name, seed)
    kept = version_space(X, y, name).compression_set
    assert (version_space(X[kept], y[kept], name).predict(X) == y).all()
    assert all(fits(name, X[kept], np.where(kept == i, -1, 1) * y[kept]) for i in kept)
    y = np.where(rng.random(len(y)) < 0.2, -y, y)
    conflict = version_space(X, y, name).conflict
    assert fits(name, X, y) == (not len(conflict))
    assert not len(conflict) or not fits(name, X[conflict], y[conflict])
    assert all(fits(name, X[conflict[conflict != i]], y[conflict[conflict != i]]) for i in conflict)


@both
@settings(max_examples=40)
@given(seeds)
@example(20)
def test_regions_members_and_probes_on_a_grid(name, seed):
    X, y, rng = grid_sample(name, seed)
    space = version_space(X, y, name)
    assert_regions_follow_predict(space, WINDOW, 500)
    for member in (space.typical(WINDOW), *space.members(WINDOW, 5)):
        assert (member.predict(X) == y).all()
        assert space.member(*dataclasses.astuple(member)) == member
    spot = rng.choice(GRID)
    label, rivals, forcing = space.probe(spot, WINDOW)
    if label:
        assert two_programs(name, X[forcing], y[forcing], [spot]) == [label]
    else:
        assert [rival.predict([*X, spot]).tolist() for rival in rivals] == [[*y, 1], [*y, -1]]


@both
@pytest.mark.parametrize("m", [12, 200, 5000])
@pytest.mark.parametrize("window", [UNIT_WINDOW, Window(1.7e9, -200.0, 1.7e9 + 500, 100.0)])
def test_regions_and_edges_of_random_samples(name, m, window):
    truth = CLASSES[name].random_truth(window, m)
    space = version_space(*labelled(Uniform(window), truth, m, seed=m), name)
    assert_regions_follow_predict(space, window)
    for curve, holders in space.edges(window):
        assert set(holders) <= set(space.compression_set)
        rows = lifted(
            name,
            window.normalise([*space.X[list(holders)], *curve.coords])
            * (window.size / window.size.max()),
        )
        assert np.linalg.cond(rows) > 1e6


def test_co_circular_points_are_decided_exactly():
    ring = np.array([(5, 0), (3, 4), (0, 5), (-4, 3)]) / 10 + 0.1
    assert version_space(ring, [1, -1, 1, -1], "circles").conflict.tolist() == [0, 1, 2, 3]
    space = version_space(ring[:3], [1, -1, 1], "circles")
    assert space.predict([ring[3], ring[3] + (1e-15, 0)]).tolist() == [1, 0]
    space = version_space(ring, [1, 1, -1, -1], "circles").with_point((0.1, -0.4), 1)
    assert space.predict([(0.5, -0.2), (0.500000000000001, -0.2)]).tolist() == [1, 0]
    assert not version_space([*ring[:3], ring[3] + (1e-15, 0)], [1, -1, 1, -1], "circles").is_empty


def test_coverage_matches_a_region_known_in_closed_form():
    """A negative point inside a triangle of positives. Inversion in it turns circles that fit
    into discs round the image triangle, or half-planes, so the sure positives are its image."""
    corners = np.array([(np.cos(t), np.sin(t)) for t in np.arange(3) * 2 * np.pi / 3])
    space = version_space([*corners, (0, 0)], [1, 1, 1, -1], "circles")
    assert space.predict([(9, 9), (0.01, 0.01)]).tolist() == [1, 0]
    # The rest is three unit discs through the origin, which overlap in three lenses.
    rejected = 3 * np.pi - 3 * (np.pi / 3 - np.sqrt(3) / 2)
    assert space.coverage(Uniform((-3, -3, 3, 3))) == pytest.approx(1 - rejected / 36, abs=1e-5)


def test_richer_classes_answer_less():
    X, y = labelled(Uniform(WINDOW), Line(1, 2, -6), 60, seed=1)
    spaces = [version_space(X, y, name) for name in ("lines", "circles", "conics")]
    lines, circles, conics = (space.regions(WINDOW).answered for space in spaces)
    assert lines.buffer(1e-4).contains(circles) and circles.buffer(1e-4).contains(conics)
    assert lines.area > circles.area > conics.area > 0


def test_one_class_or_too_many_corners():
    X = Uniform(WINDOW).draw(3000, 0)
    assert version_space(X, np.ones(3000), "conics").coverage(Uniform(WINDOW)) == 0
    arcs = TwoArcs()
    assert version_space(*labelled(arcs, arcs.truth, 40, 0), "circles").coverage(arcs) == 0
    with pytest.raises(InputError, match="compression set"):
        version_space(*labelled(arcs, arcs.truth, 600, 0), "conics").regions(arcs.support)


@pytest.mark.parametrize(
    ("curve", "area"),
    [
        (Circle(-1, 0, 0, 4, 2, 2), 4 * np.pi),
        (Circle(1, 0, 0, -9, 2, 2), 36 - 9 * np.pi),
        (Circle(0, 1, 1, 0, 2, 2), 18),
        (Circle(0, 0, 0, 1, 0, 0), 36),
        (Circle(0, 0, 0, 0, 0, 0), 0),
        (Circle(1, 0, 0, 0, 2, 2), 36),
        (Conic(1, 0, 0, 0, 0, 0, 2, 2), 36),
        (Conic(0, 1, 0, 0, 0, 0, 1, 2), 18),
        (Conic(-1, 0, 0, 0, 0, 1, 2, 2), 12),
        (Conic(-1, 0, 0, 0, -1, 3, 2, 2), 8 * 6**0.5),
        (Conic(0, 1, 0, 0, 0, -1, 2, 2), 2 * (8 - np.log(9))),
    ],
)
def test_positive_sides_have_their_known_areas(curve, area):
    assert curve.positive_side(WINDOW).area == pytest.approx(area, abs=36 * 3e-6)


def test_a_circles_gaussian_mass_and_its_own_points():
    circle, source = (
        Circle(-1, 0, 0, 0.25, 0.1, 0.1),
        GaussianMixture([1], [(0.1, 0.1)], [np.eye(2)]),
    )
    mass = source.mass(circle.positive_side(source.support))
    assert mass == pytest.approx(1 - np.exp(-0.125), abs=2e-6)
    assert circle.predict([(0.4, 0.5), (0.4, 0.499999999999999)]).tolist() == [-1, 1]


def test_a_class_includes_the_simpler_shapes():
    shapes = Line(1, 0, 0), Disc(0, 0, 1, 1), Disc(0, 0, 1, 2)
    assert [CLASSES["lines"].includes(shape) for shape in shapes] == [True, False, False]
    assert [CLASSES["circles"].includes(shape) for shape in shapes] == [True, True, False]
    assert all(map(CLASSES["conics"].includes, shapes))


@pytest.mark.parametrize("count", [2, 30])
def test_regions_of_a_few_positives_among_many_negatives(count):
    X = Uniform(UNIT_WINDOW).draw(2000, 0)
    y = np.where(np.hypot(*(X - 0.5).T).argsort().argsort() < count, 1, -1)
    assert_regions_follow_predict(version_space(X, y, "conics"), UNIT_WINDOW)


@pytest.mark.parametrize("seed", [1687, 1735, 3007, 4295])
def test_regions_of_a_slightly_shaken_grid(seed):
    X, y, rng = grid_sample("conics", seed)
    X = X + rng.normal(size=X.shape) * 10.0 ** -rng.integers(3, 15)
    space = version_space(X, y, "conics")
    for window in (WINDOW, Window(-20.0, -30.0, 40.0, 44.0)):
        assert_regions_follow_predict(space, window)


def test_one_far_outlier_leaves_the_regions_right():
    X, y = labelled(Uniform(WINDOW), Disc(2, 2, 2, 2), 50, seed=0)
    assert_regions_follow_predict(version_space([*X, (1e9, 3)], [*y, -1], "conics"), WINDOW)


@pytest.mark.parametrize("seed", range(12))
def test_points_within_rounding_of_a_parabola_get_the_regions_that_predict_gives(seed):
    rng = np.random.default_rng(seed)
    x, off = rng.uniform(-1, 1, (2, 15))
    labels = (off, x, off * x)[seed % 3] > 0
    space = version_space(np.column_stack([x, x * x + 1e-13 * off]), labels, "conics")
    if not space.is_empty:
        assert_regions_follow_predict(space, Window(-1.5, -1.5, 1.5, 1.5), 300)


def test_regions_that_floats_cannot_find_are_refused_and_not_left_empty():
    x = np.array([-9, -8, -7, -7, -6, -6, -6, -4, -4, -2, 2, 4, 6, 8, 10]) / 10
    off = np.array([0, 0, 0, -1, -1, -1, 1, 1, 0, 1, -1, 0, -1, 0, -1]) * 1e-14
    space = version_space(np.column_stack([x, x * x + off]), off * x > 0, "conics")
    assert space.predict([(0.2, 0.25)]) == -1
    try:
        assert_regions_follow_predict(space, Window(-1.5, -1.5, 1.5, 1.5), 300)
    except InputError as refusal:
        assert "within rounding" in str(refusal)


def test_many_points_on_one_circle_are_answered_or_refused():
    turns = (np.arange(5000) + 0.5) * 2 * np.pi / 5000
    X = np.column_stack([np.cos(turns), np.sin(turns)])
    y = np.where(X[:, 1] > 0, 1, -1)
    space = version_space(X, y, "circles")
    kept = space.compression_set
    assert len(kept) < 50 and space.coverage(Uniform((-2, -2, 2, 2))) == 0
    assert (version_space(X[kept], y[kept], "circles").predict(X[::10]) == y[::10]).all()
    with pytest.raises(InputError, match="too large to find"):
        _ = version_space(X, y, "conics").compression_set


def test_many_points_on_two_rings_keep_their_regions():
    turns = np.arange(400) * 2 * np.pi / 400
    ring = np.column_stack([np.cos(turns), np.sin(turns)])
    space = version_space([*ring, *2 * ring], np.repeat([1, -1], 400), "circles")
    expected = 1 - 3 * np.pi / 36
    assert space.coverage(Uniform((-3, -3, 3, 3))) == pytest.approx(expected, abs=1e-4)
