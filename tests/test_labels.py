import numpy as np
import pandas as pd
import pytest

from selviz import InputError, adaboost, best_line, version_space

X, SIGNS = [(0, 0), (0, 2), (2, 1)], [1, 1, -1]
Q = [(-1, 1), (1, 1), (3, 1)]


@pytest.mark.parametrize("pair", [(0, 1), (False, True), ("no", "yes"), (1, 2), (-1, 0), (2.5, 10)])
@pytest.mark.parametrize(
    "pack",
    [list, np.array, lambda y: np.array(y)[:, None], pd.Series, pd.DataFrame, pd.Categorical],
)
def test_the_label_that_sorts_last_is_positive(pair, pack):
    negative, positive = pair
    y = pack([positive, positive, negative])
    space = version_space(X, y)
    assert space.classes == pair
    assert space.predict(Q).tolist() == [1, 0, -1]
    assert space.predict_classes(Q).tolist() == [positive, None, negative]
    assert best_line(X, y).predict(X).tolist() == SIGNS
    assert np.sign(adaboost(X, y, 3).vote(X)).tolist() == SIGNS


@pytest.mark.parametrize(("label", "sign"), [(1, 1), (-1, -1), (True, 1), (False, -1), (0, -1)])
def test_one_class_keeps_its_usual_sign(label, sign):
    assert version_space(X, [label] * 3).y.tolist() == [sign] * 3


@pytest.mark.parametrize("mistakes", [0, 1])
def test_later_labels_are_read_as_the_samples_were(mistakes):
    space = version_space(X, [2, 2, 1]).allowing(mistakes)
    assert space.with_point((3, 3), 1).with_point((-1, 0), 2).y.tolist() == [*SIGNS, -1, 1]
    with pytest.raises(InputError, match="must be 1 or 2"):
        space.with_point((3, 3), 3)


@pytest.mark.parametrize(
    ("y", "cause"),
    [
        ([0, 1, 2], "holds 3: 0, 1, 2"),
        (["a", "a", "a"], "either class"),
        ([1, np.nan, 1], "NaN"),
        (["a", np.nan, "a"], "missing"),
        (["a", None, "a"], "missing"),
        (pd.Series([True, None, False], dtype="boolean"), "missing"),
        (["a", 1, "a"], "mix text and numbers"),
        (np.ones((3, 2)), "one label for each"),
        ([[1], [1, 1], 1], "flat"),
    ],
)
def test_other_labels_are_refused_with_the_cause(y, cause):
    with pytest.raises(InputError, match=cause):
        version_space(X, y)
