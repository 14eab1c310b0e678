"""The board in real JupyterLab beside a widget that does nothing, and the time of importing."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.measure import Row, duration, medians
from tests.browser.driver import ROOT, chromium
from tests.browser.notebooks import Lab, jupyter_lab, write_notebook

EMPTY = '''
import anywidget

class Empty(anywidget.AnyWidget):
    _esm = """export default { render({ model }) {
        model.on("msg:custom", () => window.echoed());
        window.echo = (nudged) => new Promise((resolve) => {
            const waits = nudged ? [6, 14, 26] : [];
            const nudges = waits.map((ms) => setTimeout(() => model.send({}), ms));
            window.echoed = () => resolve(nudges.forEach(clearTimeout));
            model.send({ echo: true });
        });
    } }"""

empty = Empty()
empty.on_msg(lambda widget, content, buffers: content and widget.send(content))
empty
'''
BOARD = """
import selviz

window, truth = (0, 0, 10, 10), selviz.Line(-1, 0.8, 1)
X = selviz.Uniform(window).draw(3 * {count}, seed=1)
# The dragged point is alone in the gap between the classes, so every move changes the regions.
X = X[abs(truth.distance(X, window)) > 0.15][:{count}]
X[-1] = 4, 5
selviz.board(X, truth.predict(X), window=window)
"""
# With the mouse down on a point: a move until its answer is drawn, then an echo, then an echo
# with the empty messages by which transport.js hurries a reply.
ROUND_TRIPS = """async (board, [x, y]) => {
    const timed = async (work) => {
        await new Promise((resolve) => setTimeout(resolve, 20));
        const start = performance.now();
        await work();
        return (performance.now() - start) / 1000;
    };
    let drawn;
    new MutationObserver(() => drawn()).observe(board, { attributeFilter: ["data-ack"] });
    const move = (angle) => new Promise((resolve) => {
        drawn = resolve;
        const place = { clientX: x + 20 * Math.cos(angle), clientY: y + 20 * Math.sin(angle) };
        board.dispatchEvent(new PointerEvent("pointermove", { ...place, pointerId: 1 }));
    });
    const turns = [];
    for (let i = 0; i < 40; i++) {
        const ours = await timed(() => move(i / 3));
        turns.push([ours, await timed(() => echo(false)), await timed(() => echo(true))]);
    }
    return turns;
}"""
COUNTS = (200, 5_000)
MOST_EXTRA_SECONDS = 0.010


def rows():
    yield _import_row()
    with tempfile.TemporaryDirectory() as name, jupyter_lab(Path(name)) as server:
        boards = [BOARD.format(count=count) for count in COUNTS]
        write_notebook(Path(name) / "drag.ipynb", *boards, EMPTY)
        with chromium() as browser:
            lab = Lab(browser, server.url).open_notebook(server, "drag.ipynb")
            lab.command("notebook:run-all-cells").page.wait_for_function("window.echo")
            for index, count in enumerate(COUNTS):
                yield _drag_row(lab.use(index), count)


def _drag_row(lab, count):
    mouse, spot = lab.page.mouse, lab.spot(0.4, 0.5)
    # Meanwhile plotly.js arrives, and the picture for the saved notebook is made.
    lab.page.wait_for_timeout(2_000)
    mouse.move(*spot)
    mouse.down()
    ours, empty, hurried = map(median, zip(*lab.board.evaluate(ROUND_TRIPS, spot), strict=True))
    mouse.up()
    lab.expect_points(count)
    return Row(
        f"A drag's round trip in JupyterLab, {count:,} points",
        f"{duration(ours)}, {1e3 * (ours - empty):+.1f} ms",
        f"an empty widget, {duration(empty)} ({duration(hurried)} if hurried as ours is)",
        f"+{duration(MOST_EXTRA_SECONDS)}",
        ours - empty <= MOST_EXTRA_SECONDS,
    )


def _import_row():
    """Both are compiled to bytecode first, as they are when installed."""
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        run = partial(subprocess.run, cwd=ROOT, env=env, check=True)
        names = "selviz", "numpy, shapely"
        imports = [partial(run, [sys.executable, "-c", f"import {name}"]) for name in names]
        imports[0]()
        ours, theirs = medians(imports, lambda _: (), 3)
    measured, beside = f"{duration(ours)}, {ours / theirs:.2f} times as long", duration(theirs)
    return Row(
        "Start Python and import selviz",
        measured,
        f"numpy and shapely, {beside}",
        "2 times",
        ours <= 2 * theirs,
    )
