"""Real JupyterLab and real marimo on loopback, for the tests and the benchmarks."""

import json
import re
import secrets
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
import psutil
from playwright.sync_api import expect

from tests.browser.driver import ROOT, Server, Tab

LAB_SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
}


def private(folder, source=ROOT):
    """An environment that keeps every setting and key inside the folder."""
    names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR", "XDG_CONFIG_HOME")
    places = {name: str(folder / f".{name.lower()}") for name in (*names, "XDG_STATE_HOME")}
    return places | {"PYTHONPATH": str(source)}


def write_notebook(file, *cells):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    code = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=code, metadata=kernel), file)


@contextmanager
def jupyter_lab(folder, source=ROOT):
    """`source` is where its kernels find selviz."""
    env, token = private(folder, source), secrets.token_hex()
    for plugin, values in LAB_SETTINGS.items():
        file = folder / ".settings" / f"{plugin.replace(':', '/')}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *("--port={port}", "--expose-app-in-browser", f"--IdentityProvider.token={token}"),
        *(f"--LabApp.user_settings_dir={folder / '.settings'}", "--LabApp.news_url=None"),
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with serving(command, token, cwd=folder, env=env, health="api") as server:
        yield server


@contextmanager
def marimo_editor(file):
    env, token = private(file.parent), secrets.token_hex()
    settings = Path(env["XDG_CONFIG_HOME"]) / "marimo" / "marimo.toml"
    settings.parent.mkdir(parents=True)
    settings.write_text('runtime.auto_instantiate = true\ndisplay.theme = "system"')
    command = [
        *(sys.executable, "-m", "marimo", "edit", file, "--headless", "--skip-update-check"),
        *("--host=127.0.0.1", "--port={port}", f"--token-password={token}"),
    ]
    with serving(command, token, cwd=file.parent, env=env, health="health") as server:
        yield server


@contextmanager
def serving(command, token, **options):
    with Server(command, **options) as server:
        server.token = token
        try:
            yield server
        finally:
            # Its kernels would outlive it.
            for kernel in psutil.Process(server.process.pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    kernel.kill()


class NotebookTab(Tab):
    """`use` says which of the page's boards the other methods act on."""

    def __init__(self, browser, url):
        super().__init__(browser, url, viewport={"width": 1280, "height": 900})
        self.context.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda route: route.abort())

    def use(self, index):
        self.stage = self.page.locator(".sv-stage").nth(index)
        self.board = self.stage.get_by_test_id("board")
        self.settle().stage.evaluate("(stage) => stage.scrollIntoView({block: 'center'})")
        return self

    def settle(self):
        expect(self.stage).to_be_visible()
        expect(self.stage).to_have_attribute("data-busy", "false")
        return self


class Lab(NotebookTab):
    def open_notebook(self, server, name):
        workspace = f"workspaces/{secrets.token_hex(4)}"
        self.page.goto(f"{server.url}/lab/{workspace}/tree/{name}?token={server.token}")
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.isReady", timeout=90_000
        )
        self.page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        self.cells = self.page.locator(".jp-Notebook .jp-Cell")
        return self

    def command(self, name, **arguments):
        script = "async ([name, given]) => { await jupyterapp.commands.execute(name, given); }"
        self.page.evaluate(script, [name, arguments])
        return self

    def python(self, code):
        """What the code prints, when run in the notebook's kernel."""
        return self.page.evaluate(
            """async (code) => {
                const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
                const [future, said] = [kernel.requestExecute({ code }), []];
                future.onIOPub = ({ content }) => said.push(content.text ?? content.evalue ?? "");
                await future.done;
                return said.join("").trim();
            }""",
            code,
        )
