"""The best stump: one cut across one axis, of least weighted error."""

import numpy as np
from numpy.typing import ArrayLike

from selviz.boosting.learner import Fit, constant, fit_once
from selviz.geometry.exact import snap
from selviz.geometry.line import Line
from selviz.sample import Bools, Floats, Ints
from selviz.steps import Steps, finish

# Weights are summed as whole numbers, which is faster than floats and the same in any order.
_TOTAL = 2.0**61
_TIE = int(_TOTAL * 1e-13)


def best_stump(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> Line:
    """The stump of least weighted error on `X` (m, 2), `y` (m,) and relative `weights` (m,).

    It cuts midway between neighbours, or is constant. Ties go to the first axis, then the lowest
    cut; a constant comes last.

        best_stump([(0, 0), (2, 0)], [-1, 1])  # Line(a=1, b=0, c=-1): +1 where x > 1
    """
    return finish(fit_once(prepare_stumps, X, y, weights))


def prepare_stumps(X: Floats, y: Ints, seed: int) -> Steps[Fit]:
    m = len(X)
    columns = snap(np.ascontiguousarray(X.T))
    order = columns.argsort()
    yield 0.5
    ranked = np.take_along_axis(columns, order, axis=1)
    cuts = snap((ranked[:, :-1] + ranked[:, 1:]) / 2)
    axes, ranks = np.nonzero((ranked[:, :-1] < cuts) & (cuts < ranked[:, 1:]))
    # The constant is the cut beyond the last point.
    places = np.append(axes * m + ranks, 2 * m - 1)
    scaled_labels = y * _TOTAL

    def fit(weights: Floats) -> tuple[Line, Bools]:
        signed = (weights * scaled_labels).astype(np.int64)
        # Twice the edge of "positive below the cut" is the sum below less the sum above.
        edges = np.add.accumulate(signed.take(order), axis=1).take(places)
        edges -= edges.item(-1) // 2
        sizes = np.abs(edges)
        best = (sizes >= sizes.item(sizes.argmax()) - _TIE).argmax()
        axis, rank = divmod(places.item(best), m)
        if rank == m - 1:
            return constant(edges.item(best), m)
        cut = cuts.item(axis, rank)
        sign = -1.0 if edges.item(best) > 0 else 1.0
        rule = Line(0.0, sign, -sign * cut) if axis else Line(sign, 0.0, -sign * cut)
        return rule, columns[axis] > cut if sign > 0 else columns[axis] < cut

    return fit
