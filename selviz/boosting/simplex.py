"""The simplex method for one kind of linear program, so that no page needs scipy to solve it."""

import numpy as np

from selviz.sample import Bools, Floats
from selviz.sources import uniforms
from selviz.steps import Steps

# A smaller gain or pivot is taken for rounding error.
_LEAST_GAIN, _LEAST_PIVOT = 1e-10, 1e-7
# The limits differ from 1 by up to this much, or ties among them could make the method cycle.
_NUDGE = 1e-9


class PackingProgram:
    """Maximise sum(x) subject to columns @ x <= 1 and x >= 0, for columns of zeros and ones.

    Columns can be added between solves, and each solve starts from the last one's answer.
    """

    def __init__(self, rows: int) -> None:
        self._rows = rows
        self._limits = 1 + _NUDGE * uniforms(0, rows)
        # The first `rows` variables are the slacks.
        self._matrix = np.eye(rows)
        self._basis = np.arange(rows)

    @property
    def columns(self) -> Floats:
        return self._matrix[:, self._rows :]

    def add(self, columns: Bools) -> None:
        """Each of the (rows, k) new columns must hold a 1."""
        self._matrix = np.hstack([self._matrix, columns])

    def solve_steps(self) -> Steps[None]:
        basis, rows = self._basis, self._rows
        others = np.setdiff1d(np.arange(self._matrix.shape[1]), basis)
        # A row for each basic variable, then the objective. A column for each other variable, then
        # the values. It is made afresh for each solve, so that rounding errors do not build up.
        right = np.column_stack([self._matrix[:, others], self._limits])
        body = np.linalg.inv(self._matrix[:, basis]) @ right
        tableau = np.vstack([body, (basis >= rows) @ body - np.append(others >= rows, 0)])
        while (gains := -tableau[-1, :-1]).max() > _LEAST_GAIN:
            # The steepest edge takes far fewer pivots than the largest gain.
            lengths = np.sqrt(1 + np.einsum("ij,ij->j", tableau[:-1, :-1], tableau[:-1, :-1]))
            column = int(np.where(gains > _LEAST_GAIN, gains / lengths, 0).argmax())
            limiting = np.flatnonzero(tableau[:-1, column] > _LEAST_PIVOT)
            row = limiting[(tableau[limiting, -1] / tableau[limiting, column]).argmin()]
            _pivot(tableau, row, column)
            basis[row], others[column] = others[column], basis[row]
            yield 0.0
        self._values, self._prices = np.zeros((2, self._matrix.shape[1]))
        self._values[basis], self._prices[others] = tableau[:-1, -1], tableau[-1, :-1]

    def solution(self) -> tuple[Floats, Floats]:
        """The best x, and the price of each row (the dual solution)."""
        return self._values[self._rows :].clip(0), self._prices[: self._rows].clip(0)


def _pivot(tableau: Floats, row: int, column: int) -> None:
    """Swap the row's basic variable with the column's."""
    factors = tableau[:, column].copy()
    tableau[:, column] = 0
    tableau[row, column] = 1
    tableau[row] /= factors[row]
    factors[row] = 0
    tableau -= np.outer(factors, tableau[row])
