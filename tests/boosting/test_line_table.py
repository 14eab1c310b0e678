import numpy as np
import pytest

from selviz.boosting import line_table
from selviz.boosting.line_table import TOTAL, LineTable, Weighting
from selviz.geometry.sweep import Sweep, distinct_spots
from selviz.steps import finish

SHAPES = {
    "scattered": lambda X: X,
    "grid": lambda X: np.rint(X * 12),
    "collinear": lambda X: X[:, [0, 0]],
    "circle": lambda X: np.column_stack([np.cos(7 * X[:, 0]), np.sin(7 * X[:, 0])]),
}


def plain_search(table, weighting):
    """The three lines in the module's docstring, giving every best split."""
    (own, starts, changes), pivots = weighting, table.pivots
    balances = starts[pivots, None] + changes[table.order].cumsum(axis=1)
    correlations = (abs(balances) + own[pivots, None]) * table.allowed
    return np.flatnonzero(correlations == correlations.max()), correlations.max()


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("sparse", [False, True])
@pytest.mark.parametrize("skew", [0, 1, 12])
def test_the_search_finds_what_the_plain_search_does(shape, sparse, skew, monkeypatch):
    monkeypatch.setattr(line_table, "_SMALL", 0)
    monkeypatch.setattr(line_table, "_SPARSE", 0 if sparse else 10**9)
    monkeypatch.setattr(line_table, "_BATCH", 100)
    rng = np.random.default_rng(skew)
    spots, _ = distinct_spots(SHAPES[shape](rng.random((150, 2))))
    table = finish(LineTable(Sweep(spots), np.arange(0, len(spots), 2)).fill_steps())
    for _ in range(20):
        weights = rng.random(len(spots)) ** skew
        signed = rng.choice([-1, 1], len(spots)) * (weights / weights.sum() * TOTAL)
        weighting = Weighting.of(signed.astype(np.int64))
        indices, correlations = table.search(weighting, least=0, tie=0)
        best, correlation = plain_search(table, weighting)
        assert indices.tolist() == best.tolist()
        assert set(correlations) == {correlation}
