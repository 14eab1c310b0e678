import numpy as np
import pytest
from scipy.optimize import linprog

from selviz.boosting.simplex import PackingProgram
from selviz.steps import finish


@pytest.mark.parametrize("seed", range(20))
def test_it_agrees_with_scipy_as_columns_arrive(seed):
    """Small matrices of zeros and ones are full of ties and repeated rows and columns."""
    rng = np.random.default_rng(seed)
    rows = int(rng.integers(1, 40))
    program = PackingProgram(rows)
    for _ in range(4):
        columns = rng.random((rows, rng.integers(1, 30))) < rng.uniform(0.05, 0.7)
        columns[rng.integers(rows)] |= ~columns.any(axis=0)
        program.add(columns)
        finish(program.solve_steps())
        x, prices = program.solution()
        best = -linprog(-np.ones(len(x)), program.columns, np.ones(rows)).fun
        assert [x.sum(), prices.sum()] == pytest.approx([best, best], rel=1e-8)
        assert (program.columns @ x).max() < 1 + 1e-8
        assert (prices @ program.columns).min() > 1 - 1e-8
