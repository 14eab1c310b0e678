"""The vote on a grid of pixels, in time O(rounds x rows + pixels)."""

from collections.abc import Iterable, Iterator

import numpy as np

from selviz.boosting.run import Run
from selviz.sample import Floats, Window

_ROUNDS_AT_ONCE = 250


def vote_grids(run: Run, window: Window, size: int, numbers: Iterable[int]) -> Iterator[Floats]:
    """The vote at the centres of size x size pixels after each of an ascending list of rounds.

    Row 0 is the lowest. A line cuts each row once, so a round adds one jump to each row, and a
    cumulative sum along the rows turns the jumps into votes.
    """
    jumps = np.zeros((size, size + 1))
    done = 0
    for number in numbers:
        if run.is_perfect(number):
            jumps[:], done = 0, number - 1
        for start in range(done, number, _ROUNDS_AT_ONCE):
            rounds = slice(start, min(start + _ROUNDS_AT_ONCE, number))
            jumps += _jumps(run.coefficients[rounds], run.alphas[rounds], window, size)
        done = number
        yield run.normalise(jumps[:, :-1].cumsum(axis=1), number)


def _jumps(coefficients: Floats, alphas: Floats, window: Window, size: int) -> Floats:
    """How the sum of alpha times rule changes on entering each pixel from the left."""
    a, b, c = coefficients.T
    width, height = window.size / size
    rows = np.arange(size)[:, None]
    first = a * (window.xmin + width / 2) + b * (window.ymin + (rows + 0.5) * height) + c
    says = np.where(first > 0, alphas, -alphas)
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        crossing = -first / (a * width)
    # A centre that is exactly on a line is negative.
    columns = np.where(a > 0, np.floor(crossing) + 1, np.ceil(crossing))
    columns = np.where((columns > 0) & (columns < size), columns, size).astype(np.intp)
    places = (rows * (size + 1) + columns).ravel()
    jumps = np.bincount(places, -2 * says.ravel(), size * (size + 1)).astype(float)
    jumps = jumps.reshape(size, size + 1)
    jumps[:, 0] = says.sum(axis=1)
    return jumps
