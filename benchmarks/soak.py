"""The server's memory: it returns after large uploads, and levels off in a busy class."""

import asyncio
import itertools
import time
from contextlib import suppress

import numpy as np
import psutil

from benchmarks.client import Client
from benchmarks.measure import Row
from benchmarks.room import CONNECTED, HEAVY, drag, labour, sample, student
from benchmarks.stalls import UPLOADER, large_csv
from selviz.hosts.streamlit.memory import budget
from tests.browser.driver import Server

MINUTES = 10


async def draws(url, seat):
    client = await student(url, seat)
    while True:
        await drag(client, 0.5)
        await asyncio.sleep(2 + seat / 20)


async def boosts(url, seat):
    """Adds points to a boosting run, and now and then leaves and comes back."""
    places = np.random.default_rng(seat)
    for visit in itertools.count():
        client = await Client(url).open("boosting", sample(120, seat + visit, "disc"))
        for at in places.uniform(0, 10, (12, 2)).tolist():
            await client.send({"type": "add", "at": at, "label": 1, "zoom": 1}, {"type": "end"})
            await client.finish_work()
            await asyncio.sleep(4 + seat / 20)
        await client.close()


async def works_hard(url):
    for work in itertools.cycle(HEAVY.values()):
        task = asyncio.create_task(labour(url, *work))
        await asyncio.sleep(3)
        task.cancel()
        await asyncio.sleep(12)


async def watch(server):
    process, samples = psutil.Process(server.process.pid), []
    people = [(boosts if seat % 3 == 0 else draws)(server.url, seat) for seat in range(CONNECTED)]
    tasks = [asyncio.create_task(person) for person in (*people, works_hard(server.url))]
    stop = time.monotonic() + 60 * MINUTES
    while time.monotonic() < stop:
        await asyncio.sleep(0.5)
        samples.append(process.memory_info().rss / 1e6)
    for task in tasks:
        assert task.cancel(), task.exception()
    return samples


def held(server):
    """In megabytes, with any worker."""
    process, total = psutil.Process(server.process.pid), 0
    for each in (process, *process.children()):
        with suppress(psutil.Error):
            total += each.memory_info().rss / 1e6
    return total


async def large_uploads(server):
    """Five at once, and then their tabs close."""

    async def bring(client):
        errors = await client.upload(UPLOADER, "a.csv", content)
        await client.finish_work()
        return errors

    content, start, peak = large_csv(), held(server), 0
    clients = [await Client(server.url).open("scores") for _ in range(5)]
    uploads = asyncio.gather(*map(bring, clients))
    while not uploads.done():
        peak = max(peak, held(server))
        await asyncio.sleep(0.02)
    refusals = [error for errors in uploads.result() for error in errors]
    assert all("GB of memory" in error for error in refusals), refusals
    work, most = f"five uploads of {len(content) / 1e6:.0f} MB at once", budget() / 1e6
    found = [
        Row(
            work,
            f"peak {peak:,.0f} MB",
            f"{len(refusals)} refused",
            f"{most:,.0f} MB",
            peak <= most,
        )
    ]
    await asyncio.gather(*(client.close() for client in clients))
    closed = time.monotonic()
    while (extra := held(server) - start) > 300 and time.monotonic() < closed + 180:
        await asyncio.sleep(1)
    after = f"{time.monotonic() - closed:.0f} s after their tabs close"
    return [
        *found,
        Row(after, f"{extra:,.0f} MB above the start", "", "300 MB in 180 s", extra <= 300),
    ]


def rows():
    with Server() as server:
        yield from asyncio.run(large_uploads(server))
    with Server() as server:
        samples = asyncio.run(watch(server))
    peaks = [part.max() for part in np.array_split(samples, MINUTES)]
    by_minute = ", ".join(f"{peak:.0f}" for peak in peaks)
    yield Row("peak memory in each minute", f"{by_minute} MB", "", "1,000 MB", max(peaks) < 1000)
