import numpy as np
import pytest
from scipy.spatial import ConvexHull

import selviz
from selviz.geometry.quickhull import quickhull
from selviz.sources import uniforms

WINDOW = (0, 0, 10, 10)


@pytest.mark.parametrize("dimension", range(2, 6))
def test_the_facets_are_qhulls(dimension):
    points = uniforms(dimension, (150, dimension))
    ours, theirs = quickhull(points, 10**6).simplices, ConvexHull(points).simplices
    assert sorted(ours.tolist()) == sorted(np.sort(theirs).tolist())


def samples():
    for seed, count in enumerate((6, 9, 14, 40, 300, 3000)):
        yield 10 * uniforms(seed, (count, 2))
        # On a grid, many points share a line or a circle.
        yield np.unique((10 * uniforms(seed, (count, 2))).round(), axis=0)


@pytest.mark.parametrize("hypotheses", ["circles", "conics"])
def test_a_browser_gets_the_same_curved_regions_without_scipy(hypotheses, monkeypatch):
    def results(X):
        y = np.where(((X - (4.8, 5.1)) ** 2).sum(axis=1) < 13, 1, -1)
        space = selviz.version_space(X, y, hypotheses)
        answers = space.predict(np.mgrid[0:10:21j, 0:10:21j].reshape(2, -1).T)
        coverage = space.coverage(selviz.Uniform(WINDOW))
        return answers.tolist(), space.compression_set.tolist(), coverage

    expected = [results(X) for X in samples()]
    monkeypatch.setattr("sys.platform", "emscripten")
    for X, (answers, kept, coverage) in zip(samples(), expected, strict=True):
        assert results(X) == (answers, kept, pytest.approx(coverage, abs=1e-5))
