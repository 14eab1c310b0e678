"""Records the README's animation and the manual's pictures: `make picture`.

`python -m docs.record NAME ...` records only those, such as `boosting`, `homework` or `animation`.
"""

import io
import re
import shutil
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

from selviz.commands import run_command
from selviz.scene.pages import PAGES
from tests.browser.driver import ROOT, Server, Tab, chromium
from tests.browser.notebooks import Lab, jupyter_lab
from tests.browser.published import NO_RUNTIME, FileServer, Reader, local_runtime

HERE = Path(__file__).parent
SIZE = 960, 540


def moves(tab):
    """Yields how many milliseconds to hold each picture."""
    mouse = tab.open().page.mouse
    yield 1500
    mouse.move(*tab.spot(0.55, 0.2))
    mouse.down()
    for share in np.linspace(0.02, 1, 12):
        mouse.move(*tab.spot(0.55 - 0.15 * share, 0.2 + 0.02 * share))
        tab.settle()
        yield 110
    mouse.up()
    mouse.move(0, 0)
    tab.settle()
    yield 900
    tab.press("Undo").go("Risk-coverage", "risk-coverage").page.wait_for_selector(".xtick")
    for mixing in np.linspace(0, 1, 11).round(1):
        tab.slide("Mixing parameter", f"{mixing:g}")
        yield 800 if mixing in (0, 1) else 130
    tab.go("Models", "models")
    for share in (1, 0.9, 0.8, 0.7, 0.6, 0.5):
        tab.slide("Share to answer", f"{share:g}")
        yield 800 if share in (1, 0.5) else 250
    tab.go("Boosting", "boosting")
    for round_number in (1, 2, 3, 5, 8, 13, 22, 37, 60, 100):
        tab.slide("Round", round_number)
        yield 1500 if round_number == 100 else 350


def screenshot(tab):
    return Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB")


def animation(tab):
    holds, frames = [], []
    for hold in moves(tab):
        frames.append(screenshot(tab).resize(SIZE, Image.Resampling.LANCZOS))
        holds.append(hold)
    first, *rest = frames
    first.save(HERE / "selviz.gif", append_images=rest, save_all=True, duration=holds, loop=0)


def save(name, tab):
    tab.page.mouse.move(0, 0)
    tab.page.wait_for_timeout(1500)
    screenshot(tab).save(HERE / f"pictures/{name}.png", optimize=True)


def page(name, tab):
    save(name, tab.open(name))


def models(tab):
    save("models", tab.open("models").view("Chow's rule"))


def files(tab):
    from sklearn.datasets import load_wine

    wine = load_wine(as_frame=True)
    table = wine.data[["alcohol", "flavanoids"]].assign(cultivar=wine.target.map("ABC".__getitem__))
    file = {"name": "wine.csv", "mimeType": "text/csv", "buffer": table.to_csv().encode()}
    tab.open("models").panel("Your points").sidebar.locator("input[type=file]").set_input_files(
        file
    )
    tab.expect_points(len(table))
    show_panel(tab, "Your points")
    save("files", tab)


def sharing(tab):
    show_panel(tab.open().panel("Share and save"), "Share and save")
    save("sharing", tab)


def show_panel(tab, name):
    tab.sidebar.locator("summary", has_text=name).evaluate("(panel) => panel.scrollIntoView()")


def homework(tab):
    """The example that the manual links to, half answered."""
    query = re.search(r"\?scene=[\w-]+", (HERE / "homework.md").read_text("utf-8"))[0]
    tab.page.goto(f"{tab.url}/{query}")
    save("homework", tab.arrive("agreement").press("Spot A: +").press("Spot B: don't know"))


def published(tab):
    if not (runtime := local_runtime()):
        print(f"To record the published site, {NO_RUNTIME}.")
        return
    with TemporaryDirectory() as folder, FileServer(folder) as site:
        run_command("publish", ["-o", folder, "--runtime", str(runtime)])
        save("published", Reader(None, site.url, tab.context).visit("").expect_python("live"))


def notebook(tab):
    example = ROOT / "examples/model-to-rule.ipynb"
    with TemporaryDirectory() as folder, jupyter_lab(Path(folder)) as server:
        shutil.copy(example, folder)
        lab = Lab(tab.context.browser, server.url).open_notebook(server, example.name)
        lab.command("notebook:run-all-cells").use(0)
        save("notebook", lab.use(0))
        lab.context.close()


RECORDINGS = {name: partial(page, name) for name in PAGES} | {
    one.__name__: one for one in (models, files, sharing, homework, published, notebook, animation)
}

with Server() as server, chromium() as browser:
    for name in sys.argv[1:] or RECORDINGS:
        tab = Tab(browser, server.url)
        RECORDINGS[name](tab)
        tab.context.close()
