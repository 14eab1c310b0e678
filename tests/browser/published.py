"""A plain file server and a reader of published pages, for the tests and the benchmarks."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from selviz.hosts.page.assets import Assets, library
from selviz.hosts.page.preview import Handler
from selviz.hosts.page.runtime import LOCK, VERSION
from tests.browser.driver import ROOT, Tab

ASSEMBLE = ROOT.parent / "shared" / "pyodide" / "assemble"
NO_RUNTIME = f"set SELVIZ_PYODIDE to the folder of a Pyodide {VERSION} distribution"
START_MS = 120_000
CORS = {"Access-Control-Allow-Origin": "*"}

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


def local_runtime(full=False):
    """The folder that SELVIZ_PYODIDE names, or else one that is assembled once. None if neither.

    Only a `full` one is sure to have scipy, scikit-learn, matplotlib and python-calamine.
    """
    if named := os.environ.get("SELVIZ_PYODIDE"):
        return Path(named)
    folder = Path(sys.prefix) / f"pyodide-{VERSION}{'-full' * full}"
    if not folder.exists() and ASSEMBLE.exists():
        # Renamed when it is whole, as two test processes may be here at once.
        draft = folder.with_name(f"pyodide-draft-{os.getpid()}")
        with suppress(subprocess.CalledProcessError, OSError):
            subprocess.run([sys.executable, ASSEMBLE, *["--full"] * full, draft], check=True)
            if full:
                _add_wheel(draft, "python-calamine")
            draft.rename(folder)
        shutil.rmtree(draft, ignore_errors=True)
    return folder if folder.exists() else None


def _add_wheel(folder, name):
    platform = "--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"
    download = "-m", "pip", "download", "-qq", "--no-deps", "--only-binary", ":all:"
    subprocess.run([sys.executable, *download, *platform, "-d", folder, name], check=True)
    (wheel,) = folder.glob(f"{name.replace('-', '_')}-*.whl")
    lock = json.loads((folder / LOCK).read_bytes())
    digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
    lock["packages"][name] |= {"file_name": wheel.name, "sha256": digest}
    (folder / LOCK).write_text(json.dumps(lock))


def library_name(name):
    """That of its file in a site."""
    return Assets().add_compressed(library(name))


class _Handler(Handler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.server.held in self.path:
            self.server.released.wait()
        if any(word in self.path for word in self.server.refused):
            return self.send_error(404)
        return super().do_GET()

    def copyfile(self, source, target):
        is_cut = any(word in self.path for word in self.server.cut)
        target.write(source.read(100_000 if is_cut else -1))

    def end_headers(self):
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        super().end_headers()


class FileServer(ThreadingHTTPServer):
    """On loopback. It notes each path asked for, and can hold back, refuse or cut some."""

    request_queue_size = 64

    def __init__(self, folder, cors=False):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.folder, self.cors, self.released = Path(folder), cors, threading.Event()
        self.reset()

    def reset(self):
        self.asked, self.refused, self.cut, self.held = [], [], [], ""
        self.headers = dict(CORS) if self.cors else {}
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

    def panel(self, name):
        """Opens it, unless it is open."""
        fold = self.sidebar.locator("details", has=self.page.get_by_text(name, exact=True)).first
        if fold.get_attribute("open") is None:
            fold.locator("summary").first.click()
        return self.settle()

    def share(self):
        return self.panel("Share and save")

    def give(self, label, name, *contents):
        files = [{"name": name, "mimeType": "", "buffer": one} for one in contents]
        self.page.get_by_label(label).and_(self.page.locator("[type=file]")).set_input_files(files)
        return self

    def open_file(self, content):
        return self.share().give("Open a scene or lesson file", "scene.json", content)

    def opacity_of_numbers(self):
        """As they are seen, through all that holds them."""
        product = """async (node) => {
            await Promise.allSettled(document.getAnimations().map((one) => one.finished));
            let opacity = 1;
            for (; node; node = node.parentElement) opacity *= getComputedStyle(node).opacity;
            return opacity;
        }"""
        return self.page.locator("[data-readout]").first.evaluate(product)

    def readouts(self):
        pairs = """(all) => all.map((one) =>
            [one.dataset.readout, one.querySelector(".sv-value").textContent])"""
        return dict(self.page.locator("[data-readout]").evaluate_all(pairs))
