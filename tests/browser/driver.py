"""A real server and a real browser, for the tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from selviz.scene.links import link, unpack
from selviz.scene.pages import PAGES, path

ROOT = Path(__file__).parents[2]
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PATIENCE_MS = 30_000
LOCAL = urllib.request.build_opener(urllib.request.ProxyHandler({}))

expect.set_options(timeout=PATIENCE_MS)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """The app on loopback. `{port}` in a command stands for its port."""

    def __init__(self, command=None, prefix="", cwd=ROOT, env=None, health="_stcore/health"):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}{prefix}"
        self.command = command or [
            *(sys.executable, "-m", "streamlit", "run", "app.py", "--server.port={port}"),
            f"--server.baseUrlPath={prefix}",
        ]
        self.cwd, self.health = cwd, health
        self.env = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"} | (env or {})
        self.output = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def __enter__(self):
        command = [str(word).format(port=self.port) for word in self.command]
        self.process = subprocess.Popen(
            command, cwd=self.cwd, env=self.env, stdout=self.output, stderr=subprocess.STDOUT
        )
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                LOCAL.open(f"{self.url}/{self.health}", timeout=2).close()
                return self
            except OSError:
                time.sleep(0.1)
        self.__exit__()
        raise RuntimeError(f"The server did not start:\n{self.log()}")

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def log(self):
        self.output.seek(0)
        return self.output.read()


@contextmanager
def chromium():
    """One on PATH if there is one, else Playwright's own."""
    found = next(filter(None, map(shutil.which, BROWSERS)), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=QUIET)


class Tab:
    """One person's browser. `problems` collects console errors and outside requests."""

    def __init__(self, browser, url, context=None, **options):
        self.url, self.problems, self.sent = url, [], []
        options = {"viewport": {"width": 1280, "height": 720}} | options
        self.context = context or browser.new_context(**options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.page = page = self.context.new_page()
        self.board = page.get_by_test_id("board")
        self.stage = page.locator(".sv-stage")
        self.sidebar = page.get_by_test_id("stSidebar")
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", self._check_message)
        page.on("request", self._check_request)
        page.on("websocket", lambda line: line.on("framesent", lambda data: self.sent.append(data)))

    def beside(self):
        """Another tab of the same browser."""
        return Tab(None, self.url, self.context)

    def _check_message(self, message):
        # On a deep link, Streamlit first looks for its server under the page's own path.
        if message.type == "error" and "/_stcore/" not in message.location["url"]:
            self.problems.append(message.text)

    def _check_request(self, request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:", "file:")):
            self.problems.append(f"outside request to {request.url}")

    def open(self, page="agreement", scene=None):
        self.page.goto(link(self.url, page, scene) if scene else f"{self.url}/{path(page)}")
        return self.arrive(page)

    def go(self, title, page):
        """Follows the navigation bar."""
        if section := PAGES[page].section:
            self.page.get_by_test_id("stHeader").get_by_role("button", name=section).last.click()
        self.page.get_by_role("menuitem" if section else "link", name=title, exact=True).click()
        return self.arrive(page)

    def arrive(self, page):
        expect(self.stage).to_have_attribute("data-page", page)
        expect(self.stage).to_be_visible()
        return self.settle()

    def settle(self):
        """Waits until Python has answered everything, that is painted, and no panel is moving."""
        self.page.wait_for_function(
            """() => {
                const grows = (animation) => animation.effect.target.matches("details");
                const idle = document.querySelector("[data-test-script-state=notRunning]")
                    && document.querySelector(".sv-stage[data-busy=false]")
                    && !document.getAnimations().some(grows);
                window.idleFrames = idle ? (window.idleFrames ?? 0) + 1 : 0;
                return window.idleFrames > 8 && !(window.idleFrames = 0);
            }"""
        )
        return self

    def spot(self, across, up):
        """The pixel at these shares of the board's width and height."""
        box = self.board.bounding_box()
        return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]

    def click(self, across, up):
        self.page.mouse.click(*self.spot(across, up))

    def drag(self, start, stop, steps=5):
        mouse = self.page.mouse
        mouse.move(*self.spot(*start))
        mouse.down()
        mouse.move(*self.spot(*stop), steps=steps)
        mouse.up()
        return self.settle()

    def press(self, label):
        if label in ("Spray", "Flip", "Pan", "Snap", "Zoom in", "Zoom out", "Fit"):
            for folded in self.stage.get_by_role("button", name="More", expanded=False).all():
                folded.click()
        self.page.get_by_role("button", name=label, exact=True).last.click()
        return self.settle()

    def view(self, label):
        """Picks from a segmented control, such as the page's views, or else from their menu."""
        tab = self.page.get_by_role("radio", name=label, exact=True)
        if not tab.count():
            return self.choose("More views", label)
        tab.click()
        return self.settle()

    def choose(self, label, option):
        # Any scrolling closes an open menu, so it has to be over first.
        menu = self.page.get_by_role("combobox", name=label)
        menu.evaluate("(menu) => menu.scrollIntoView({block: 'center'})")
        self.settle()
        menu.click()
        self.page.get_by_role("option", name=option, exact=True).click()
        return self.settle()

    def type(self, label, value):
        field = self.page.get_by_label(label, exact=True).and_(self.page.locator("input"))
        field.fill(str(value))
        field.press("Enter")
        return self.settle()

    def switch(self, label):
        self.sidebar.get_by_text(label, exact=True).click()
        return self.settle()

    def panel(self, name):
        self.sidebar.locator("summary", has_text=name).click()
        return self.settle()

    def slide(self, label, value):
        self.page.get_by_role("slider", name=label, exact=True).fill(str(value))
        return self.settle()

    def readout(self, label):
        return self.page.locator(f'[data-readout="{label}"] .sv-value')

    def number(self, label):
        return float(self.readout(label).inner_text().replace(",", "").replace("−", "-"))

    def expect_points(self, count):
        expect(self.board).to_have_attribute("data-points", str(count))
        return self.settle()

    def download(self, label):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=label, exact=True).last.click()
        return Path(started.value.path())

    def scene(self, page="agreement"):
        """The scene that Python last confirmed, from the copy that the browser keeps."""
        kept, name = self.page.evaluate("({...sessionStorage})"), PAGES[page].scene
        keys = (f"selviz:own/{name}/files", f"selviz:own/{name}/scene")
        return unpack(next(kept[key] for key in keys if key in kept))[1]
