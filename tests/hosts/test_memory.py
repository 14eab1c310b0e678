"""The worker, the budget and the return of memory."""

import asyncio
import gzip
import io
import time
from contextlib import suppress

import numpy as np
import psutil
import pytest
from scipy.io import savemat

from benchmarks.client import Client
from benchmarks.stalls import UPLOADER, large_csv
from selviz.files.formats import read_table
from selviz.files.roles import read_scores
from selviz.hosts.streamlit import memory, worker
from selviz.sample import InputError
from tests.browser.driver import Server

LARGE = large_csv(60_000)


def ignore(words):
    pass


def test_the_worker_reads_what_the_library_reads_and_says_how_it_is_going():
    told, before = [], psutil.Process().children()
    apart = read_scores(worker.read(LARGE, None, False, told.append))
    here = read_scores(read_table(LARGE))
    assert len(LARGE) > worker.SMALL_BYTES
    assert np.array_equal(apart.confidence, here.confidence)
    assert np.array_equal(apart.correct, here.correct)
    assert told[0] == "0 s so far"
    assert psutil.Process().children() == before


def test_the_workers_refusal_is_the_librarys():
    damaged = gzip.compress(LARGE)[:200]
    with pytest.raises(InputError) as here:
        read_table(damaged)
    with pytest.raises(InputError) as apart:
        worker.read(damaged, None, False, ignore)
    assert str(apart.value) == str(here.value)


def test_even_a_small_binary_file_is_read_apart_and_a_crash_is_a_message():
    """scipy's reader of these files crashes on some damaged ones."""
    saved, before = io.BytesIO(), set(psutil.Process().children())
    savemat(saved, {"X": np.eye(3)})

    def crash(words):
        for started in set(psutil.Process().children()) - before:
            started.kill()

    with pytest.raises(InputError, match="damaged"):
        worker.read(saved.getvalue(), None, False, crash)


def test_a_worker_that_outgrows_the_budget_is_ended(monkeypatch):
    before = psutil.Process().children()
    monkeypatch.setattr(memory, "budget", lambda: memory.BASE_BYTES + 15 * 10**6)
    monkeypatch.setattr(memory, "held", lambda: 0)
    monkeypatch.setattr(memory, "_claims", {})
    with pytest.raises(InputError, match="this file needs more"):
        worker.read(LARGE, None, False, ignore)
    assert psutil.Process().children() == before


def test_a_claim_lasts_as_long_as_its_owner_and_leaves_room_for_small_needs(monkeypatch):
    monkeypatch.setattr(memory, "budget", lambda: 10**9)
    monkeypatch.setattr(memory, "held", lambda: 0)
    monkeypatch.setattr(memory, "_claims", {})
    monkeypatch.setattr(memory, "PATIENCE_SECONDS", 0)
    first, second = np.zeros(1), np.zeros(1)
    memory.claim(first, 590 * 10**6)
    with pytest.raises(InputError, match="Try again"):
        memory.claim(second, 50 * 10**6)
    memory.claim(second, 15 * 10**6)
    assert not memory.is_full()
    del first
    memory.claim(second, 500 * 10**6)


async def bring(client, content):
    errors = await client.upload(UPLOADER, "a.csv", content)
    await client.finish_work()
    return " ".join(errors).replace("\\", "")


def test_past_the_budget_a_newcomer_is_refused_until_another_tab_closes():
    # These rows are short, so that they need much memory for the size of the file.
    content = b"confidence,correct\n" + b"0.9,1\n0.8,0\n" * 1_200_000

    async def visit(url):
        first, second = [await Client(url).open("scores") for _ in range(2)]
        # A tab's earlier files do not count against it once Undo can no longer reach them.
        for _ in range(2):
            assert await bring(first, content) == ""
            await first.send({"type": "undo"})
            await bring(first, b"confidence,correct\n0.9,1\n0.8,0\n")
        assert await bring(first, content) == ""
        assert "Try again" in await bring(second, content)
        assert "needs more" in await bring(second, content * 12)
        await first.send({"type": "set", "id": "scores_view", "value": "operating"})
        assert not any(notice["alert"] for notice in first.part("words")["notices"])
        await first.close()
        await asyncio.sleep(0.5)
        assert await bring(second, content) == ""
        await second.close()

    with Server(env={"SELVIZ_MEMORY": "0.75"}) as server:
        asyncio.run(visit(server.url))
        assert "Traceback" not in server.log()


def test_the_last_tabs_memory_returns_after_it_closes():
    async def visit(url):
        client = await Client(url).open("scores")
        assert await bring(client, large_csv(3_000_000)) == ""
        held = process.memory_info().rss
        await client.close()
        return held

    with Server(env={"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "4"}) as server:
        process = psutil.Process(server.process.pid)
        held, deadline = asyncio.run(visit(server.url)), time.monotonic() + 20
        while process.memory_info().rss > held - 200e6 and time.monotonic() < deadline:
            time.sleep(0.2)
        assert process.memory_info().rss <= held - 200e6


def test_a_full_server_turns_new_tabs_away():
    with (
        Server(env={"SELVIZ_MEMORY": "0.1"}) as server,
        pytest.raises(AssertionError, match="full"),
    ):
        asyncio.run(Client(server.url).open("boosting"))


def test_a_worker_that_is_paused_while_it_answers_still_sends_the_whole_table(monkeypatch):
    def pause_often(process, seconds, tell):
        with suppress(psutil.Error):
            for _ in range(300):
                process.suspend()
                time.sleep(0.001)
                process.resume()
                time.sleep(0.001)

    # Unbuffered, a write that a pause cuts short is not finished.
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    monkeypatch.setattr(worker, "_watch", pause_often)
    content = b"confidence,correct\n" + b"0.9,1\n0.8,0\n" * 1_200_000
    table = worker._read_apart((content, None, False), print)
    assert [len(column.cells) for column in table.columns] == [2_400_000] * 2
