"""Every slider of every view, played to its end, draws what a fresh load draws there."""

import pytest
from playwright.sync_api import expect

from selviz.scene.pages import PAGES
from selviz.scene.presets import PRESETS, opening_scene
from selviz.views.context import RenderContext
from selviz.views.pages import VIEWS

QUICK = {"rounds": 6, "redraw_count": 20, "survey_size": 30}
# Marks that are really drawn: a trace can hold data and show nothing.
DRAWN = """() => ({
    marks: [...document.querySelectorAll(".sv-chart")].map((chart) =>
        [".point", ".js-line", ".js-fill", ".textpoint"].map((kind) =>
            [...chart.querySelectorAll(`.scatterlayer ${kind}`)].filter((mark) =>
                mark.getAttribute("d") !== "M0,0Z").length)),
    words: [...document.querySelectorAll(
        ".sv-sentence, .sv-readouts, .sv-caption, .sv-table, .sv-legend",
    )].map((node) => node.textContent),
})"""
# Play's own timer, at one frame of the slider for each frame of the screen.
HURRY = """const wait = setInterval;
window.setInterval = (work, ms) => wait(work, ms < 2000 ? Math.min(ms, 17) : ms)"""


def drawn(tab):
    tab.page.wait_for_function("[...document.querySelectorAll('.sv-chart')].every((c) => c.data)")
    return tab.settle().page.evaluate(DRAWN)


@pytest.mark.parametrize("page", [page for page in PAGES if page not in ("guarantees", "lessons")])
def test_playing_to_the_end_draws_what_a_fresh_load_does(tab, page):
    tab.page.add_init_script(HURRY)
    played = 0
    for key, view in VIEWS[page].items():
        setting = PAGES[page].view_setting
        scene = opening_scene(PAGES[page].scene).with_settings(
            **QUICK, **{setting: key} if setting else {}
        )
        slider = view.draw(scene, RenderContext()).slider
        if not (slider and slider.frames):
            continue
        tab.open(page, scene.with_settings(**{slider.setting: slider.least}))
        drawn(tab)
        tab.stage.get_by_role("button", name="Play").click()
        reached = "(end) => document.querySelector('.sv-slider input').valueAsNumber > end - 1e-9"
        tab.page.wait_for_function(reached, arg=float(slider.frames[-1].value))
        tab.stage.get_by_role("button", name="Play").wait_for()
        after_playing, played = drawn(tab), played + 1
        tab.page.reload()
        assert after_playing == drawn(tab.arrive(page)), key
    assert played


def test_a_drag_stops_play_and_shows_the_new_run(tab):
    scene = PRESETS["Schapire's ten"]().with_settings(rounds=20, round=20)
    tab.open("boosting", scene).stage.get_by_role("button", name="Play").click()
    caption, mouse = tab.page.get_by_test_id("slider-caption"), tab.page.mouse
    expect(caption).to_contain_text("1 of 20")
    window = scene.data.window
    mouse.move(*tab.spot(*(scene.data.X[0] - window[:2]) / window.size))
    mouse.down()
    mouse.move(*tab.spot(0.97, 0.03), steps=4)
    expect(tab.settle().stage.get_by_role("button", name="Play")).to_be_visible()
    readouts = tab.stage.locator(".sv-readouts")
    while_held = caption.inner_text(), readouts.inner_text()
    mouse.up()
    tab.settle().page.reload()
    tab.arrive("boosting")
    assert while_held == (caption.inner_text(), readouts.inner_text())
