"""Nothing drawn is lost, and nothing stale stays on screen, in a real browser."""

import json
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from selviz.scene import Data, Scene
from selviz.scene.presets import PRESETS
from selviz.scene.stored import scene_file

BLOCK_STORAGE = """for (const name of ["sessionStorage", "indexedDB"]) {
    const get = () => { throw new DOMException("The operation is insecure.", "SecurityError"); };
    Object.defineProperty(window, name, { get });
}"""
FILL_STORAGE = """() => {
    for (let size = 1 << 22, n = 0; size > 50_000; n++) {
        try { sessionStorage.setItem(`filler ${n}`, "x".repeat(size)); } catch { size >>= 1; }
    }
    sessionStorage.removeItem(Object.keys(sessionStorage).filter((key) => key.startsWith("filler"))
        .sort((a, b) => sessionStorage[a].length - sessionStorage[b].length)[0]);
}"""


def many_points(origin):
    X = np.random.default_rng(0).uniform(0, 10, (40_000, 2))
    return scene_file("agreement", Scene(Data(X, np.where(X[:, 0] > 5, 1, -1), origin=origin)))


def open_file(tab, content):
    file = {"name": "scene.json", "mimeType": "application/json", "buffer": content}
    tab.panel("Share and save").sidebar.locator("input[type=file]").set_input_files(file)
    return tab


def test_a_new_tab_opens_on_the_last_drawing_until_it_is_forgotten(tab):
    tab.open().click(0.9, 0.1)
    second = tab.expect_points(13).beside().open().expect_points(13)
    second.click(0.9, 0.2)
    second.expect_points(14).page.close()
    tab.page.reload()
    tab.arrive("agreement").expect_points(13).press("Undo").expect_points(12).press("Redo")
    tab.panel("Share and save").press("Forget everything").press("Forget it all").expect_points(12)
    tab.beside().open().expect_points(12)


def test_a_drawing_too_large_for_the_tabs_storage_comes_back_with_the_small_ones(tab):
    tab.open().page.evaluate(FILL_STORAGE)
    open_file(tab, many_points("drawn")).expect_points(40_000).go("Boosting", "boosting")
    tab.click(0.5, 0.5)
    tab.expect_points(121).page.reload()
    tab.arrive("boosting").expect_points(121).go("Agreement", "agreement").expect_points(40_000)


def test_an_upload_that_cannot_be_kept_is_named_before_and_after(tab):
    tab.open().page.evaluate(FILL_STORAGE)
    open_file(tab, many_points("file")).expect_points(40_000)
    expect(tab.stage).to_contain_text("no room to keep your work on Agreement")
    tab.go("Boosting", "boosting").click(0.5, 0.5)
    tab.expect_points(121).page.reload()
    expect(tab.arrive("boosting").stage).to_contain_text("not bring back your work on Agreement")
    tab.expect_points(121)


def test_with_storage_blocked_the_board_works_and_says_so(tab):
    tab.page.add_init_script(BLOCK_STORAGE)
    tab.open().click(0.9, 0.1)
    expect(tab.expect_points(13).press("Present").stage).to_contain_text("cannot keep anything")


def test_a_button_pressed_during_play_acts_at_the_round_on_screen(tab):
    scene = PRESETS["Circles"]().with_settings(boosting_view="margins", round=3, pinned_rounds=())
    slider = tab.open("boosting", scene).press("Play").page.get_by_role("slider", name="Round")
    tab.page.wait_for_function("document.querySelector('.sv-slider input').valueAsNumber >= 12")
    tab.press("Pin this round")
    assert tab.scene("boosting").settings.pinned_rounds == (int(slider.input_value()),)


def test_play_does_not_run_on_into_the_next_step_of_a_lesson(tab):
    steps = [{"text": "Look.", "settings": {"agreement_view": "stream", "seen": n}} for n in (0, 7)]
    lesson = {"format": "selviz-lesson", "version": 1, "title": "T", "steps": steps}
    open_file(tab.open(), json.dumps(lesson).encode())
    expect(tab.stage).to_contain_text("T · 1/2")
    tab.settle().press("Play").press("Next").page.wait_for_timeout(600)
    expect(tab.page.locator(".sv-slider input")).to_have_value("7")


def test_presenting_keeps_the_tool_and_a_figure_keeps_the_zoom(tab):
    tab.open().press("Erase").press("Present").press("Present")
    expect(tab.stage.get_by_role("button", name="Erase")).to_have_attribute("aria-pressed", "true")
    drawing = ElementTree.parse(
        tab.press("Zoom in").press("Zoom in").panel("Share and save").download("SVG")
    )
    ticks = [
        float("".join(tick.itertext())) for tick in drawing.iterfind(".//{*}g[@class='xtick']")
    ]
    assert 3 <= min(ticks) < max(ticks) <= 7


def test_a_failed_copy_and_the_keyboards_help_go_when_they_are_over(tab):
    tab.page.add_init_script("Object.defineProperty(navigator, 'clipboard', {})")
    tab.open().panel("Share and save")
    for dismiss in (lambda: tab.click(0.9, 0.1), lambda: tab.page.keyboard.press("Escape")):
        expect(tab.press("Copy link").stage).to_contain_text("would not copy")
        dismiss()
        expect(tab.settle().stage).not_to_contain_text("would not copy")
    tab.board.focus()
    expect(tab.stage).to_contain_text("Arrows move")
    tab.page.keyboard.press("Escape")
    expect(tab.stage).not_to_contain_text("Arrows move")


def test_a_double_click_adds_one_point(tab):
    tab.open(scene=Scene()).page.mouse.dblclick(*tab.spot(0.5, 0.5))
    tab.settle().expect_points(1)


def test_the_board_holds_still_under_a_finger_that_is_a_little_off(new_tab):
    tab = new_tab(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    tab.open(scene=PRESETS["Three points"]())
    touch, box = tab.context.new_cdp_session(tab.page), tab.board.bounding_box()
    (x, y), to = tab.spot(4 / 6, 3 / 6), tab.spot(2 / 6, 3 / 6)
    # Between the two positive points nothing fits, and the sentence above the board changes.
    for kind, place in (
        ("Start", (x + 19, y)),
        ("Move", (x - 30, y)),
        ("Move", (to[0] - 9, to[1])),
    ):
        points = [dict(zip("xy", place, strict=True))]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        tab.page.wait_for_timeout(150)
        assert tab.board.bounding_box() == box
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert tab.expect_points(3).scene().data.X[2, 1] == pytest.approx(1, abs=0.03)


@pytest.mark.parametrize("size", [(844, 390), (667, 375)])
def test_the_board_fits_a_phone_held_sideways(new_tab, size):
    viewport = dict(zip(("width", "height"), size, strict=True))
    tab = new_tab(viewport=viewport, has_touch=True, is_mobile=True).open()
    expect(tab.sidebar).to_have_attribute("data-collapsed", "true")
    assert 200 <= tab.settle().board.bounding_box()["height"] <= size[1] - 70


def test_a_typed_table_with_a_mistake_in_it_survives_a_reload(tab):
    area = tab.open(scene=Scene()).panel("Your points").view("Table").sidebar.locator("textarea")
    area.fill("1 3 -\n2 4 what")
    area.blur()
    expect(tab.sidebar).to_contain_text("The board waits")
    tab.settle().page.reload()
    expect(tab.arrive("agreement").panel("Your points").view("Table").sidebar).to_contain_text(
        "The board waits"
    )
    expect(area).to_have_value("1 3 -\n2 4 what")
    area.fill("1 3 -\n2 4 +")
    area.blur()
    tab.expect_points(2)


def test_points_and_the_probe_are_reached_by_keyboard(tab):
    keys = tab.open(scene=PRESETS["Three points"]()).press("Snap").page.keyboard
    tab.board.focus()
    for key in ("ArrowLeft", "Enter", ".", "Shift+ArrowDown"):
        keys.press(key)
        tab.settle()
    assert tab.scene().data.X.tolist() == [[0, -0.5], [0, 2], [2, 1], [0.5, 1]]
    tab.view("Probe").board.focus()
    for key in (*["ArrowLeft"] * 4, "Enter"):
        keys.press(key)
    expect(tab.readout("Answer")).to_have_text("surely +")
    assert tab.settle().scene().settings.probe == (-1, 1)
