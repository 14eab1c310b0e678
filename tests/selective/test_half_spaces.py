"""Half-spaces in any dimension, against the paper's two linear programs a point."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from selviz import InputError, Uniform, figure, version_space
from selviz.geometry.lifted_cone import LiftedCone

seeds = st.integers(0, 10**6)
few = settings(max_examples=25)


def separable(X, y):
    signed = np.column_stack([X, np.ones(len(X))]) * np.array(y)[:, None]
    costs, margins = np.zeros(signed.shape[1]), -np.ones(len(X))
    return not len(X) or linprog(costs, -signed, margins, bounds=(None, None)).status == 0


def two_programs(X, y, Q):
    return [separable([*X, q], [*y, 1]) - separable([*X, q], [*y, -1]) for q in Q]


def grid_sample(seed, noise=0.0):
    """Few values in each column, so that repeats and ties are everywhere."""
    rng = np.random.default_rng(seed)
    d, m = rng.choice([1, 3, 3, 4, 5, 7]), rng.choice([0, 1, 2, 4, 8, 16, 30])
    points = rng.integers(0, rng.choice([2, 3, 4]), (m + 8, d)).astype(float)
    if seed % 4 == 0:
        points[:-2, -1] = 3 - points[:-2, 0]
    X, Q = points[:m], points[m:]
    y = np.where((X - 1) @ rng.normal(size=d) > (-99 if seed % 5 == 0 else 0.1), 1, -1)
    return X, np.where(rng.random(m) < noise, -y, y), Q


@few
@given(seeds)
def test_answers_are_those_of_the_two_programs_at_any_scale(seed):
    X, y, Q = grid_sample(seed)
    expected = two_programs(X, y, Q)
    scales = np.resize([1e-30, 0.1, 1e80, 1e6], X.shape[1])
    for scale, shift in ((1, 0), (scales, 0), (1, 1.7e9), (1, 1e14)):
        space = version_space(X * scale + shift, y)
        assert space.predict(Q * scale + shift).tolist() == expected
        assert (space.predict(X * scale + shift) == y).all()


@few
@given(seeds)
def test_the_compression_set_is_enough_and_minimal(seed):
    X, y, _ = grid_sample(seed)
    kept = version_space(X, y).compression_set
    assert (version_space(X[kept], y[kept]).predict(X) == y).all()
    for index in kept:
        assert separable(X[kept], np.where(kept == index, -1, 1) * y[kept])


@few
@given(seeds)
def test_a_conflict_is_real_and_minimal(seed):
    X, y, _ = grid_sample(seed, noise=0.2)
    conflict = version_space(X, y).conflict
    assert separable(X, y) == (not len(conflict))
    assert not len(conflict) or not separable(X[conflict], y[conflict])
    for index in conflict:
        rest = conflict[conflict != index]
        assert separable(X[rest], y[rest])


@few
@given(seeds)
def test_a_probe_gives_its_evidence(seed):
    X, y, Q = grid_sample(seed)
    label, rivals, forcing = version_space(X, y).probe(Q[0])
    assert [label] == two_programs(X, y, Q[:1])
    if label:
        assert two_programs(X[forcing], y[forcing], Q[:1]) == [label]
    else:
        assert [rival.predict([*X, Q[0]]).tolist() for rival in rivals] == [[*y, 1], [*y, -1]]


@pytest.mark.parametrize(("d", "m"), [(3, 200), (10, 200), (50, 150)])
def test_gaussian_samples_match_the_two_programs(d, m):
    rng = np.random.default_rng(d)
    X = rng.normal(size=(m, d))
    y = np.where(X.sum(axis=1) > 0, 1, -1)
    Q = np.vstack([rng.normal(size=(5, d)), X[y > 0].mean(axis=0), X[y < 0].mean(axis=0)])
    assert version_space(X, y).predict(Q).tolist() == two_programs(X, y, Q)


@pytest.mark.parametrize("d", [3, 8])
def test_the_last_digit_decides_a_close_call(d):
    X = np.vstack([np.zeros(d), np.identity(d) * 0.3])
    on_face = np.append([0.1, 0.1, 0.1], np.zeros(d - 3))
    step = np.identity(d)[0] * 1e-15
    space = version_space(X, [1] * len(X))
    assert space.predict([on_face - step, on_face, on_face + step]).tolist() == [1, 1, 0]
    assert space.with_point(on_face, -1).is_empty
    barely = space.with_point(on_face + step, -1)
    assert not barely.is_empty
    assert barely.predict([on_face, on_face + 2 * step]).tolist() == [1, -1]


@given(seeds)
def test_the_cone_agrees_with_the_planes_own_hull(seed):
    rng = np.random.default_rng(seed)
    # Near one line, so that most signs rest on the last digits.
    points = rng.integers(1, 9, (24, 1)) * [0.1, 0.1] + rng.integers(-1, 2, (24, 2)) * 1e-15
    X, y, Q = points[:5], rng.choice([-1, 1], 5), points[5:]
    cone, plane = LiftedCone(X, y), version_space(X, y)
    assert bool(len(cone.conflict)) == plane.is_empty
    if not plane.is_empty:
        assert (cone.labels(Q) == plane.predict(Q)).all()
        assert len(cone.extreme()) == len(plane.compression_set)


SPACE = version_space(np.identity(3), [1, 1, -1])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: SPACE.regions((0, 0, 1, 1)), "only in the plane"),
        (lambda: SPACE.coverage(Uniform((0, 0, 1, 1))), "only in the plane"),
        (lambda: SPACE.parameters((0, 0, 1, 1)), "only in the plane"),
        (lambda: figure(SPACE), "only in the plane"),
        (lambda: version_space(np.identity(3), [1, 1, -1], "rectangles"), "only in the plane"),
        (lambda: SPACE.allowing(1), "lines only"),
        (lambda: SPACE.predict([(0, 0)]), r"shape \(m, 3\)"),
        (lambda: version_space(np.ones((1, 65)), [1]), "64 columns"),
    ],
)
def test_what_cannot_be_done_says_so(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
