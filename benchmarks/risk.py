"""Sources, the controllable strategy and its rivals."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import shapely

from benchmarks.measure import Row, cost, medians, ratio
from selviz.experiments.redraws import redraws
from selviz.geometry.line import Line
from selviz.sample import UNIT_WINDOW
from selviz.selective.rivals import RULES, rejection
from selviz.selective.spaces import version_space
from selviz.selective.strategies import SourceTest, controllable_curve
from selviz.sources import GaussianMixture, Source, TwoArcs, Uniform, labelled

MIXTURE = GaussianMixture([1, 2], [[0.3, 0.4], [0.7, 0.6]], [np.eye(2) / 50, np.eye(2) / 90])
TRUTH = Line(1, 0.4, -0.7)


def fresh_test(source: Source, truth: Line, m: int, seed: int = 0) -> partial[SourceTest]:
    """Makes a test that has measured nothing yet."""
    space = version_space(*labelled(source, truth, m, seed))
    return partial(SourceTest, space, space.typical(UNIT_WINDOW), truth, source)


def all_rules(test: partial[SourceTest]) -> None:
    measured = test()
    for rule in RULES.values():
        rejection(measured, rule, UNIT_WINDOW)


def rows() -> Iterator[Row]:
    from sklearn.mixture import GaussianMixture as Fitted

    fitted = Fitted(2, random_state=0).fit(MIXTURE.draw(1000, 0))
    yield cost("drawing 10^6 points of a Gaussian mixture", lambda: MIXTURE.draw(10**6, 0))

    def inputs(seed: int) -> tuple[object, ...]:
        test = fresh_test(MIXTURE, TRUTH, 1000, seed)
        return test, (test().reject_region, test().wedge)

    def simulate(_: object, regions: tuple[shapely.Geometry, ...]) -> list[float]:
        Q = fitted.sample(10**5)[0]
        return [shapely.contains_xy(region, Q).mean() for region in regions]

    ours, theirs = medians([lambda test, _: controllable_curve(test()), simulate], inputs)
    work = "exact curve of the controllable strategy, 1,000 points"
    yield ratio(work, ours, "an estimate from 10^5 test points", theirs, 2)
    for name, each in [
        ("12 uniform points", fresh_test(Uniform(UNIT_WINDOW), TRUTH, 12)),
        ("100,000 points of a mixture", fresh_test(MIXTURE, TRUTH, 100_000)),
        ("1,000 points on two arcs", fresh_test(TwoArcs(), TwoArcs.truth, 1000)),
    ]:
        yield cost(f"all four rejection rules, {name}", partial(all_rules, each))
    yield cost(
        "200 redrawn samples of 1,000 points",
        lambda: redraws(MIXTURE, TRUTH, 1000, 200, UNIT_WINDOW),
    )
