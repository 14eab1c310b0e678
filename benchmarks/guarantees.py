"""Each experiment of the guarantees page at its defaults, and the largest ones on offer."""

import time
from collections.abc import Iterator
from functools import partial

from benchmarks.measure import Row, cost, duration, seconds
from selviz.experiments.catalogue import CATALOGUE
from selviz.experiments.entry import Entry, Value
from selviz.steps import finish

TARGET = 2.0
LARGEST: dict[str, dict[str, Value]] = {
    "finite-coverage": {"m": 10_000, "class_size": 1_000},
    "zero-coverage": {"m": 1_000},
    "linear-coverage": {"m": 10_000},
    "rejection-decay": {"m": 1_000_000},
}


def run(entry: Entry, **settings: Value) -> object:
    return entry.steps and finish(entry.steps(**settings))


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
    for key, settings in LARGEST.items():
        sizes = ", ".join(f"{name.replace('_', ' ')} {value:,}" for name, value in settings.items())
        work = f"{CATALOGUE[key].title}, {sizes}"
        yield cost(work, partial(run, CATALOGUE[key], **settings))
