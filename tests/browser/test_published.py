"""Published pages, from a plain file server and from the disk. Python is started few times."""

import json
import os
import re
import shutil
import sys
from pathlib import Path
from urllib.request import url2pathname

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from selviz.engine import Engine
from selviz.hosts.page.site import COPIED_RUNTIME
from selviz.scene.lesson import built_in
from selviz.scene.links import read_link
from selviz.scene.pages import PAGES
from selviz.scene.presets import PRESETS, opening_scene, with_preset
from selviz.scene.stored import read_scene_file, scene_file
from tests.browser.driver import Server, Tab
from tests.browser.others import firefox, webkit
from tests.browser.published import CORS, LESSON, MARKUP, START_MS, library_name

RELEASED = json.loads((Path(__file__).parents[1] / "scene/version_1/scenes.json").read_bytes())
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
    site.refused = ["scipy", "scikit"]
    reader.visit("").expect_points(12)
    assert reader.readouts() == numbers_of("agreement", opening_scene("selective"))
    expect(page.locator(".page-status")).to_contain_text("Starting Python")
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
    expect(reader.stage).to_contain_text("link is copied")
    address = page.evaluate("navigator.clipboard.readText()")
    assert address.startswith(f"{reader.url}/?scene=")
    assert not [path for path in site.asked if library_name("segno") in path]
    reader.press("Show as a QR code")
    expect(page.get_by_role("dialog").locator("img")).to_be_visible()
    page.keyboard.press("Escape")
    reader.press("Python for these numbers")
    expect(page.get_by_role("dialog")).to_contain_text("selviz.version_space")
    page.keyboard.press("Escape")
    saved = read_scene_file(reader.share().download("Scene file").read_bytes())[1]
    assert saved.data.digest == read_link(address.partition("=")[2])[1].data.digest
    assert reader.share().download("Points (CSV)").read_text().count("\n") == 14
    reader.open_file(b"x,y\n1,2")
    expect(reader.stage).to_contain_text("not a selviz scene")

    # Packages come when a view needs them.
    assert not [path for path in site.asked if re.search("contourpy|scipy|scikit", path)]
    reader.choose("Start from", "Separable blobs").expect_points(40)
    expect(reader.stage).to_contain_text("needs scipy, which could not be downloaded")
    reader.press("Undo").expect_points(13).go("Boosting", "boosting")
    reader.choose("Start from", "Noisy blobs").expect_points(80)
    assert reader.readouts() == numbers_of(
        "boosting", with_preset(opening_scene("boosting"), "Noisy blobs")
    )
    assert reader.share().download("SVG").read_text().startswith("<svg")
    assert [path for path in site.asked if "contourpy" in path]
    site.hold("scikit")
    first = reader.go("Models", "models").readouts()
    assert first == numbers_of("models", opening_scene("models"))
    page.get_by_role("combobox", name="Model").select_option(label="RBF SVM")
    expect(reader.stage).to_contain_text("Loading scikit-learn")
    assert reader.readouts() == first and reader.opacity_of_numbers() < 0.5
    reader.go("Agreement", "agreement").expect_points(13)
    site.released.set()
    reader.go("Models", "models")
    expect(reader.stage).to_contain_text("needs scikit-learn, which could not be downloaded")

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


def test_a_released_link_shows_nothing_until_it_shows_its_own_numbers(site, new_reader):
    saved = next(iter(RELEASED.values()))
    reader = new_reader(site)
    site.hold(".wasm")
    reader.visit(f"risk-coverage?scene={saved['token']}")
    expect(reader.board).to_be_hidden()
    site.released.set()
    assert reader.expect_python("live").readouts() == numbers_of(*read_link(saved["token"]))
    assert reader.page.url == f"{reader.url}/"


def test_without_python_every_page_and_lesson_step_still_shows(site, new_reader):
    reader = new_reader(site)
    page = reader.page
    site.cut = [".wasm"]
    reader.visit("boosting/?file=xor").expect_python("failed").expect_points(4)
    expect(reader.stage).to_contain_text("Python could not start (its WebAssembly did not load")
    site.refused, site.cut = [".wasm"], []
    reader.press("Try again")
    expect(reader.stage).to_contain_text("Python could not start (pyodide.asm.wasm could not be")
    for name, one in PAGES.items():
        assert reader.go(one.title, name).readouts() == numbers_of(
            name, Engine().state.own.on(name).scene
        )

    # Only Python knows what another view shows, so this one's numbers must not pass for it.
    assert reader.go("Scores", "scores").opacity_of_numbers() == 1
    assert reader.press("Certify").opacity_of_numbers() < 0.5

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


def test_a_frame_that_allows_only_scripts_works_or_says_why_not(site, new_reader, published_files):
    frame = '<iframe src="my/course/" sandbox="allow-scripts" width="1200" height="680"></iframe>'
    (published_files / "www/sandbox.html").write_text(frame)
    reader = new_reader(site)
    inside = reader.page.frame_locator("iframe")
    reader.page.goto(f"{site.url}/sandbox.html")
    expect(inside.get_by_text("allow-same-origin")).to_be_visible()
    site.headers = CORS
    reader.page.reload()
    expect(inside.get_by_test_id("board")).to_have_attribute("data-points", "12")
    expect(inside.locator("body")).to_have_attribute("data-python", "live", timeout=START_MS)
    reader.problems[:] = [one for one in reader.problems if "CORS" not in one]


def test_a_cached_page_whose_files_are_gone_gets_the_new_one(site, new_reader, published_files):
    index, reader = published_files / "www/my/course/boosting/index.html", new_reader(site)
    site.headers, site.refused, new = {"Cache-Control": "max-age=600"}, [".wasm"], index.read_text()
    first = json.loads(re.search(r'id="setup">(.*?)</script>', new)[1])["pictures"]["page/boosting"]
    index.write_text(new.replace(first["answer"], "withdrawn.bin"))
    os.utime(index, (0, 0))
    try:
        reader.page.goto(f"{site.url}/")
        reader.page.evaluate("fetch('my/course/boosting/').then((page) => page.text())")
    finally:
        index.write_text(new)
    reader.visit("boosting/")
    assert [path for path in site.asked if "withdrawn" in path]


def test_a_single_file_on_a_host_needs_no_cors_and_draws_under_a_strict_policy(
    single, site, new_reader, published_files
):
    runtime = f"{site.url}/my/course/{COPIED_RUNTIME}"
    file = single(scene_file("boosting", PRESETS["XOR"]()), "--runtime", runtime)
    shutil.copy(url2pathname(file.removeprefix("file:")), published_files / "www/one.html")
    reader = new_reader(site)
    site.headers = {"Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval'"}
    reader.visit(f"{site.url}/one.html")
    expect(reader.page.locator(".js-plotly-plot .trace").first).to_be_visible()
    reader.click(0.5, 0.9)
    reader.expect_python("failed")
    reader.problems[:] = [one for one in reader.problems if "Content Security Policy" not in one]
    site.headers = {}
    reader.visit(f"{site.url}/one.html?again").click(0.5, 0.9)
    expect(reader.board).to_have_attribute("data-points", "5", timeout=START_MS)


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
