"""The controllable strategy on many fresh samples, each against its own lower envelope."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from selviz.arguments import as_count, as_window
from selviz.geometry.hypothesis import Hypothesis
from selviz.sample import MAX_BOARD_POINTS, Bools, Floats, InputError
from selviz.selective.bounds import compression_coverage_floor
from selviz.selective.spaces import version_space_steps
from selviz.selective.strategies import SourceTest, Tradeoff, controllable_curve
from selviz.sources import Source, labelled, uniforms
from selviz.steps import Steps, finished, portion

MAX_REDRAWS = 2_000
REDRAW_STREAM = 104


@dataclass(frozen=True, eq=False)
class Redraws:
    """Each sample's curve, and the size of its compression set."""

    m: int
    curves: list[Tradeoff]
    compression_sizes: list[int]

    def floors(self, delta: float) -> Floats:
        """The coverage at which each sample's envelope leaves zero risk."""
        sizes = self.compression_sizes
        return np.array([compression_coverage_floor(size, self.m, delta) for size in sizes])

    def crossed(self, delta: float) -> Bools:
        """Which curves pass beyond their own envelope. Each does with probability at most delta.

        Errors grow no faster than coverage, and the envelope's grow exactly as fast. So a curve
        crosses just when it has some risk before its coverage reaches the floor.
        """
        starts = np.array([curve.coverage[0] for curve in self.curves])
        errs = np.array([curve.risk[-1] > 0 for curve in self.curves])
        return errs & (starts < self.floors(delta))


def redraws_steps(
    source: Source,
    truth: Hypothesis,
    m: int,
    count: int,
    window: ArrayLike,
    hypotheses: str = "lines",
    seed: int = 0,
) -> Steps[Redraws]:
    """`count` independent samples of m points, labelled by the truth without noise.

    Each gets its version space's central member as predictor, which for lines is the one of
    greatest margin in the window's scale.
    """
    m, scale = as_count(m, "m", 1, MAX_BOARD_POINTS), as_window(window)
    count = as_count(count, "The number of redraws", 1, MAX_REDRAWS)
    seeds = (uniforms(seed, count, REDRAW_STREAM) * 2**52).astype(np.int64).tolist()
    curves, sizes = [], []
    for done, fresh in enumerate(seeds):
        building = version_space_steps(*labelled(source, truth, m, fresh), hypotheses)
        space = yield from portion(building, done / count, (done + 1) / count)
        if not space.includes(truth):
            raise InputError(f"The envelope needs a truth of the class, here {hypotheses}.")
        curves.append(controllable_curve(SourceTest(space, space.typical(scale), truth, source)))
        sizes.append(len(space.compression_set))
        yield (done + 1) / count
    return Redraws(m, curves, sizes)


redraws = finished(redraws_steps)
