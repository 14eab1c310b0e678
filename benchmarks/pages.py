"""The pages in a real browser: dragging, the live sliders, other controls, the first picture."""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.measure import Row
from benchmarks.room import sample
from selviz.scene.pages import PAGES, path
from selviz.scene.presets import opening_scene
from selviz.views.context import RenderContext
from selviz.views.pages import VIEWS, controls_of, view_of
from tests.browser.driver import Server, Tab, chromium

HERE = Path(__file__).parent
SECONDS = 2
STOCK = [
    *(sys.executable, "-m", "streamlit", "run", HERE / "stock_page.py", "--server.port={port}"),
    *("--server.address=127.0.0.1", "--browser.gatherUsageStats=false"),
]


def new_tab(browser, server):
    tab = Tab(browser, server.url)
    tab.page.add_init_script(path=HERE / "probes.js")
    return tab


def drag(tab, scene):
    """The 95th percentile from pointer to repainted regions, and the updates a second."""
    tab.open(scene=scene)
    data = scene.data
    # The point furthest from the true line, so that the points stay separable.
    spot = tab.spot(*data.X[abs(data.truth.distance(data.X, data.window)).argmax()] / 10)
    tab.page.mouse.move(*spot)
    tab.page.wait_for_timeout(300)
    tab.settle().page.mouse.down()
    result = tab.page.evaluate("where => probes.drag(where)", [*spot, SECONDS])
    tab.page.mouse.up()
    tab.settle()
    return np.percentile(result["waits"], 95), result["rate"]


def stock_click(tab, size):
    page, plot, waits = tab.page, "document.querySelector('.js-plotly-plot')", []
    page.goto(f"{tab.url}/?size={size}")
    page.wait_for_function(f"{plot}?._fullLayout?.meta === {size}")
    for click in range(1, 13):
        box = page.locator(".nsewdrag").bounding_box()
        page.mouse.move(box["x"] + box["width"] * click / 14, box["y"] + box["height"] * 0.8)
        page.wait_for_timeout(500)
        page.evaluate("test => probes.afterPress(test)", f"{plot}?._fullLayout?.meta > {size}")
        page.mouse.down()
        page.mouse.up()
        waits.append(page.evaluate("probes.result"))
        size += 1
    return np.percentile(waits[1:], 95)


def first_picture(browser, url, selector, loads=5):
    """The median of several loads, each with an empty cache."""
    times = []
    for _ in range(loads):
        tab = Tab(browser, url)
        start = time.perf_counter()
        tab.page.goto(url, wait_until="commit")
        tab.page.wait_for_function(f"document.querySelector({selector!r})")
        times.append(time.perf_counter() - start)
        tab.context.close()
    return np.median(times)


def controls(tab, page):
    """Milliseconds from the last click or key to the finished picture, or to a progress bar.

    It uses every view's tab, and each switch, menu, slider and number field in the sidebar once.
    """
    tab.open(page).page.wait_for_timeout(1000)
    tab.page.evaluate("probes.watchStage()")
    times, keys = {}, tab.page.keyboard

    def note(name):
        tab.settle().page.wait_for_timeout(150)
        times[name] = tab.page.evaluate("probes.answered()")

    views = list(VIEWS[page].values())
    for view in (*views[1:], views[0]):
        if len(views) > 1:
            tab.view(view.title)
            note(view.title)
        scene = opening_scene(PAGES[page].scene)
        if setting := PAGES[page].view_setting:
            scene = scene.with_settings(**{setting: view.key})
        for control in controls_of(page, scene):
            if control.in_heading or control.label in times or control.kind == "button":
                continue
            if control.kind == "toggle":
                tab.switch(control.label)
            elif control.kind == "number":
                tab.type(control.label, f"{control.value + control.step:g}")
            elif control.kind in ("slider", "steps"):
                tab.sidebar.get_by_role("slider", name=control.label).focus()
                keys.press("ArrowRight")
            else:
                other = next(
                    words for value, words in control.options.items() if value != control.value
                )
                tab.view(other) if control.kind == "choice" else tab.choose(control.label, other)
            note(control.label)
            tab.press("Undo")
    if views[0].uses_points:
        tab.choose("Start from", "Narrow gap")
        note("Start from")
    return times


def live_chart_rows(tab):
    """Updates a second that reach the charts, while a point or a handle circles."""
    # Only an update that changes the chart is counted. A run of boosting changes only when the
    # point crosses one of its rules, so there a heavy point goes round a wide circle.
    targets = [
        ("risk-coverage", "a point", None, {}),
        ("risk-coverage", "the predictor", 0, {}),
        ("risk-coverage", "the truth", -1, {}),
        ("boosting", "a point", None, {}),
        ("weak-learners", "a point", None, {"proof_step": 8}),
        ("models", "a point", None, {}),
        ("models", "a point under Chow's rule", None, {"models_view": "chow"}),
    ]
    for page, what, handle, settings in targets:
        scene = opening_scene(PAGES[page].scene).with_settings(**settings)
        near, radius = ((7, 7.5), 90) if page == "boosting" else ((6, 4.1), 12)
        board = view_of(page, scene).draw(scene, RenderContext()).board
        # On the selective scene this point is in the compression set, so the curve depends on it.
        at = scene.data.X[scene.data.window.nearest(scene.data.X, near)]
        tab.open(page, scene).page.wait_for_selector(".js-plotly-plot")
        spot = tab.settle().spot(*np.divide(at if handle is None else board.handles[handle].at, 10))
        tab.page.mouse.move(*spot)
        tab.page.mouse.down()
        result = tab.page.evaluate("where => probes.drag(where)", [*spot, SECONDS, radius])
        tab.page.mouse.up()
        tab.settle()
        measured = "{charts:.0f} chart updates/s; the pointer's point {frames:.0f} frames/s".format(
            **result
        )
        work = f"{PAGES[page].title}, dragging {what}"
        yield Row(work, measured, "", "30/s", result["charts"] >= 30)


def drag_rows(tab, stock_tab):
    for size in (200, 5000):
        (wait, rate), theirs = drag(tab, sample(size, 3)), stock_click(stock_tab, size)
        yield Row(
            f"drag to repaint, {size:,} points",
            f"p95 {wait:.0f} ms, {theirs / wait:.1f}x; {rate:.0f} updates/s",
            f"stock page with a click grid, p95 {theirs:.0f} ms",
            "10x, 50 ms, 30/s",
            wait <= min(50, theirs / 10) and rate >= 30,
        )
    noisy = sample(200, 3, noise=0.05)
    _, rate = drag(tab, noisy.with_settings(mistakes=noisy.data.truth_mistakes))
    yield Row("drag with mistakes, 200 points", f"{rate:.0f} updates/s", "", "20/s", rate >= 20)


def slider_rows(tab):
    scenes = {
        "“Mixing parameter” slider, 1,000 points": (
            "risk-coverage",
            sample(1000, 3).with_settings(show_test_points=True),
        ),
        "“Round” slider, 1,000 points": (
            "boosting",
            sample(1000, 3, "disc", 0.05).with_settings(rounds=300),
        ),
        "slider of Boosting": ("boosting", opening_scene("boosting")),
        "slider of Models": ("models", models := opening_scene("models")),
        "slider of Chow's rule": ("models", models.with_settings(models_view="chow")),
    }
    for work, (page, scene) in scenes.items():
        tab.open(page, scene).page.wait_for_selector(".js-plotly-plot")
        result = tab.settle().page.evaluate("seconds => probes.scrub(seconds)", SECONDS)
        measured = "{rate:.0f} frames/s, {messages} messages".format(**result)
        least = 40 if len(scene.data.y) >= 1000 else 50
        met = result["rate"] >= least and not result["messages"]
        yield Row(work, measured, "", f"{least}/s, none", met)


def control_rows(browser, server):
    for page in PAGES:
        tab = new_tab(browser, server)
        if times := controls(tab, page):
            name = max(times, key=times.get)
            measured = (
                f"median {np.median(list(times.values())):.0f} ms; {name}, {times[name]:.0f} ms"
            )
            work = f"{len(times)} controls of {PAGES[page].title}, and the slowest"
            yield Row(work, measured, "", "300 ms", times[name] <= 300)
        tab.context.close()


def opening_rows(browser, server, stock):
    bare = first_picture(browser, stock.url, "[data-testid=stMarkdown] p")
    painted = "[data-testid=board][data-points]:not([data-ack='0'])"
    charts = dict.fromkeys(("guarantees", "scores"), ".js-plotly-plot .trace")
    pictures = dict.fromkeys(PAGES, painted) | charts | {"lessons": ".sv-card canvas"}
    for page, selector in pictures.items():
        ours = first_picture(browser, f"{server.url}/{path(page)}", selector)
        work, beside = f"first picture, {PAGES[page].title}", f"hello world, {bare:.2f} s"
        yield Row(work, f"{ours:.2f} s", beside, "1 s later", ours <= bare + 1)


def rows():
    # The stock page runs from an empty folder, so that it has Streamlit's default settings.
    with (
        tempfile.TemporaryDirectory() as folder,
        Server() as server,
        Server(STOCK, cwd=folder) as stock,
        chromium() as browser,
    ):
        tab = new_tab(browser, server)
        yield from drag_rows(tab, new_tab(browser, stock))
        yield from live_chart_rows(tab)
        yield from slider_rows(tab)
        yield from control_rows(browser, server)
        yield from opening_rows(browser, server, stock)
