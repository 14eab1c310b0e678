"""Ten people drag while one brings files near the limits, certifies and downloads."""

import asyncio
import io
import time
import zipfile

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.compute as pc

from benchmarks.client import Client
from benchmarks.measure import Row
from benchmarks.room import drag, student
from selviz.scene import Data, Scene
from selviz.scene.data import Model
from selviz.scene.stored import scene_file
from tests.browser.driver import Server

UPLOADER = "Add your scores"
DOWNLOAD_SECONDS = 6


def scored(rows):
    random = np.random.default_rng(rows)
    confidence = random.random(rows)
    return confidence, random.random(rows) < confidence**0.1


def lines(rows, before, between, after):
    """Each row's confidence and outcome, set in these texts."""
    confidence, correct = scored(rows)
    cells = [pa.array(column).cast(pa.string()) for column in (confidence, correct.view(np.int8))]
    joined = pc.binary_join_element_wise(before, cells[0], between, cells[1], after, "")
    return joined.buffers()[2].to_pybytes()[: pc.sum(pc.binary_length(joined)).as_py()]


def large_csv(rows=9_000_000):
    return b"confidence,correct\n" + lines(rows, "", ",", "\n")


def json_lines():
    return lines(4_000_000, '{"confidence":', ',"correct":', "}\n")


def workbook():
    """A million rows, put into the sheet directly, as openpyxl would take a minute."""
    book, small, large = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["confidence", "correct"])
    book.save(small)
    body = lines(10**6, "<row><c><v>", "</v></c><c><v>", "</v></c></row>") + b"</sheetData>"
    with (
        zipfile.ZipFile(small) as source,
        zipfile.ZipFile(large, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target,
    ):
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"</sheetData>", body))
    return large.getvalue()


def large_scene():
    return scene_file("scores", Scene(Data(models=(Model("a", *scored(1_200_000)),))))


async def upload(client, name, content):
    errors = await client.upload(UPLOADER, name, content)
    await client.finish_work()
    errors += [notice["text"] for notice in client.part("words")["notices"] if notice["alert"]]
    assert not errors, errors


async def view(client, name):
    await client.send({"type": "set", "id": "scores_view", "value": name})
    await client.finish_work()


async def beside(clients, name, work):
    start, task, waits = time.perf_counter(), asyncio.ensure_future(work), []

    async def keep_dragging(client):
        while not task.done():
            waits.extend(await drag(client, 1))

    await asyncio.gather(task, *map(keep_dragging, clients))
    usual, longest = 1e3 * np.percentile(waits, [95, 100])
    return Row(
        f"10 dragging beside {name}",
        f"p95 {usual:.0f} ms, longest {longest:.0f} ms",
        f"over {time.perf_counter() - start:.0f} s",
        "100 ms, 500 ms",
        usual <= 100 and longest <= 500,
    )


async def measure(url):
    clients = [await student(url, seat) for seat in range(10)]
    files = {"a.csv": large_csv, "b.jsonl": json_lines, "c.xlsx": workbook, "d.json": large_scene}
    kinds = "CSV", "JSON lines", "workbook", "scene file"
    for (name, make), kind in zip(files.items(), kinds, strict=True):
        content, heavy = await asyncio.to_thread(make), await Client(url).open("scores")
        title = f"an upload of {len(content) / 1e6:.0f} MB ({kind})"
        yield await beside(clients, title, upload(heavy, name, content))
        if make is large_csv:
            yield await beside(clients, "its operating point", view(heavy, "operating"))
            yield await beside(clients, "its certificate", view(heavy, "certify"))
            curve = heavy.download("file:a-curve.csv", DOWNLOAD_SECONDS)
            yield await beside(clients, "the download of its curve", curve)
        await heavy.close()


def rows():
    async def collect(server):
        return [row async for row in measure(server.url)]

    with Server() as server:
        return asyncio.run(collect(server))
