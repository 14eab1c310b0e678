"""Published pages, from a plain file server and from the disk. Python is started few times."""

import json
import re
import sys
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from selviz.engine import Engine
from selviz.hosts.page.assets import library
from selviz.scene import Scene
from selviz.scene.lesson import built_in
from selviz.scene.links import read_link
from selviz.scene.pages import PAGES
from selviz.scene.presets import PRESETS, drawn, opening_scene
from selviz.scene.stored import read_scene_file, scene_file
from selviz.selective.spaces import CLASSES
from selviz.views.pages import VIEWS
from tests.browser import exact_results
from tests.browser.driver import Server, Tab
from tests.browser.others import firefox, webkit
from tests.browser.published import LESSON, MARKUP, START_MS, FileServer

RELEASED = json.loads((Path(__file__).parents[1] / "scene/version_1/scenes.json").read_bytes())
DRAWING = Scene(drawn([(1, 6), (2, 8), (4, 9), (3, 5)], [(6, 1), (8, 4), (9, 2), (5, 3)]))
BOARD_SVG = "The board, page width (SVG)"
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def numbers_of(page, scene):
    """As the app would show them."""
    engine = Engine()
    engine.renderer.slice_seconds = float("inf")
    engine.state.open_scene(page, scene)
    picture = engine.picture()
    readouts = *(picture.slider.now.readouts if picture.slider else ()), *picture.readouts
    return {readout.label: readout.value for readout in readouts}


def test_a_reader_draws_before_python_starts_and_then_does_all_that_the_app_does(site, new_reader):
    reader = new_reader(site, **CLIPBOARD)
    page = reader.page
    site.hold(".wasm")
    reader.visit("").expect_points(12)
    assert reader.readouts() == numbers_of("agreement", opening_scene("selective"))
    expect(page.locator(".page-status")).to_contain_text("Starting Python")
    expect(reader.sidebar).to_contain_text("full selviz app")
    assert Axe().run(page).violations_count == 0, Axe().run(page).generate_report()

    # The click shows at once, and outlasts a visit to another page and a reload.
    before = reader.board.screenshot()
    reader.click(0.9, 0.5)
    assert reader.settle().board.screenshot() != before
    reader.go("Boosting", "boosting").page.reload()
    assert reader.arrive("boosting").page.url == f"{reader.url}/boosting/"
    site.released.set()
    reader.expect_python("live").page.go_back()
    reader.arrive("agreement").expect_points(13)

    coverage = reader.number("Coverage")
    assert reader.drag((0.9, 0.5), (0.58, 0.1)).number("Coverage") > coverage
    assert reader.press("Undo").number("Coverage") == coverage
    reader.share().press("Copy link")
    expect(reader.stage).to_contain_text("Link copied")
    address = page.evaluate("navigator.clipboard.readText()")
    assert address.startswith(f"{reader.url}/?scene=")
    saved = read_scene_file(reader.share().download("Scene file").read_bytes())[1]
    assert saved.data.digest == read_link(address.partition("=")[2])[1].data.digest
    assert reader.share().download("Points (CSV)").read_text().count("\n") == 14
    reader.open_file(b"x,y\n1,2")
    expect(reader.stage).to_contain_text("not a selviz scene")

    # Packages come when a view needs them. scipy is not in this distribution.
    assert not [path for path in site.asked if re.search("contourpy|scipy|scikit", path)]
    reader.choose("Start from", "Separable blobs").expect_points(40)
    expect(reader.stage).to_contain_text("needs scipy, which could not be downloaded")
    reader.press("Undo").expect_points(13).go("Boosting", "boosting")
    reader.choose("Start from", "Noisy blobs").expect_points(80)
    assert reader.readouts() == numbers_of("boosting", PRESETS["Noisy blobs"]())
    assert reader.share().download(BOARD_SVG).read_text().startswith("<svg")
    assert [path for path in site.asked if "contourpy" in path]
    site.hold("scikit")
    reader.page.get_by_role("link", name="Models").click()
    expect(page.locator(".page-status")).to_contain_text("Fetching scikit-learn")
    assert reader.readouts() == numbers_of("models", opening_scene("models"))
    reader.go("Agreement", "agreement").expect_points(13)
    site.released.set()
    reader.go("Models", "models")
    expect(reader.stage).to_contain_text("needs scikit-learn, which could not be downloaded")
    assert reader.readouts() == numbers_of("models", opening_scene("models"))

    reader.go("Lessons", "lessons").page.locator(".sv-card", has_text=MARKUP).click()
    reader.arrive("agreement").expect_points(3).press("Reveal").share().press("Save as one page")
    reader.choose("What to save", "The whole lesson")
    expect(page.get_by_role("dialog")).to_contain_text("the lesson's 2 steps")
    page.get_by_label("Note to the reader").fill("From Ada")
    one_page = reader.download("Save")
    reader.press("Leave").expect_points(13)

    page.reload()
    reader.expect_points(13).expect_python("live").expect_points(13)
    reader.share().press("Forget everything").press("Forget it all").expect_points(12)

    reader.visit(one_page.rename(one_page.with_suffix(".html")).as_uri())
    expect(page.locator(".page-note")).to_have_text("From Ada")
    reader.press("Reveal").press("Next").arrive("boosting").expect_python("idle")


def every_view():
    for page, views in VIEWS.items():
        setting, opening = PAGES[page].view_setting, opening_scene(PAGES[page].scene)
        for key, view in views.items():
            chosen = {setting: key} if setting else {}
            yield f"{page}/{key}", page, opening.with_settings(**chosen)
            if view.uses_points:
                yield f"{page}/{key} on a drawing", page, DRAWING.with_settings(**chosen)
    for name in CLASSES:
        yield f"agreement/regions of {name}", "agreement", DRAWING.with_settings(hypotheses=name)


def test_every_view_shows_the_apps_numbers_unless_it_says_that_it_lacks_a_package(site, new_reader):
    saved = next(iter(RELEASED.values()))
    reader = new_reader(site)
    site.hold(".wasm")
    reader.visit(f"risk-coverage?scene={saved['token']}")
    expect(reader.board).to_be_hidden()
    site.released.set()
    assert reader.expect_python("live").readouts() == numbers_of(*read_link(saved["token"]))
    assert reader.page.url == f"{reader.url}/"

    lacking = set()
    for name, page, scene in every_view():
        # Leaving first clears the numbers, so that those of the last view cannot pass.
        reader.go("Lessons", "lessons")
        reader.open_file(scene_file(page, scene))
        text = reader.arrive(page).stage.inner_text()
        if "could not be downloaded" in text:
            lacking.add(name.split()[0])
        else:
            assert reader.readouts() == numbers_of(page, scene), name
            assert "a fault in selviz" not in text, name
    assert lacking == {"guarantees/result", "models/models"}


def test_exact_geometry_is_the_same_with_32_bit_integers(distribution, browser, tmp_path):
    (tmp_path / "selviz.bin").write_bytes(library("selviz"))
    unpack = """import gzip, json, pathlib, numpy
assert numpy.array([1]).itemsize == 4
for name, text in json.loads(gzip.decompress(pathlib.Path("selviz.bin").read_bytes())).items():
    pathlib.Path(name).parent.mkdir(parents=True, exist_ok=True)
    pathlib.Path(name).write_bytes(text.encode("latin-1"))
"""
    run = """async ([runtime, code]) => {
        const { loadPyodide } = await import(`${runtime}/pyodide.mjs`);
        const python = await loadPyodide({ packages: ["numpy", "shapely", "msgspec"] });
        python.FS.writeFile("selviz.bin", await (await fetch("selviz.bin")).bytes());
        return python.runPython(code);
    }"""
    code = f"{unpack}\n{Path(exact_results.__file__).read_text()}\nresults()"
    with FileServer(tmp_path) as server, browser.new_page() as page:
        page.goto(server.url)
        there = page.evaluate(run, [distribution.url, code])
    assert json.loads(there) == json.loads(exact_results.results())


def test_without_python_every_page_and_lesson_step_still_shows(site, new_reader):
    reader = new_reader(site)
    page = reader.page
    site.refused = [".wasm"]
    reader.visit("boosting/?file=xor").expect_python("failed").expect_points(4)
    expect(reader.stage).to_contain_text("Python could not start (pyodide.asm.wasm could not be")
    for name, one in PAGES.items():
        assert reader.go(one.title, name).readouts() == numbers_of(
            name, Engine().state.own.on(name).scene
        )

    lesson = built_in()["thresholds"]
    reader.go("Lessons", "lessons").page.locator(".sv-card", has_text=lesson.title).first.click()
    for step in lesson.steps:
        for words in filter(None, (step.text, step.answer)):
            expect(reader.stage).to_contain_text(words)
            page.keyboard.press("n")
    expect(reader.stage).to_contain_text(built_in()[lesson.next].steps[0].text)
    reader.visit("lessons/?lesson=week-1").expect_python("failed").click(0.9, 0.9)
    site.refused = []
    reader.press("Try again").expect_python("live").expect_points(4)
    expect(reader.stage).not_to_contain_text("could not start")


def test_an_embedded_view_is_bare_and_starts_no_python_until_it_must(
    site, new_reader, published_files
):
    frame = '<iframe src="my/course/boosting/?file=xor&embed" width="900" height="560"></iframe>'
    (published_files / "www/course.html").write_text(frame)
    reader = new_reader(site)
    reader.page.goto(f"{site.url}/course.html")
    inside = reader.page.frame_locator("iframe")
    expect(inside.get_by_test_id("board")).to_have_attribute("data-points", "4")
    expect(inside.get_by_role("navigation")).to_be_hidden()
    inside.get_by_role("button", name="Step back").click()
    expect(inside.locator("body")).to_have_attribute("data-python", "idle")
    assert not [path for path in site.asked if "pyodide" in path]


def test_a_single_file_needs_nothing_until_the_reader_draws(single, distribution, new_reader):
    address = single(json.dumps(LESSON).encode(), "--note", MARKUP)
    reader = new_reader(distribution)
    page, moons = reader.page, PRESETS["Moons"]().with_settings(rounds=12)
    reader.visit(address).expect_points(3).board.hover()
    assert page.title() == page.locator(".page-note").text_content() == MARKUP
    expect(reader.stage).to_contain_text(f"Guess. {MARKUP}")
    expect(reader.readout("Coverage")).to_have_text("?")
    assert reader.press("Reveal").readouts() == numbers_of("agreement", PRESETS["Three points"]())
    expect(reader.press("Next").page.locator(".js-plotly-plot .trace").first).to_be_visible()
    assert reader.slide("Round", 3).readouts() == numbers_of(
        "boosting", moons.with_settings(round=3)
    )
    reader.press("Finish").press("Start again").press("Reveal").expect_python("idle")
    assert distribution.asked == []

    reader.click(0.9, 0.9)
    expect(reader.board).to_have_attribute("data-points", "4", timeout=START_MS)
    expect(reader.stage).to_contain_text("There.")


@pytest.mark.parametrize("program", [firefox, webkit])
def test_a_single_file_starts_python_in_other_browsers(single, program, tmp_path):
    address, board = single(scene_file("boosting", PRESETS["XOR"]())), "$('[data-testid=board]')"
    with program(tmp_path) as window:
        window.load(address)
        window.until("!!$('.js-plotly-plot .trace')")
        window.stroke(board, (0.5, 0.9))
        window.until("$('.page-status progress').value > 0.7")
        window.until(f"{board}.dataset.points === '5' || document.body.dataset.python === 'failed'")
        assert window.value("$('[role=status].sv-notices').textContent") == ""


def test_a_slider_with_no_frames_works_offline_too(single, distribution, new_reader):
    scene = opening_scene("models")
    reader = new_reader(distribution).visit(single(scene_file("models", scene)))
    slider, first = reader.page.locator(".sv-slider input"), reader.settle().readouts()
    slider.fill(slider.get_attribute("min"))
    engine = Engine()
    engine.renderer.slice_seconds = float("inf")
    engine.state.open_scene("models", scene)
    spec = engine.picture().slider
    there = numbers_of("models", scene.with_settings(**{spec.setting: spec.least}))
    assert reader.expect_python("idle").readouts() == there != first


def test_the_app_says_what_a_page_holds_and_sends_links_to_its_site(browser, new_reader, site):
    start = "from selviz.cli import main; main()"
    command = [sys.executable, "-c", start, "--port={port}", "--no-browser", "--site", site.url]
    with Server(command) as server:
        tab = Tab(browser, server.url).open(scene=PRESETS["Iris"]()).panel("Share and save")
        expect(tab.press("Copy link").sidebar.locator("code").first).to_contain_text(
            f"{site.url}/?scene="
        )
        dialog = tab.press("Save as one page").page.get_by_role("dialog")
        expect(dialog).to_contain_text("100 labelled points from a data file")
        dialog.get_by_label("Title").fill("Irises")
        file, coverage = tab.download("Save"), tab.readout("Coverage").inner_text()
        reader = new_reader(site).visit(file.rename(file.with_suffix(".html")).as_uri())
        assert (reader.page.title(), reader.readouts()["Coverage"]) == ("Irises", coverage)
        tab.context.close()
