import numpy as np
from scipy.special import ndtri

from selviz.sources import uniforms
from selviz.sources.normal import normal_quantiles


def test_quantiles_are_scipys_from_the_middle_to_the_furthest_tails():
    tails = 2.0 ** -np.arange(1, 54)
    p = np.concatenate([uniforms(1, 100_000), tails, 1 - tails, [0.075, 0.925]])
    np.testing.assert_allclose(normal_quantiles(p), ndtri(p), rtol=4e-15)
