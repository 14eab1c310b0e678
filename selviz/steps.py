"""Long work as a generator, so that a page can show progress and abandon it."""

import time
from collections.abc import Callable, Generator, Sequence
from functools import wraps
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Item = TypeVar("Item")
Result = TypeVar("Result")

# Yields the share done, from 0 to 1, every few tens of milliseconds, and returns the result.
Steps = Generator[float, None, Result]

# Each tab has a thread, so this leaves out other tabs' work. Pyodide has no such clock.
own_time = getattr(time, "thread_time", time.perf_counter)


def finish(steps: Steps[Result]) -> Result:
    """Run the steps to their end."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value


def finished(steps: Callable[Arguments, Steps[Result]]) -> Callable[Arguments, Result]:
    """The plain function for work that is written as steps."""

    @wraps(steps)
    def run(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        return finish(steps(*arguments, **keywords))

    return run


def mapped(function: Callable[[Item], Result], items: Sequence[Item]) -> Steps[list[Result]]:
    """The function of each item, one to a step."""
    results: list[Result] = []
    for item in items:
        yield len(results) / len(items)
        results.append(function(item))
    return results


def portion(steps: Steps[Result], start: float, stop: float) -> Steps[Result]:
    """The steps as one part of a longer job, whose progress they move from start to stop."""
    while True:
        try:
            yield start + (stop - start) * next(steps)
        except StopIteration as end:
            return end.value
