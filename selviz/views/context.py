"""What a view knows besides its scene: the pointer, and results kept from earlier pictures."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from types import MethodType
from typing import Any, Literal, ParamSpec, TypeVar

import numpy as np

from selviz.models.fitting import OwnModel
from selviz.picture import Picture
from selviz.scene import Data, Point, Scene
from selviz.steps import Steps, own_time

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


@dataclass(frozen=True)
class HoverSpot:
    """Where the pointer rests. `reach` is about a fingertip, in each axis's own units."""

    over: Literal["board", "plane"]
    at: Point
    reach: Point


class Unfinished(Exception):
    """Work ran out of its slice of time. The stage shows the progress and asks again."""

    # What there is to show so far, if the view has anything.
    picture: Picture | None = None

    def __init__(self, name: str, share: float) -> None:
        self.name, self.share = name, share


class WaitsForRelease(Exception):
    """The view is too slow to follow this drag, so its last picture stays, marked as stale."""


@dataclass
class ViewCache:
    """One result for each name, and the job in progress, so its size is bounded by the views."""

    results: dict[str, tuple[object, Any]] = field(default_factory=dict)
    job: tuple[object, Steps[Any]] | None = None


@dataclass
class RenderContext:
    """By default nothing is kept and work runs to its end, as tests and exports need."""

    dragging: bool = False
    hover: HoverSpot | None = None
    cache: ViewCache = field(default_factory=ViewCache)
    deadline: float = math.inf
    # A notebook's own classifier.
    own_model: OwnModel | None = None

    def now(self) -> float:
        """A drag's time is its own, so that another tab's work cannot make it give up."""
        return own_time() if self.dragging else time.perf_counter()

    def cached(
        self,
        name: str,
        function: Callable[Arguments, Value],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Value:
        """Call the function again only when it or an argument has changed; see `cache_key`."""
        call = partial(function, *arguments, **keywords)
        key = cache_key(call)
        if not self._holds(name, key):
            self.cache.results[name] = key, call()
        return self.cache.results[name][1]

    def run(
        self,
        name: str,
        function: Callable[Arguments, Steps[Value]],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Value:
        """Like `cached`, for long work, which may raise Unfinished. The name labels its bar."""
        call = partial(function, *arguments, **keywords)
        cache, key = self.cache, cache_key(call)
        if not self._holds(name, key):
            # Taken out first, so that work which fails is not resumed.
            job, cache.job = cache.job, None
            steps = job[1] if job and job[0] == (name, key) else call()
            del job
            try:
                share = next(steps)
                while self.now() < self.deadline:
                    share = next(steps)
            except StopIteration as end:
                cache.results[name] = key, end.value
            else:
                cache.job = (name, key), steps
                raise Unfinished(name, share)
        return cache.results[name][1]

    def recall(self, name: str) -> Any:
        """Whatever was last cached under the name, or None."""
        return self.cache.results.get(name, (None, None))[1]

    def _holds(self, name: str, key: object) -> bool:
        return name in self.cache.results and self.cache.results[name][0] == key


def cache_key(value: Any) -> Any:
    """Equal for two calls that must give the same result.

    A closure is refused, as it could read what its key leaves out. A Scene or Settings stands for
    all its settings, so pass single ones where a slider must not start the work again. Arrays and
    Data are compared by content, and other objects by their own `==`, which for most is identity.
    """
    match value:
        case partial():
            return cache_key((value.func, value.args, value.keywords))
        case MethodType():
            return cache_key((value.__func__, value.__self__))
        case Scene():
            return value.data.digest, value.settings
        case Data():
            return value.digest
        case np.ndarray():
            return value.shape, value.dtype, value.tobytes()
        case tuple() | list():
            return tuple(map(cache_key, value))
        case dict():
            return cache_key(list(value.items()))
        case RenderContext():
            raise TypeError("Cached work takes the results it needs, and not the context.")
    if getattr(value, "__closure__", None) and "<locals>" in value.__qualname__:
        raise TypeError(f"{value.__qualname__} is a closure. Pass what it reads as arguments.")
    return value
