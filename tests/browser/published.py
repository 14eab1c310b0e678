"""A plain file server and a reader of published pages, for the tests and the benchmarks."""

import os
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from selviz.hosts.page.runtime import VERSION
from tests.browser.driver import ROOT, Tab

ASSEMBLE = ROOT.parent / "shared" / "pyodide" / "assemble"
NO_RUNTIME = f"set SELVIZ_PYODIDE to the folder of a Pyodide {VERSION} distribution"
START_MS = 120_000

MARKUP = "<img src=x onerror=alert(1)> $title </script><!-- & ü"
LESSON = {
    "format": "selviz-lesson",
    "version": 1,
    "title": MARKUP,
    "steps": [
        {"text": f"Guess. {MARKUP}", "preset": "Three points", "answer": "There."},
        {"text": "Slide.", "page": "boosting", "preset": "Moons", "settings": {"rounds": 12}},
    ],
}


def local_runtime():
    """The folder that SELVIZ_PYODIDE names, or else one that is assembled once. None if neither."""
    if named := os.environ.get("SELVIZ_PYODIDE"):
        return Path(named)
    folder = Path(sys.prefix) / f"pyodide-{VERSION}"
    if not folder.exists() and ASSEMBLE.exists():
        # Renamed when it is whole, as two test processes may be here at once.
        draft = folder.with_name(f"pyodide-draft-{os.getpid()}")
        with suppress(subprocess.CalledProcessError, OSError):
            subprocess.run([sys.executable, ASSEMBLE, draft], check=True)
            draft.rename(folder)
        shutil.rmtree(draft, ignore_errors=True)
    return folder if folder.exists() else None


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.server.held in self.path:
            self.server.released.wait()
        if any(word in self.path for word in self.server.refused):
            return self.send_error(404)
        return super().do_GET()

    def end_headers(self):
        if self.server.cors:
            self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_message(self, *_):
        pass


class FileServer(ThreadingHTTPServer):
    """Python's own, on loopback. It notes each path asked for, and can hold back or refuse some."""

    request_queue_size = 64

    def __init__(self, folder, cors=False):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.cors, self.released = cors, threading.Event()
        self.reset()

    def reset(self):
        self.asked, self.refused, self.held = [], [], ""
        self.released.set()

    def hold(self, word):
        """Paths with this word wait until `released` is set."""
        self.held = word
        self.released.clear()

    def handle_error(self, *_):
        """A closed tab breaks off its downloads."""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Reader(Tab):
    """A tab on a published page."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.sidebar = self.page.locator(".sv-aside")

    def _check_message(self, message):
        # The page has its own words for a download that fails.
        if "Failed to load resource" not in message.text:
            super()._check_message(message)

    def visit(self, address):
        self.page.goto(address if "://" in address else f"{self.url}/{address}")
        expect(self.stage).to_be_visible()
        return self

    def expect_python(self, state):
        body = self.page.locator("body")
        expect(body).to_have_attribute("data-python", state, timeout=START_MS)
        return self.settle()

    def settle(self):
        """Waits for Python's answers if it is live, and in any case for a few frames."""
        self.page.wait_for_function(
            """() => {
                const idle = !document.querySelector("[data-python=live] [data-busy=true]");
                window.idleFrames = idle ? (window.idleFrames ?? 0) + 1 : 0;
                return window.idleFrames > 3 && !(window.idleFrames = 0);
            }"""
        )
        return self

    def go(self, title, page):
        link = self.page.locator(".sv-pages a", has_text=title)
        if not link.is_visible():
            self.page.locator(".sv-pages details", has_text=title).locator("summary").click()
        link.click()
        return self.arrive(page)

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).select_option(label=option)
        return self.settle()

    def share(self):
        self.page.locator(".sv-share summary").click()
        return self

    def open_file(self, content):
        file = {"name": "scene.json", "mimeType": "application/json", "buffer": content}
        self.page.locator("input[type=file]").set_input_files(file)
        return self

    def readouts(self):
        pairs = """(all) => all.map((one) =>
            [one.dataset.readout, one.querySelector(".sv-value").textContent])"""
        return dict(self.page.locator("[data-readout]").evaluate_all(pairs))
