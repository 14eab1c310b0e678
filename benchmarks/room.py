"""A class on one server process, over loopback, in the real protocols. Bounded in time."""

import asyncio
import math
import time
from dataclasses import replace

import numpy as np
import psutil

from benchmarks.client import Client
from benchmarks.measure import Row
from selviz.sample import MAX_BOARD_POINTS, MAX_ROUNDS, MAX_SWEEP_POINTS
from selviz.scene import Recipe, Scene
from selviz.scene.sampling import new_sample
from tests.browser.driver import Server

CONNECTED = 60
SECONDS = 6
# A pointer reports no faster than the screen refreshes.
POINTER_INTERVAL = 1 / 60


def sample(size, seed, kind="lines", noise=0.0, source="uniform"):
    return Scene(new_sample(Recipe(source, size, seed, noise), kind))


HEAVY = {
    "exact-line boosting, 6,000 points": (
        "boosting",
        sample(MAX_SWEEP_POINTS, 1, "disc", 0.1).with_settings(rounds=100),
    ),
    "10,000 rounds of stumps, 20,000 points": (
        "boosting",
        sample(20_000, 1, "disc", 0.1).with_settings(learner="stump", rounds=MAX_ROUNDS),
    ),
    "stumps, 200,000 points": (
        "boosting",
        sample(MAX_BOARD_POINTS, 1, "disc", 0.1).with_settings(learner="stump", rounds=1000),
    ),
    "700 mistakes, 6,000 points": (
        "agreement",
        sample(MAX_SWEEP_POINTS, 1, noise=0.1).with_settings(mistakes=700),
    ),
    "growth to a million points": (
        "guarantees",
        Scene().with_settings(result="rejection-decay", experiment_m=10**6),
    ),
}


async def student(url, seat):
    """Each has their own points and class names, so that a mix-up would show."""
    scene = sample(200 + seat, seat)
    data = replace(scene.data, class_names=("no", f"seat {seat}"))
    client = await Client(url).open("agreement", scene.with_data(data))
    client.seat, client.held, client.strangers = seat, data.X[data.X[:, 0].argmin()].tolist(), 0
    return client


async def drag(client, seconds):
    """Circles a point, with one message in flight as in the browser. Returns each wait."""
    waits, stop, (x, y) = [], time.perf_counter() + seconds, client.held
    move = {"type": "move", "start": [x, y], "reach": [0.2, 0.2], "zoom": 1}
    while (now := time.perf_counter()) < stop:
        at = [x + 0.05 * math.cos(now), y + 0.05 * math.sin(now)]
        waits.append(await client.send(move | {"at": at}))
        own = client.part("board")["classes"][0]["name"] == f"seat {client.seat}"
        client.strangers += not own or client.part("layers")["count"] != 200 + client.seat
        await asyncio.sleep(max(0, POINTER_INTERVAL - waits[-1]))
    await client.send(move | {"at": [x, y]}, {"type": "end"})
    return waits


async def dragging(clients, seconds=SECONDS):
    """The slowest one's updates a second, and the 95th percentile of all waits in milliseconds."""
    waits = await asyncio.gather(*(drag(client, seconds) for client in clients))
    return min(map(len, waits)) / seconds, 1e3 * np.percentile(np.concatenate(waits), 95)


async def labour(url, page, scene):
    """The same heavy work again and again, until cancelled."""
    while True:
        client = Client(url)
        try:
            await (await client.open(page, scene)).finish_work()
            notices = client.part("words")["notices"]
            assert not any(notice["alert"] for notice in notices), notices
        finally:
            await client.close()


async def measure(server):
    clients = [await student(server.url, seat) for seat in range(CONNECTED)]
    rate, _ = await dragging(clients[:10])
    yield Row("60 connected, 10 dragging", f"{rate:.0f} updates/s each", "", "20", rate >= 20)
    rate, wait = await dragging(clients[:30])
    yield Row("60 connected, 30 dragging", f"{rate:.0f} updates/s each", "", "30", rate >= 30)
    yield Row("their waits", f"p95 {wait:.0f} ms", "", "200 ms", wait <= 200)
    for name, work in HEAVY.items():
        heavy = asyncio.create_task(labour(server.url, *work))
        _, wait = await dragging(clients[:10])
        assert heavy.cancel(), heavy.exception()
        yield Row(f"10 dragging beside {name}", f"p95 {wait:.0f} ms", "", "250 ms", wait <= 250)
    leaver = await Client(server.url).open(*HEAVY["exact-line boosting, 6,000 points"])
    await leaver.close()
    await asyncio.sleep(1)
    busy = psutil.Process(server.process.pid).cpu_percent(interval=2)
    yield Row(
        "a second after heavy work is abandoned", f"{busy:.0f}% of a core", "", "idle", busy < 5
    )
    strangers = sum(client.strangers for client in clients)
    yield Row("answers with another's data", str(strangers), "", "0", not strangers)


def rows():
    async def collect(server):
        return [row async for row in measure(server)]

    with Server() as server:
        return asyncio.run(collect(server))
