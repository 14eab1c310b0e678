import numpy as np
import pandas as pd
import pytest
import shapely

from selviz import GaussianMixture, InputError, Line, Uniform, controllable, version_space
from selviz.arguments import as_sample
from selviz.sample import Window
from selviz.scene.drawing import usable_window

X, y = [(0, 0), (0, 1), (1, 1)], [1, 1, -1]
SPACE, SQUARE = version_space(X, y), Uniform((0, 0, 1, 1))
REFUSALS = {
    "masked": lambda: version_space(np.ma.masked_equal(X, 0), y),
    "datetime": lambda: SPACE.predict(np.array([["2020-01-01", "NaT"]], "datetime64[s]")),
    "complex": lambda: SPACE.predict([(1j, 0)]),
    "too narrow": lambda: Uniform((0, 0, 1e-200, 1e-200)),
    "region holds a coordinate beyond": lambda: SQUARE.mass(shapely.box(0, 0, 1e300, 1e300)),
    "too small": lambda: SPACE.coverage(GaussianMixture([1], [(1e9, 0)], [np.eye(2) * 1e-30])),
    "too large": lambda: SPACE.coverage(GaussianMixture([1], [(0, 0)], [np.eye(2) * 1e300])),
    "must be a hypothesis": lambda: controllable(SPACE, Line, Line(-1, 0, 0.5), SQUARE, 0),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(InputError, match=cause):
        REFUSALS[cause]()


@pytest.mark.parametrize("dtype", [bool, "uint8", "float32", "Int64", "category", object])
def test_a_data_frame_of_any_numbers_is_accepted(dtype):
    points, labels = as_sample(pd.DataFrame(X).astype(dtype), pd.Series(y, index=[7, 5, 3]))
    assert (points == X).all() and labels.tolist() == y


def test_huge_mixture_weights_are_only_relative():
    mixture = GaussianMixture([1e308, 1e308], [(0, 0), (50, 0)], [np.eye(2)] * 2)
    assert mixture.mass(shapely.box(-9, -9, 9, 9)) == pytest.approx(0.5)


@pytest.mark.parametrize(
    "x",
    [(1.7e9, 1.7e9 + 1e-6), (0, 1e-200), (-1e100, 1e100), (1e100, 1e100), (0, 5e-324)],
)
def test_the_window_around_any_points_is_usable_and_holds_them(x):
    window = usable_window(Window.around(np.column_stack([x, (0, 1)])))
    assert window.xmin <= min(x) and max(x) <= window.xmax
