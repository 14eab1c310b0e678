"""Every way a line can split the spots, in a table that finds the best split for any weights.

Take a spot as the pivot, and turn a line about it through half a circle (`geometry.sweep`). The
other spots change sides one at a time, in an order that does not depend on the weights. That
order is the pivot's row of the table, and each place in the row is one split.

A split's balance is the signed weight (label times weight) on the line's left less that on its
right. Passing a spot changes it by twice that spot's signed weight. The rule may call either side
positive, and is nudged off the pivot so as to get the pivot right. So the plain search is

    balances = starts[pivots, None] + changes[order].cumsum(axis=1)
    correlations = abs(balances) + own[pivots, None]  # each is 1 - 2 * error
    best = (correlations * allowed).argmax()

`LineTable.search` finds the same splits with less work, and is tested against those three lines.
It cuts the rows into blocks, and totals each block's changes, which is much quicker than a running
sum. The totals bound the balance inside each block, and only the few blocks that could hold the
best split get the running sum.
"""

import sys
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from selviz.geometry.sweep import Sweep
from selviz.sample import Floats, Ints
from selviz.steps import Steps

BLOCK = 16
# Weights are whole numbers that sum to this, so that their sums are exact.
TOTAL = 2**46
# Looking up the changes is most of the work, so one 64-bit number carries two things: the change
# above its lowest 15 bits, and in those the spot's weight, rounded up to units of 2**32.
_WEIGHT_BITS = 15
_UNIT_BITS = 32
# A table with no more entries than this takes longer to bound than to search whole.
_SMALL = 20_000
# Blocks that are totalled at once: few enough to stay in the processor's cache.
_BATCH = 2048
# From this many entries, a sparse product totals the blocks enough quicker to be worth its import.
_SPARSE = 100_000


class Weighting(NamedTuple):
    """One round's signed weights, in the forms that the search uses."""

    own: Ints  # each spot's weight, without its sign
    starts: Ints  # the balance about each spot before the line turns
    changes: Ints  # on passing spot j of n: at j if it is ahead, at n + j if behind; 0 at 2n

    @classmethod
    def of(cls, signed: Ints) -> "Weighting":
        # At the start, the spots after the pivot are on the left, and those before it on the right.
        up_to = signed.cumsum()
        after, before = up_to[-1] - up_to, up_to - signed
        return cls(np.abs(signed), after - before, np.concatenate([-2 * signed, 2 * signed, [0]]))


class Split(NamedTuple):
    pivot: int
    passed: Ints  # the spots that the line has turned past, in order
    balance: int


class LineTable:
    """The rows of some pivots. Run `fill_steps` before searching."""

    def __init__(self, sweep: Sweep, pivots: Ints) -> None:
        self._sweep, self._spots, self.pivots = sweep, len(sweep), pivots
        # Indices into `Weighting.changes`. Rows are padded with the index of its 0.
        self.order = np.full((len(pivots), row_length(len(sweep))), 2 * len(sweep), np.int32)
        # A line cannot stop between two spots that it meets at the same moment.
        self.allowed = np.ones(self.order.shape, dtype=bool)

    def fill_steps(self) -> Steps["LineTable"]:
        n = self._spots
        for pivots, order, last in self._sweep.turns(self.pivots):
            rows = self.pivots.searchsorted(pivots)
            self.order[rows, : n - 1] = order + (order < pivots[:, None]) * np.int16(n)
            self.allowed[rows, : n - 1] = last
            yield rows.item(-1) / len(self.pivots)
        self._total_blocks = _row_summer(self.order.reshape(-1, BLOCK), 2 * n + 1)
        self._index_forbidden()
        return self

    def search(self, weighting: Weighting, least: int, tie: int) -> tuple[Ints, Ints]:
        """The flat indices and correlations of splits within `tie` of the best and of `least`."""
        own, starts = weighting.own.take(self.pivots), weighting.starts.take(self.pivots)
        blocks: Ints
        if self.order.size <= _SMALL:
            # Each row is one block.
            blocks, length = np.arange(len(own)), self.order.shape[1]
        else:
            blocks, starts, own = self._promising_blocks(weighting.changes, starts, own, least, tie)
            length = BLOCK
        changes = weighting.changes.take(self.order.reshape(-1, length).take(blocks, axis=0))
        changes[:, 0] += starts
        correlations = np.abs(changes.cumsum(axis=1))
        correlations += own[:, None]
        correlations *= self.allowed.reshape(-1, length).take(blocks, axis=0)
        found = (correlations.ravel() >= correlations.max(initial=least) - tie).nonzero()[0]
        return blocks[found // length] * length + found % length, correlations.take(found)

    def split(self, index: int, weighting: Weighting) -> Split:
        row, place = divmod(index, self.order.shape[1])
        pivot, passed = self.pivots.item(row), self.order[row, : place + 1]
        balance = weighting.starts.item(pivot) + weighting.changes.take(passed).sum()
        return Split(pivot, passed % self._spots, balance)

    def forbid_slivers(self, spots: Floats, width: float) -> None:
        """Rule out the splits that pass between points collinear to within `width`."""
        points, others = spots @ (1, 1j), self._spots - 1
        # Row by row, the arrays stay in the processor's cache.
        for pivot, order, allowed in zip(self.pivots, self.order, self.allowed, strict=True):
            offsets = points - points[pivot]
            rays = np.append(offsets, -offsets).take(order[:others])
            rays = np.append(rays, -rays[0])
            turn, lengths = rays[:-1].conj() * rays[1:], abs(rays)
            wide = (turn.real < 0) | (turn.imag > width * (lengths[:-1] + lengths[1:]))
            allowed[:others] &= wide
            allowed[others:] &= wide[-1]
        self._index_forbidden()

    def _promising_blocks(
        self, changes: Ints, starts: Ints, own: Ints, least: int, tie: int
    ) -> tuple[Ints, Ints, Ints]:
        """The blocks that could hold the best split, with their `starts` and `own` weights."""
        nets, reach = self._block_totals(changes)
        width = len(nets) // len(own)
        # One running sum serves all rows, as a half turn ends on minus the balance it began with.
        ends = nets.copy()
        ends[::width] += starts
        ends[width::width] += starts[:-1]
        ends.cumsum(out=ends)

        # The end of a block is a split, so the best split is at least as good.
        sizes = np.abs(ends)
        sizes.put(self._forbidden_ends, 0)
        top = sizes.argmax()
        if sizes.item(top):
            least = max(least, sizes.item(top) + own.item(top // width))

        # Inside a block, the balance strays from the mean of its two ends by at most its weight.
        means = np.subtract(ends, np.right_shift(nets, 1, out=sizes), out=sizes)
        reach += np.abs(means, out=means)
        reach.put(self._forbidden_blocks, -TOTAL)
        blocks = np.flatnonzero(reach.reshape(-1, width) >= least - tie - own[:, None])
        return blocks, ends.take(blocks) - nets.take(blocks), own.take(blocks // width)

    def _block_totals(self, changes: Ints) -> tuple[Ints, Ints]:
        """Each block's net change of balance, and the weight of its spots, rounded up."""
        packed = (changes << _WEIGHT_BITS) + (np.abs(changes) // 2 >> _UNIT_BITS) + 1
        totals = self._total_blocks(packed)
        nets = totals >> _WEIGHT_BITS
        totals &= 2**_WEIGHT_BITS - 1
        totals <<= _UNIT_BITS
        return nets, totals

    def _index_forbidden(self) -> None:
        """The blocks whose last split is not allowed, and those with none that is."""
        blocks = self.allowed.reshape(-1, BLOCK)
        self._forbidden_ends = ends = np.flatnonzero(~blocks[:, -1])
        self._forbidden_blocks = ends[~blocks[ends].any(axis=1)]


def _row_summer(indices: Ints, count: int) -> Callable[[Ints], Ints]:
    """A quick `lambda values: values[indices].sum(axis=1)`, for `count` values."""
    # A published page fetches scipy only for views that cannot do without it.
    if indices.size >= _SPARSE and sys.platform != "emscripten":
        from scipy.sparse import csr_array

        starts = np.arange(0, indices.size + 1, BLOCK, dtype=np.int32)
        entries = _ones(indices.size.bit_length())[: indices.size], indices.ravel(), starts
        return csr_array(entries, shape=(len(indices), count)).dot
    # numpy sums down columns quickest, and "wrap" is its quickest way to look values up.
    batches = [indices[at : at + _BATCH].T.copy() for at in range(0, len(indices), _BATCH)]
    return lambda values: np.concatenate([values.take(one, mode="wrap").sum(0) for one in batches])


@cache
def _ones(power: int) -> Ints:
    """Shared by all tables, to save memory."""
    return np.ones(2**power, dtype=np.int64)


def row_length(spots: int) -> int:
    """The entries in a table's row: the other spots, padded to whole blocks."""
    return -(-(spots - 1) // BLOCK) * BLOCK
