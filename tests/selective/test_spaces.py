"""Every hypothesis class against enumeration, on small grids where ties are everywhere."""

import dataclasses
from itertools import combinations_with_replacement, product

import numpy as np
import pytest
import shapely
from hypothesis import example, given
from hypothesis import strategies as st

from selviz.geometry.conic import TO_DRAW
from selviz.sample import InputError, Window
from selviz.selective.spaces import CLASSES, version_space
from selviz.sources import GaussianMixture, Uniform, labelled

WINDOW = Window(-1.0, -1.0, 5.0, 5.0)
GRID = np.array(list(product(range(5), repeat=2)), dtype=float)


def every_labelling(name):
    """The labels that each hypothesis of the class gives the grid, a hypothesis a row."""
    x, y = GRID.T
    if name == "lines":
        # Lines through two grid points have normals within ±4; sums of two fall between them.
        normals = product(range(-8, 9), repeat=2)
        rows = [a * x + b * y > c for a, b in normals for c in np.unique([*(a * x + b * y), -99])]
    elif name == "thresholds":
        rows = [x > cut for cut in range(-1, 5)]
    else:
        assert name in ("intervals", "rectangles"), f"List here what {name} can label the grid."
        spans = list(combinations_with_replacement(range(-1, 5), 2))
        heights = spans if name == "rectangles" else [(0, 4)]
        rows = [(a <= x) & (x <= b) & (c <= y) & (y <= d) for a, b in spans for c, d in heights]
    return np.where(np.unique(rows, axis=0), 1, -1)


# The curved classes label the grid in too many ways to list; test_curves.py has them.
LABELLINGS = {name: every_labelling(name) for name in CLASSES if CLASSES[name].has_exact_regions}
every_class = pytest.mark.parametrize("name", LABELLINGS)
curves_too = pytest.mark.parametrize("name", CLASSES)
spots = st.lists(st.integers(0, len(GRID) - 1), max_size=24).map(lambda at: np.array(at, dtype=int))
seeds = st.integers(0, 10**6)


def fitting(name, at, y, mistakes=0):
    table = LABELLINGS[name]
    return table[(table[:, at] != y).sum(axis=1) <= mistakes]


def agreement(rows):
    return np.where((rows == rows[0]).all(axis=0), rows[0], 0)


def true_labels(name, at, seed):
    return np.random.default_rng(seed).choice(LABELLINGS[name])[at]


def noisy_labels(name, at, seed):
    flips = np.random.default_rng(seed + 1).random(len(at)) < 0.2
    return true_labels(name, at, seed) * np.where(flips, -1, 1)


def without_each(members):
    return [np.delete(members, place) for place in range(len(members))]


def assert_regions_match(space, expected):
    regions = space.regions(WINDOW)
    for label, region in ((1, regions.positive), (-1, regions.negative)):
        assert region.is_valid
        assert (shapely.dwithin(region, shapely.points(GRID), 1e-9) == (expected == label)).all()
    assert regions.answered.area + regions.rejected.area == pytest.approx(36)
    assert space.coverage(Uniform(WINDOW)) == pytest.approx(regions.answered.area / 36)


def assert_edges_bound_the_regions(space):
    regions, edges = space.regions(WINDOW), space.edges(WINDOW)
    parts = shapely.get_parts([regions.positive, regions.negative])
    rims = shapely.union_all([part.boundary if part.area else part for part in parts])
    drawn = shapely.union_all([edge.segment for edge in edges])
    inner = shapely.box(*WINDOW).buffer(-1e-3)
    assert rims.intersection(inner).difference(drawn.buffer(1e-6)).length == 0
    assert drawn.difference(rims.buffer(1e-6)).length == 0
    for segment, holders in edges:
        start, stop = np.array(segment.coords)
        offsets = (space.X[list(holders)] - start) @ ((stop - start)[::-1] * (1, -1))
        assert offsets == pytest.approx(0, abs=1e-9)


@every_class
@given(spots, seeds)
def test_answers_regions_and_edges_are_those_of_enumeration(name, at, seed):
    y = true_labels(name, at, seed)
    space, expected = version_space(GRID[at], y, name), agreement(fitting(name, at, y))
    assert not space.is_empty
    assert (space.predict(GRID) == expected).all()
    assert_regions_match(space, expected)
    assert_edges_bound_the_regions(space)


@every_class
@given(spots, seeds)
def test_the_compression_set_is_enough_and_minimal(name, at, seed):
    y = true_labels(name, at, seed)
    kept, size = version_space(GRID[at], y, name).compression_set, len(fitting(name, at, y))
    assert len(fitting(name, at[kept], y[kept])) == size
    assert all(len(fitting(name, at[fewer], y[fewer])) > size for fewer in without_each(kept))


@every_class
@given(spots, seeds)
def test_a_conflict_is_real_and_minimal(name, at, seed):
    y = noisy_labels(name, at, seed)
    space = version_space(GRID[at], y, name)
    assert space.is_empty == (len(fitting(name, at, y)) == 0)
    if space.is_empty:
        assert not len(fitting(name, at[space.conflict], y[space.conflict]))
        assert all(len(fitting(name, at[less], y[less])) for less in without_each(space.conflict))
        assert space.parameters(WINDOW) is None
        with pytest.raises(InputError, match=f"No {space.noun} fits"):
            space.predict(GRID)


@every_class
@given(spots, seeds)
@example(np.array([7, 10]), 0)
def test_the_members_shown_fit_the_sample(name, at, seed):
    y = true_labels(name, at, seed)
    space = version_space(GRID[at], y, name)
    for window in (WINDOW, Window(1.0, 1.5, 2.0, 4.0)):
        members = [space.typical(window), *space.members(window, 7)]
        assert len(members) == 8
        for member in members:
            assert (member.predict(GRID[at]) == y).all()
        for member in (*members, *space.extremes(window)):
            assert space.member(*dataclasses.astuple(member)) == member


@every_class
@given(spots, seeds, st.integers(0, len(GRID) - 1))
def test_a_probe_gives_its_evidence(name, at, seed, spot):
    y = true_labels(name, at, seed)
    space = version_space(GRID[at], y, name)
    label, rivals, forcing = space.probe(GRID[spot], WINDOW)

    def forced(members):
        return agreement(fitting(name, at[members], y[members]))[spot]

    assert label == forced(slice(None))
    if label:
        assert forced(forcing) == label
        assert not any(map(forced, without_each(forcing)))
        assert space.with_point(GRID[spot], -label).is_empty
    else:
        for rival, says in zip(rivals, (1, -1), strict=True):
            assert rival.predict(GRID[[*at, spot]]).tolist() == [*y, says]
            expected = agreement(fitting(name, [*at, spot], [*y, says]))
            assert (space.with_point(GRID[spot], says).predict(GRID) == expected).all()


@every_class
@given(spots, seeds, st.integers(0, 2))
def test_order_scale_and_offset_change_no_answer(name, at, seed, mistakes):
    mistakes *= CLASSES[name].allows_mistakes
    y = (noisy_labels if seed % 2 else true_labels)(name, at, seed)
    rows, order = fitting(name, at, y, mistakes), np.random.default_rng(seed).permutation(len(at))
    scaled = [GRID * factors for factors in [(1e6, 1), (0.1, 1e-6), (1e-30, 1e80)]]
    for grid in [*scaled, GRID + np.array([1.7e9, 0])]:
        space = version_space(grid[at[order]], y[order], name, mistakes)
        assert space.is_empty == (not len(rows))
        assert space.is_empty or (space.predict(grid) == agreement(rows)).all()


@pytest.mark.parametrize("name", ["lines", "thresholds", "intervals"])
@given(spots, seeds)
def test_the_parameter_picture_holds_exactly_the_members(name, at, seed):
    y = true_labels(name, at, seed)
    space = version_space(GRID[at], y, name)
    picture = space.parameters(WINDOW)
    frame = picture.frame
    assert picture.polygon.is_valid
    for spot in frame.corner + frame.size * np.random.default_rng(seed).random((6, 2)):
        hypothesis = picture.hypothesis(spot)
        wrong = hypothesis.predict(GRID[at]) != y
        ruled_out = [picture.constraint(index, frame) for index in range(len(at))]
        assert (shapely.contains_xy(ruled_out, *spot) == wrong).all()
        if picture.polygon.contains(shapely.Point(spot)):
            assert not wrong.any()
        else:
            assert wrong.any() or picture.note or name == "thresholds"
        assert picture.hypothesis(picture.locate(hypothesis)).predict(GRID).tolist() == (
            hypothesis.predict(GRID).tolist()
        )
    holders = {index for _, index in picture.edges}
    assert picture.note or holders == set(space.compression_set)
    for segment, index in picture.edges:
        assert picture.constraint(index, frame).buffer(1e-9).contains(segment)


@curves_too
@pytest.mark.parametrize("window", [WINDOW, Window(1.7e9, -2e-6, 1.7e9 + 500, 3e-6)])
def test_random_truths_split_the_window_and_can_be_dragged(name, window):
    for seed in range(20):
        truth = CLASSES[name].random_truth(window, seed)
        assert 0.2 < Uniform(window).mass(truth.positive_side(window)) < 0.8
        assert max(len(repr(value)) for value in dataclasses.astuple(truth)) < 14
        for index, handle in enumerate(truth.handles(window)):
            to = handle + 0.02 * window.size
            moved = truth.moved(index, to, window)
            chords = 0 if CLASSES[name].has_exact_regions else TO_DRAW.distance
            gap = moved.boundary(window).distance(shapely.Point(to))
            assert gap < (1e-6 + chords) * window.size[0]
            assert moved.predict([window.corner + window.size / 2]).shape == (1,)
            overlap = moved.positive_side(window) ^ truth.positive_side(window)
            assert Uniform(window).mass(overlap) < 0.1


@curves_too
def test_coverage_is_the_share_of_fresh_points_answered(name):
    source = GaussianMixture([0.5, 0.5], [(0, 1), (3, 3)], [np.eye(2), np.eye(2) * 2])
    truth = CLASSES[name].random_truth(WINDOW, 3)
    space = version_space(*labelled(source, truth, 40, seed=1), name)
    Q, labels = labelled(source, truth, 40_000, seed=2)
    answers = space.predict(Q)
    assert (answers * labels >= 0).all()
    assert space.coverage(source) == pytest.approx(np.mean(answers != 0), abs=0.008)


def test_thresholds_reject_the_known_mean_mass():
    m, rng, source = 5, np.random.default_rng(0), Uniform((0, 0, 1, 1))
    samples = rng.random((1500, m, 2))
    spaces = (version_space(X, np.where(X[:, 0] > 0.5, 1, -1), "thresholds") for X in samples)
    rejected = 1 - np.mean([space.coverage(source) for space in spaces])
    assert rejected == pytest.approx(2 * (1 - 2 ** -(m + 1)) / (m + 1), abs=0.012)


@given(spots, seeds)
def test_the_most_general_rectangles_cover_all_that_is_not_surely_negative(at, seed):
    space = version_space(GRID[at], true_labels("rectangles", at, seed), "rectangles")
    if (space.y > 0).any():
        specific, *general = (each.positive_side(WINDOW) for each in space.extremes(WINDOW))
        regions = space.regions(WINDOW)
        assert specific.equals(regions.positive)
        assert shapely.union_all(general).area + regions.negative.area == pytest.approx(36)
        assert not shapely.contains_xy(shapely.union_all(general), GRID[at][space.y < 0]).any()


@given(spots, seeds, st.integers(1, 8))
def test_allowing_mistakes_matches_enumeration(at, seed, mistakes):
    y = noisy_labels("lines", at, seed)
    space, rows = version_space(GRID[at], y, mistakes=mistakes), fitting("lines", at, y, mistakes)
    assert space.fewest_mistakes == (LABELLINGS["lines"][:, at] != y).sum(axis=1).min()
    assert space.is_empty == (not len(rows))
    if space.is_empty:
        return
    assert (space.predict(GRID) == agreement(rows)).all()
    assert_regions_match(space, agreement(rows))
    assert_edges_bound_the_regions(space)
    spot = GRID[seed % len(GRID)]
    label, rivals, _ = space.probe(spot, WINDOW)
    assert [rival.predict([spot])[0] for rival in rivals] == ([] if label else [1, -1])
    for line in (space.typical(WINDOW), *space.members(WINDOW, 3), *rivals):
        assert (line.predict(GRID[at]) != y).sum() <= mistakes


@given(st.lists(st.sampled_from([0, 6, 12, 18, 24]), max_size=10), seeds)
def test_every_allowance_is_exact_on_one_line_of_points(at, seed):
    at = np.array(at, dtype=int)
    y = noisy_labels("lines", at, seed)
    space = version_space(GRID[at], y)
    for mistakes in (2, 0, 1, 3, 5, 10**30):
        space, rows = space.allowing(mistakes), fitting("lines", at, y, min(mistakes, 99))
        assert space.is_empty == (not len(rows))
        assert space.is_empty or (space.predict(GRID) == agreement(rows)).all()


@curves_too
def test_a_space_does_not_follow_the_callers_arrays(name):
    X, y = np.array([[0.0, 0.0], [2.0, 2.0]]), np.array([-1, 1])
    space = version_space(X, y, name)
    X[:], y[:] = 7, 1
    assert space.typical(WINDOW).predict([[0, 0], [2, 2]]).tolist() == space.y.tolist() == [-1, 1]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: version_space([[0, np.nan]], [1]), "NaN"),
        (lambda: version_space([[0, 0]], [2]), "-1 or \\+1"),
        (lambda: version_space([[0, 0]], [1], "cubics"), "one of lines"),
        (lambda: version_space([[0, 0]], [1], mistakes=-1), "at least 0"),
        (lambda: version_space([[0, 0]], [1], "intervals", 1), "lines only"),
        (lambda: version_space(np.arange(12002).reshape(-1, 2), [1] * 6001, mistakes=1), "6,000"),
        (lambda: version_space([], []).predict([1, 2]), "shape"),
        (lambda: version_space([], []).regions((0, 0, 0, 1)), "xmin < xmax"),
        (lambda: version_space([], []).coverage((0, 0, 1, 1)), "source"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_frames_are_matched_by_name_and_index():
    pd = pytest.importorskip("pandas")
    X = pd.DataFrame({"a": [0, 0, 2, 3], "b": [0, 5, 1, 9]}, index=list("pqrs"))
    y = pd.Series([1, 1, -1, -1], X.index)
    first = version_space(X, y[::-1])
    for space in (first, first.allowing(0), first.with_point(X.loc["r", ["b", "a"]], -1)):
        assert space.predict(X[["b", "a"]]).tolist() == y.tolist()
        assert space.probe(X.loc["q", ["b", "a"]], (0, 0, 9, 9)).label == 1
    assert first.allowing(1).columns == ("a", "b")
    with pytest.raises(InputError, match="columns must be"):
        first.predict(X.rename(columns={"a": "c"}))
