"""What floats claim to have proven, against exact fractions."""

from fractions import Fraction

import numpy as np

from selviz.geometry.certificates import proven_signs
from selviz.geometry.lifted_cone import LiftedCone


def test_no_sign_is_proven_that_rounding_gave():
    """Points within the last digit of the plane x + y + z = 1, which floats misplace."""
    rng = np.random.default_rng(0)
    whole = rng.integers(10**14, 4 * 10**14, (2000, 3))
    steps = rng.choice([0, 0, 1, -1, 10**6, -(10**6)], 2000)
    whole[:, 2] = 10**15 - whole[:, :2].sum(axis=1) + steps
    X = np.array([[float(Fraction(value, 10**15)) for value in row] for row in whole.tolist()])
    cone = LiftedCone(np.zeros((0, 3)), np.zeros(0, dtype=int))
    rays, plane = cone.rays(X, np.ones(2000)), np.array([1.0, 1, 1, -1])

    assert (np.sign(rays.values @ plane) != np.sign(steps)).any()
    proven = proven_signs(plane, rays)
    assert ((proven == 0) | (proven == np.sign(steps))).all()
    assert (proven != 0)[abs(steps) > 1].all()
