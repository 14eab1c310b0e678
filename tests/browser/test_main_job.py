"""The main job from end to end, checked against the paper's linear programs."""

import json

import numpy as np
import pytest
import shapely
from playwright.sync_api import expect
from scipy.optimize import linprog

from selviz import version_space
from selviz.scene import Recipe, Scene
from selviz.scene.sampling import new_sample
from selviz.views.common.spaces import region_names


def separable(X, y):
    rows = -y[:, None] * np.column_stack([X, np.ones(len(X))])
    return linprog([0, 0, 0], rows, -np.ones(len(X)), bounds=(None, None)).status == 0


def label_by_lps(X, y, at):
    """Lemma 39: answer when exactly one label leaves the sample separable."""
    return sum(label * separable(np.vstack([X, at]), np.append(y, label)) for label in (1, -1))


def painted_labels(tab, places):
    """Blue, orange or neither, by the median colour round each place."""
    colours = tab.board.evaluate(
        """(canvas, places) => places.map(([x, y]) => [...canvas.getContext("2d").getImageData(
            x / 10 * canvas.width - 2, (1 - y / 10) * canvas.height - 2, 5, 5).data])""",
        places.tolist(),
    )
    red, _, blue, opacity = np.median(np.reshape(colours, (-1, 25, 4)), axis=1).T
    return np.sign(blue - red) * (abs(blue - red) > 80) * (opacity > 45)


def test_draw_check_the_regions_and_move_both_sliders(tab):
    tab.open().press("Clear").switch("Show some that fit")
    for key, spots in (
        ("1", [(0.2, 0.3), (0.3, 0.8), (0.45, 0.5)]),
        ("2", [(0.7, 0.2), (0.8, 0.7)]),
    ):
        tab.page.keyboard.press(key)
        for spot in spots:
            tab.click(*spot)
    data = tab.expect_points(5).scene().data
    features = json.loads(tab.panel("Share and save").download("Regions (GeoJSON)").read_text())
    positive, negative, _ = (shapely.geometry.shape(f["geometry"]) for f in features["features"])

    places = np.random.default_rng(0).uniform(0.2, 9.8, (120, 2))
    expected = np.array([label_by_lps(data.X, data.y, at) for at in places])
    exported = shapely.contains_xy(positive, places) * 1 - shapely.contains_xy(negative, places)
    clear = shapely.distance(positive.union(negative).boundary, shapely.points(places)) > 0.35
    for name in region_names(version_space(data.X, data.y), data):
        clear &= (abs(places - name.at) > (1, 0.3)).any(axis=1)  # Its letters cover the colour.
    assert set(expected) == {-1, 0, 1}
    assert exported.tolist() == expected.tolist()
    assert painted_labels(tab, places[clear]).tolist() == expected[clear].tolist()
    sure = (positive.area + negative.area) / 100
    assert tab.number("Coverage") == pytest.approx(sure, abs=6e-4)

    tab.go("Risk-coverage", "risk-coverage").expect_points(5)
    assert (tab.number("Coverage"), tab.number("Risk")) == (pytest.approx(sure, abs=6e-4), 0)
    full_risk = tab.slide("Mixing parameter", 1).number("Risk")
    coverage = sure + 0.3 * (1 - sure)
    assert tab.slide("Mixing parameter", 0.3).number("Coverage") == pytest.approx(
        coverage, abs=6e-4
    )
    assert tab.number("Risk") == pytest.approx(0.3 * full_risk / coverage, abs=6e-4)

    tab.go("Boosting", "boosting").choose("Start from", "Schapire's ten")
    for round_number, error in enumerate((3 / 10, 3 / 14, 3 / 22), start=1):
        assert tab.slide("Round", round_number).number("Rule's error") == round(error, 3)
    assert (tab.number("Training error"), tab.number("Least margin")) == (0, 0.075)


def test_ten_quick_clicks_while_a_long_run_is_computing(tab):
    scene = Scene(new_sample(Recipe("uniform", 700, 1, 0.1), "disc")).with_settings(rounds=5)
    tab.open("boosting", scene)
    field = tab.page.get_by_role("spinbutton", name="Length of the run")
    field.fill("1000")
    field.press("Enter")
    for step in range(10):
        tab.click(0.05 + step / 10, 0.5)
        tab.page.wait_for_timeout(100)
    added = tab.expect_points(710).scene("boosting").data.X[700:]
    assert added[:, 0] == pytest.approx(np.arange(10) + 0.5, abs=0.03)


def test_click_slide_undo_and_click_the_same_spot(tab):
    tab.open("boosting").click(0.5, 0.5)
    tab.expect_points(121).slide("Round", 7).expect_points(121)
    tab.press("Undo").expect_points(120).click(0.5, 0.5)
    tab.expect_points(121)


def test_the_round_and_the_points_survive_a_page_change_and_a_reload(tab):
    tab.open("boosting").click(0.5, 0.5)
    tab.expect_points(121).slide("Round", 37).go("Agreement", "agreement").expect_points(12)
    tab.go("Boosting", "boosting").page.reload()
    tab.arrive("boosting").expect_points(121)
    expect(tab.page.get_by_role("slider", name="Round")).to_have_value("37")


def test_stepping_back_to_a_round_gives_the_same_picture_and_the_axes_stay_put(tab):
    def picture_at_five():
        tab.slide("Round", 1)
        for _ in range(4):
            tab.page.get_by_role("button", name="Step forward").click()
        expect(tab.settle().page.get_by_role("slider", name="Round")).to_have_value("5")
        return tab.board.evaluate("canvas => canvas.toDataURL()")

    def axes():
        ticks = tab.page.locator(".sv-x-ticks, .sv-y-ticks, .xtick, .ytick").all_text_contents()
        return ticks, tab.board.bounding_box()

    tab.open("boosting").page.wait_for_selector(".xtick")
    before = axes()
    assert picture_at_five() == picture_at_five()
    assert axes() == before
    tab.click(0.5, 0.5)
    tab.expect_points(121)
    assert axes() == before


def test_a_held_slider_sends_nothing_until_it_is_released(tab):
    slider = tab.open("risk-coverage").page.get_by_role("slider", name="Mixing parameter")
    box, mouse, sent = slider.bounding_box(), tab.page.mouse, len(tab.sent)
    mouse.move(box["x"] + 8, box["y"] + box["height"] / 2)
    mouse.down()
    mouse.move(box["x"] + box["width"], box["y"] + box["height"] / 2, steps=10)
    expect(tab.readout("Coverage")).to_contain_text("1.000")
    assert len(tab.sent) == sent
    mouse.up()
    assert tab.settle().scene().settings.mixing == 1
