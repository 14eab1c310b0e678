"""Reads a table in a short-lived process, which can neither stall the server nor end it."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import IO, Any

import psutil

from selviz.files.formats import read_table
from selviz.files.table import FileTable
from selviz.hosts.streamlit import memory
from selviz.sample import InputError

# Plain text up to this size is read sooner than a process starts.
SMALL_BYTES = 1_000_000
# The least memory that reading takes, for each byte of the file.
READING_COST = 2
MOST_SECONDS = 300
BROKE = "Reading it failed. The file may be damaged, or too large for the server's memory."

# One large and one small file at a time, so that a small one never waits long.
_turns = threading.Lock(), threading.Lock()


def read(data: bytes, sheet: str | None, for_board: bool, tell: Callable[[str], None]) -> FileTable:
    """As `read_table`, within the memory budget. `tell` is given a few words on how it is going."""
    large = len(data) > SMALL_BYTES
    # Binary formats may unpack to any size, and their readers are C code that could crash.
    if not large and b"\0" not in data:
        return _claimed(read_table(data, sheet, for_board))
    if _turns[large].locked():
        tell("waiting for other people's files")
    with _turns[large]:
        memory.require(READING_COST * len(data))
        return _claimed(_read_apart((data, sheet, for_board), tell))


def _claimed(table: FileTable) -> FileTable:
    memory.claim(table, table.nbytes)
    return table


def _read_apart(request: object, tell: Callable[[str], None]) -> FileTable:
    # It must import the same selviz, and nothing from the folder that the server was started in.
    command = [sys.executable, "-P", "-m", __name__]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with psutil.Popen(command, env=env, **pipes) as process, ThreadPoolExecutor(1) as thread:
        try:
            asking, start = thread.submit(_ask, process, request), time.monotonic()
            while not wait([asking], timeout=0.02).done:
                _watch(process, int(time.monotonic() - start), tell)
        finally:
            with suppress(psutil.Error):
                process.kill()
    answer = asking.result()
    if isinstance(answer, Exception):
        raise answer
    return answer


def _ask(process: psutil.Popen, request: object) -> Any:
    try:
        with process.stdin as pipe:
            pickle.dump(request, pipe, protocol=5)
        return pickle.load(process.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        return InputError(BROKE)


def _watch(process: psutil.Popen, seconds: int, tell: Callable[[str], None]) -> None:
    if seconds >= MOST_SECONDS:
        raise InputError(f"Reading it passed the limit of {MOST_SECONDS} seconds. Save it as CSV.")
    tell(f"{seconds} s so far")
    with suppress(psutil.Error):
        if not memory.has_room(size := process.memory_info().rss):
            process.suspend()
            memory.require(size)
            process.resume()


def _serve(requests: IO[bytes], answers: IO[bytes]) -> None:
    """The worker's side."""
    # The server's own work comes first.
    if hasattr(os, "nice"):
        os.nice(5)
    answer: object
    try:
        answer = read_table(*pickle.load(requests))
    except InputError as error:
        answer = error
    except MemoryError:
        answer = InputError(memory.RAN_OUT)
    pickle.dump(answer, answers, protocol=5)
    answers.flush()


if __name__ == "__main__":
    # Always buffered: PYTHONUNBUFFERED would drop the rest of a write that a pause cuts short.
    with open(sys.stdout.fileno(), "wb", closefd=False) as buffered:
        _serve(sys.stdin.buffer, buffered)
