"""Firefox and WebKitGTK as Debian builds them, which Playwright cannot drive."""

import json
import os
import shutil
import subprocess
import time
import urllib.request
from contextlib import ExitStack, contextmanager, suppress

import psutil
import pytest
from websockets.sync.client import connect

from tests.browser.driver import LOCAL, PATIENCE_MS, free_port

CONTROL = "\ue009"
FIREFOX_SETTINGS = {
    # It would otherwise call its maker's servers.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
}


def eventually(attempt, what):
    """The first true result."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while time.monotonic() < deadline:
        with suppress(OSError):
            if result := attempt():
                return result
        time.sleep(0.05)
    raise AssertionError(f"Still not so: {what}")


class Window:
    """What a test does, given a protocol's ways to load, to evaluate and to perform input."""

    def __init__(self, load, evaluate, perform):
        self.load, self.evaluate, self.perform = load, evaluate, perform

    def value(self, expression):
        helper = "const $ = (selector) => document.querySelector(selector)"
        return json.loads(
            self.evaluate(
                f"(() => {{ {helper}; return JSON.stringify(({expression}) ?? null) }})()"
            )
        )

    def until(self, expression):
        return eventually(lambda: self.value(expression), expression)

    def settle(self):
        self.until(
            "!!$('[data-test-script-state=notRunning]') && !!$('.sv-stage[data-busy=false]')"
            " && !document.getAnimations().some((one) => one.effect.target.matches('details'))"
        )

    def stroke(self, element, *places):
        """Presses at the first of these shares of the element's width and height, and drags on."""
        self.until(f"!!({element})")
        self.value(f"{element}.scrollIntoView({{block: 'nearest'}})")
        box = self.value(f"{element}.getBoundingClientRect()")
        first, *rest = (
            {
                "type": "pointerMove",
                "x": round(box["x"] + across * box["width"]),
                "y": round(box["y"] + (1 - up) * box["height"]),
                "duration": 50,
            }
            for across, up in places or [(0.5, 0.5)]
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.perform([{"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]}])

    def clipboard(self):
        """What a paste gives."""
        self.value(
            "document.body.append(Object.assign(document.createElement('input'), {id: 'to'}))"
        )
        self.value("$('#to').focus()")
        keys = ("keyDown", CONTROL), ("keyDown", "v"), ("keyUp", "v"), ("keyUp", CONTROL)
        actions = [{"type": kind, "value": key} for kind, key in keys]
        self.perform([{"type": "key", "id": "keys", "actions": actions}])
        return self.until("$('#to').value")


def program(*names):
    """CI must have it. Elsewhere, the test is skipped without it."""
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return found


@contextmanager
def running(command, folder, **variables):
    """Ends the program and all that it started."""
    folders = {f"XDG_{kind}_HOME": str(folder) for kind in ("CACHE", "CONFIG", "DATA")}
    env = os.environ | folders | {"HOME": str(folder)} | variables
    with (
        (folder / "output.txt").open("a") as output,
        psutil.Popen(command, env=env, stdout=subprocess.PIPE, stderr=output) as process,
    ):
        try:
            yield process
        finally:
            for each in (*process.children(recursive=True), process):
                with suppress(psutil.NoSuchProcess):
                    each.kill()


@contextmanager
def firefox(folder):
    """By WebDriver BiDi, which Firefox speaks itself."""
    port, settings = free_port(), FIREFOX_SETTINGS | {"browser.download.dir": str(folder)}
    lines = (f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in settings.items())
    (folder / "user.js").write_text("".join(lines))
    options = "--headless", "--no-remote", "--profile", folder, f"--remote-debugging-port={port}"
    with (
        running([program("firefox-esr", "firefox"), *options], folder),
        eventually(lambda: connect(f"ws://127.0.0.1:{port}/session", proxy=None), "up") as line,
    ):

        def call(method, **parameters):
            line.send(json.dumps({"id": 1, "method": method, "params": parameters}))
            answer = json.loads(line.recv(2 * PATIENCE_MS / 1000))
            assert answer["type"] == "success", answer
            return answer["result"]

        def evaluate(source):
            answer = call("script.evaluate", expression=source, target=tab, awaitPromise=False)
            assert answer["type"] == "success", answer
            return answer["result"]["value"]

        call("session.new", capabilities={})
        tab = {"context": call("browsingContext.create", type="tab")["context"]}
        call("browsingContext.setViewport", viewport={"width": 1280, "height": 720}, **tab)
        yield Window(
            lambda url: call("browsingContext.navigate", url=url, wait="interactive", **tab),
            evaluate,
            lambda actions: call("input.performActions", actions=actions, **tab),
        )


@contextmanager
def webkit(folder):
    """By WebDriver, on a virtual screen."""
    driver, port = program("WebKitWebDriver"), free_port()

    def call(route, **body):
        request = urllib.request.Request(
            f"http://127.0.0.1:{port}/{route}", json.dumps(body).encode()
        )
        with LOCAL.open(request, timeout=2 * PATIENCE_MS / 1000) as answer:
            return json.load(answer)["value"]

    with ExitStack() as stack:
        xvfb = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24"]
        display = stack.enter_context(running(xvfb, folder)).stdout.readline().decode().strip()
        screen = {"DISPLAY": f":{display}", "GDK_BACKEND": "x11"}
        stack.enter_context(running([driver, f"--port={port}"], folder, **screen))
        started = eventually(lambda: call("session", capabilities={}), "up")
        session = f"session/{started['sessionId']}"
        call(f"{session}/window/rect", width=1280, height=800)
        yield Window(
            lambda url: call(f"{session}/url", url=url),
            lambda source: call(f"{session}/execute/sync", script=f"return {source}", args=[]),
            lambda actions: call(f"{session}/actions", actions=actions),
        )
