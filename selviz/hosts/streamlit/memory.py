"""The server's memory budget: what is in use, who may have more, and giving it back."""

import ctypes
import os
import platform
import threading
import time
import weakref
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil

from selviz.sample import InputError

# Arrow's own allocator keeps what it has freed.
os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")

USUAL_BUDGET = 4 * 10**9
SHARE_OF_MACHINE = 0.75
CONTAINER_LIMITS = "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"
# Large needs leave the rest of the budget to people who draw or bring a small file.
LARGE_BYTES = 20 * 10**6
SHARE_FOR_LARGE = 0.85
# The interpreter and its libraries.
BASE_BYTES = 250 * 10**6
# Long enough for closed tabs to be cleared away.
PATIENCE_SECONDS = 3
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3

RAN_OUT = "The server ran out of memory on this file. Try fewer rows or columns."

# Set when someone lacks room, so that closed tabs are cleared away early.
wanted = threading.Event()
_claims: dict[object, int] = {}
_claiming = threading.Lock()


@cache
def budget() -> int:
    """In bytes, for this process and the workers that read its files."""
    if gigabytes := os.environ.get("SELVIZ_MEMORY"):
        return int(float(gigabytes) * 10**9)
    limits = [psutil.virtual_memory().total]
    for path in CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(Path(path).read_text()))
    return min(USUAL_BUDGET, int(SHARE_OF_MACHINE * min(limits)))


def held() -> int:
    return psutil.Process().memory_info().rss


def has_room(size: int) -> bool:
    """Whether `size` more bytes fit beside what is held, and beside what has been promised."""
    used = max(held(), BASE_BYTES + sum(_claims.copy().values()))
    if used + size <= _limit(size):
        return True
    wanted.set()
    return False


def is_full() -> bool:
    """Whether there is no room even for a new tab."""
    try:
        require(0)
    except InputError:
        return True
    return False


def could_fit(size: int) -> bool:
    """Whether an empty server would have room."""
    return BASE_BYTES + size <= _limit(size)


def require(size: int) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not has_room(size):
        if time.monotonic() > deadline or not could_fit(size):
            raise InputError(no_room(size))
        time.sleep(0.1)


def claim(owner: object, size: int) -> None:
    """Promise `size` bytes for as long as `owner` lives, or refuse."""
    while True:
        require(size)
        with _claiming:
            if has_room(size):
                _claims[key := object()] = size
                weakref.finalize(owner, _claims.pop, key)
                return


def no_room(size: int) -> str:
    limit = f"The server may use {budget() / 1e9:.3g} GB of memory"
    if could_fit(size):
        return (
            f"{limit}, and too little of that is free for this file. "
            "Try again in a few minutes, or with fewer rows."
        )
    return f"{limit}, and this file needs more. Use fewer rows, or start selviz with --memory."


def keep_little() -> None:
    """Left alone, glibc keeps up to 64 MB for each thread, which even `give_back` cannot free."""
    for option in (M_TRIM_THRESHOLD, M_MMAP_THRESHOLD):
        _glibc("mallopt", option, 8 * 2**20)


def give_back() -> None:
    _glibc("malloc_trim", 0)


def _glibc(function: str, *arguments: int) -> None:
    if platform.libc_ver()[0] == "glibc":
        getattr(ctypes.CDLL(None), function)(*arguments)


def _limit(size: int) -> float:
    return budget() * (SHARE_FOR_LARGE if size > LARGE_BYTES else 1)
