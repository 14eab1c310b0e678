"""Mannor and Meir's Figure 1: the best line's edge against the regions of a random partition."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import ArrayLike

from selviz.arguments import as_count, as_numbers
from selviz.boosting import best_line_steps
from selviz.experiments.outcome import Outcome, Plot, Series, experiment
from selviz.geometry.line import Line
from selviz.sample import MAX_SWEEP_POINTS, UNIT_WINDOW, Floats, InputError, Ints
from selviz.sources import Arrangement, Uniform, labelled, uniforms
from selviz.steps import Steps, finished, portion

PAPER_EXPONENT = 3.0
MAX_LINES = 40
MAX_PARTITIONS = 1_000
# From 2 to about 200 regions, as in the paper, mixed so that any stretch covers that range.
LINE_COUNTS = (1, 12, 4, 22, 2, 16, 6, 3, 20, 8, 14, 5, 24, 10, 18)
EXPONENTS = np.arange(1, 601) / 100


@dataclass(frozen=True, eq=False)
class Partition:
    """Cells of the unit square, a sample labelled by them, and the best line for it."""

    seed: int
    truth: Arrangement
    regions: int
    X: Floats
    y: Ints
    line: Line
    edge: float


@dataclass(frozen=True)
class PowerLaw:
    """The paper's conjecture: edge = C k^-l + E. `miss` is the root mean square residual."""

    scale: float
    exponent: float
    floor: float
    miss: float

    def __call__(self, regions: ArrayLike) -> Floats:
        return self.scale * np.asarray(regions, dtype=float) ** -self.exponent + self.floor


def fit_power_law(regions: ArrayLike, edges: ArrayLike, exponent: float | None = None) -> PowerLaw:
    """Least squares, with the exponent given or else the best of 0.01, 0.02, ..., 6."""
    k, edge = as_numbers(regions, "The regions"), as_numbers(edges, "The edges")
    if k.ndim != 1 or k.shape != edge.shape or len(set(k)) < 3 or k.min() < 1:
        raise InputError("A fit needs one edge a partition, and three different region counts.")
    exponents = EXPONENTS if exponent is None else np.array([exponent])
    powers = k ** -exponents[:, None]
    centred = powers - powers.mean(axis=1, keepdims=True)
    scales = centred @ edge / (centred**2).sum(axis=1)
    misses = (edge - scales[:, None] * centred).std(axis=1)
    best = misses.argmin()
    floor = edge.mean() - scales[best] * powers[best].mean()
    return PowerLaw(*map(float, (scales[best], exponents[best], floor, misses[best])))


def partition_steps(lines: int, m: int = 1000, seed: int = 0) -> Steps[Partition]:
    """One partition, by lines that each pass through two uniform points of the square."""
    lines = as_count(lines, "The number of lines", 1, MAX_LINES)
    m = as_count(m, "The number of points", 10, MAX_SWEEP_POINTS)
    # Equal class weights need both classes, so the rare partition without them is redrawn.
    for stream in count():
        pairs = uniforms(seed, (lines, 2, 2), stream)
        cuts = [Line.through(*pair) for pair in pairs]
        truth = Arrangement(tuple(round(value, 6) for h in cuts for value in (h.a, h.b, h.c)))
        X, y = labelled(Uniform(UNIT_WINDOW), truth, m, seed, decimals=(4, 4))
        if np.ptp(y):
            break
    weights = 0.5 / np.where(y > 0, (y > 0).sum(), (y < 0).sum())
    line = yield from best_line_steps(X, y, weights)
    edge = 0.5 - float(weights[line.predict(X) != y].sum())
    return Partition(seed, truth, len(truth.cells(UNIT_WINDOW)), X, y, line, edge)


def nth_partition_steps(index: int, m: int = 1000, seed: int = 0) -> Steps[Partition]:
    """The partition at that place in every survey with this seed."""
    own_seed = as_count(seed, "The seed") * MAX_PARTITIONS + index
    return partition_steps(LINE_COUNTS[index % len(LINE_COUNTS)], m, own_seed)


def survey_steps(
    partitions: int = 60, m: int = 1000, seed: int = 0, found: list[Partition] | None = None
) -> Steps[list[Partition]]:
    """Independent partitions, simple and intricate. Asking for more keeps the first ones.

    `found` is extended in place, so that a page can show the survey as it grows.
    """
    partitions = as_count(partitions, "The number of partitions", 3, MAX_PARTITIONS)
    survey = [] if found is None else found
    for index in range(len(survey), partitions):
        steps = nth_partition_steps(index, m, seed)
        survey.append((yield from portion(steps, index / partitions, (index + 1) / partitions)))
        yield len(survey) / partitions
    return survey[:partitions]


def fits(survey: Sequence[Partition]) -> tuple[PowerLaw, PowerLaw]:
    """The best fit of all, and the best with the paper's exponent."""
    regions, edges = [part.regions for part in survey], [part.edge for part in survey]
    return fit_power_law(regions, edges), fit_power_law(regions, edges, PAPER_EXPONENT)


def edge_by_regions_steps(partitions: int = 60, m: int = 1000, seed: int = 0) -> Steps[Outcome]:
    """Figure 1(a), with our fit beside the paper's."""
    return summary((yield from survey_steps(partitions, m, seed)))


def summary(survey: Sequence[Partition]) -> Outcome:
    regions, edges = np.array([(part.regions, part.edge) for part in survey]).T
    ours, papers = fits(survey)
    along = np.geomspace(regions.min(), regions.max(), 80)
    series = (
        Series("Partitions", "trials", regions, edges),
        Series("Best fit", "ours", along, ours(along)),
        Series("Fit with the paper's l = 3", "guide", along, papers(along)),
    )
    note = (
        f"The best fit, with C = {ours.scale:.2f}, l = {ours.exponent:.2f} and "
        f"E = {ours.floor:.3f}, typically misses by {ours.miss:.3f}; "
        f"with the paper's l = 3, by {papers.miss:.3f}."
    )
    chart = Plot("The best line's edge against regions", "Regions k", "Edge", series)
    return Outcome((chart,), notes=(note,))


partition = finished(partition_steps)
edge_by_regions = experiment(edge_by_regions_steps)
