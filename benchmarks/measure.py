"""What every benchmark shares: a timer and a row of the table."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

Work = Callable[..., object]
Inputs = Callable[[int], tuple[Any, ...]]  # from a seed to the arguments of a work

FIRST_SEED = 1_000
SLOW_SECONDS = 3.0


@dataclass(frozen=True)
class Row:
    work: str
    measured: str
    beside: str = ""
    target: str = ""
    met: bool | None = None


def medians(works: Sequence[Work], inputs: Inputs, budget: float = 1.0) -> list[float]:
    """The median time of each work, over inputs that it has not seen before.

    Each round makes `inputs(seed)` for a new seed, untimed, and calls every work on it in turn.
    So a work and its peer meet the same inputs and the same load, and neither finds the
    processor's caches as it left them. Rounds go on until the budget in seconds is spent. There
    are at least three, unless one alone takes longer than SLOW_SECONDS.
    """
    rounds: list[list[float]] = []
    began = time.perf_counter()
    while True:
        arguments = inputs(FIRST_SEED + len(rounds))
        rounds.append([_timed(work, arguments) for work in works])
        enough = len(rounds) >= 3 or sum(rounds[-1]) > SLOW_SECONDS
        if enough and time.perf_counter() - began >= budget:
            return [median(times) for times in zip(*rounds, strict=True)]


def _timed(work: Work, arguments: tuple[Any, ...]) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def seconds(work: Work, budget: float = 1.0, inputs: Inputs = lambda _: ()) -> float:
    """The median time of work that has no peer. Use `medians` for every ratio."""
    return medians([work], inputs, budget)[0]


def duration(time_taken: float) -> str:
    return f"{time_taken * 1e3:.3g} ms" if time_taken < 1 else f"{time_taken:.3g} s"


def ratio(work: str, ours: float, peer: str, theirs: float, target: float) -> Row:
    """How many times faster than the peer we are, from two times that `medians` gave."""
    times = theirs / ours
    shown = f"{times:,.0f}" if times >= 100 else f"{times:.3g}"
    beside = f"{peer}, {duration(theirs)}"
    return Row(work, f"{duration(ours)}, {shown}x", beside, f"{target:,g}x", times >= target)
