"""Each experiment of the guarantees page at its defaults."""

import time
from collections.abc import Iterator
from functools import partial

from benchmarks.measure import Row, duration, seconds
from selviz.experiments.catalogue import CATALOGUE
from selviz.experiments.entry import Entry
from selviz.steps import finish

TARGET = 2.0


def run(entry: Entry) -> object:
    return entry.steps and finish(entry.steps())


def longest_step(entry: Entry) -> float:
    """How long the experiment keeps the server from other work."""
    times = [time.perf_counter()]
    times += [time.perf_counter() for _ in entry.steps()] if entry.steps else []
    return max(map(float.__sub__, [*times[1:], time.perf_counter()], times))


def rows() -> Iterator[Row]:
    for entry in CATALOGUE.values():
        if entry.steps:
            taken = seconds(partial(run, entry), budget=0.3)
            measured = f"{duration(taken)}, longest step {duration(longest_step(entry))}"
            work = f"{entry.title}, default experiment"
            yield Row(work, measured, target=duration(TARGET), met=taken <= TARGET)
