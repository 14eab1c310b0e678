import json
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
from PIL import Image
from playwright.sync_api import expect

import selviz
from selviz.sample import Sample
from selviz.scene import Data, Scene
from selviz.scene.links import read_link
from selviz.scene.presets import PRESETS, drawn
from selviz.scene.stored import read_scene_file
from tests.browser.driver import Server

MARKUP = "<img src=x onerror=alert(1)> **b** $x$ %{y} </script>"


def copied_link(tab, label="Copy link"):
    tab.press(label)
    return tab.sidebar.locator("code", has_text="?scene=").inner_text()


def test_a_link_reopens_the_same_numbers_in_a_fresh_browser(new_tab):
    author = new_tab(permissions=["clipboard-read", "clipboard-write"]).open()
    author.click(0.55, 0.3)
    author.expect_points(13).view("Probe").panel("Share and save")
    assert "scene=" not in author.page.url
    address = copied_link(author)
    assert author.page.evaluate("navigator.clipboard.readText()") == address
    expect(author.sidebar).to_contain_text("points at localhost")
    expect(author.press("Show as a QR code").page.get_by_alt_text("QR code")).to_be_visible()

    reader = new_tab()
    reader.page.goto(address)
    assert reader.arrive("agreement").number("Coverage") == author.number("Coverage")
    assert reader.scene().data.digest == author.scene().data.digest
    reader.press("Draw").click(0.9, 0.9)
    reader.expect_points(14).page.reload()
    reader.arrive("agreement").expect_points(14)


def test_going_back_or_a_restart_does_not_reopen_the_link(new_tab):
    with Server() as server:
        tab = new_tab(server.url).open(scene=PRESETS["Three points"]())
        tab.click(0.9, 0.5)
        tab.expect_points(4).go("Boosting", "boosting").page.go_back()
        tab.arrive("agreement").expect_points(4)
        tab.open(scene=PRESETS["XOR"]()).click(0.9, 0.5)
        assert "scene=" not in tab.expect_points(5).page.url
    with server:
        tab.view("Probe").expect_points(5)
    tab.problems.clear()


def test_leaving_an_exercise_returns_to_the_drawing_even_after_a_reload(tab):
    tab.open().click(0.9, 0.1)
    exercise = PRESETS["XOR"]().with_settings(hidden=("regions", "numbers", "tools"))
    tab.expect_points(13).open(scene=exercise).expect_points(4).page.reload()
    expect(tab.arrive("agreement").expect_points(4).stage).to_contain_text("Exercise")
    expect(tab.stage).not_to_contain_text(re.compile("fits|Mistakes"), use_inner_text=True)
    tab.page.goto(f"{tab.url}/?scene=eNqrVg")
    expect(tab.arrive("agreement").expect_points(4).stage).to_contain_text("cut off or altered")
    tab.press("Leave").expect_points(13)


def test_work_on_an_exercise_is_there_when_its_link_is_opened_again(tab):
    exercise = PRESETS["Three points"]().with_settings(task="Cover more.")
    tab.open(scene=exercise).click(0.9, 0.5)
    tab.expect_points(4).open(scene=exercise).expect_points(4).click(0.9, 0.6)
    tab.expect_points(5).press("Leave").expect_points(12)
    tab.open(scene=exercise).expect_points(5).press("Undo").expect_points(4)
    tab.press("Undo").expect_points(3)


def test_a_damaged_link_says_so_and_a_good_one_wins_over_the_drawing(tab):
    tab.open().click(0.9, 0.1)
    tab.expect_points(13).page.goto(f"{tab.url}/?scene=eNqrVg")
    expect(tab.arrive("agreement").expect_points(13).stage).to_contain_text("cut off or altered")
    tab.open(scene=PRESETS["XOR"]()).expect_points(4).press("Undo").expect_points(13)


def test_homework_links_hide_what_was_chosen(new_tab):
    lecturer = new_tab().open().panel("Set homework")
    lecturer.page.get_by_role("combobox", name="Hide from whoever opens it").click()
    for option in ("Numbers", "Control: Show the true line"):
        lecturer.page.get_by_role("option", name=option).click()
        lecturer.settle()
    lecturer.page.keyboard.press("Escape")
    lecturer.page.get_by_role("textbox", name="Task").fill("Shade <b>it</b>.")
    lecturer.panel("Your points").view("Sample").panel("Set homework")
    student = new_tab()
    student.page.goto(copied_link(lecturer, "Copy homework link"))
    expect(student.arrive("agreement").readout("Coverage")).to_have_text("?")
    expect(student.sidebar).not_to_contain_text("Show the true line")
    expect(student.stage).to_contain_text("Shade <b>it</b>.")
    assert lecturer.panel("Share and save").number("Coverage") > 0
    for saved in (
        read_link(copied_link(lecturer).partition("=")[2]),
        read_scene_file(lecturer.download("Scene file").read_bytes()),
    ):
        assert not saved[1].settings.is_homework


def test_two_people_draw_and_export_at_once_and_each_gets_their_own(new_tab):
    tabs = [new_tab().open(scene=Scene(drawn([(1, 1)], [(9, 9)]))) for _ in range(2)]
    for step in range(3):
        for tab, height in zip(tabs, (0.3, 0.6), strict=True):
            tab.click(0.1 + step / 10, height)
    for tab, height in zip(tabs, (3, 6), strict=True):
        saved = selviz.read_points(
            tab.expect_points(5).panel("Share and save").download("Points (CSV)")
        )
        assert saved.X[2:, 1].round(1).tolist() == [height] * 3


def test_figures_files_and_code_come_out_and_names_stay_text(tab, tmp_path):
    points = PRESETS["Three points"]().data
    scene = Scene(Data.from_file(Sample(points.X, points.y, ("=1+1", MARKUP), (MARKUP, "y"))))
    tab.open(scene=scene).panel("Share and save")
    expect(tab.page.locator(".sv-x-name").first).to_have_text(MARKUP)

    drawing = ElementTree.parse(tab.download("SVG")).getroot()
    assert MARKUP in ["".join(text.itertext()) for text in drawing.iterfind(".//{*}text")]
    assert Image.open(tab.download("PNG")).width == 6.5 * 300
    assert b"/MediaBox [ 0 0 234 " in tab.switch("Column").download("PDF").read_bytes()
    assert len(json.loads(tab.download("Regions (GeoJSON)").read_text())["features"]) == 3

    saved = tab.download("Scene file")
    tab.press("Clear").expect_points(0).sidebar.locator("input[type=file]").set_input_files(saved)
    assert np.array_equal(tab.expect_points(3).scene().data.X, points.X)

    code = tab.press("Python for these numbers").page.get_by_role("dialog").locator("pre")
    printed = subprocess.check_output([sys.executable, "-c", code.inner_text()], text=True)
    assert round(float(printed.split()[1]), 3) == tab.number("Coverage")
