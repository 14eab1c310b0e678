"""The board in real JupyterLab and real marimo."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.notebooks import Lab, NotebookTab, jupyter_lab, marimo_editor, write_notebook

CELLS = (
    """import selviz
sent, heard = [], []
def watched(board):
    send = board.send
    board.send = lambda content, buffers: (sent.extend(content), send(content, buffers))
    return board
pets = watched(selviz.board([(2, 2), (2, 8), (8, 5)], ["dog", "dog", "cat"], window=(0, 0, 10, 10)))
pets.observe(lambda change: heard.append(len(change.new)), "y")
pets""",
    """votes = watched(selviz.board(page="boosting", learner="stump", rounds=10))
votes""",
    "pets",
)
MARIMO = """import marimo

app = marimo.App()

@app.cell
def _():
    import marimo as mo
    import selviz

    board = mo.ui.anywidget(selviz.board(page="boosting", learner="stump", rounds=10))
    board
    return board, mo

@app.cell
def _(board, mo):
    mo.md(f"The cell counts {len(board.y)} points.")

@app.cell
def _(board, mo):
    def keep_ten(_):
        board.points = board.X[:10], board.y[:10]

    keep = mo.ui.button(label="Keep ten", on_click=keep_ten)
    keep
"""
# The colours of a chart's type on a light page and on a dark one.
LIGHT, DARK = "rgb(28, 34, 44)", "rgb(236, 240, 245)"


def chart_type(tab):
    return tab.stage.locator(".xtick text").first


@pytest.fixture(scope="module")
def lab_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    write_notebook(folder / "boards.ipynb", *CELLS)
    with jupyter_lab(folder) as server:
        yield server


@pytest.fixture
def lab(browser, lab_server):
    tab = Lab(browser, lab_server.url)
    yield tab
    tab.context.close()


# It is one test, as JupyterLab and its kernel take a quarter of a minute to start.
def test_boards_in_jupyterlab(lab, lab_server):
    lab.open_notebook(lab_server, "boards.ipynb").command("notebook:run-all-cells")
    file, keys = lab_server.cwd / "boards.ipynb", lab.page.keyboard

    def saved_picture():
        lab.command("docmanager:save")
        return nbformat.read(file, 4).cells[0].outputs[1].data["image/png"]

    expect(chart_type(lab.use(1))).to_have_css("fill", LIGHT)
    lab.use(2).expect_points(3)
    first_picture = saved_picture()
    expect(lab.page.locator(".jp-RenderedImage:visible")).to_have_count(0)

    # Python and the other view follow the drawing, and both views follow Python.
    lab.click(0.1, 0.5)
    lab.expect_points(4).drag((0.1, 0.5), (0.3, 0.5)).use(0).expect_points(4)
    assert lab.python("print(pets.X[-1].round(), pets.y[-1], heard)") == "[3. 5.] dog [4, 4]"
    lab.python("pets.points = [*pets.X, (9, 9)], [*pets.y, 'cat']")
    lab.use(2).expect_points(5).use(0).expect_points(5)

    # Each of these keys would also change the notebook.
    lab.click(0.1, 0.1)
    lab.expect_points(6)
    for key in [*"abmxdd", "z", "Shift+Enter"]:
        keys.press(key)
    lab.expect_points(5).use(1).expect_points(120)
    expect(lab.page.locator(".jp-Notebook .jp-CodeCell")).to_have_count(3)
    expect(lab.cells.locator(".jp-InputPrompt")).to_have_text(["[1]:", "[2]:", "[3]:"])

    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(chart_type(lab)).to_have_css("fill", DARK)
    lab.use(1).stage.get_by_text("Share and save").click()
    assert lab.download("PDF").read_bytes().startswith(b"%PDF")
    assert lab.python("print(sent.count('plotly'))") == "1"

    hidden = lab.cells.first.locator(".jp-RenderedImage img")
    expect(hidden).not_to_have_attribute("src", re.compile(re.escape(first_picture.strip()[-60:])))
    assert saved_picture() != first_picture and file.stat().st_size < 600_000

    assert lab.problems == []

    # A reload finds the board again. Without its kernel it says so, and a reload finds the picture.
    lab.open_notebook(lab_server, "boards.ipynb").use(0).expect_points(5)
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    lab.click(0.5, 0.1)
    expect(lab.stage).to_contain_text("run this cell again")
    lab.open_notebook(lab_server, "boards.ipynb")
    expect(lab.cells.first.locator(".jp-RenderedImage img")).to_be_visible()
    expect(lab.page.locator(".sv-stage")).to_have_count(0)


def test_a_board_in_marimo(browser, tmp_path):
    (file := tmp_path / "board.py").write_text(MARIMO)
    with marimo_editor(file) as server:
        tab = NotebookTab(browser, server.url)
        tab.page.goto(f"{server.url}/?access_token={server.token}")
        expect(tab.page.get_by_text("The cell counts 120 points.")).to_be_attached(timeout=90_000)
        expect(chart_type(tab.use(0))).to_have_css("fill", LIGHT)
        tab.click(0.03, 0.5)
        expect(tab.page.get_by_text("The cell counts 121 points.")).to_be_attached()
        for key in [*"abdd", "Control+z"]:
            tab.page.keyboard.press(key)
        expect(tab.page.get_by_text("The cell counts 120 points.")).to_be_attached()
        expect(tab.page.locator(".marimo-cell")).to_have_count(3)
        tab.page.emulate_media(color_scheme="dark")
        expect(chart_type(tab)).to_have_css("fill", DARK)
        tab.page.get_by_role("button", name="Keep ten").click()
        tab.expect_points(10)
        tab.context.close()
        assert tab.problems == [] and "Traceback" not in server.log()
