"""A published site on loopback: the first picture, Python's start, drags and sliders."""

import sys
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path
from statistics import median

from benchmarks.measure import Row
from benchmarks.pages import HERE, STOCK, first_picture
from benchmarks.room import sample
from selviz.commands import run_command
from selviz.hosts.page.runtime import AT_START
from selviz.hosts.page.single import single_page
from selviz.hosts.page.site import COPIED_RUNTIME
from selviz.scene.pages import PAGES, path
from selviz.scene.presets import opening_scene
from selviz.scene.stored import scene_file
from tests.browser.driver import Server, chromium
from tests.browser.published import NO_RUNTIME, FileServer, Reader, local_runtime

SECONDS = 2
STARTS = 3
PAINTED = "[data-testid=board]:not([data-ack='0']), .js-plotly-plot .trace, .sv-card canvas"
BARE_PAGE = """<script>new Worker(`bare.js${location.search}`, {type: "module"}).onmessage =
    () => document.body.dataset.python = "live"</script><body>"""
BARE_WORKER = f"""import {{ loadPyodide }} from "./{COPIED_RUNTIME}pyodide.mjs";
const modules = location.search.slice(1).split(",");
const packages = modules.map((name) => name.split(".")[0]);
(await loadPyodide({{ packages }})).runPython(`import ${{modules}}`);
postMessage("");"""
# What a page imports for its first picture, besides what all do.
IMPORTS = {"agreement": [], "models": ["contourpy"], "guarantees": ["scipy.special"]}
LIVE = """document.body?.dataset.python === "live" &&
    !document.querySelector(".page-status:not([hidden]), .sv-progress:not([hidden])")"""


def start(browser, url):
    """Seconds until Python has made the picture, with an empty cache."""
    reader = Reader(browser, url)
    began = time.perf_counter()
    reader.page.goto(url, wait_until="commit")
    reader.page.wait_for_function(LIVE, polling=20)
    taken = time.perf_counter() - began
    reader.context.close()
    return taken


def opening_rows(browser, url, stock):
    bare = first_picture(browser, stock.url, "[data-testid=stMarkdown] p")
    times = {
        one.title: first_picture(browser, f"{url}/{path(page)}", PAINTED, loads=3)
        for page, one in PAGES.items()
    }
    for title in dict.fromkeys(("Agreement", max(times, key=times.get))):
        work, beside = f"first picture, {title}", f"Streamlit's hello world, {bare:.2f} s"
        work += "" if title == "Agreement" else ", the slowest page"
        yield Row(work, f"{times[title]:.2f} s", beside, "no later", times[title] <= bare)
    for page, more in IMPORTS.items():
        modules = ",".join([*AT_START, *more])
        addresses = f"{url}/{path(page)}", f"{url}/bare.html?{modules}"
        pairs = [[start(browser, address) for address in addresses] for _ in range(STARTS)]
        ours, theirs = map(median, zip(*pairs, strict=True))
        work, measured = f"{PAGES[page].title} is live", f"{ours:.2f} s, {ours / theirs:.2f}x"
        beside = f"bare Pyodide with the same packages, {theirs:.2f} s"
        yield Row(work, measured, beside, "1.2x at most", ours <= 1.2 * theirs)


def live_rows(reader):
    page = reader.page
    page.add_init_script(path=HERE / "probes.js")
    reader.visit("").expect_python("live")
    for size in (200, 5000):
        scene = sample(size, 3)
        data = scene.data
        # The point furthest from the true line, so that the points stay separable.
        far = data.X[abs(data.truth.distance(data.X, data.window)).argmax()]
        spot = reader.open_file(scene_file("agreement", scene)).expect_points(size).spot(*far / 10)
        page.mouse.move(*spot)
        page.wait_for_timeout(300)
        reader.settle().page.mouse.down()
        rate = page.evaluate("where => probes.drag(where)", [*spot, SECONDS])["rate"]
        page.mouse.up()
        yield Row(f"drag, {size:,} points", f"{rate:.0f} updates/s", "", "50/s", rate >= 50)
    for name in ("risk-coverage", "boosting"):
        reader.open_file(scene_file(name, opening_scene(PAGES[name].scene))).arrive(name)
        page.wait_for_selector(".js-plotly-plot")
        rate = reader.settle().page.evaluate("seconds => probes.scrub(seconds)", SECONDS)["rate"]
        work = f"the slider of {PAGES[name].title}"
        yield Row(work, f"{rate:.0f} frames/s", "", "50/s", rate >= 50)


def rows():
    for page in ("agreement", "boosting"):
        size = len(single_page(scene_file(page, opening_scene(PAGES[page].scene)), "", "")) / 1e6
        yield Row(f"single file, {PAGES[page].title}", f"{size:.2f} MB", "", "3 MB", size <= 3)
    if (runtime := local_runtime(full=True)) is None:
        yield Row("a published site", f"not run: {NO_RUNTIME}")
        return
    with tempfile.TemporaryDirectory() as folder:
        with redirect_stdout(sys.stderr):
            run_command("publish", ["-o", folder, "--runtime", str(runtime)])
        Path(folder, "bare.html").write_text(BARE_PAGE)
        Path(folder, "bare.js").write_text(BARE_WORKER)
        with FileServer(folder) as site, chromium() as browser:
            with Server(STOCK, cwd=folder) as stock:
                yield from opening_rows(browser, site.url, stock)
            yield from live_rows(Reader(browser, site.url))
