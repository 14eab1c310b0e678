"""The board as people use it, including every fault that users of similar tools report."""

import numpy as np
import pytest
from playwright.sync_api import expect

from selviz.scene import Scene
from selviz.scene.presets import PRESETS, drawn
from tests.browser.driver import Server


def pixel(tab, across, up):
    return tab.board.evaluate(
        """(canvas, [x, y]) => [...canvas.getContext("2d")
            .getImageData(x * canvas.width, (1 - y) * canvas.height, 1, 1).data]""",
        [across, up],
    )


def test_a_click_adds_one_point_exactly_there_even_on_another(tab):
    tab.open(scene=Scene())
    tab.click(0.2, 0.7)
    tab.expect_points(1)
    tab.press("Negative class: −")
    tab.click(0.2, 0.7)
    data = tab.expect_points(2).scene().data
    assert pytest.approx(np.array([(2, 7), (2, 7)]), abs=0.025) == data.X
    assert data.y.tolist() == [1, -1]
    expect(tab.stage).to_contain_text("the 2 ringed ones conflict")
    tab.page.locator(".sv-notice").get_by_role("button", name="Undo").click()
    tab.expect_points(1)


def test_a_point_appears_before_python_answers(tab):
    tab.open(scene=Scene())
    tab.page.mouse.move(*tab.spot(0.5, 0.5))
    tab.page.mouse.down()
    assert pixel(tab, 0.5, 0.5) == [0, 114, 178, 255]
    expect(tab.board).to_have_attribute("data-points", "0")


def test_regions_follow_a_drag_which_is_one_step_of_undo(tab):
    tab.open(scene=Scene(drawn([(2, 2), (2, 8)], [(8, 5)])))
    before = tab.readout("Coverage").inner_text()
    mouse = tab.page.mouse
    mouse.move(*tab.spot(0.8, 0.5))
    mouse.down()
    mouse.move(*tab.spot(0.4, 0.5), steps=8)
    expect(tab.readout("Coverage")).not_to_have_text(before)
    mouse.up()
    assert tab.expect_points(3).scene().data.X[2] == pytest.approx((4, 5), abs=0.025)
    assert tab.press("Undo").scene().data.X[2].tolist() == [8, 5]
    assert tab.press("Redo").scene().data.X[2] == pytest.approx((4, 5), abs=0.025)


def test_each_tool_by_its_key(tab):
    tab.open(scene=Scene(drawn([(2, 2), (4, 2), (6, 2)], [(8, 8)])))
    keys = tab.page.keyboard
    keys.press("f")
    tab.click(0.8, 0.8)
    assert tab.settle().scene().data.y.tolist() == [1, 1, 1, 1]
    keys.press("e")
    tab.drag((0.1, 0.2), (0.5, 0.2), steps=2).expect_points(2)
    for key in "2g":
        keys.press(key)
    tab.click(0.32, 0.58)
    data = tab.expect_points(3).scene().data
    assert (*data.X[-1], data.y[-1]) == (3, 6, -1)
    keys.press("s")
    tab.page.mouse.down()
    tab.page.wait_for_function("document.querySelector('[data-testid=board]').dataset.points > 8")
    tab.page.mouse.up()
    keys.press("Control+z")
    tab.expect_points(3).press("Clear").expect_points(0)


def test_zoom_changes_no_number_and_clicks_still_land_under_the_pointer(tab):
    tab.open(scene=PRESETS["Three points"]())
    sent = len(tab.sent)
    tab.press("Zoom in").press("Pan").drag((0.2, 0.2), (0.9, 0.9))
    assert tab.number("Coverage") == 0.222
    assert len(tab.sent) - sent <= 4
    tab.press("Draw").click(0.5, 0.5)
    centre = -2 + 6 / 1.6 / 2
    assert tab.expect_points(4).scene().data.X[3] == pytest.approx((centre, centre), abs=0.02)


def test_taps_on_a_phone_land_under_the_finger_without_scrolling(new_tab):
    tab = new_tab(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    tab.open(scene=Scene())
    before, spots = tab.board.bounding_box(), [(0.2, 0.2), (0.5, 0.8), (0.9, 0.4)]
    for spot in spots:
        tab.page.touchscreen.tap(*tab.spot(*spot))
    assert pytest.approx(np.array(spots) * 10, abs=0.04) == tab.expect_points(3).scene().data.X
    assert tab.board.bounding_box() == before
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 390

    touch = tab.context.new_cdp_session(tab.page)

    def fingers(kind, *places):
        points = [dict(zip("xy", tab.spot(*at), strict=True)) for at in places]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    fingers("touchStart", (0.4, 0.5), (0.6, 0.5))
    fingers("touchMove", (0.1, 0.5), (0.9, 0.5))
    fingers("touchEnd")
    expect(tab.page.locator(".sv-body > .sv-surface .sv-x-ticks")).not_to_contain_text("10")
    tab.expect_points(3)


def test_a_preset_causes_no_later_rerun(tab):
    tab.page.clock.install()
    tab.open().choose("Start from", "Moons").expect_points(100)
    sent, painted = len(tab.sent), tab.board.get_attribute("data-ack")
    tab.page.clock.run_for(10_000)
    tab.page.wait_for_timeout(500)
    assert (len(tab.sent), tab.board.get_attribute("data-ack")) == (sent, painted)


def test_a_textbook_exercise_can_be_typed_in(tab):
    tab.open().press("Clear").panel("Your points").view("Table")
    for edge, value in {"x min": -2, "y min": -2, "x max": 4, "y max": 4}.items():
        tab.type(edge, value)
    tab.page.get_by_label("The points, one a line").click()
    tab.page.keyboard.type("0 0 +\n0 2 +\n2 1 -\n")
    expect(tab.readout("Coverage")).to_have_text("0.222")


def test_samples_of_any_size_and_only_the_button_resamples(tab):
    tab.open().panel("Your points").view("Sample").choose("Source", "Gaussian mixture").type(
        "Points", 300
    )
    first = tab.expect_points(300).scene().data
    expect(tab.stage).to_contain_text("density")
    more = tab.press("+10").expect_points(310).scene().data
    assert np.array_equal(more.X[:300], first.X)
    assert not np.array_equal(tab.press("New sample").scene().data.X, more.X)
    tab.choose("Source", "Two arcs (Theorem 14)").type("Points", 500)
    assert (tab.number("Coverage"), tab.number("Compression set")) == (0, 500)
    expect(tab.type("Points", 100_000).stage).to_contain_text("The arcs take up to")


def test_linked_views_and_the_probe(tab):
    tab.open(scene=PRESETS["Three points"]())
    tab.page.get_by_test_id("plane").hover()
    expect(tab.stage).to_contain_text("This line fits every point")
    tab.page.mouse.move(*tab.spot(2 / 6, 2 / 6))
    expect(tab.stage).to_contain_text("This point is in the compression set")
    tab.view("Probe").click(0.1, 0.5)
    expect(tab.readout("Answer")).to_have_text("surely +")
    tab.click(0.5, 0.9)
    expect(tab.readout("Answer")).to_have_text("don't know")
    assert tab.view("As +").number("Coverage if +") > 0.222
    tab.expect_points(3)


def test_noisy_points_offer_mistakes_with_a_live_slider(tab):
    tab.open(scene=PRESETS["Noisy blobs"]()).press("Allow up to 7 mistakes")
    at_seven = tab.number("Coverage")
    assert tab.slide("Mistakes allowed", 12).number("Coverage") < at_seven
    tab.slide("Mistakes allowed", 0).press("Boost them").arrive("boosting").expect_points(80)


def test_dragging_the_truth_labels_the_sample_afresh(tab):
    scene = PRESETS["Twelve random points"]().with_settings(show_truth=True)
    handle = scene.data.truth.handles(scene.data.window)[0] / 10
    data = tab.open(scene=scene).drag(handle, (0.9, 0.5)).scene().data
    assert (data.origin, data.truth_mistakes) == ("sampled", 0)
    assert not np.array_equal(data.y, scene.data.y)


def test_a_deep_link_to_a_fresh_server_and_a_restart_that_loses_nothing(new_tab):
    server = Server()
    with server:
        tab = new_tab(server.url).open("boosting")
        tab.go("Agreement", "agreement").click(0.9, 0.1)
        tab.expect_points(13)
    with server:
        tab.click(0.95, 0.2)
        tab.expect_points(14)
    # The browser rightly complains while the server is away.
    tab.problems.clear()
    tab.context.close()


def test_keys_work_after_a_choice_with_the_pointer(tab):
    tab.open()
    choices = [
        lambda: tab.choose("Start from", "Three points"),
        lambda: tab.switch("Show some that fit"),
        lambda: tab.view("Probe"),
    ]
    for choose, key, tool in zip(choices, "efs", ("Erase", "Flip", "Spray"), strict=True):
        choose().page.keyboard.press(key)
        expect(tab.stage.get_by_role("button", name=tool)).to_have_attribute("aria-pressed", "true")


def test_shift_and_arrows_carry_one_point_across_another(tab):
    tab.open(scene=Scene(drawn([(2, 2), (2.4, 2)], [(8, 8)])))
    keys = tab.page.keyboard
    tab.board.focus()
    keys.press(".")
    for _ in range(3):
        keys.press("Shift+ArrowRight")
    assert tab.settle().scene().data.X.tolist() == [[2.8, 2], [2.4, 2], [8, 8]]
    # A held key repeats faster than Python answers.
    keys.down("Shift")
    tab.board.evaluate(
        """(board) => Array.from({length: 20}, () => board.dispatchEvent(
            new KeyboardEvent("keydown", {key: "ArrowUp", shiftKey: true})))"""
    )
    keys.up("Shift")
    assert tab.settle().scene().data.X.tolist() == [[2.8, 6], [2.4, 2], [8, 8]]
    assert tab.press("Undo").scene().data.X[0].tolist() == [2.8, 2]
