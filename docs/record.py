"""Records the README's animation and the manual's pictures from the running app: `make picture`."""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from selviz.scene.pages import PAGES
from tests.browser.driver import Server, Tab, chromium

HERE = Path(__file__).parent
SIZE = 960, 540


def record(tab):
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


with Server() as server, chromium() as browser:
    for page in PAGES:
        tab = Tab(browser, server.url).open(page)
        tab.page.wait_for_timeout(1500)
        screenshot(tab).quantize(dither=Image.Dither.NONE).save(
            HERE / f"pictures/{page}.png", optimize=True
        )
        tab.context.close()
    tab = Tab(browser, server.url)
    holds, frames = [], []
    for hold in record(tab):
        frames.append(screenshot(tab).resize(SIZE, Image.Resampling.LANCZOS))
        holds.append(hold)
frames[0].save(HERE / "selviz.gif", append_images=frames[1:], save_all=True, duration=holds, loop=0)
