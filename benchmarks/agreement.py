"""Version spaces: the whole agreement region beside the paper's two linear programs a point."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import linprog
from scipy.spatial import ConvexHull

from benchmarks.measure import Row, duration, medians, ratio, seconds
from selviz.picture import wire
from selviz.sample import UNIT_WINDOW, Floats, Ints
from selviz.scene import Data, Scene
from selviz.selective.spaces import CLASSES, version_space
from selviz.sources import TwoArcs, Uniform, labelled
from selviz.views.agreement import VIEWS
from selviz.views.context import RenderContext

WINDOW, SOURCE = UNIT_WINDOW, Uniform(UNIT_WINDOW)


def sample(m: int, seed: int = 100, name: str = "lines", noise: float = 0) -> tuple[Floats, Ints]:
    return labelled(SOURCE, CLASSES[name].random_truth(WINDOW, seed), m, seed, noise)


def two_programs(X: Floats, y: Ints, query: ArrayLike = (0.5, 0.5)) -> list[bool]:
    """Lemma 39 at one point: is the sample still separable with either label there?"""
    rows = np.column_stack([np.vstack([X, query]), np.ones(len(X) + 1)])
    signed = (rows * np.append(y, label)[:, None] for label in (1, -1))
    costs, margins = np.zeros(rows.shape[1]), np.ones(len(rows))
    return [linprog(costs, -A, -margins, bounds=(None, None)).success for A in signed]


def two_hulls(X: Floats, y: Ints) -> object:
    return ConvexHull(X[y > 0]), ConvexHull(X[y < 0])


def whole_region(X: Floats, y: Ints, mistakes: int = 0) -> object:
    return version_space(X, y, mistakes=mistakes).regions(WINDOW).rejected


def drag_update(X: Floats, y: Ints, name: str = "lines", mistakes: int = 0) -> bytes:
    """The Regions view's whole picture, as it is sent to the browser."""
    scene = Scene(Data(X, y, window=WINDOW)).with_settings(hypotheses=name, mistakes=mistakes)
    picture = VIEWS["regions"].draw(scene, RenderContext(dragging=True))
    return wire.encode(wire.light_parts(picture, scene.settings))


def limited(work: str, taken: float, limit: float) -> Row:
    return Row(work, duration(taken), "", duration(limit), taken <= limit)


def awkward(m: int) -> dict[str, tuple[Floats, Ints]]:
    X, y = sample(m)
    line, grid = np.outer(np.arange(m), (1, 3)) / (4 * m), X.round(1)
    return {
        "on Theorem 14's arcs": labelled(TwoArcs(), TwoArcs.truth, m, 100),
        "all collinear": (line, np.where(line[:, 0] > 0.1, 1, -1)),
        "repeated on an 11 x 11 grid": (grid, np.where(grid.sum(axis=1) > 1.05, 1, -1)),
        "one of them positive": (X, np.where(X.sum(axis=1) == X.sum(axis=1).max(), 1, -1)),
        "x near 1.7e9": (X * 1e4 + np.array([1.7e9, 0]), y),
    }


def rows() -> Iterator[Row]:
    for m in (200, 5_000):
        ours, theirs = medians([whole_region, two_programs], partial(sample, m))
        rival = "one point by two HiGHS LPs"
        yield ratio(f"whole agreement region, {m:,} points", ours, rival, theirs, 2)

    ours, theirs = medians([whole_region, two_hulls], partial(sample, 10**6), 3)
    rival = "scipy's ConvexHull of both classes"
    yield ratio("whole agreement region, 10^6 points", ours, rival, theirs, 2)

    ours, theirs = medians(
        [lambda X, y, Q: version_space(X, y).predict(Q), lambda X, y, _: two_programs(X, y)],
        lambda seed: (*sample(200, seed), SOURCE.draw(10**5, seed + 1)),
    )
    theirs *= 10**5
    yield ratio("predict on 10^5 points", ours, "two LPs a point, extrapolated", theirs, 10_000)

    for name in CLASSES:
        for m in (200, 5_000):
            taken = seconds(partial(drag_update, name=name), 0.3, partial(sample, m, name=name))
            limit = 2e-3 if CLASSES[name].has_exact_regions else 1 / 30
            yield limited(f"one drag update, {name}, {m:,} points", taken, limit)

    for kind, (X, y) in awkward(10**5).items():
        taken = seconds(partial(whole_region, X, y), 0.2)
        yield limited(f"whole agreement region, 10^5 points {kind}", taken, 1)
    turns = (np.arange(20_000) + 0.5) * np.pi / 10_000
    ring = np.column_stack([np.cos(turns), np.sin(turns)])
    taken = seconds(lambda: version_space(ring, ring[:, 1] > 0, "circles").compression_set, 0.3)
    yield limited("compression set of circles, 20,000 points on one circle", taken, 2)

    def noisy(m: int, seed: int = 100) -> tuple[Floats, Ints, int]:
        X, y = sample(m, seed, noise=0.1)
        return X, y, int((y != sample(m, seed)[1]).sum())

    taken = seconds(lambda X, y, k: drag_update(X, y, mistakes=k), 0.3, partial(noisy, 200))
    yield limited("one drag update with mistakes allowed, 200 points", taken, 0.05)
    taken = seconds(whole_region, 0.3, partial(noisy, 1_000))
    yield limited("region with mistakes allowed, 1,000 points", taken, 0.5)
